"""What is kept of a function or a scope when its syntax tree is not.

That is enough to make closures and run cached code, and to parse one function again on its own.
"""

from __future__ import annotations

import math
from copy import copy
from typing import Any, Final, NamedTuple

from .nodes import ExpressionStatement, Field, Function, FunctionKind, ModuleEntries, Program
from .scopes import Scope, ScopeKind, Variable

__stops__ = "anywhere"

TOP_LEVEL: Final = -1
_KINDS: Final = (None, *FunctionKind)


class FunctionLiteral(NamedTuple):
    key: int  # No other in the script has it.
    start: int
    end: int
    kind: FunctionKind | None = None  # None: a program.
    is_async: bool = False
    is_generator: bool = False
    strict: bool = False
    length: int = 0
    visible_arguments: float = 0  # How many of a call's arguments its code can get at.
    # The rest is for parsing it again.
    scope_start: int = 0
    own_name: str = ""  # The name that it binds inside itself.
    is_hoisted: bool = False
    is_class_part: bool = False  # It has no text of its own: it is read along with its class.

    def as_plain_data(self) -> tuple[Any, ...]:
        """A form that `marshal` takes."""
        return (*self[:3], _KINDS.index(self.kind), *self[4:])

    @classmethod
    def from_plain_data(cls, data: tuple[Any, ...]) -> FunctionLiteral:
        return tuple.__new__(cls, (*data[:3], _KINDS[data[3]], *data[4:]))


def function_key(node: Function | Program) -> int:
    if isinstance(node, Program) or node.is_top_level:
        return TOP_LEVEL
    role = 0
    if node.kind is FunctionKind.CLASS_INITIALIZER:  # These start where the constructor does.
        first = node.body[0]
        role = 1 if isinstance(first, Field) and not first.static else 2
    return node.start * 3 + role


def top_level(program: Program) -> Function | Program:
    """What runs first: the program, or the function that is all there is to it."""
    match program.body:
        case [ExpressionStatement(expression=Function(is_top_level=True) as function)]:
            return function
    return program


def literal_of(node: Function | Program) -> FunctionLiteral:
    scope = node.scope
    if isinstance(node, Program):
        return FunctionLiteral(TOP_LEVEL, node.start, node.end, strict=scope.strict)
    length = 0
    for parameter in node.params:
        if parameter.initializer is not None:
            break
        length += 1
    sees_all = node.rest is not None or scope.calls_eval or "arguments" in scope.variables
    return FunctionLiteral(
        function_key(node),
        node.start,
        node.end,
        node.kind,
        node.is_async,
        node.is_generator,
        scope.strict,
        length,
        math.inf if sees_all else len(node.params),
        scope.start,
        scope.function_name.name if scope.function_name else "",
        scope.is_hoisted,
        scope.forbids_arguments or node.kind in _CONSTRUCTORS,
    )


_CONSTRUCTORS: Final = (FunctionKind.BASE_CONSTRUCTOR, FunctionKind.DERIVED_CONSTRUCTOR)


class ScopeOutliner:
    """Copies scopes with only what code inside them can see: V8's `ScopeInfo`."""

    def __init__(self) -> None:
        self._copies: dict[Scope, Scope] = {}

    def scope(self, innermost: Scope) -> Scope:
        copies = self._copies
        pending = []
        scope: Scope | None = innermost
        while scope is not None and not scope.is_outline and scope not in copies:
            pending.append(scope)
            scope = scope.outer
        outline = None if scope is None else copies.get(scope, scope)
        for scope in reversed(pending):
            outline = copies[scope] = _outline(scope, outline)
        assert outline is not None
        return outline

    def module_entries(self, entries: ModuleEntries, scope: Scope) -> ModuleEntries:
        assert scope.kind is ScopeKind.MODULE
        variables = self.scope(scope).variables
        outline = copy(entries)
        outline.imports = [copy(each) for each in entries.imports]
        for each in outline.imports:
            each.variable = variables[each.variable.name]
        exports = entries.local_exports.items()
        outline.local_exports = {name: variables[each.name] for name, each in exports}
        return outline


def _outline(scope: Scope, outer: Scope | None) -> Scope:
    outline = copy(scope)
    outline.is_outline = True
    outline.outer = outer
    outline.functions = []

    def keep(variable: Variable) -> Variable:
        kept = Variable(variable.name, variable.mode, outline)
        kept.slot = variable.slot
        kept.initialized_at = variable.initialized_at
        return kept

    outline.variables = {name: keep(each) for name, each in scope.variables.items() if each.slot}
    outline.extension = scope.extension and keep(scope.extension)
    outline.function_name = scope.function_name and keep(scope.function_name)
    return outline
