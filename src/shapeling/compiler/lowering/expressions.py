"""Operators and the expressions that branch or suspend."""

from __future__ import annotations

from functools import reduce
from typing import Final

from shapeling.codegen import bounds
from shapeling.codegen.code import Code, assign, grouped, literal, otherwise, py
from shapeling.codegen.lines import Lines
from shapeling.runtime.environments.global_environment import TYPEOF
from shapeling.syntax import nodes

from ..analysis.inference import BOOLEAN, FLAT_STRING, Flow, Type, merge
from . import arithmetic, bitwise, comparisons, variables
from .operands import UNDEFINED, Operand, constant
from .references import delete, update
from .state import GuardedTest, Lowering, Test, condition, expression

__stops__ = "anywhere"

_ARITHMETIC: Final = {
    "+": arithmetic.add,
    "-": arithmetic.subtract,
    "*": arithmetic.multiply,
    "/": arithmetic.divide,
    "%": arithmetic.remainder,
    "**": arithmetic.exponentiate,
}


def apply_operator(
    g: Lowering, symbol: str, a: Operand, b: Operand, offset: int, may_skip_wrap: bool = False
) -> Operand:
    if symbol in _ARITHMETIC:
        return _ARITHMETIC[symbol](g, a, b, offset)
    if symbol in bitwise.OPERATORS:
        return bitwise.bitwise(g, symbol, a, b, offset, may_skip_wrap)
    return g.boolean(comparisons.compare(g, symbol, a, b, offset))


def _as_value(g: Lowering, test: Code) -> Operand:
    """For a test that is made of comparisons and negations, and so is already a boolean."""
    return Operand(test, BOOLEAN) if test.is_name else g.boolean(test)


def _wraps_operands(node: nodes.Binary) -> bool:
    return node.operator in bitwise.OPERATORS


@expression(nodes.Binary)
def binary(g: Lowering, node: nodes.Binary, may_skip_wrap: bool = False) -> Operand:
    if node.operator in comparisons.OPERATORS:
        return _as_value(g, g.condition(node))
    # A long chain leans left. Walking down it takes no recursion.
    chain = [node]
    while isinstance(left := chain[-1].left, nodes.Binary) and (
        left.operator not in comparisons.OPERATORS
    ):
        chain.append(left)
    result = g.value(chain[-1].left)
    while chain:
        link = chain.pop()
        result = g.hold(result, link.right.start, link.end)
        if _wraps_operands(link) and isinstance(link.right, nodes.Binary):
            right = binary(g, link.right, may_skip_wrap=True)
        else:
            right = g.value(link.right)
        skip = _wraps_operands(chain[-1]) if chain else may_skip_wrap
        g.position = link.position
        result = apply_operator(g, link.operator, result, right, link.right.start, skip)
    return result


@condition(nodes.Binary)
def comparison(g: Lowering, node: nodes.Binary) -> Test | None:
    if node.operator not in comparisons.OPERATORS:
        return None
    if node.operator in ("==", "!=", "===", "!=="):
        for one, other in ((node.left, node.right), (node.right, node.left)):
            if _is_typeof(one) and isinstance(other, nodes.Constant) and type(other.value) is str:
                assert isinstance(one, nodes.Unary)
                test = comparisons.typeof_is(g, _typeof_operand(g, one.argument), other.value)
                return grouped("not {}", test) if node.operator[0] == "!" else test
    a, b = g.value_before(node.left, node.end), g.value(node.right)
    g.position = node.position
    if node.operator == "in":
        has_in = g.recorded("has_in", node.position, node.position + 2, (node.start, node.end))
        return py("{}({}, {})", has_in, a, b)
    return comparisons.compare(g, node.operator, a, b, node.right.start)


def _is_typeof(node: nodes.Expression) -> bool:
    return isinstance(node, nodes.Unary) and node.operator == "typeof"


def _typeof_operand(g: Lowering, node: nodes.Expression) -> Operand:
    if isinstance(node, nodes.Identifier):
        return variables.load(g, node, variables.find_holder(g, node), TYPEOF)
    return g.value(node)


@condition(nodes.Unary)
def negation(g: Lowering, node: nodes.Unary) -> Code | None:
    return (
        _short(g, grouped("not {}", g.condition(node.argument))) if node.operator == "!" else None
    )


