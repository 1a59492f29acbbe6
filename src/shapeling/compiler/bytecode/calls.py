"""Calls, `new`, `super(...)` and `import(...)`."""

from __future__ import annotations

from collections.abc import Sequence

from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes

from . import variables
from .builder import (
    HOLE,
    REALM,
    UNDEFINED,
    Builder,
    NeedsCompiling,
    choice,
    constant,
    expression,
    sequence,
)
from .references import reference

__stops__ = "anywhere"


def item_list(b: Builder, items: Sequence[nodes.Expression | None], whole: nodes.Expression) -> Op:
    """A Python list, for a call or an array. None is a hole."""
    lists: list[Op] = []
    run: list[Op] = []
    for item in items:
        if type(item) is not nodes.Spread:
            run.append(HOLE if item is None else b.value(item))
            continue
        iterable = b.value(item.argument)
        is_by_call = item is items[-1] and not isinstance(whole, nodes.ArrayLiteral)
        b.position = nodes.position_of(whole if is_by_call else item.argument)
        spread = b.runtime("iterable_to_list", REALM, iterable, constant(item.start))
        lists += ("list", tuple(run)), spread
        run.clear()
    return ("flatten", (*lists, ("list", tuple(run)))) if lists else ("list", tuple(run))


def _callee_and_this(b: Builder, node: nodes.Expression) -> tuple[Op, Op]:
    if type(node) is nodes.OptionalChain:  # As in `(a?.b)()`, which keeps its `this`.
        raise NeedsCompiling
    target = reference(b, node)
    return (b.value(node), UNDEFINED) if target is None else target.get_with_this()


def _site(b: Builder, node: nodes.Node, callee: nodes.Node, position: int) -> tuple[int, ...]:
    b.position = position
    b.size += 3  # A call is that much more to run, and to compile.
    return b.slot("call", node.end), position, callee.start, callee.end


@expression(nodes.Call)
def call(b: Builder, node: nodes.Call) -> Op:
    callee = node.callee
    if node.eval_scope is not None:
        raise NeedsCompiling
    if type(callee) is nodes.Member and not (node.optional or callee.optional):
        receiver = b.value(callee.object)
        b.position = callee.position
        load = (callee.name, b.slot("load", callee.end), callee.position)
        arguments = _arguments(b, node)
        return "call_method", receiver, *load, arguments, _site(b, node, callee, node.position)
    function, this = _callee_and_this(b, callee)
    if node.optional:
        function = ("optional_link", function)
    given = None if this is UNDEFINED else this
    return "call", function, given, _arguments(b, node), _site(b, node, callee, node.position)


def _arguments(b: Builder, node: nodes.Call) -> tuple[Op, ...]:
    if nodes.Spread in map(type, node.arguments):
        return (("spread", item_list(b, node.arguments, node)),)
    return b.values(node.arguments)


@expression(nodes.TaggedTemplate)
def tagged_template(b: Builder, node: nodes.TaggedTemplate) -> Op:
    function, this = _callee_and_this(b, node.tag)
    template = node.template
    texts = (template.cooked, template.raw)
    strings = ("link", f"template{template.start}", "template_object", texts)
    arguments = (strings, *b.values(template.expressions))
    return "call", function, this, arguments, _site(b, node, node.tag, template.start)


@expression(nodes.New)
def new(b: Builder, node: nodes.New) -> Op:
    constructor, arguments = b.value(node.callee), item_list(b, node.arguments, node)
    return "construct", constructor, arguments, _site(b, node, node.callee, node.start)


@expression(nodes.SuperCall)
def super_call(b: Builder, node: nodes.SuperCall) -> Op:
    callee, new_target = b.value(node.callee), b.value(node.new_target)
    parent = ("attribute", ("attribute", callee, "map"), "prototype")
    arguments = item_list(b, node.arguments, node)
    b.position = node.start
    construct, instance = b.save(
        b.runtime("construct_super", callee, parent, new_target, arguments)
    )
    this = node.this.variable
    assert this is not None
    return sequence(
        [
            construct,
            choice(variables.place_of(b, this), ("fail", b.runtime("super_called_twice"))),
            variables.initialize(b, this, instance),
            b.runtime("initialize_instance", callee, instance),
            instance,
        ]
    )


@expression(nodes.ImportCall)
def import_call(b: Builder, node: nodes.ImportCall) -> Op:
    specifier = b.value(node.specifier)
    options = UNDEFINED if node.options is None else b.value(node.options)
    b.position = node.start
    return b.runtime("dynamic_import", REALM, ("script",), specifier, options)


@expression(nodes.ImportMeta)
def import_meta(b: Builder, node: nodes.ImportMeta) -> Op:
    return b.runtime("import_meta", REALM, ("script",))
