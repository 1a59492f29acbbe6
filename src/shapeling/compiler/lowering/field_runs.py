"""Runs of `this.x = x` statements, as constructors have. They take one transition, not many."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from shapeling.codegen.code import py
from shapeling.objects import feedback as seen
from shapeling.objects.caches import python_name
from shapeling.objects.feedback import site_name
from shapeling.objects.layouts import MAX_IN_OBJECT_PROPERTIES
from shapeling.runtime.sites.properties import TransitionSite
from shapeling.syntax import nodes

from .references import put_value, reference
from .state import Lowering

__stops__ = "anywhere"

_NESTING: Final = 4  # Of blocks. Where they would be outlined, a store would take a call.


def _is_inert(node: nodes.Expression) -> bool:
    """Whether evaluating `node` can neither throw nor run script code."""
    if isinstance(node, nodes.Identifier):
        if node.variable is None:
            return node.name == "undefined" and not node.dynamic
        return not node.dynamic and not node.needs_hole_check and node.name != "arguments"
    if isinstance(node, nodes.Unary) and isinstance(node.argument, nodes.Constant):
        return node.operator in ("!", "-", "void") and type(node.argument.value) in (int, float)
    return isinstance(node, nodes.Constant)


def _choices(node: nodes.Expression) -> tuple[nodes.Expression, ...]:
    """The parts of a default, such as `x || 0` or `x ? x : 0`."""
    if isinstance(node, nodes.Conditional):
        return node.test, node.consequent, node.alternate
    return (node.left, node.right) if isinstance(node, nodes.Logical) else (node,)


def _is_shared(node: nodes.Expression) -> bool:
    """Whether a setter could change its value."""
    return isinstance(node, nodes.Identifier) and bool(node.variable and node.variable.slot)


def _field_store(g: Lowering, node: nodes.Node) -> tuple[nodes.Member, nodes.Assignment] | None:
    """The target and the store, if the statement is one that compiled code does with no call."""
    store = node.expression if isinstance(node, nodes.ExpressionStatement) else node
    if not isinstance(store, nodes.Assignment) or store.operator != "=":
        return None
    target, parts = store.target, _choices(store.value)
    if not isinstance(target, nodes.Member) or not isinstance(target.object, nodes.This):
        return None
    hint = g.hints.get(site_name("store", target.end))
    if hint == seen.OTHER or not (hint or g.eager) or not all(map(_is_inert, parts)):
        return None
    return None if len(parts) > 1 and any(map(_is_shared, parts)) else (target, store)


def lower_field_run(g: Lowering, body: Sequence[nodes.Node], start: int) -> int:
    """If a run begins at `start`, lower it. Returns how many statements that was.

    `this` moves first to the map that it will end with, and nothing may stop the stores after that.
    """
    run: dict[str, tuple[nodes.Member, nodes.Assignment]] = {}
    for index in range(start, min(len(body), start + MAX_IN_OBJECT_PROPERTIES)):
        store = _field_store(g, body[index])
        if store is None or store[0].name in run:
            break
        run[store[0].name] = store
    if len(run) < 2 or g.has_completion or g.is_too_deep(_NESTING):
        return 0
    first, _ = next(iter(run.values()))
    temporaries, g.position = g.temporaries, first.start
    this = g.named(g.value(first.object))
    # Testing a rope or a BigInt for truth is a call.
    values = [each.value for _, each in run.values()]
    defaults = {value: g.atom(g.value(value)) for value in values if _choices(value)[1:]}
    attribute = "t_" + "_x".join(map(python_name, run))
    site = g.site("transition", first.start, TransitionSite, tuple(run), attribute)
    slow = py("{}.prepare({})", site.name, this)
    g.guard(py("{0}.__class__ = {0}.{1}", this, attribute), "AttributeError", slow)
    for target, assignment in run.values():
        place = reference(g, target, assignment.end, is_target=True)
        value = defaults.get(assignment.value) or g.value(assignment.value)
        g.position = assignment.position
        put_value(g, place, value)
    g.temporaries = temporaries
    return len(run)