def _short(g: Lowering, test: Code) -> Code:
    """Python allows only so many nested parentheses."""
    return test if test.size <= bounds.MAX_TEST_LENGTH else g.boolean(test)


@expression(nodes.Unary)
def unary(g: Lowering, node: nodes.Unary) -> Operand:
    symbol, argument = node.operator, node.argument
    if symbol == "!":
        if isinstance(argument, nodes.Constant) and type(argument.value) is int:
            return constant(not argument.value)
        return g.compute("not {}", g.condition(argument), known=BOOLEAN)
    if symbol == "typeof":
        return g.compute("type_of({})", _typeof_operand(g, argument), known=FLAT_STRING)
    if symbol == "delete":
        return delete(g, argument)
    if symbol == "-" and isinstance(argument, nodes.Constant):
        number = argument.value
        if type(number) is int or type(number) is float:
            return constant(-number or -float(number))
    operand = g.value(argument)
    g.position = node.start
    offset = -node.start - 1
    if symbol == "-":
        return arithmetic.negate(g, operand, offset)
    if symbol == "+":
        return arithmetic.to_number(g, operand, offset, bigints=False)
    return bitwise.bitwise_not(g, operand, offset) if symbol == "~" else UNDEFINED


def _logical_chain(node: nodes.Logical) -> list[nodes.Expression]:
    operands = []
    current: nodes.Expression = node
    while isinstance(current, nodes.Logical) and current.operator == node.operator:
        operands.append(current.right)
        current = current.left
    return [current, *reversed(operands)]


def _gives_boolean(node: nodes.Expression) -> bool:
    if isinstance(node, nodes.Unary):
        return node.operator == "!"
    return isinstance(node, nodes.Binary) and node.operator in comparisons.OPERATORS


@condition(nodes.Call)
def call_test(g: Lowering, node: nodes.Call) -> Code:
    """A call whose result is tested for truth.

    What is called for a test mostly gives a boolean, which need not be checked for NaN.
    """
    result = g.named(g.value(node))
    return grouped("{} is True or {}", result, g.truthy(result))


def continues_after(g: Lowering, symbol: str, operand: Operand) -> Code:
    """The test for whether `&&`, `||` or `??` goes on to its right side."""
    if symbol == "??":
        return comparisons.is_nullish(g, operand)
    return _goes_on(symbol, g.truthy(operand))


def _goes_on(symbol: str, left: Code) -> Code:
    return left if symbol == "&&" else py("not {}", left)


@expression(nodes.Logical)
def logical(g: Lowering, node: nodes.Logical) -> Operand:
    first, *others = _logical_chain(node)
    if node.operator != "??" and all(map(_gives_boolean, (first, *others))):
        test = logical_test(g, node)
        assert test is not None
        return _as_value(g, test)
    result = g.copy(g.value(first))
    for other in others:
        skipped = g.flow
        with g.if_(continues_after(g, node.operator, result)):
            operand = g.value(other)
            g.assign(result, operand)
        g.flow = merge(skipped, g.flow)
        result = result.known_as(result.type.join(operand.type))
    return result


@condition(nodes.Logical)
def logical_test(g: Lowering, node: nodes.Logical) -> Code | None:
    if node.operator == "??":
        return None
    first, *others = _logical_chain(node)
    is_and = node.operator == "&&"
    test = g.condition(first)
    for other in others:
        skipped = g.flow
        lines: Lines = []
        with g.writing_to(lines, 1):
            right = g.condition(other)
        if lines:
            result = g.temporary()
            with g.if_(_goes_on(node.operator, test), lines=lines):
                g.assign(result, right)
            g.emit(otherwise(assign(result, literal(not is_and))))
            test = result
        else:
            test = _short(g, grouped("{} and {}" if is_and else "{} or {}", test, right))
        g.flow = merge(skipped, g.flow)
    return test


