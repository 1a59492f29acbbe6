"""Calls and `new`. A call is a plain Python call of the callee's `call` slot."""

from __future__ import annotations

from collections.abc import Sequence

from shapeling.codegen.code import NONE, Code, all_of, assign, global_name, listed, py, when
from shapeling.runtime.sites.calls import CalleeSite
from shapeling.runtime.sites.links import template_object
from shapeling.syntax import nodes

from ..analysis.inference import AN_OBJECT, ANY, Type
from ..trees import eval_scope
from . import variables
from .inlining import inline_call
from .operands import ARGUMENTS, UNDEFINED, Operand
from .references import lazy_arguments, optional_chain, reference, short_circuit
from .state import Lowering, expression

__stops__ = "anywhere"


def spread_items(
    g: Lowering, items: Sequence[nodes.Expression | None], whole: nodes.Expression
) -> list[Operand]:
    """The items of a Python call or list display, for a call or an array. None is a hole."""
    operands = []
    for item in items:
        if item is None:
            operands.append(Operand(NONE))
        elif isinstance(item, nodes.Spread):
            iterable = g.value(item.argument)
            is_by_call = item is items[-1] and not isinstance(whole, nodes.ArrayLiteral)
            g.position = nodes.position_of(whole if is_by_call else item.argument)
            to_list = "iterable_to_list"
            if not (is_by_call or item is items[0]):  # V8 has built-ins for those two.
                to_list = g.recorded(to_list, item.argument.start, item.argument.end)
            spread = g.compute("{}(realm, {}, {})", to_list, iterable, item.start)
            operands.append(Operand(py("*{}", spread)))
        else:
            operands.append(g.value_before(item, whole.end))
    return operands


def _callee_and_this(g: Lowering, node: nodes.Expression, end: int) -> tuple[Operand, Operand]:
    if isinstance(node, nodes.OptionalChain):  # As in `(a?.b)()`, which keeps its `this`.
        this = g.compute(UNDEFINED)

        def lower() -> Operand:
            function, receiver = _callee_and_this(g, node.expression, end)
            g.assign(this, receiver)
            return function

        return optional_chain(g, UNDEFINED, lower), this
    target = reference(g, node, end)
    return g.named(g.hold(target.get(), node.end, end)), target.this()


def _invoke(
    g: Lowering, node: nodes.Node, callee: nodes.Node, slot: str, items: list[Operand], known: Type
) -> Operand:
    """Call the behaviour in `slot` of `items[0]`, which also takes itself first."""
    site = g.site("call", node.end, CalleeSite, callee.start, callee.end)
    function, arguments = items[0], listed(items)
    if not site.speculate:
        return g.compute(
            "{}.{}_behavior({})({})", site.name, slot, function, arguments, known=known
        )
    result = g.temporary()
    slow = assign(result, "{}.{}_behavior({})", site.name, slot, function)
    # The call stays outside the guard, which must not catch what the callee raises.
    g.guard(assign(result, "{}.{}", function, slot), "AttributeError", slow)
    g.assign(result, "{}({})", result, arguments)
    return Operand(result, known)


@expression(nodes.Call)
def call(g: Lowering, node: nodes.Call) -> Operand:
    function, this = _callee_and_this(g, node.callee, node.end)
    if node.optional:
        short_circuit(g, function)
    if _forwards_arguments(g, node):
        return _forward_arguments(g, node, function, g.named(this))
    if _slices_arguments(g, node):
        arguments = [_arguments_to_slice(g, node, function, this)]
        arguments += spread_items(g, node.arguments[1:], node)
    else:
        arguments = spread_items(g, node.arguments, node)
    g.position = node.position

    def ordinary(items: list[Operand]) -> Operand:
        return _invoke(g, node, node.callee, "call", items, ANY)

    if node.eval_scope is None:
        return inline_call(g, node, [function, this, *arguments], ordinary)
    result = g.temporary()
    with g.if_("{} is realm.intrinsics['Eval.eval']", function):
        scope = g.link(f"scope{node.end}", eval_scope, node.end)
        g.linked_nodes.eval_scopes[node.end] = node.eval_scope
        text = py("[{}][0]", listed((*arguments, UNDEFINED)))
        context = variables.context_of(g, node.eval_scope)
        g.assign(result, "perform_eval(realm, {}, __shared__, {}, {})", text, scope, context)
    with g.else_():
        g.assign(result, ordinary([function, this, *arguments]))
    return Operand(result)


