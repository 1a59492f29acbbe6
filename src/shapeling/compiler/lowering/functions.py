"""Whole Python functions: the prologue and epilogue around a function, a program or a loop."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Final

from shapeling.objects import feedback as seen
from shapeling.runtime.sites.calls import ReceiverSite
from shapeling.syntax import nodes
from shapeling.syntax.nodes import FunctionKind
from shapeling.syntax.scopes import Mode, Scope, ScopeKind, Variable

from ..output import Lines, Listing, LoopPlace, Suite, render
from . import variables
from .calls import initialize_instance
from .closures import instantiate_functions
from .control import RETURN, Jump, JumpTarget, breakable, dispatch, emit_jump, inside
from .inference import AN_OBJECT, Type
from .loops import FUEL, iterate
from .patterns import bind
from .state import UNDEFINED, Lowering, Operand, constant
from .statements import statement_list

__stops__ = "anywhere"

# The locals that may be live at the head of a loop.
_CARRIED_LOCAL: Final = (
    r"\b(?:v\d*_[A-Za-z0-9_]+|(?:c|iterator|array|index)\d+|this|arguments|completion)\b"
)


def _define_parts(g: Lowering, parameters: set[str]) -> None:
    """Each part shares only the locals that it names, so that the others stay out of cells."""
    temporaries = (f"t{number + 1}" for number in range(g.most_temporaries))
    names = {*parameters, *g.locals, *temporaries}
    shared = [names.intersection(re.findall(r"\w+", render(part)[0])) for part in g.parts]
    if unbound := set().union(*shared) - parameters:
        g.emit(" = ".join([*sorted(unbound), "None"]))
    for number, part in enumerate(g.parts):
        with g.suite(f"def part{number + 1}():"):
            if shared[number]:
                g.emit(f"nonlocal {', '.join(sorted(shared[number]))}")
            g.lines.append(part)


def _assemble(g: Lowering, name: str, parameters: list[str], default_count: int = 0) -> Listing:
    body, g.lines = g.lines, []
    g.position = g.node.start
    variables.load_outer_contexts(g)
    for local, value in (("jump", 0), ("result", None), ("fuel", FUEL)):
        if local in g.locals:
            g.emit(f"{local} = {value}")
    prologue, g.lines = g.lines, []
    if g.parts:
        _define_parts(g, {re.sub(r"\*|=.*", "", parameter) for parameter in parameters})
    header = f"def {name}({', '.join(parameters)}):"
    text, offsets = render([(header, g.node.start), Suite([g.lines, prologue, body])])
    return Listing(text, offsets, g.links, default_count, g.found)


# Functions


def lower_function(g: Lowering, node: nodes.Function, name: str) -> Listing:
    parameters = ["callee", "new_target" if g.is_construct else "this"]
    scope = node.scope
    arguments = scope.variables.get("arguments")
    if arguments is not None and arguments.mode is not Mode.ARGUMENTS:
        arguments = None
    sources = []
    if arguments is None:
        sources = _parameter_names(g, node)
        parameters += [f"{source}=undefined" for source in sources]
    parameters.append("*arguments" if arguments or node.rest else "*_")

    with variables.in_scope(g, scope):
        _bind_receiver(g, node)
        if arguments is not None:
            lazy = variables.is_lazy_arguments(arguments)
            made = Operand("None" if lazy else variables.arguments_object(g))
            variables.initialize(g, arguments, made)
        _bind_parameters(g, node, sources if arguments is None else None)
        if node.body_scope is scope:
            _lower_body(g, node)
        else:
            with variables.in_scope(g, node.body_scope):
                _copy_parameters(g, node)
                _lower_body(g, node)
    python_name = "js_" + re.sub(r"\W", "_", name, flags=re.ASCII)
    return _assemble(g, python_name, parameters, len(sources))


def _parameter_names(g: Lowering, node: nodes.Function) -> list[str]:
    """A plain parameter arrives in its own local. The others need a name to wait under."""
    names = [f"argument{index}" for index in range(len(node.params))]
    if node.scope.has_parameter_expressions:
        return names
    taken = set()
    for index, parameter in reversed(list(enumerate(node.params))):
        target = parameter.target
        if isinstance(target, nodes.Identifier) and target.variable is not None:
            if not target.variable.slot and target.variable not in taken:
                names[index] = variables.local_name(g, target.variable)
            taken.add(target.variable)
    return names


def _bind_receiver(g: Lowering, node: nodes.Function) -> None:
    hidden = node.scope.variables
    this = Operand("this")
    if node.kind is FunctionKind.DERIVED_CONSTRUCTOR:
        g.emit(f"{g.local('this')} = None")
    elif g.is_construct:
        slow = "this = allocate_receiver(new_target)"
        g.guard("this = new_target.instance_class; this = this()", "AttributeError", slow)
        g.emit(f"{g.local('this')}.elements = ()")
        this = Operand("this", AN_OBJECT)
    elif "this" in hidden and not node.scope.strict:
        site = g.site("receiver", node.start, ReceiverSite)
        slow = f"this = {site.name}.coerce(this)"
        if site.hint & seen.OTHER:
            g.emit(f"if not isinstance(this, JSObject): {slow}")
        elif site.speculate:
            with g.writing_to(g.placeholder()) as check:
                g.guard("this.elements", "AttributeError", slow)
            g.receiver_check = (check, slow)
        else:
            g.emit(slow)
        this = Operand("this", AN_OBJECT)
    for variable, value in (
        (hidden.get("this"), this),
        (hidden.get("new.target"), Operand("new_target") if g.is_construct else UNDEFINED),
        (hidden.get(".callee"), Operand("callee")),
        (node.scope.function_name, Operand("callee")),
    ):
        if variable is not None:
            variables.initialize(g, variable, value)
    if node.kind is FunctionKind.BASE_CONSTRUCTOR:
        initialize_instance(g, "callee", "this")


def _bind_parameters(g: Lowering, node: nodes.Function, sources: list[str] | None) -> None:
    """With no `sources`, all arguments arrive in one tuple."""
    for index, parameter in enumerate(node.params):

        def fetch(index: int = index) -> Operand:
            if sources is not None:
                return Operand(sources[index])
            return g.compute(f"arguments[{index}] if len(arguments) > {index} else undefined")

        # Of two parameters with one name, the later may already be in its local.
        later = sources[index + 1 :] if sources and not node.scope.strict else ()
        target = parameter.target
        if later and isinstance(target, nodes.Identifier) and target.variable is not None:
            if variables.local_name(g, target.variable) in later:
                continue
        bind(g, target, fetch, initializes=True, default=parameter.initializer)
        g.temporaries = 0
    if node.rest is not None:
        rest = "arguments" if sources is not None else f"arguments[{len(node.params)}:]"
        bind(g, node.rest, lambda: g.compute(f"realm.create_array([*{rest}])"), initializes=True)


def _copy_parameters(g: Lowering, node: nodes.Function) -> None:
    """A `var` of the body starts with the value of the parameter that it shadows."""
    for name, variable in node.body_scope.variables.items():
        parameter = node.scope.variables.get(name)
        if parameter is not None and variable.mode is Mode.VAR:
            variables.initialize(g, variable, variables.read(g, parameter))


def _lower_body(g: Lowering, node: nodes.Function) -> None:
    instantiate_functions(g, node.body_scope)
    if node.is_generator:
        g.emit("yield")
    if node.kind is not FunctionKind.DERIVED_CONSTRUCTOR:
        statement_list(g, node.body)
        g.position = node.end - 1
        g.emit("return this" if g.is_construct else "return undefined")
        if node.is_async:
            g.emit("yield")  # To Python, only this makes it a generator.
        return
    # The checks come after the body, out of reach of its `try` statements.
    with breakable(g, JumpTarget("function")):
        statement_list(g, node.body)
        emit_jump(g, RETURN, UNDEFINED)
    g.position = node.end - 1
    this = variables.place_of(g, node.scope.variables["this"])
    g.emit(f"if result is undefined and {this} is not None: return {this}")
    g.emit("if isinstance(result, JSObject): return result")
    g.emit("raise bad_derived_result(result)")


# Programs


def lower_program(g: Lowering, node: nodes.Program) -> Listing:
    scope = node.scope
    with variables.in_scope(g, scope):
        if node.module is None:
            _declare_outer_variables(g, scope)
            g.emit(f"{g.local('completion')} = undefined")
        instantiate_functions(g, scope)
        if node.module is not None:
            g.emit(f"yield {variables.context_of(g, scope) if scope.context_size else '[None]'}")
        statement_list(g, node.body)
    g.emit("return completion" if g.has_completion else "return undefined")
    return _assemble(g, scope.kind.name.lower(), ["callee", "this"])


def _variable_scope(scope: Scope) -> Scope | None:
    """Where a sloppy eval's `var`s go, unless that is the global object."""
    outer = scope.outer
    while outer is not None and outer.kind not in (ScopeKind.FUNCTION, ScopeKind.FUNCTION_BODY):
        outer = outer.outer
    return outer


