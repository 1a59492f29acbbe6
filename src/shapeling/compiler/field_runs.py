"""Runs of `this.x = x` statements, as constructors have. They take one transition, not many."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from shapeling.objects.caches import python_name
from shapeling.runtime.property_sites import TransitionSite
from shapeling.syntax import nodes

from .lowering import Lowering, site_name


def _is_inert(node: nodes.Expression) -> bool:
    """Whether evaluating `node` can neither throw nor run script code."""
    if isinstance(node, nodes.Identifier):
        if node.variable is None:
            return node.name == "undefined" and not node.dynamic
        return not node.dynamic and not node.needs_hole_check and node.name != "arguments"
    if isinstance(node, nodes.Unary):
        return node.operator in ("!", "-", "void") and isinstance(node.argument, nodes.Constant)
    return isinstance(node, nodes.Constant)


def _choices(node: nodes.Expression) -> tuple[nodes.Expression, ...]:
    """The parts of a default, such as `x || 0` or `x ? x : 0`."""
    if isinstance(node, nodes.Conditional):
        return node.test, node.consequent, node.alternate
    return (node.left, node.right) if isinstance(node, nodes.Logical) else (node,)


def _stored_field(node: nodes.Node) -> nodes.Member | None:
    value = node.expression if isinstance(node, nodes.ExpressionStatement) else node
    if not isinstance(value, nodes.Assignment) or value.operator != "=":
        return None
    target = value.target
    if not isinstance(target, nodes.Member) or not isinstance(target.object, nodes.This):
        return None
    return target if all(map(_is_inert, _choices(value.value))) else None


def anticipate_fields(g: Lowering, body: Sequence[nodes.Node], start: int) -> int:
    """If a run begins at `start`, move `this` to the map it will end with. Returns its length."""
    first = _stored_field(body[start])
    if first is None or not (g.eager or site_name("store", first.end) in g.hints):
        return 0
    names: dict[str, None] = {}
    for node in islice(body, start, None):
        target = _stored_field(node)
        if target is None or target.name in names:
            break
        names[target.name] = None
    if len(names) > 1:
        attribute = "t_" + "_x".join(map(python_name, names))
        this = g.named(g.value(first.object)).code
        site = g.site("transition", first.start, TransitionSite, tuple(names), attribute)
        slow = f"{site.name}.prepare({this})"
        g.guard(f"{this}.__class__ = {this}.{attribute}", "AttributeError", slow)
    return len(names)
