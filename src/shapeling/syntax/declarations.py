"""Builds the tree of scopes during the parse, and rejects conflicting declarations.

References are only collected here, in the scope where they stand; `resolver` binds them.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from .nodes import Call, FunctionDeclaration, FunctionKind, Identifier
from .scopes import ALWAYS, UNKNOWN, Mode, Scope, ScopeKind, Variable
from .source import ParseError, Source
from .tokenizer import Tokenizer

__stops__ = "anywhere"

HIDDEN_NAMES = ("this", "new.target", ".callee")

_LEXICAL_MODES = (Mode.LET, Mode.CONST, Mode.IMPORT)
_start_of = attrgetter("start")


class FunctionState:
    """What the parser knows about the function, or the top level, that it is in."""

    __slots__ = (
        "await_reserved",
        "block_functions",
        "breakable_depth",
        "can_return",
        "is_async",
        "is_generator",
        "label_run",
        "label_run_end",
        "labels",
        "last_await",
        "last_await_name",
        "last_var",
        "last_yield",
        "loop_depth",
        "outer",
        "receiver",
        "scope",
        "variable_scope",
    )

    def __init__(self, outer: FunctionState | None, scope: Scope, receiver: Scope | None) -> None:
        self.outer = outer
        self.scope = scope
        self.variable_scope = scope
        self.receiver = receiver  # The nearest function that is not an arrow.
        self.is_async = self.is_generator = self.await_reserved = self.can_return = False
        # Offsets. They tell afterwards what an arrow's parameters or a block contained.
        self.last_yield = self.last_await = self.last_await_name = -1
        self.last_var: dict[str, int] = {}
        self.block_functions: list[tuple[FunctionDeclaration, Scope]] = []
        self.loop_depth = self.breakable_depth = 0
        self.labels: dict[str, bool] = {}  # True for a loop's.
        self.label_run: list[str] = []  # The latest labels that followed one another.
        self.label_run_end = -1


def enclosing(scope: Scope | None) -> Iterator[Scope]:
    """A scope and those around it, innermost first."""
    while scope is not None:
        yield scope
        scope = scope.outer


def holds_vars(scope: Scope) -> bool:
    if scope.kind is ScopeKind.EVAL:
        return scope.strict or scope.outer is None
    return scope.kind not in (ScopeKind.BLOCK, ScopeKind.CATCH, ScopeKind.CLASS, ScopeKind.WITH)


def _is_lexical_in(scope: Scope, name: str) -> bool:
    """Whether the scope binds the name in a way that no `var` may pass through."""
    variable = scope.variables.get(name)
    if variable is None:
        return name in scope.global_lexicals
    if scope.kind is ScopeKind.CATCH:
        # https://tc39.es/ecma262/#sec-variablestatements-in-catch-blocks
        return variable.initialized_at != ALWAYS
    return variable.mode in _LEXICAL_MODES


def _blocks_eval_var(caller: Scope | None, name: str) -> bool:
    """https://tc39.es/ecma262/#sec-evaldeclarationinstantiation"""
    for scope in enclosing(caller):
        if _is_lexical_in(scope, name):
            return True
        if holds_vars(scope):
            # An eval among the parameters declares its variables outside them.
            return scope.has_parameter_expressions and name in scope.variables
    return False


