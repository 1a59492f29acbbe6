"""Templates for `+ - * / % **` and for increments.

Python's operator is tried as it is. It raises TypeError for nearly everything that is not a
number, so what is left to check is whether an `int` has left the safe range or should be -0.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final

from shapeling.codegen.code import Code, all_of, any_of, assign, join, otherwise, py, when
from shapeling.objects import feedback as seen
from shapeling.objects.feedback import MAX_SMALL_INTEGER, site_name
from shapeling.objects.values import MAX_SAFE_INTEGER, ConsString, Value
from shapeling.runtime.operations import operators
from shapeling.runtime.sites.operators import BinarySite

from ..analysis.inference import (
    BIGINT,
    BOOL,
    COUNTER_LIMIT,
    COUNTER_REACH,
    FLOAT,
    INT,
    MAX_COUNTER_STEP,
    OBJECT,
    ROPE,
    STR,
    STRING,
    Type,
)
from .operands import Operand, constant
from .state import LinkedSite, Lowering

__stops__ = "anywhere"

PYTHON_NUMBER: Final = INT | FLOAT | BOOL
# Feedback that a number template would pay an exception for.
NOT_A_NUMBER: Final = seen.STRING | seen.ROPE | seen.OBJECT | seen.OTHER | seen.UNDEFINED


class Operation:
    """One use of a binary operator, from which its fast path is built."""

    def __init__(
        self,
        g: Lowering,
        general: Callable[[Any, Any], Value],
        a: Operand,
        b: Operand,
        offset: int,
    ) -> None:
        self.g = g
        self.a = a
        self.b = b
        self.general = general
        self.offset = offset
        self.are_numbers = a.type.only(PYTHON_NUMBER) and b.type.only(PYTHON_NUMBER)
        may_be_bigint = a.type.may_be(BIGINT | OBJECT) and b.type.may_be(BIGINT | OBJECT)
        self.other_kinds = BIGINT if may_be_bigint else 0  # What else the general path may give.
        self.hint = g.hints.get(site_name("op", offset), 0)
        self.method = "run"

    def open(self) -> LinkedSite:
        """Commit to a template with a fallback, which needs each operand twice."""
        self.a, self.b = self.g.atom(self.a), self.g.atom(self.b)
        self.result = self.g.temporary()
        self.site = self.g.site("op", self.offset, BinarySite, self.general)
        return self.site

    @property
    def site_call(self) -> Code:
        """The whole operation, as its site does it."""
        return py("{}.{}({}, {})", self.site.name, self.method, self.a, self.b)

    @property
    def slow(self) -> Code:
        return assign(self.result, self.site_call)

    @property
    def is_worth_fast_path(self) -> bool:
        has_seen_no_number = self.hint and not self.hint & (seen.NUMBER | seen.BOOLEAN)
        return self.site.speculate and not has_seen_no_number

    @property
    def must_test_types(self) -> bool:
        """Whether the site meets values for which the fast path would raise."""
        return bool(self.hint & NOT_A_NUMBER) and not self.are_numbers

    def finish(self, fast: Sequence[Code], errors: str | None, known: Type) -> Operand:
        """Emit the fast path, if the site is worth one, falling back when it raises `errors`."""
        g = self.g
        if not self.is_worth_fast_path:
            g.emit(self.slow)
        elif self.must_test_types:
            tests = [
                py("type({}) in NUMBER_TYPES", each)
                for each in (self.a, self.b)
                if not each.type.only(PYTHON_NUMBER)
            ]
            with g.if_(all_of(tests)):
                self._emit(fast, errors)
            g.emit(otherwise(self.slow))
        else:
            self._emit(fast, errors)
        return Operand(self.result, Type(known.kinds | self.other_kinds, known.low, known.high))

    def _emit(self, fast: Sequence[Code], errors: str | None) -> None:
        if errors is None:
            for line in fast:
                self.g.emit(line)
        else:
            self.g.guard(fast[0] if len(fast) == 1 else fast, errors, self.slow)

    @property
    def type_errors(self) -> str | None:
        return None if self.are_numbers else "TypeError"

    def out_of_range(self, low: int, high: int, may_be_string: bool = False) -> list[Code]:
        """Tests, any of which is true if an `int` result in [low, high] is no longer safe.

        They raise TypeError for a result that is a string.
        """
        # Comparing with a one-digit number is much quicker, and most results are that small.
        limit = MAX_SAFE_INTEGER if self.hint & seen.WIDE_INTEGER else MAX_SMALL_INTEGER
        if not self.hint:
            limit = MAX_SAFE_INTEGER
        tests = beyond(self.result, limit, low < -MAX_SAFE_INTEGER, high > MAX_SAFE_INTEGER)
        if tests and self.hint & seen.DOUBLE:
            kind = "is not float" if may_be_string else "is int"
            return [py("type({}) {} and ({})", self.result, kind, any_of(tests))]
        return tests


def beyond(value: Code, limit: int, below: bool = True, above: bool = True) -> list[Code]:
    """Tests, any of which is true if the value is further than `limit` from 0 on those sides."""
    sides = ["{} > {}"] * above + ["{} < -{}"] * below
    return [py(side, value, limit) for side in sides]


def _safe(kinds: int, low: int, high: int) -> Type:
    if low < -MAX_SAFE_INTEGER or high > MAX_SAFE_INTEGER:
        kinds |= FLOAT
    return Type(kinds, max(low, -MAX_SAFE_INTEGER), min(high, MAX_SAFE_INTEGER))


def _result_kinds(a: Type, b: Type) -> int:
    """Of `+`, `-` or `*`, overflow and -0 aside."""
    if _is_double(a) or _is_double(b):
        return FLOAT
    return INT if a.only(INT | BOOL) and b.only(INT | BOOL) else INT | FLOAT


def _is_double(known: Type) -> bool:
    return known.only(FLOAT | BIGINT)


def _range(known: Type) -> tuple[int, int]:
    """Of the integer that a value converts to, by the fast path or by the general one."""
    if known.only(PYTHON_NUMBER | BIGINT):
        return known.as_operand().bounds()
    return -MAX_SAFE_INTEGER, MAX_SAFE_INTEGER


def _double(op: Operation, symbol: str) -> Operand | None:
    """If one side is a float or is made one, the result needs no check at all."""
    a, b = op.a, op.b
    known = _is_double(a.type) or _is_double(b.type)
    if known and op.are_numbers:
        return op.g.pure(py("{} {} {}", a, symbol, b), Type(FLOAT), a, b)
    if not known and not op.hint & seen.MOSTLY_DOUBLE:
        return None
    op.open()
    op.method = "run_as_double"
    fast = assign(op.result, "{} {} {}" if known else "1.0 * {} {} {}", op.a, symbol, op.b)
    return op.finish([fast], op.type_errors, Type(FLOAT))


def _additive(op: Operation, symbol: str) -> Operand:
    result = _double(op, symbol)
    if result is not None:
        return result
    (a_low, a_high), (b_low, b_high) = _range(op.a.type), _range(op.b.type)
    if symbol == "-":
        b_low, b_high = -b_high, -b_low
    low, high = a_low + b_low, a_high + b_high
    if a_low == -COUNTER_REACH and op.a.type.low == -COUNTER_LIMIT and b_low >= -MAX_COUNTER_STEP:
        low = -COUNTER_LIMIT
    if a_high == COUNTER_REACH and op.a.type.high == COUNTER_LIMIT and b_high <= MAX_COUNTER_STEP:
        high = COUNTER_LIMIT
    known = _safe(_result_kinds(op.a.type, op.b.type), low, high)
    if op.are_numbers and low >= -MAX_SAFE_INTEGER and high <= MAX_SAFE_INTEGER:
        return op.g.pure(py("{} {} {}", op.a, symbol, op.b), known, op.a, op.b)
    op.open()
    fast = [assign(op.result, "{} {} {}", op.a, symbol, op.b)]
    # The comparison is also what turns away the sum of two strings.
    may_be_string = symbol == "+" and op.a.type.may_be(STR) and op.b.type.may_be(STR)
    if tests := op.out_of_range(low, high, may_be_string):
        fast.append(when(any_of(tests), op.slow))
    return op.finish(fast, op.type_errors, known)


def _concatenate(g: Lowering, a: Operand, b: Operand, known: Type) -> Operand:
    a, b = g.atom(a), g.atom(b)
    if not a.type.may_be(STR) or not b.type.may_be(STR):
        return g.compute("add({}, {})", a, b, known=known)
    tests = [py("type({}) is str", each) for each in (a, b) if not each.type.only(STR)]
    if lengths := [py("len({})", each) for each in (a, b) if each.constant is None]:
        tests.append(py("{} < {}", join(" + ", lengths), ConsString.MIN_LENGTH))
    return g.compute("{0} + {1} if {2} else add({0}, {1})", a, b, all_of(tests), known=known)


def add(g: Lowering, a: Operand, b: Operand, offset: int) -> Operand:
    op = Operation(g, operators.add, a, b, offset)
    if a.type.only(STR | ROPE) or b.type.only(STR | ROPE):
        if g.eager or g.hints:
            return _concatenate(g, a, b, STRING)
        return g.compute("{}({}, {})", g.recorded("add", offset, offset), a, b, known=STRING)
    if a.type.may_be(STR | ROPE | OBJECT) or b.type.may_be(STR | ROPE | OBJECT):
        op.other_kinds |= STR | ROPE
    if op.hint & (seen.STRING | seen.ROPE) and not op.hint & seen.NUMBER:
        return _concatenate(g, a, b, Type(INT | FLOAT | op.other_kinds))
    return _additive(op, "+")


def subtract(g: Lowering, a: Operand, b: Operand, offset: int) -> Operand:
    return _additive(Operation(g, operators.subtract, a, b, offset), "-")


def increment(g: Lowering, a: Operand, step: int, offset: int) -> Operand:
    op = Operation(g, operators.increment, a, constant(step), offset)
    op.other_kinds = BIGINT if a.type.may_be(BIGINT | OBJECT) else 0
    return _additive(op, "+")


def multiply(g: Lowering, a: Operand, b: Operand, offset: int) -> Operand:
    op = Operation(g, operators.multiply, a, b, offset)
    result = _double(op, "*")
    if result is not None:
        return result
    ranges = _range(a.type), _range(b.type)
    products = [x * y for x in ranges[0] for y in ranges[1]]
    low, high = min(products), max(products)
    # -0 needs a zero on one side and a negative on the other.
    negatives = [
        side
        for side in (0, 1)
        if ranges[side][0] < 0 and ranges[1 - side][0] <= 0 <= ranges[1 - side][1]
    ]
    known = _safe(_result_kinds(a.type, b.type) | (FLOAT if negatives else 0), low, high)
    if op.are_numbers and not negatives and low >= -MAX_SAFE_INTEGER and high <= MAX_SAFE_INTEGER:
        return g.pure(py("{} * {}", a, b), known, a, b)
    op.open()
    # A unary plus stops a string from being repeated.
    left, right = (py("+{}", x) if x.type.may_be(STR) else x for x in (op.a, op.b))
    tests = op.out_of_range(low, high)
    if negatives:
        signs = any_of([py("{} < 0", (op.a, op.b)[side]) for side in negatives])
        tests.append(py("not {} and ({})", op.result, signs))
    fast = [assign(op.result, "{} * {}", left, right)]
    if tests:
        fast.append(when(any_of(tests), op.slow))
    return op.finish(fast, op.type_errors, known)


def _excludes_zero(known: Type) -> bool:
    return known.only(INT) and (known.low > 0 or known.high < 0)


def divide(g: Lowering, a: Operand, b: Operand, offset: int) -> Operand:
    if a.integer is not None and b.integer is not None:  # Minifiers write Infinity as `1/0`.
        return constant(operators.divide(a.integer, b.integer))  # type: ignore[arg-type]
    op = Operation(g, operators.divide, a, b, offset)
    if op.are_numbers and _excludes_zero(b.type):
        return g.pure(py("{} / {}", a, b), Type(FLOAT), a, b)
    op.open()
    fast = assign(op.result, "{} / {}", op.a, op.b)
    return op.finish([fast], "(TypeError, ZeroDivisionError)", Type(FLOAT))


def remainder(g: Lowering, a: Operand, b: Operand, offset: int) -> Operand:
    op = Operation(g, operators.remainder, a, b, offset)
    (a_low, _), (b_low, b_high) = _range(a.type), _range(b.type)
    bound = max(abs(b_low), abs(b_high))
    known = Type(INT | FLOAT, 0 if a_low >= 0 else -bound, bound)
    positive_divisor = _excludes_zero(b.type) and b_low > 0
    if a.type.only(INT) and a_low >= 0 and positive_divisor:
        return g.pure(py("{} % {}", a, b), Type(INT, 0, bound - 1), a, b)
    op.open()
    # Python's `%` agrees with JavaScript's for a finite, positive dividend and a positive divisor.
    is_double = op.hint & seen.DOUBLE
    tests = [py("0 < {0} < 1e999" if is_double else "type({0}) is int and {0} >= 0", op.a)]
    if not positive_divisor:
        tests.append(py("{} > 0", op.b))
    fast = assign(op.result, "{} % {} if {} else {}", op.a, op.b, all_of(tests), op.site_call)
    return op.finish([fast], op.type_errors, known)


def exponentiate(g: Lowering, a: Operand, b: Operand, offset: int) -> Operand:
    op = Operation(g, operators.exponentiate, a, b, offset)
    return g.compute("exponentiate({}, {})", a, b, known=Type(INT | FLOAT | op.other_kinds))


def negate(g: Lowering, a: Operand, offset: int) -> Operand:
    if a.type.only(FLOAT):
        return g.pure(py("-{}", a), a.type, a)
    if _excludes_zero(a.type):
        return g.pure(py("-{}", a), Type(INT, -a.type.high, -a.type.low), a)
    op = Operation(g, operators.negate, a, constant(0), offset)
    op.other_kinds = BIGINT if a.type.may_be(BIGINT | OBJECT) else 0
    op.open()
    fast = assign(op.result, "-{0} or -1.0 * {0}", op.a)
    return op.finish([fast], op.type_errors, Type(INT | FLOAT))


def to_number(g: Lowering, a: Operand, offset: int, bigints: bool) -> Operand:
    """Unary plus, or with `bigints` the ToNumeric of a postfix operator."""
    if a.type.only(INT | FLOAT | (BIGINT if bigints else 0)):
        return a
    op = Operation(
        g, operators.unary_numeric if bigints else operators.unary_plus, a, constant(0), offset
    )
    op.other_kinds = BIGINT if bigints else 0
    op.open()
    return op.finish([assign(op.result, "+{}", op.a)], op.type_errors, Type(INT | FLOAT))
