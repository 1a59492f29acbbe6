"""Binds the collected references to variables, and gives out context slots.

It walks the scopes, not the syntax tree, with a table of the names in sight, so each reference
costs one look-up however deeply it is nested.
"""

from __future__ import annotations

from operator import attrgetter

from .declarations import HIDDEN_NAMES, DeclarationParser, enclosing, holds_vars
from .nodes import Identifier
from .scopes import ALWAYS, Mode, Scope, ScopeKind, Variable

__stops__ = "anywhere"

# Stands in `Variable.slot` until the scope's slots are numbered.
NEEDS_SLOT = -1


def resolve(parser: DeclarationParser, root: Scope) -> None:
    for call, marker in parser.eval_calls:
        call.eval_scope = marker.outer
        _expose_to_eval(marker)
    for identifier, scope in parser.private_references:
        if not _resolve_private(identifier, scope):
            message = f"Private field '{identifier.name}' must be declared in an enclosing class"
            raise parser.error(message, identifier.start)
    resolver = Resolver(root)
    extensions = tuple(scope.extension for scope in enclosing(root.outer) if scope.extension)
    resolver.visit(root, resolver.root_depth, resolver.root_depth, extensions)
    for identifier in sorted(parser.stores, key=attrgetter("start")):
        variable = identifier.variable
        if variable is not None and variable.scope.depth >= resolver.root_depth:
            variable.writes.append(identifier.start)


def _expose_to_eval(marker: Scope) -> None:
    for scope in enclosing(marker):
        if scope.calls_eval:
            break
        scope.calls_eval = True
    if not marker.strict:
        scope = next(filter(holds_vars, enclosing(marker)))
        if scope.kind in (ScopeKind.FUNCTION, ScopeKind.FUNCTION_BODY) and not scope.extension:
            scope.extension = Variable(".eval", Mode.HIDDEN, scope)


def _resolve_private(identifier: Identifier, innermost: Scope) -> bool:
    in_heritage = False
    is_callers = False
    for scope in enclosing(innermost):
        if not in_heritage and (variable := scope.variables.get(identifier.name)):
            identifier.variable = variable
            if not is_callers:
                variable.uses += 1
            return True
        in_heritage = scope.is_heritage
        is_callers = is_callers or scope.kind is ScopeKind.EVAL
    return False


class Resolver:
    def __init__(self, root: Scope) -> None:
        self.root = root
        self.root_depth = root.outer.depth + 1 if root.outer else 0
        self.visible: dict[str, Variable | None] = {}
        # The scopes whose declared functions are being visited: those can run before any of
        # the scope's statements, wherever their text stands.
        self.hoisting: set[Scope] = set()

    def visit(
        self, scope: Scope, depth: int, function_depth: int, extensions: tuple[Variable, ...]
    ) -> None:
        scope.depth = depth
        if scope.function_kind is not None:
            function_depth = depth
        if scope.extension is not None:
            extensions = (scope.extension, *extensions)

        visible = self.visible
        declared = scope.variables
        if scope.function_name is not None:
            declared = {scope.function_name.name: scope.function_name} | declared
        shadowed = [(name, visible.get(name)) for name in declared]
        visible.update(declared)

        hoisting = self.hoisting
        for reference in scope.references:
            variable = visible.get(reference.name)
            if variable is None:
                self._resolve_free(reference)
                continue
            reference.variable = variable
            variable.uses += 1
            if variable.scope.depth < function_depth:
                variable.slot = NEEDS_SLOT
            initialized_at = variable.initialized_at
            if initialized_at != ALWAYS and (
                reference.start < initialized_at or variable.scope in hoisting
            ):
                reference.needs_hole_check = True
        if extensions:
            for reference in scope.references:
                if reference.name not in HIDDEN_NAMES:
                    reference.dynamic = _in_front_of(reference.variable, extensions)

        for child in scope.children:
            if child.is_hoisted:
                hoisting.add(scope)
            self.visit(child, depth + 1, function_depth, extensions)
            hoisting.discard(scope)

        visible.update(shadowed)
        scope.references.clear()
        scope.children.clear()
        _allocate_slots(scope)

    def _resolve_free(self, reference: Identifier) -> None:
        """Resolves a name that this code does not declare. The scopes around are left unchanged."""
        name = reference.name
        inner = self.root
        eval_scope = inner if inner.kind is ScopeKind.EVAL else None
        while (scope := inner.outer) is not None:
            variable = scope.variables.get(name)
            if variable is None and scope.function_name and scope.function_name.name == name:
                variable = scope.function_name
            if variable is not None:
                reference.variable = variable
                # Offsets in eval code say nothing about when it runs.
                reference.needs_hole_check = variable.initialized_at != ALWAYS and (
                    eval_scope is not None
                    or inner.is_hoisted
                    or reference.start < variable.initialized_at
                )
                return
            inner = scope
            if eval_scope is None and scope.kind is ScopeKind.EVAL:
                eval_scope = scope
        # Any script may have declared it with `let`.
        reference.needs_hole_check = name != "this" and name not in (eval_scope or inner).outer_vars


def _in_front_of(
    variable: Variable | None, extensions: tuple[Variable, ...]
) -> tuple[Variable, ...]:
    if variable is None:
        return extensions
    depth = variable.scope.depth
    if variable.mode is Mode.FUNCTION_NAME:
        depth -= 1
    return tuple(extension for extension in extensions if extension.scope.depth > depth)


def _allocate_slots(scope: Scope) -> None:
    everything = scope.calls_eval or scope.kind is ScopeKind.MODULE
    variables = [*scope.variables.values()]
    if own_name := scope.function_name:
        if own_name.uses or (everything and own_name.name not in scope.variables):
            variables.append(own_name)
        else:
            scope.function_name = None
    if scope.extension is not None:
        scope.extension.slot = NEEDS_SLOT
        variables.append(scope.extension)
    slot = 0
    for variable in variables:
        if everything or variable.slot:
            variable.slot = slot = slot + 1
    if slot:
        scope.context_size = slot + 1