def _declare_outer_variables(g: Lowering, scope: Scope) -> None:
    names = [*scope.outer_vars, *scope.global_functions_in_blocks]
    if not names and not scope.global_lexicals:
        return
    home = _variable_scope(scope)
    if home is None:
        g.emit("realm.global_environment.declare(__shared__.script.scope)")
        return
    assert home.extension is not None
    for name in names:
        if name not in home.variables:
            holder = variables.place_of(g, home.extension)
            g.emit(f"declare_eval_variable({holder}, {constant(name).code})")


# Loops


def lower_loop(g: Lowering, loop: LoopPlace, types: Mapping[Variable, Type]) -> Listing:
    """A function that takes a running function's locals, finishes one loop, and returns them."""
    g.scope = loop.scope
    g.labels[loop.node] = loop.labels
    g.flow = dict(types)
    outside = JumpTarget("outside", intercepts_return=True)

    def leave(jump: Jump) -> None:
        g.emit(f"{g.local('leaving')} = {constant(str(jump)).code}; return locals()")

    outside.on_arrival = leave
    entry: Lines = g.placeholder()
    with inside(g, outside):
        dispatch(g, iterate(g, loop.node))
    g.emit("leaving = None; return locals()")
    text = render([g.lines, *g.parts])[0]
    with g.writing_to(entry):
        for name in sorted(set(re.findall(_CARRIED_LOCAL, text))):
            g.emit(f"{g.local(name)} = frame.get({name!r})")
    g.outer_contexts.clear()
    return _assemble(g, "loop", ["frame", "callee"])