@expression(nodes.Conditional)
def conditional(g: Lowering, node: nodes.Conditional) -> Operand:
    chain = [node]
    while isinstance(chain[-1].alternate, nodes.Conditional):
        chain.append(chain[-1].alternate)
    if len(chain) > bounds.MAX_NESTED_BRANCHES:
        return _flat_conditional(g, chain)
    test = g.condition(node.test)
    result, before = g.temporary(), g.flow
    with g.if_(test):
        first = g.value(node.consequent)
        g.assign(result, first)
    after, g.flow = g.flow, before
    with g.else_():
        second = g.value(node.alternate)
        g.assign(result, second)
    g.flow = merge(after, g.flow)
    return Operand(result, first.type.join(second.type))


def _flat_conditional(g: Lowering, chain: list[nodes.Conditional]) -> Operand:
    result, temporaries = g.temporary(), g.temporaries
    types: list[Type] = []
    after: Flow = None

    def choose(node: nodes.Expression) -> Flow:
        operand = g.value(node)
        g.emit("{}; break", assign(result, operand))
        types.append(operand.type)
        g.temporaries = temporaries
        return merge(after, g.flow)

    with g.loop():
        for link in chain:
            test = g.condition(link.test)
            before = g.flow
            with g.if_(test):
                after = choose(link.consequent)
            g.flow = before
        g.flow = choose(chain[-1].alternate)
    return Operand(result, reduce(Type.join, types))


def discard(g: Lowering, node: nodes.Expression) -> None:
    """Lower an expression whose value is not needed."""
    if isinstance(node, nodes.Update):
        update(g, node, needs_value=False)
    elif isinstance(node, nodes.Sequence):
        temporaries = g.temporaries
        for each in node.expressions:
            discard(g, each)
            g.temporaries = temporaries
    elif isinstance(node, nodes.Logical) and node.operator != "??":
        test = g.condition(node.left)
        skipped = g.flow
        with g.if_(_goes_on(node.operator, test)):
            g.value(node.right)
        g.flow = merge(skipped, g.flow)
    else:
        g.value(node)


@expression(nodes.Sequence)
def sequence(g: Lowering, node: nodes.Sequence) -> Operand:
    return g.value(_discard_all_but_last(g, node))


def _discard_all_but_last(g: Lowering, node: nodes.Sequence) -> nodes.Expression:
    temporaries = g.temporaries
    for each in node.expressions[:-1]:
        discard(g, each)
        g.temporaries = temporaries
    return node.expressions[-1]


def break_unless(g: Lowering, node: nodes.Expression) -> None:
    """A loop's test. A guarded comparison branches inside its guard, and makes no boolean."""
    if isinstance(node, nodes.Sequence):
        node = _discard_all_but_last(g, node)
    test = comparison(g, node) if isinstance(node, nodes.Binary) else None
    if not isinstance(test, GuardedTest):
        g.emit("if not {}: break", test or g.condition(node))
        return
    with g.try_():
        g.emit("if not ({}): break", test.fast)
    with g.except_("TypeError"):
        g.emit("if not {}: break", test.slow)


@expression(nodes.Await)
def await_(g: Lowering, node: nodes.Await) -> Operand:
    operand = g.value(node.argument)
    g.position = node.start
    return g.compute("yield {}", operand)


@expression(nodes.Yield)
def yield_(g: Lowering, node: nodes.Yield) -> Operand:
    assert isinstance(g.node, nodes.Function)
    operand = UNDEFINED if node.argument is None else g.value(node.argument)
    g.position = node.start
    if node.delegate:
        assert node.argument is not None
        if not g.node.is_async and not isinstance(node.argument, nodes.Identifier):
            g.position = nodes.position_of(node.argument)
        helper = "async_delegate_yield" if g.node.is_async else "delegate_yield"
        return g.compute("yield from {}(realm, {}, {})", helper, operand, node.start)
    if g.node.is_async:
        return g.compute("yield from async_generator_yield(realm, {})", operand)
    return g.compute("yield {}", operand)


@expression(nodes.ImportCall)
def import_call(g: Lowering, node: nodes.ImportCall) -> Operand:
    specifier = g.value_before(node.specifier, node.end)
    options = UNDEFINED if node.options is None else g.value(node.options)
    g.position = node.start
    return g.compute("dynamic_import(realm, __shared__.script, {}, {})", specifier, options)


@expression(nodes.ImportMeta)
def import_meta(g: Lowering, node: nodes.ImportMeta) -> Operand:
    return g.compute("import_meta(realm, __shared__.script)")
