"""Scopes and names: Python locals, slots of contexts, cells of globals, and dynamic lookups."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from shapeling.codegen import bounds
from shapeling.codegen.code import (
    NONE,
    Code,
    assign,
    assign_all,
    listed,
    literal,
    local,
    otherwise,
    py,
    when,
)
from shapeling.objects.values import INFINITY, NAN
from shapeling.runtime.environments.global_environment import (
    LOAD,
    STORE,
    STRICT_STORE,
    Access,
    cell_name,
)
from shapeling.runtime.sites import links
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Mode, Scope, ScopeKind, Variable

from ..analysis.frames import (
    context_name,
    is_in_module,
    is_lazy_arguments,
    mapped_parameters,
    mapped_slots,
)
from ..analysis.inference import AN_OBJECT, ANY, with_type
from .operands import ARGUMENTS, CALLEE, UNDEFINED, Operand, constant
from .state import Lowering, expression

__stops__ = "anywhere"

# No script can change or shadow these in the global scope.
_GLOBAL_CONSTANTS: Final = {
    "undefined": UNDEFINED,
    "NaN": constant(NAN),
    "Infinity": constant(INFINITY),
}


def _context_at(depth: int) -> Code:
    return local(context_name(depth))


def context_of(g: Lowering, scope: Scope | None) -> Code:
    """The Python local that holds the innermost context at `scope`."""
    depth = g.layout.context_depth(scope)
    if not depth:
        return NONE
    if depth <= g.layout.closure_depth:
        g.outer_contexts.add(depth)
    return _context_at(depth)


def load_outer_contexts(g: Lowering) -> None:
    """The part of the prologue that fetches each outer context that the function uses."""
    if not g.outer_contexts:
        return
    path, length = py("{}.context", CALLEE), 0
    for depth in range(g.layout.closure_depth, min(g.outer_contexts) - 1, -1):
        if depth in g.outer_contexts or length > bounds.MAX_CHAIN_LENGTH:
            g.assign(_context_at(depth), path)
            path, length = _context_at(depth), 0
        path, length = py("{}[0]", path), length + 1


def local_of(g: Lowering, variable: Variable) -> Code:
    """The Python local of a variable that no closure captures."""
    return local(g.layout.local_name(variable))


def place_of(g: Lowering, variable: Variable) -> Code:
    """Where a variable is kept: in a local, or in a slot of a context."""
    place = g.places.get(variable)
    if place is None:
        if variable.slot:
            place = py("{}[{}]", context_of(g, variable.scope), variable.slot)
        else:
            place = local_of(g, variable)
        g.places[variable] = place
    return place


def open_scope(g: Lowering, scope: Scope) -> None:
    """Make the scope's context, and give its `var`s their first value."""
    g.scope = scope
    if scope.context_size:
        items = [context_of(g, scope.outer)] + [NONE] * (scope.context_size - 1)
        for variable in scope.variables.values():
            if variable.slot and variable.mode is Mode.VAR:
                items[variable.slot] = UNDEFINED
        g.assign(context_of(g, scope), "[{}]", listed(items))
    undefined = [
        local_of(g, variable)
        for variable in scope.variables.values()
        if variable.mode is Mode.VAR and not variable.slot
    ]
    for start in range(0, len(undefined), 8):
        g.emit(assign_all(undefined[start : start + 8], UNDEFINED))
    if scope.extension is not None and scope.kind is not ScopeKind.WITH:
        initialize(g, scope.extension, Operand(py("create_eval_variables(realm)")))


@contextmanager
def in_scope(g: Lowering, scope: Scope | None) -> Iterator[None]:
    """Enter a scope, all but for making its functions."""
    if scope is None:
        yield
        return
    outer = g.scope
    open_scope(g, scope)
    holes = g.placeholder()
    yield
    # Only now is it known which locals are ever tested for their dead zone.
    with g.writing_to(holes):
        for variable in scope.variables.values():
            if variable in g.hole_checked and variable.name != "this":
                g.assign(local_of(g, variable), NONE)
    if g.flow:
        g.flow = {each: known for each, known in g.flow.items() if each.scope is not scope}
    g.scope = outer


def _cell(g: Lowering, name: str, access: Access) -> Code:
    cell = cell_name(name, access)
    g.link(f"cell_{cell}", links.global_cell, name, access)
    return py("{}.value", cell)


def read(g: Lowering, variable: Variable) -> Operand:
    """A variable's value, which is None in its dead zone."""
    place = place_of(g, variable)
    if variable.mode is Mode.IMPORT:
        return g.compute("{0}[0][{0}[1]]", g.compute(place))
    if variable.slot:
        return g.compute(place)
    if is_lazy_arguments(variable):
        g.emit(when(py("{} is None", place), assign(place, arguments_object(g))))
    return Operand(place, g.flow.get(variable, ANY) if g.flow else ANY, (variable,))