def _unmade_arguments(g: Lowering, node: nodes.Expression) -> Code:
    """The local of an `arguments` that is known to be lazy. It is None until the object is made."""
    made = lazy_arguments(g, node)
    assert made is not None
    return made


def _slices_arguments(g: Lowering, node: nodes.Call) -> bool:
    """`f.call(arguments)` or `f.call(arguments, 1)`, where `f` is most likely `slice`."""
    return (
        isinstance(node.callee, nodes.Member)
        and node.callee.name == "call"
        and bool(node.arguments)
        and lazy_arguments(g, node.arguments[0]) is not None
        and all(isinstance(each, nodes.Constant) for each in node.arguments[1:])
    )


def _arguments_to_slice(g: Lowering, node: nodes.Call, call: Operand, function: Operand) -> Operand:
    """The original `slice` cannot tell the arguments from an array of them, which is cheaper."""
    result = g.temporary()
    tests = (
        py("{} is {}", call, g.intrinsic("Function.prototype.call")),
        py("{} is {}", g.named(function), g.intrinsic("Array.prototype.slice")),
        py("{} is None and protectors.array_species", _unmade_arguments(g, node.arguments[0])),
    )
    g.emit(when(all_of(tests), assign(result, "realm.create_array([*{}])", ARGUMENTS)))
    with g.else_():
        g.assign(result, g.value(node.arguments[0]))
    return Operand(result)


def _forwards_arguments(g: Lowering, node: nodes.Call) -> bool:
    """`f.apply(x, arguments)`"""
    return (
        isinstance(node.callee, nodes.Member)
        and node.callee.name == "apply"
        and len(node.arguments) == 2
        and not isinstance(node.arguments[0], nodes.Spread)
        and lazy_arguments(g, node.arguments[1]) is not None
    )


def _forward_arguments(g: Lowering, node: nodes.Call, apply: Operand, function: Operand) -> Operand:
    this, result = g.atom(g.value(node.arguments[0])), g.temporary()
    g.position = node.position
    original = g.intrinsic("Function.prototype.apply")
    made = _unmade_arguments(g, node.arguments[1])
    test = "{} is {} and {} is None and isinstance({}, JSCallable)"
    with g.if_(test, apply, original, made, function):
        g.assign(result, "call_with({}, {}, {})", function, this, ARGUMENTS)
    with g.else_():
        items = [apply, function, this, g.value(node.arguments[1])]
        g.assign(result, _invoke(g, node, node.callee, "call", items, ANY))
    return Operand(result)


@expression(nodes.TaggedTemplate)
def tagged_template(g: Lowering, node: nodes.TaggedTemplate) -> Operand:
    function, this = _callee_and_this(g, node.tag, node.end)
    template = node.template
    strings = g.link(f"template{template.start}", template_object, template.cooked, template.raw)
    items = [function, this, Operand(global_name(strings)), *g.values(template.expressions)]
    g.position = template.start
    return _invoke(g, node, node.tag, "call", items, ANY)


@expression(nodes.New)
def new(g: Lowering, node: nodes.New) -> Operand:
    constructor = g.named(g.value_before(node.callee, node.end))
    items = [constructor, constructor, *spread_items(g, node.arguments, node)]
    g.position = node.start
    return _invoke(g, node, node.callee, "construct", items, AN_OBJECT)


@expression(nodes.SuperCall)
def super_call(g: Lowering, node: nodes.SuperCall) -> Operand:
    callee, new_target = g.value(node.callee), g.value(node.new_target)
    parent = g.compute("{}.map.prototype", callee)
    arguments = listed((parent, new_target, *spread_items(g, node.arguments, node)))
    g.position = node.start
    result = g.temporary()
    slow = assign(result, "super_constructor({}, {})", callee, parent)
    g.guard(assign(result, "{}.construct", parent), "AttributeError", slow)
    g.assign(result, "{}({})", result, arguments)
    this = node.this.variable
    assert this is not None
    g.emit("if {} is not None: raise super_called_twice()", variables.place_of(g, this))
    instance = Operand(result, AN_OBJECT)
    variables.initialize(g, this, instance)
    initialize_instance(g, callee, instance)
    return instance


def initialize_instance(g: Lowering, constructor: Operand, instance: Operand) -> None:
    test = py("{0}.initializer is not None or {0}.brand is not None", constructor)
    g.emit(when(test, "initialize_instance({}, {})", constructor, instance))
