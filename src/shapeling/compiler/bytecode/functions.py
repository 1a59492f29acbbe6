"""Whole functions and programs: what comes before and after their statements."""

from __future__ import annotations

from shapeling.runtime.interpreter.activations import Bytecode, Op
from shapeling.syntax import nodes
from shapeling.syntax.nodes import FunctionKind
from shapeling.syntax.scopes import Mode

from ..analysis.frames import arguments_variable, is_lazy_arguments, variable_scope
from ..analysis.positions import constructor_position
from . import variables
from .assignments import bind
from .builder import (
    CALLEE,
    HOLE,
    THIS,
    UNDEFINED,
    Builder,
    NeedsCompiling,
    sequence,
)
from .closures import instantiate_functions
from .statements import statement_list

__stops__ = "anywhere"


def build_function(b: Builder, node: nodes.Function) -> Bytecode:
    if node.is_async or node.is_generator:
        raise NeedsCompiling
    parameters = b.layout.parameter_names(node)

    def build() -> list[Op]:
        ops = _bind_receiver(b, node)
        if (arguments := arguments_variable(node)) is not None:
            made = HOLE if is_lazy_arguments(arguments) else variables.arguments_object(b)
            ops.append(variables.initialize(b, arguments, made))
        ops += _bind_parameters(b, node, parameters)
        if node.body_scope is node.scope:
            return ops + _body(b, node)
        return ops + variables.in_scope(
            b, node.body_scope, lambda: _copy_parameters(b, node) + _body(b, node)
        )

    return b.finish((sequence(variables.in_scope(b, node.scope, build)),), parameters)


def _bind_receiver(b: Builder, node: nodes.Function) -> list[Op]:
    hidden = node.scope.variables
    ops: list[Op] = []
    if "this" in hidden and not node.scope.strict:
        ops.append(("sloppy_receiver", b.slot("receiver", node.start)))
    for variable, value in (
        (hidden.get("this"), THIS),
        (hidden.get("new.target"), ("new_target",)),
        (hidden.get(".callee"), CALLEE),
        (node.scope.function_name, CALLEE),
    ):
        if variable is not None and variables.place_of(b, variable) != value:
            ops.append(variables.initialize(b, variable, value))
    if node.kind is FunctionKind.BASE_CONSTRUCTOR:
        b.position = constructor_position(node, b.source.text)
        ops.append(b.runtime("initialize_instance", CALLEE, THIS))
    return ops


def _bind_parameters(b: Builder, node: nodes.Function, names: list[str]) -> list[Op]:
    ops = []
    for each, name in zip(node.params, names, strict=True):
        target = each.target
        if type(target) is nodes.Identifier and target.variable is not None:
            # It, or a later parameter of its name, may have arrived in its local.
            if not target.variable.slot and not node.scope.has_parameter_expressions:
                continue
        source = ("local", name)
        ops.append(bind(b, target, lambda op=source: op, True, each.initializer))  # type: ignore[misc]
    if node.rest is not None:
        rest = ("array", ("rest_arguments", len(names)), b.position)
        ops.append(bind(b, node.rest, lambda: rest, True))
    return ops


def _copy_parameters(b: Builder, node: nodes.Function) -> list[Op]:
    """A `var` of the body starts with the value of the parameter that it shadows."""
    shadowed = node.scope.variables
    return [
        variables.initialize(b, variable, variables.read(b, shadowed[name]))
        for name, variable in node.body_scope.variables.items()
        if name in shadowed and variable.mode is Mode.VAR
    ]


def _body(b: Builder, node: nodes.Function) -> list[Op]:
    ops = instantiate_functions(b, node.body_scope) + statement_list(b, node.body)
    if node.kind is not FunctionKind.DERIVED_CONSTRUCTOR:
        return ops
    b.position = constructor_position(node, b.source.text)
    this = variables.place_of(b, node.scope.variables["this"])
    return [("return", b.runtime("derived_result", ("result_of", sequence(ops)), this))]


def build_program(b: Builder, node: nodes.Program) -> Bytecode:
    scope = node.scope
    if node.module.has_top_level_await if node.module else scope.is_async:
        raise NeedsCompiling
    body: list[Op] = []

    def build() -> list[Op]:
        ops = _declare_globals(b) + instantiate_functions(b, scope)
        body.extend(statement_list(b, node.body))
        return ops

    first = variables.in_scope(b, scope, build)
    if node.module is None:
        first.append(("set_local", "completion", UNDEFINED))
        return b.finish((sequence([*first, *body, ("return", ("local", "completion"))]),))
    context = variables.context_of(b, scope) if scope.context_size else ("list", (HOLE,))
    return b.finish((sequence([*first, ("return", context)]), sequence(body)))


def _declare_globals(b: Builder) -> list[Op]:
    scope = b.scope
    if not (scope.outer_vars or scope.global_functions_in_blocks or scope.global_lexicals):
        return []
    if variable_scope(scope) is not None:
        raise NeedsCompiling
    return [b.invoke(variables.GLOBAL_ENVIRONMENT, "declare", ("attribute", ("script",), "scope"))]
