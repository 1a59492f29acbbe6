"""Templates for the operators that give a boolean. Each returns a Python test."""

from __future__ import annotations

from typing import Final

from shapeling.objects import feedback as seen
from shapeling.runtime.operations import operators
from shapeling.runtime.sites.instance_of import InstanceOfSite

from .arithmetic import PYTHON_NUMBER, Operation
from .inference import BOOL, BOOLEAN, FLOAT, INT, OBJECT, ODDBALL, ROPE, STR, SYMBOL
from .state import Lowering, Operand

__stops__ = "anywhere"

_RELATIONAL: Final = {
    "<": operators.less_than,
    "<=": operators.less_or_equal,
    ">": operators.greater_than,
    ">=": operators.greater_or_equal,
}
OPERATORS: Final = frozenset((*_RELATIONAL, "==", "!=", "===", "!==", "in", "instanceof"))

_TYPEOF_TESTS: Final = {
    "undefined": "{0} is undefined",
    "string": "type({0}) in STRING_TYPES",
    "number": "type({0}) in NUMBER_TYPES",
    "boolean": "type({0}) is bool",
    "symbol": "type({0}) is Symbol",
    "bigint": "type({0}) is BigInt",
    "function": "isinstance({0}, JSCallable)",
    "object": "{0} is null or isinstance({0}, JSObject) and not isinstance({0}, JSCallable)",
}


def compare(g: Lowering, symbol: str, a: Operand, b: Operand, offset: int) -> str:
    if symbol in _RELATIONAL:
        return _relational(g, symbol, a, b, offset)
    if symbol == "in":
        return f"has_in({a.code}, {b.code})"
    if symbol == "instanceof":
        return _instance_of(g, a, b, offset)
    test = strictly_equal(g, a, b) if len(symbol) == 3 else _loosely_equal(g, a, b, offset)
    return f"(not {test})" if symbol[0] == "!" else test


def _instance_of(g: Lowering, a: Operand, b: Operand, offset: int) -> str:
    site = g.site("instanceof", offset, InstanceOfSite)
    if not site.speculate or site.hint == seen.UNCACHEABLE:
        return f"{site.name}.test({a.code}, {b.code})"
    value, target, result = g.named(a).code, g.named(b).code, g.temporary()
    ancestors = f"{value}.ancestors"
    if site.hint & seen.OTHER:
        ancestors = f"({ancestors} if isinstance({value}, JSObject) else ())"
    fast = f"{result} = {target}.instance_prototype in {ancestors}"
    g.guard(fast, "AttributeError", f"{result} = {site.name}.test({value}, {target})")
    return result


def typeof_is(g: Lowering, operand: Operand, name: str) -> str:
    template = _TYPEOF_TESTS.get(name)
    return "False" if template is None else f"({template.format(g.named(operand).code)})"


def _relational(g: Lowering, symbol: str, a: Operand, b: Operand, offset: int) -> str:
    op = Operation(g, _RELATIONAL[symbol], a, b, offset)
    if op.are_numbers or (a.type.only(STR) and b.type.only(STR)):
        return f"({a.code} {symbol} {b.code})"
    if op.hint & seen.STRING and not op.hint & seen.NUMBER:
        op.hint = op.hint & ~seen.STRING | seen.SMALL_INTEGER  # Two strings compare rightly too.
    op.other_kinds = 0
    op.open()
    # CPython specialises a comparison only if a jump follows it.
    fast = f"{op.result} = True if {op.a.code} {symbol} {op.b.code} else False"
    return op.finish([fast], "TypeError", BOOLEAN).code


def strictly_equal(g: Lowering, a: Operand, b: Operand) -> str:
    unique = BOOL | ODDBALL | OBJECT | SYMBOL
    if a.type.only(unique) or b.type.only(unique):
        return f"({g.named(a).code} is {g.named(b).code})"
    # Python's `==` is right, but for a bool being equal to 0 or 1.
    suspects = [
        x
        for x, y in ((a, b), (b, a))
        if x.type.may_be(BOOL)
        and (y.type.may_be(FLOAT) or (y.type.may_be(INT) and y.type.low <= 1 and y.type.high >= 0))
    ]
    if not suspects:
        return f"({a.code} == {b.code})"
    if len(suspects) == 2 or (a.type.may_be(BOOL) and b.type.may_be(BOOL)):
        x, y = g.named(a).code, g.named(b).code
        return f"({x} == {y} and ({x} is {y} or type({x}) is not bool is not type({y})))"
    other = b if suspects[0] is a else a
    x = g.named(suspects[0]).code
    if other.code in ("0", "1"):
        return f"({x} == {other.code} and {x} is not {other.code == '1'})"
    return f"({x} == {other.code} and type({x}) is not bool)"


def is_nullish(g: Lowering, operand: Operand) -> str:
    name = g.named(operand).code
    return f"({name} is null or {name} is undefined)"


def _loosely_equal(g: Lowering, a: Operand, b: Operand, offset: int) -> str:
    if a.type.only(ODDBALL) or b.type.only(ODDBALL):
        return is_nullish(g, b if a.type.only(ODDBALL) else a)
    if any(a.type.only(kinds) and b.type.only(kinds) for kinds in (PYTHON_NUMBER, STR | ROPE)):
        return f"({a.code} == {b.code})"
    op = Operation(g, operators.is_loosely_equal, a, b, offset)
    site = op.open()
    slow = f"{site.name}.run({op.a.code}, {op.b.code})"
    if not site.speculate:
        return slow
    if op.hint and not op.hint & (seen.OBJECT | seen.OTHER | seen.ROPE):
        if not (op.hint & seen.STRING and op.hint & ~seen.STRING):
            # Python orders only what loose equality needs no conversion for.
            x, y = op.a.code, op.b.code
            fast = f"{op.result} = True if {x} <= {y} and {x} >= {y} else False"
            g.guard(fast, "TypeError", op.slow)
            return op.result
    # What Python finds equal is. The rest is unequal too, if both sides are of one type.
    template, kinds = "type({}) in PYTHON_NUMBER_TYPES", PYTHON_NUMBER
    if op.hint & seen.OBJECT:
        template, kinds = "isinstance({}, JSObject)", OBJECT
    elif op.hint & seen.STRING or a.type.only(STR) or b.type.only(STR):
        template, kinds = "type({}) is str", STR
    tests = [template.format(each.code) for each in (op.a, op.b) if not each.type.only(kinds)]
    return f"({op.a.code} == {op.b.code} or not ({' and '.join(tests) or True}) and {slow})"