class DeclarationParser(Tokenizer):
    def __init__(
        self, source: Source, scope: Scope, natives: bool = False, span: range | None = None
    ) -> None:
        tops = (ScopeKind.SCRIPT, ScopeKind.MODULE, ScopeKind.EVAL)
        top = next(outer for outer in enclosing(scope) if outer.kind in tops)
        super().__init__(source, top.kind is ScopeKind.MODULE, span)
        self.natives = natives
        self.scope = scope
        self.references = scope.references
        # Most blocks declare nothing, so a block gets a scope only at its first declaration.
        self.block_start = scope.start
        receivers = (
            outer
            for outer in enclosing(scope)
            if outer.function_kind not in (None, FunctionKind.ARROW)
        )
        self.state = FunctionState(None, scope, next(receivers, None))
        self.state.is_async = self.state.await_reserved = scope.kind is ScopeKind.MODULE
        self.stores: set[Identifier] = set()
        self.private_references: list[tuple[Identifier, Scope]] = []
        self.eval_calls: list[tuple[Call, Scope]] = []
        self.wants_arguments: set[Scope] = set()
        self._sloppy_functions: set[tuple[int, str]] = set()  # By their block's start.

    # Scopes

    def enter(self, scope: Scope) -> None:
        self.scope = scope
        self.references = scope.references

    def open_scope(self, kind: ScopeKind, start: int) -> Scope:
        """Enters a new scope, which takes over all that has been parsed since `start`.

        That is how an arrow function comes by its parameters, and a block by its scope.
        """
        outer = self.scope
        scope = Scope(kind, outer, outer.strict, start)
        references = outer.references
        if references and references[-1].start >= start:
            index = bisect_left(references, start, key=_start_of)
            scope.references = references[index:]
            del references[index:]
        children = outer.children
        if children and children[-1].start >= start:
            index = bisect_left(children, start, key=_start_of)
            scope.children = children[index:]
            del children[index:]
            for child in scope.children:
                child.outer = scope
        children.append(scope)
        self.enter(scope)
        return scope

    def close_scope(self) -> None:
        assert self.scope.outer
        self.enter(self.scope.outer)

    def open_block(self) -> int:
        """Starts a block at the current token. The result is for `close_block`."""
        outer_start = self.block_start
        self.block_start = self.start
        return outer_start

    def close_block(self, outer_start: int) -> Scope | None:
        scope = self.scope
        start = self.block_start
        self.block_start = outer_start
        if scope.start != start:
            return None
        self.close_scope()
        return scope

    def in_block(self) -> bool:
        return self.scope.start < self.block_start or self.scope is not self.state.variable_scope

    # References

    def hidden_reference(self, name: str, start: int, end: int) -> Identifier:
        receiver = self.state.receiver
        if receiver is not None and name not in receiver.variables:
            self.declare_hidden(receiver, name)
        identifier = Identifier(start, end, name)
        self.references.append(identifier)
        return identifier

    def note_direct_eval(self, call: Call) -> None:
        # An empty scope marks the place, as the scopes around it may yet change.
        self.eval_calls.append((call, self.open_scope(ScopeKind.BLOCK, self.last_end - 1)))
        self.close_scope()
        receiver = self.state.receiver
        if receiver is not None:
            for name in HIDDEN_NAMES:
                if name not in receiver.variables:
                    self.declare_hidden(receiver, name)
            if not receiver.forbids_arguments:
                self.wants_arguments.add(receiver)

    # Declarations

    def redeclaration(self, identifier: Identifier) -> ParseError:
        message = f"Identifier '{identifier.name}' has already been declared"
        return self.error(message, identifier.start)

    def declare_hidden(self, scope: Scope, name: str) -> Variable:
        variable = scope.variables[name] = Variable(name, Mode.HIDDEN, scope)
        return variable

    def declare_var(self, identifier: Identifier) -> None:
        name = identifier.name
        state = self.state
        target = state.variable_scope
        scope = self.scope
        while scope is not target:
            if _is_lexical_in(scope, name):
                raise self.redeclaration(identifier)
            assert scope.outer
            scope = scope.outer
        if name not in state.last_var:
            if self._blocks_var(name):
                raise self.redeclaration(identifier)
            if self._vars_are_outer():
                target.outer_vars[name] = None
            elif name not in target.variables:
                target.variables[name] = Variable(name, Mode.VAR, target)
        state.last_var[name] = identifier.start

    def declare_lexical(self, identifier: Identifier, mode: Mode) -> Variable | None:
        """Declares and binds a name. It stays in its dead zone until `initialized_at` is set."""
        name = identifier.name
        scope = self.scope
        if scope.start < self.block_start:
            scope = self.open_scope(ScopeKind.BLOCK, self.block_start)
        outer = scope.outer
        if (
            name in scope.variables
            or name in scope.global_lexicals
            or self.state.last_var.get(name, -2) >= scope.start
            or (outer is not None and outer.body_start == scope.start and name in outer.variables)
        ):
            raise self.redeclaration(identifier)
        if scope.kind is ScopeKind.SCRIPT:
            scope.global_lexicals[name] = mode
            return None
        variable = scope.variables[name] = Variable(name, mode, scope)
        variable.initialized_at = UNKNOWN
        self.bind(identifier, variable)
        return variable

    def bind(self, identifier: Identifier, variable: Variable) -> None:
        """Resolves the occurrence of a name that initialises its variable."""
        identifier.variable = variable
        variable.uses += 1
        self.stores.add(identifier)

    def declare_function(self, binding: Identifier, is_plain: bool) -> None:
        name = binding.name
        if not self.in_block() and self.scope.kind is not ScopeKind.MODULE:
            self.declare_var(binding)
            self._bind_to_var(binding)
            if self._vars_are_outer():
                self.state.variable_scope.outer_functions[name] = None
            return
        scope = self.scope
        sloppy_functions = self._sloppy_functions
        if is_plain and (self.block_start, name) in sloppy_functions:
            # https://tc39.es/ecma262/#sec-block-duplicates-allowed-static-semantics
            self.bind(binding, scope.variables[name])
            return
        variable = self.declare_lexical(binding, Mode.LET)
        assert variable
        variable.initialized_at = ALWAYS
        if is_plain and not scope.strict:
            sloppy_functions.add((self.block_start, name))

    def hoist_block_functions(self) -> None:
        """https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics"""
        state = self.state
        target = state.variable_scope
        for declaration, block in state.block_functions:
            binding = declaration.binding
            name = binding.name
            if not self._can_hoist(name, block):
                continue
            if self._vars_are_outer():
                target.global_functions_in_blocks[name] = None
            elif name not in target.variables:
                target.variables[name] = Variable(name, Mode.VAR, target)
            declaration.hoisted_to = Identifier(binding.start, binding.end, name)
            self._bind_to_var(declaration.hoisted_to)

    def _can_hoist(self, name: str, block: Scope) -> bool:
        state = self.state
        for scope in enclosing(block.outer):
            if scope is state.variable_scope:
                break
            if _is_lexical_in(scope, name):
                return False
        if name == "arguments" and state.receiver is state.scope:
            return False
        variable = state.scope.variables.get(name)
        if variable is not None and variable.mode is Mode.PARAMETER:
            return False
        return not self._blocks_var(name)

    def _vars_are_outer(self) -> bool:
        scope = self.state.variable_scope
        return scope.kind is ScopeKind.SCRIPT or (scope.kind is ScopeKind.EVAL and not scope.strict)

    def _blocks_var(self, name: str) -> bool:
        scope = self.state.variable_scope
        if scope.kind is ScopeKind.EVAL and not scope.strict:
            return _blocks_eval_var(scope, name)
        return _is_lexical_in(scope, name)

    def _bind_to_var(self, identifier: Identifier) -> None:
        """Resolves a name in the variable scope, whatever lies in between."""
        scope = self.state.variable_scope
        if not self._vars_are_outer():
            self.bind(identifier, scope.variables[identifier.name])
            return
        scope = next(filter(holds_vars, enclosing(scope)))
        identifier.variable = scope.variables.get(identifier.name)
        if identifier.variable is None and scope.extension is not None:
            identifier.dynamic = (scope.extension,)
