"""Templates for `& | ^ ~ << >> >>>`.

Python's integers act as two's complement of endless width, so only the low 32 bits need care.
An operator whose result goes straight into another leaves the wrapping to that one.
"""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import Code, any_of, assign, grouped, literal, py, when
from shapeling.objects import feedback as seen
from shapeling.objects.feedback import MAX_SMALL_INTEGER
from shapeling.objects.values import MAX_SAFE_INTEGER
from shapeling.runtime.operations import operators

from ..analysis.inference import (
    BIGINT,
    BOOL,
    FLOAT,
    INT,
    INT32_MAX,
    INT32_MIN,
    OBJECT,
    ODDBALL,
    UINT32_MAX,
    Type,
)
from .arithmetic import Operation, beyond
from .operands import Operand, constant
from .state import Lowering

__stops__ = "anywhere"

_GENERAL: Final = {
    "&": operators.bitwise_and,
    "|": operators.bitwise_or,
    "^": operators.bitwise_xor,
    "<<": operators.shift_left,
    ">>": operators.shift_right,
    ">>>": operators.shift_right_unsigned,
}
OPERATORS: Final = frozenset(_GENERAL)
_UNBOUNDED: Final = 2**1024
# Another bitwise operator can take an integer of any size, but a longer one had better be wrapped.
_MAX_UNWRAPPED: Final = 2**89


class _Bits:
    """Python code for an integer, with its range if the code does not raise."""

    def __init__(self, code: Code, low: int, high: int, to_wrap: Code | None = None) -> None:
        self.code = code
        self.to_wrap = to_wrap or code  # Wrapping refuses what is no integer, as `| 0` does.
        self.low = low
        self.high = high

    @property
    def is_int32(self) -> bool:
        return self.low >= INT32_MIN and self.high <= INT32_MAX

    @property
    def may_stay_unwrapped(self) -> bool:
        return self.low >= -_MAX_UNWRAPPED and self.high <= _MAX_UNWRAPPED

    def wrapped(self) -> _Bits:
        if self.is_int32:
            return self
        code = grouped("({} + 2147483648 & 4294967295) - 2147483648", self.to_wrap)
        return _Bits(code, INT32_MIN, INT32_MAX)


def _bits(operand: Operand, truncates: bool) -> _Bits:
    known = operand.type.as_operand()
    if truncates and known.may_be(FLOAT):
        return _Bits(py("trunc({})", operand), -_UNBOUNDED, _UNBOUNDED)
    return _Bits(operand, known.low, known.high)


def _general_range(operand: Operand) -> _Bits:
    """The range of an operand's ToInt32, whichever path computes it."""
    known = operand.type.as_operand()
    if known.only(INT | BOOL | BIGINT) and known.within(INT32_MIN, INT32_MAX):
        return _Bits(operand, known.low, known.high)
    return _Bits(operand, INT32_MIN, INT32_MAX)


def _combine(symbol: str, a: _Bits, b: _Bits, wraps_first: bool = True) -> _Bits:
    """The result before wrapping."""
    if symbol in "&|^":
        if b.code.integer == 0 and symbol != "&":
            return _Bits(grouped("{} | 0", a.code), a.low, a.high, a.code)
        code = grouped("{} {} {}", a.code, symbol, b.code)
        masks = [each.high for each in (a, b) if each.low >= 0]
        if symbol == "&" and masks:
            return _Bits(code, 0, min(masks))
        width = max(max(each.high, ~each.low, 0).bit_length() for each in (a, b))
        return _Bits(code, 0 if len(masks) == 2 else -(1 << width), (1 << width) - 1)
    if b.low < 0 or b.high > 31:
        b = _Bits(grouped("{} & 31", b.code), 0, 31)
    if symbol == "<<":
        low, high = min(a.low, a.low << b.high), max(a.high, a.high << b.high)
        return _Bits(grouped("{} << {}", a.code, b.code), low, high)
    if symbol == ">>":
        a = a.wrapped() if wraps_first else _Bits(a.code, INT32_MIN, INT32_MAX)
    elif a.low < 0 or a.high > UINT32_MAX:
        a = _Bits(grouped("{} & 4294967295", a.code), 0, UINT32_MAX)
        if b.code.integer == 0:
            return a
    shifted = [bound >> count for bound in (a.low, a.high) for count in (b.low, b.high)]
    return _Bits(grouped("{} >> {}", a.code, b.code), min(shifted), max(shifted))


def _zero_for_undefined(g: Lowering, operand: Operand) -> Operand:
    if not operand.type.may_be(ODDBALL):
        return operand
    known = operand.type.join(Type(INT, 0, 0))
    return g.compute("0 if {0} is undefined else {0}", operand, known=known)


