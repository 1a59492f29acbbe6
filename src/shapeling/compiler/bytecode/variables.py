"""Scopes and names."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from shapeling.objects.values import INFINITY, NAN
from shapeling.runtime.environments.global_environment import (
    LOAD,
    STORE,
    STRICT_STORE,
    Access,
    cell_name,
)
from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Mode, Scope, Variable

from ..analysis import frames
from .builder import (
    ARGUMENTS,
    CALLEE,
    HOLE,
    REALM,
    UNDEFINED,
    Builder,
    NeedsCompiling,
    constant,
    expression,
    sequence,
)

__stops__ = "anywhere"

GLOBAL_ENVIRONMENT: Final = ("attribute", REALM, "global_environment")
# No script can change or shadow these in the global scope.
_GLOBAL_CONSTANTS: Final = {
    "undefined": UNDEFINED,
    "NaN": constant(NAN),
    "Infinity": constant(INFINITY),
}
_READ_ONLY: Final = (Mode.CONST, Mode.IMPORT, Mode.FUNCTION_NAME)


def context_name(b: Builder, scope: Scope | None) -> str | None:
    """Of the local that holds the innermost context at `scope`."""
    depth = b.layout.context_depth(scope)
    return frames.context_name(depth) if depth else None


def context_of(b: Builder, scope: Scope | None) -> Op:
    name = context_name(b, scope)
    return HOLE if name is None else ("local", name)


def in_scope(b: Builder, scope: Scope | None, build: Callable[[], list[Op]]) -> list[Op]:
    """What `build` gives, after what enters the scope. That does not make its functions."""
    if scope is None:
        return build()
    if scope.extension is not None:
        raise NeedsCompiling
    outer, b.scope = b.scope, scope
    body = build()
    b.scope = outer
    return [*_entry(b, scope), *body]


def _entry(b: Builder, scope: Scope) -> list[Op]:
    slots, names, holes = [], [], []
    for variable in scope.variables.values():
        if variable.mode is Mode.VAR:
            if variable.slot:
                slots.append(variable.slot)
            else:
                names.append(b.layout.local_name(variable))
        elif variable in b.hole_checked and variable.name != "this":
            holes.append(b.layout.local_name(variable))
    ops: list[Op] = [("declare", tuple(names), tuple(holes))] if names or holes else []
    if scope.context_size:
        own, outer = context_name(b, scope), context_name(b, scope.outer)
        ops.append(("open_context", own, outer, scope.context_size, tuple(slots)))
    return ops


def place_of(b: Builder, variable: Variable) -> Op:
    """What reads the local, or the slot, in which a variable is kept."""
    place = b.places.get(variable)
    if place is None:
        if variable.slot:
            kind = "imported" if variable.mode is Mode.IMPORT else "slot"
            place = (kind, context_name(b, variable.scope), variable.slot)
        else:
            place = ("local", b.layout.local_name(variable))
        b.places[variable] = place
    return place


def read(b: Builder, variable: Variable) -> Op:
    """A variable's value, which is None in its dead zone."""
    place = b.places.get(variable) or place_of(b, variable)
    b.accesses.append(place)
    if variable.name == "arguments" and frames.is_lazy_arguments(variable):
        return "fill_hole", place, initialize(b, variable, arguments_object(b))
    return place


def arguments_object(b: Builder) -> Op:
    assert isinstance(b.node, nodes.Function)
    parameters = frames.mapped_parameters(b.node)
    if parameters is None:
        return b.runtime("create_unmapped_arguments", REALM, ARGUMENTS)
    context, slots = context_of(b, b.node.scope), constant(frames.mapped_slots(parameters))
    return b.runtime("create_mapped_arguments", CALLEE, ARGUMENTS, context, slots)


def _checked(b: Builder, node: nodes.Identifier, variable: Variable) -> Op:
    if not variable.slot:
        b.hole_checked.add(variable)
    return "check_hole", read(b, variable), node.name, b.position


@expression(nodes.Identifier)
def load(b: Builder, node: nodes.Identifier, access: Access = LOAD) -> Op:
    if node.dynamic:
        raise NeedsCompiling
    first, statement_start = b.first_read
    b.position = statement_start if node.start == first else node.start
    variable, name = node.variable, node.name
    if variable is not None:
        return _checked(b, node, variable) if node.needs_hole_check else read(b, variable)
    if name == "this":
        return UNDEFINED if frames.is_in_module(b.scope) else ("attribute", REALM, "global_object")
    if name in _GLOBAL_CONSTANTS:
        return _GLOBAL_CONSTANTS[name]
    return "global", cell_name(name, access), name, access, b.position


@expression(nodes.This)
@expression(nodes.NewTarget)
def hidden_binding(b: Builder, node: nodes.This | nodes.NewTarget) -> Op:
    return load(b, node.binding)


def store(b: Builder, node: nodes.Identifier, value: Op) -> Op:
    """Like every store, it gives the value."""
    if node.dynamic:
        raise NeedsCompiling
    variable = node.variable
    if variable is None:
        access: Access = STRICT_STORE if b.scope.strict else STORE
        return "set_global", cell_name(node.name, access), node.name, access, value, b.position
    if variable.mode not in _READ_ONLY and not node.needs_hole_check:
        return initialize(b, variable, value)
    evaluate, value = b.save(value)
    ops = [evaluate]
    if node.needs_hole_check and variable.mode is not Mode.IMPORT:
        ops.append(_checked(b, node, variable))
    if variable.mode not in _READ_ONLY:
        ops.append(initialize(b, variable, value))
    elif variable.mode is not Mode.FUNCTION_NAME or b.scope.strict:
        ops.append(("fail", b.runtime("assignment_to_constant")))
    return sequence(ops)


def initialize(b: Builder, variable: Variable, value: Op) -> Op:
    place = b.places.get(variable) or place_of(b, variable)
    if variable.slot:
        return "set_slot", place[1], place[2], value
    b.accesses.append(op := ("set_local", place[1], value))
    return op


def initialize_binding(b: Builder, node: nodes.Identifier, value: Op) -> Op:
    if node.variable is not None:
        return initialize(b, node.variable, value)
    return b.invoke(GLOBAL_ENVIRONMENT, "initialize", constant(node.name), value)
