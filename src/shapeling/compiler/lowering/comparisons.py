"""Templates for the operators that give a boolean. Each returns a Python test."""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import Code, all_of, assign, grouped, literal, py
from shapeling.objects import feedback as seen
from shapeling.runtime.operations import operators
from shapeling.runtime.sites.instance_of import InstanceOfSite

from ..analysis.inference import BOOL, BOOLEAN, FLOAT, INT, OBJECT, ODDBALL, ROPE, STR, SYMBOL
from .arithmetic import PYTHON_NUMBER, Operation
from .operands import Operand
from .state import GuardedTest, Lowering, Test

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


def compare(g: Lowering, symbol: str, a: Operand, b: Operand, offset: int) -> Test:
    if symbol in _RELATIONAL:
        return _relational(g, symbol, a, b, offset)
    if symbol == "instanceof":
        return _instance_of(g, a, b, offset)
    test = strictly_equal(g, a, b) if len(symbol) == 3 else _loosely_equal(g, a, b, offset)
    return grouped("not {}", g.settle(test)) if symbol[0] == "!" else test


def _instance_of(g: Lowering, a: Operand, b: Operand, offset: int) -> Code:
    site = g.site("instanceof", offset, InstanceOfSite)
    if not site.speculate or site.hint == seen.UNCACHEABLE:
        return py("{}.test({}, {})", site.name, a, b)
    value, target, result = g.named(a), g.named(b), g.temporary()
    ancestors = py("{}.ancestors", value)
    if site.hint & seen.OTHER:
        ancestors = grouped("{} if isinstance({}, JSObject) else ()", ancestors, value)
    fast = assign(result, "{}.instance_prototype in {}", target, ancestors)
    g.guard(fast, "AttributeError", assign(result, "{}.test({}, {})", site.name, value, target))
    return result


def typeof_is(g: Lowering, operand: Operand, name: str) -> Code:
    template = _TYPEOF_TESTS.get(name)
    return literal(False) if template is None else grouped(template, g.named(operand))


def _relational(g: Lowering, symbol: str, a: Operand, b: Operand, offset: int) -> Test:
    op = Operation(g, _RELATIONAL[symbol], a, b, offset)
    if op.are_numbers or (a.type.only(STR) and b.type.only(STR)):
        return grouped("{} {} {}", a, symbol, b)
    if op.hint & seen.STRING and not op.hint & seen.NUMBER:
        op.hint = op.hint & ~seen.STRING | seen.SMALL_INTEGER  # Two strings compare rightly too.
    op.other_kinds = 0
    op.open()
    fast = py("{} {} {}", op.a, symbol, op.b)
    if op.is_worth_fast_path and not op.must_test_types:
        return GuardedTest(fast, op.site_call, op.result)
    return op.finish([assign(op.result, "True if {} else False", fast)], "TypeError", BOOLEAN)


def strictly_equal(g: Lowering, a: Operand, b: Operand) -> Code:
    unique = BOOL | ODDBALL | OBJECT | SYMBOL
    if a.type.only(unique) or b.type.only(unique):
        return grouped("{} is {}", g.named(a), g.named(b))
    # Python's `==` is right, but for a bool being equal to 0 or 1.
    suspects = [
        x
        for x, y in ((a, b), (b, a))
        if x.type.may_be(BOOL)
        and (y.type.may_be(FLOAT) or (y.type.may_be(INT) and y.type.low <= 1 and y.type.high >= 0))
    ]
    if not suspects:
        return grouped("{} == {}", a, b)
    if len(suspects) == 2 or (a.type.may_be(BOOL) and b.type.may_be(BOOL)):
        template = "{0} == {1} and ({0} is {1} or type({0}) is not bool is not type({1}))"
        return grouped(template, g.named(a), g.named(b))
    other = b if suspects[0] is a else a
    suspect = g.named(suspects[0])
    if other.integer in (0, 1):
        return grouped("{0} == {1} and {0} is not {2}", suspect, other, other.integer == 1)
    return grouped("{0} == {1} and type({0}) is not bool", suspect, other)


def is_nullish(g: Lowering, operand: Operand) -> Code:
    return grouped("{0} is null or {0} is undefined", g.named(operand))


def _loosely_equal(g: Lowering, a: Operand, b: Operand, offset: int) -> Test:
    if a.type.only(ODDBALL) or b.type.only(ODDBALL):
        return is_nullish(g, b if a.type.only(ODDBALL) else a)
    if any(a.type.only(kinds) and b.type.only(kinds) for kinds in (PYTHON_NUMBER, STR | ROPE)):
        return grouped("{} == {}", a, b)
    op = Operation(g, operators.is_loosely_equal, a, b, offset)
    if not op.open().speculate:
        return op.site_call
    if op.hint and not op.hint & (seen.OBJECT | seen.OTHER | seen.UNDEFINED | seen.ROPE):
        if not (op.hint & seen.STRING and op.hint & ~seen.STRING):
            # Python orders only what loose equality needs no conversion for.
            return GuardedTest(py("{0} <= {1} and {0} >= {1}", op.a, op.b), op.site_call, op.result)
    # What Python finds equal is. The rest is unequal too, if both sides are of one type.
    template, kinds = "type({}) in PYTHON_NUMBER_TYPES", PYTHON_NUMBER
    if op.hint & seen.OBJECT:
        template, kinds = "isinstance({}, JSObject)", OBJECT
    elif op.hint & seen.STRING or a.type.only(STR) or b.type.only(STR):
        template, kinds = "type({}) is str", STR
    tests = [py(template, each) for each in (op.a, op.b) if not each.type.only(kinds)]
    slow = op.site_call
    if op.hint & seen.OBJECT:  # Nothing more that the site could see would change this template.
        slow = py("is_loosely_equal({}, {})", op.a, op.b)
    return grouped("{} == {} or not ({}) and {}", op.a, op.b, all_of(tests), slow)