def is_plain_local(node: nodes.Identifier) -> bool:
    """Whether storing to `node` is nothing but assigning a Python local."""
    variable = node.variable
    if variable is None or variable.slot or node.dynamic or node.needs_hole_check:
        return False
    return variable.mode in (Mode.VAR, Mode.LET, Mode.PARAMETER)


def arguments_object(g: Lowering) -> Code:
    assert isinstance(g.node, nodes.Function)
    parameters = mapped_parameters(g.node)
    if parameters is None:
        return py("create_unmapped_arguments(realm, {})", ARGUMENTS)
    slots = mapped_slots(parameters)
    context = context_of(g, g.node.scope)
    return py("create_mapped_arguments({}, {}, {}, {})", CALLEE, ARGUMENTS, context, str(slots))


def _check_hole(g: Lowering, node: nodes.Identifier, value: Operand) -> None:
    assert node.variable is not None
    if not node.variable.slot:
        g.hole_checked.add(node.variable)
    g.emit("if {} is None: raise not_initialized({})", value, literal(node.name))


def load_static(g: Lowering, node: nodes.Identifier, access: Access = LOAD) -> Operand:
    first, statement_start = g.first_read
    g.position = statement_start if node.start == first else node.start
    if node.variable is not None:
        value = read(g, node.variable)
        if node.needs_hole_check:
            _check_hole(g, node, value)
        return value
    if node.name == "this":
        if is_in_module(g.scope):
            return UNDEFINED
        return g.compute("realm.global_object", known=AN_OBJECT)
    return _GLOBAL_CONSTANTS.get(node.name) or g.compute(_cell(g, node.name, access))


def find_holder(g: Lowering, node: nodes.Identifier) -> Code | None:
    """A variable for the object that has the name at run time, if some object may."""
    if not node.dynamic:
        return None
    g.position = node.start
    holders = listed(place_of(g, variable) for variable in node.dynamic)
    return g.compute("find_holder({}, {})", literal(node.name), holders)


def load(
    g: Lowering, node: nodes.Identifier, holder: Code | None, access: Access = LOAD
) -> Operand:
    if holder is None:
        return load_static(g, node, access)
    result = g.temporary()
    with g.if_("{} is None", holder):
        g.assign(result, load_static(g, node, access))
    g.emit(
        otherwise(assign(result, "load_dynamic({}, {}, {})", holder, literal(node.name), g.strict))
    )
    return Operand(result)


def store(g: Lowering, node: nodes.Identifier, holder: Code | None, value: Operand) -> None:
    if holder is None:
        _store_static(g, node, value)
        return
    before = g.flow
    with g.if_("{} is None", holder):
        _store_static(g, node, value)
    g.emit(otherwise("store_dynamic({}, {}, {}, {})", holder, literal(node.name), value, g.strict))
    g.flow = before if node.variable is None else with_type(before, node.variable, ANY)


def _store_static(g: Lowering, node: nodes.Identifier, value: Operand) -> None:
    variable = node.variable
    if variable is None:
        access: Access = STRICT_STORE if g.strict else STORE
        g.assign(_cell(g, node.name, access), value)
        return
    if node.needs_hole_check and variable.mode is not Mode.IMPORT:
        _check_hole(g, node, read(g, variable))
    if variable.mode not in (Mode.CONST, Mode.IMPORT, Mode.FUNCTION_NAME):
        initialize(g, variable, value)
    elif variable.mode is not Mode.FUNCTION_NAME or g.strict:
        g.emit("raise assignment_to_constant()")


def initialize(g: Lowering, variable: Variable, value: Operand) -> None:
    place = place_of(g, variable)
    if not place.is_local(value):
        g.assign(place, value)
    if not variable.slot:
        g.flow = with_type(g.flow, variable, value.type)


def initialize_binding(g: Lowering, node: nodes.Identifier, value: Operand) -> None:
    if node.variable is not None:
        initialize(g, node.variable, value)
    else:
        g.emit("realm.global_environment.initialize({}, {})", literal(node.name), value)


@expression(nodes.Identifier)
def identifier(g: Lowering, node: nodes.Identifier) -> Operand:
    return load(g, node, find_holder(g, node))


@expression(nodes.This)
@expression(nodes.NewTarget)
def hidden_binding(g: Lowering, node: nodes.This | nodes.NewTarget) -> Operand:
    return load_static(g, node.binding)