def bitwise(
    g: Lowering, symbol: str, a: Operand, b: Operand, offset: int, may_skip_wrap: bool = False
) -> Operand:
    op = Operation(g, _GENERAL[symbol], a, b, offset)
    if a.type.only(INT) and b.type.only(INT):
        bits = _combine(symbol, _bits(a, False), _bits(b, False))
        if symbol != ">>>" and not (may_skip_wrap and bits.may_stay_unwrapped):
            bits = bits.wrapped()
        return g.pure(bits.code, Type(INT, bits.low, bits.high), a, b)

    op.open()
    if op.hint & seen.UNDEFINED:  # As in `words[i] |= x` on a hole, or a missing `flags`.
        op.a, op.b = _zero_for_undefined(g, op.a), _zero_for_undefined(g, op.b)
        op.hint = op.hint & ~seen.UNDEFINED | seen.SMALL_INTEGER
    truncates = bool(op.hint & seen.DOUBLE) or a.type.only(FLOAT) or b.type.only(FLOAT)
    left, right = _bits(op.a, truncates), _bits(op.b, truncates)
    truncated = truncates and (a.type.may_be(FLOAT) or b.type.may_be(FLOAT))
    if a.type.may_be(BOOL) and b.type.may_be(BOOL) and symbol in "&|^" and not truncated:
        left.code = py("+{}", left.code)  # Two bools would give a bool.
    checks_first = symbol == ">>" and not left.is_int32 and _expects_int32(op, left)
    bits = _combine(symbol, left, right, wraps_first=not checks_first)
    general = _combine(symbol, _general_range(op.a), _general_range(op.b))
    if symbol == ">>>":
        fast, known = [assign(op.result, bits.code)], general
    elif checks_first:
        fast = [assign(op.result, bits.code), when(_is_outside(op, left.code, left), op.slow)]
        known = general.wrapped()
    else:
        fast, known = _as_int32(op, bits, general.wrapped(), may_skip_wrap, symbol == "<<")
    errors = "(TypeError, ValueError, OverflowError)" if truncates else "TypeError"
    return op.finish(fast, errors, Type(INT, known.low, known.high))


def _expects_int32(op: Operation, bits: _Bits) -> bool:
    """Whether a test for an integer that needs wrapping will seldom find one."""
    if op.hint & (seen.DOUBLE | seen.BEYOND_INT32) or not bits.may_stay_unwrapped:
        return False
    # Feedback is of wrapped values, so it says nothing of one that a shift has left unwrapped.
    is_unknown = MAX_SAFE_INTEGER <= bits.high <= 2 * MAX_SAFE_INTEGER + 1
    return is_unknown or not op.hint & seen.WIDE_INTEGER


def _is_outside(op: Operation, value: Code, bits: _Bits) -> Code:
    """Comparing with a one-digit number is quicker, and both are far quicker than wrapping."""
    limit = INT32_MAX if op.hint & seen.WIDE_INTEGER else MAX_SMALL_INTEGER
    return any_of(beyond(value, limit, bits.low < INT32_MIN, bits.high > INT32_MAX))


def _as_int32(
    op: Operation, bits: _Bits, general: _Bits, may_skip_wrap: bool, is_shifted: bool = False
) -> tuple[list[Code], _Bits]:
    """The fast path, and the range of the result. `general` is that of the slow path's."""
    result = op.result
    if bits.is_int32:
        return [assign(result, bits.code)], general
    if may_skip_wrap and bits.may_stay_unwrapped:
        known = _Bits(result, min(general.low, bits.low), max(general.high, bits.high))
        return [assign(result, bits.code)], known
    if not _expects_int32(op, bits) or (is_shifted and op.hint & seen.WIDE_INTEGER):
        return [assign(result, bits.wrapped().code)], general
    wrap = assign(result, _Bits(result, bits.low, bits.high).wrapped().code)
    return [assign(result, bits.code), when(_is_outside(op, result, bits), wrap)], general


def bitwise_not(g: Lowering, a: Operand, offset: int) -> Operand:
    if a.type.only(INT):  # That needs no site, which would have to be the same in each compilation.
        return bitwise(g, "^", a, constant(-1), offset)
    op = Operation(g, operators.bitwise_not, a, constant(0), offset)
    op.other_kinds = BIGINT if a.type.may_be(BIGINT | OBJECT) else 0
    op.open()
    truncates = bool(op.hint & seen.DOUBLE) or a.type.only(FLOAT)
    bits = _combine("^", _bits(op.a, truncates), _Bits(literal(-1), -1, -1))
    fast, _ = _as_int32(op, bits, bits.wrapped(), may_skip_wrap=False)
    errors = "(TypeError, ValueError, OverflowError)"
    return op.finish(fast, errors, Type(INT, INT32_MIN, INT32_MAX))
