"""Whole Python functions: the prologue and epilogue around a function, a program or a loop."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Final

from shapeling.codegen.code import NONE, Code, assign, literal, local, parameter, py, when
from shapeling.objects import feedback as seen
from shapeling.runtime.sites.calls import ReceiverSite
from shapeling.syntax import nodes
from shapeling.syntax.nodes import FunctionKind
from shapeling.syntax.scopes import Mode, Scope, Variable

from ..analysis.frames import arguments_variable, is_lazy_arguments, variable_scope
from ..analysis.inference import AN_OBJECT, MAX_TRACKED_VARIABLES, Type
from ..analysis.positions import constructor_position
from ..output import Listing, LoopPlace
from . import variables
from .calls import initialize_instance
from .closures import instantiate_functions
from .control import END_JUMP, RETURN, Jump, JumpTarget, breakable, dispatch, emit_jump, inside
from .field_runs import allocate_receiver
from .loops import FUEL, iterate, shared_locals, take_locals
from .operands import (
    ARGUMENTS,
    CALLEE,
    COMPLETION,
    FUEL_LEFT,
    NEW_TARGET,
    RESULT,
    THIS,
    UNDEFINED,
    Operand,
)
from .patterns import bind
from .state import Lowering
from .statements import statement_list

__stops__ = "anywhere"

_FRAME: Final = local("frame")  # What a loop's replacement is given: the function's `locals()`.
_LEAVING: Final = local("leaving")  # The jump by which it ends, if it does not just finish.


def _assemble(g: Lowering, name: str, parameters: list[Code], default_count: int = 0) -> Listing:
    """Put before the body what only the whole of it could tell."""
    body, g.lines = g.lines, []
    g.position = g.node.start
    variables.load_outer_contexts(g)
    if g.jump_numbers:
        g.emit(END_JUMP)
    if RETURN in g.jump_numbers:
        g.assign(RESULT, NONE)
    if g.linked_nodes.loops:
        g.assign(FUEL_LEFT, literal(FUEL))
    g.lines.append(body)
    return Listing(*g.finish(name, parameters), g.links, default_count, g.linked_nodes, {})


# Functions


def lower_function(g: Lowering, node: nodes.Function) -> Listing:
    parameters = [parameter(CALLEE), parameter(NEW_TARGET if g.is_construct else THIS)]
    scope = node.scope
    arguments = arguments_variable(node)
    sources = []
    if arguments is None:
        sources = [local(name) for name in g.layout.parameter_names(node)]
        parameters += [parameter(source, "{}=undefined") for source in sources]
    parameters.append(parameter(ARGUMENTS, "*{}") if arguments or node.rest else py("*_"))

    with variables.in_scope(g, scope):
        _bind_receiver(g, node)
        if arguments is not None:
            lazy = is_lazy_arguments(arguments)
            made = Operand(NONE if lazy else variables.arguments_object(g))
            variables.initialize(g, arguments, made)
        _bind_parameters(g, node, sources if arguments is None else None)
        if node.body_scope is scope:
            _lower_body(g, node)
        else:
            with variables.in_scope(g, node.body_scope):
                _copy_parameters(g, node)
                _lower_body(g, node)
    python_name = "js_" + re.sub(r"\W", "_", g.function_name, flags=re.ASCII)
    return _assemble(g, python_name, parameters, len(sources))


def _bind_receiver(g: Lowering, node: nodes.Function) -> None:
    hidden = node.scope.variables
    this = THIS
    if node.kind is FunctionKind.DERIVED_CONSTRUCTOR:
        g.assign(THIS, NONE)
    elif g.is_construct:
        with g.writing_to(g.placeholder()) as allocation:
            allocate_receiver(g, "instance_class")
        # A class's fields, and a parameter's default or pattern, run code before the body does.
        is_plain = all(type(each.target) is nodes.Identifier for each in node.params)
        if is_plain and not node.scope.has_parameter_expressions and not node.rest:
            g.allocation = None if node.kind is FunctionKind.BASE_CONSTRUCTOR else allocation
        g.emit("{}.elements = ()", THIS)
        this = THIS.known_as(AN_OBJECT)
    elif "this" in hidden and not node.scope.strict:
        site = g.site("receiver", node.start, ReceiverSite)
        slow = assign(THIS, "{}.coerce({})", site.name, THIS)
        if site.hint & seen.OTHER:
            g.emit(when(py("not isinstance({}, JSObject)", THIS), slow))
        elif site.speculate:
            with g.writing_to(g.placeholder()) as check:
                g.guard(py("{}.elements", THIS), "AttributeError", slow)
            g.receiver_check = (check, slow)
        else:
            g.emit(slow)
        this = THIS.known_as(AN_OBJECT)
    for variable, value in (
        (hidden.get("this"), this),
        (hidden.get("new.target"), NEW_TARGET if g.is_construct else UNDEFINED),
        (hidden.get(".callee"), CALLEE),
        (node.scope.function_name, CALLEE),
    ):
        if variable is not None:
            variables.initialize(g, variable, value)
    if node.kind is FunctionKind.BASE_CONSTRUCTOR:
        g.position = constructor_position(node, g.source.text)
        initialize_instance(g, CALLEE, THIS)


def _bind_parameters(g: Lowering, node: nodes.Function, sources: list[Code] | None) -> None:
    """With no `sources`, all arguments arrive in one tuple."""
    for index, each in enumerate(node.params):

        def fetch(index: int = index) -> Operand:
            if sources is not None:
                return Operand(sources[index])
            return g.compute("{0}[{1}] if len({0}) > {1} else undefined", ARGUMENTS, index)

        # Of two parameters with one name, the later may already be in its local.
        later = sources[index + 1 :] if sources and not node.scope.strict else ()
        target = each.target
        if later and isinstance(target, nodes.Identifier) and target.variable is not None:
            if any(map(variables.local_of(g, target.variable).is_local, later)):
                continue
        bind(g, target, fetch, initializes=True, default=each.initializer)
        g.temporaries = 0
    if node.rest is not None:
        rest = ARGUMENTS if sources is not None else py("{}[{}:]", ARGUMENTS, len(node.params))
        bind(g, node.rest, lambda: g.compute("realm.create_array([*{}])", rest), initializes=True)


def _copy_parameters(g: Lowering, node: nodes.Function) -> None:
    """A `var` of the body starts with the value of the parameter that it shadows."""
    for name, variable in node.body_scope.variables.items():
        shadowed = node.scope.variables.get(name)
        if shadowed is not None and variable.mode is Mode.VAR:
            variables.initialize(g, variable, variables.read(g, shadowed))


def _lower_body(g: Lowering, node: nodes.Function) -> None:
    instantiate_functions(g, node.body_scope)
    if node.is_generator:
        g.emit("yield")
    if node.kind is not FunctionKind.DERIVED_CONSTRUCTOR:
        statement_list(g, node.body)
        g.position = node.end - 1
        if g.flow is not None:
            g.emit("return {}", THIS if g.is_construct else UNDEFINED)
        if node.is_async:
            g.emit("yield")  # To Python, only this makes it a generator.
        return
    # The checks come after the body, out of reach of its `try` statements.
    with breakable(g, JumpTarget("function")):
        statement_list(g, node.body)
        emit_jump(g, RETURN, UNDEFINED)
    g.position = constructor_position(node, g.source.text)
    this = variables.place_of(g, node.scope.variables["this"])
    g.emit("if {0} is undefined and {1} is not None: return {1}", RESULT, this)
    g.emit("if isinstance({0}, JSObject): return {0}", RESULT)
    g.emit("raise bad_derived_result({})", RESULT)


# Programs


def lower_program(g: Lowering, node: nodes.Program) -> Listing:
    scope = node.scope
    with variables.in_scope(g, scope):
        if node.module is None:
            _declare_outer_variables(g, scope)
            g.assign(COMPLETION, UNDEFINED)
        instantiate_functions(g, scope)
        if node.module is not None:
            g.emit("yield {}", variables.context_of(g, scope) if scope.context_size else "[None]")
        statement_list(g, node.body)
    g.emit("return {}", COMPLETION if g.has_completion else UNDEFINED)
    return _assemble(g, scope.kind.name.lower(), [parameter(CALLEE), parameter(THIS)])


def _declare_outer_variables(g: Lowering, scope: Scope) -> None:
    names = [*scope.outer_vars, *scope.global_functions_in_blocks]
    if not names and not scope.global_lexicals:
        return
    home = variable_scope(scope)
    if home is None:
        g.emit("realm.global_environment.declare(__shared__.script.scope)")
        return
    assert home.extension is not None
    for name in names:
        if name not in home.variables:
            holder = variables.place_of(g, home.extension)
            g.emit("declare_eval_variable({}, {})", holder, literal(name))


# Loops


def _visible_locals(scope: Scope, outermost: Scope) -> Iterator[Variable]:
    while True:
        yield from (variable for variable in scope.variables.values() if not variable.slot)
        if scope is outermost or scope.outer is None:
            return
        scope = scope.outer


def lower_loop(g: Lowering, loop: LoopPlace, types: Mapping[str, Type]) -> Listing:
    """A function that takes a running function's locals, finishes one loop, and returns them."""
    g.scope = loop.scope
    g.labels[loop.node] = loop.labels
    flow = {
        variable: types[name]
        for variable in _visible_locals(loop.scope, g.node.scope)
        for name in variables.local_of(g, variable).reads
        if name in types
    }
    g.flow = flow if len(flow) <= MAX_TRACKED_VARIABLES else {}
    outside = JumpTarget("outside", intercepts_return=True)

    def leave(jump: Jump | None) -> None:
        name = NONE if jump is None else literal(str(jump))
        g.emit("{}; return locals()", assign(_LEAVING, name))

    outside.on_arrival = leave
    entry = g.placeholder()
    g.handlers = int(loop.is_guarded)
    with g.try_() if loop.is_guarded else g.writing_to(g.lines), inside(g, outside):
        target = iterate(g, loop.node)
        dispatch(g, target)
        leave(None)
    used = shared_locals(g, [g.lines, *g.parts])
    if loop.is_guarded:  # What catches the exception has to see what the loop has assigned.
        with g.except_("UNWINDING"):
            for name in sorted(used.writes.difference(_LEAVING.reads)):
                g.emit("{}[{}] = {}", _FRAME, literal(name), local(name))
            g.emit("raise")
    with g.writing_to(entry):
        take_locals(g, _FRAME, used.all.difference(CALLEE.reads, _LEAVING.reads))
    g.outer_contexts.clear()  # They are in the frame too.
    # The types at its head take in all that an iteration can make of those that it was given.
    admitted = {g.layout.local_name(each): known for each, known in target.head_flow.items()}
    listing = _assemble(g, "loop", [parameter(_FRAME), parameter(CALLEE)])
    return listing._replace(entry_types=admitted)
