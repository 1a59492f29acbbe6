"""Runs of `this.x = x` statements, as constructors have. They take one transition, not many."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from shapeling.codegen.code import Code, assign, join, py
from shapeling.objects import feedback as seen
from shapeling.objects.feedback import site_name
from shapeling.objects.layouts import MAX_IN_OBJECT_PROPERTIES
from shapeling.syntax import nodes

from .access import store_named, take_transitions, transition_site
from .operands import NEW_TARGET, THIS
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
    if not _allocate_for(g, body, start, tuple(run), first.start):
        take_transitions(g, this, tuple(run), first.start)
    for target, assignment in run.values():
        value = defaults.get(assignment.value) or g.atom(g.value(assignment.value))
        g.position = assignment.position
        store_named(g, this, target.name, value, target.end, is_in_run=True)
    g.temporaries = temporaries
    return len(run)


def _allocate_for(
    g: Lowering, body: Sequence[nodes.Node], start: int, names: tuple[str, ...], offset: int
) -> bool:
    """If the run is the first that can see `this`, have that born with the map that it ends in."""
    node = g.node
    if g.allocation is None or body is not node.body or start:
        return False
    g.allocation.clear()
    site, attribute = transition_site(g, names, offset)
    position, g.position = g.position, node.start
    with g.writing_to(g.allocation):
        allocate_receiver(g, f"instance_class.{attribute}", py("{}.prepare({})", site, THIS))
    g.position = position
    return True


def allocate_receiver(g: Lowering, path: str, *on_miss: Code) -> None:
    """A constructor's `this`. `path` leads from `new.target` to its class."""
    fast = (assign(THIS, "{}.{}", NEW_TARGET, path), assign(THIS, "{}()", THIS))
    slow = (assign(THIS, "allocate_receiver({})", NEW_TARGET), *on_miss)
    g.guard(join("; ", fast), "AttributeError", join("; ", slow))
