"""Functions of every kind: their parameters, directives and scopes."""

from __future__ import annotations

from abc import abstractmethod

from .declarations import FunctionState
from .expressions import ArrowHead, ExpressionParser
from .literals import Modifiers
from .nodes import (
    Assignment,
    Constant,
    Element,
    ExpressionStatement,
    Function,
    FunctionDeclaration,
    FunctionKind,
    Identifier,
    Return,
    Spread,
    Statement,
)
from .patterns import bound_names, contains_expression
from .resolver import NEEDS_SLOT
from .scopes import UNKNOWN, Mode, ScopeKind, Variable
from .tokens import END, LEGACY_STRING, STRINGS

__stops__ = "anywhere"

DEFAULT_EXPORT = "*default*"
COMMONJS_PARAMETERS = ("exports", "require", "module", "__filename", "__dirname")
_REST_NOT_LAST = "Rest parameter must be last formal parameter"
_REST_DEFAULT = "Rest parameter may not have a default initializer"


def _has_simple_parameters(function: Function) -> bool:
    for parameter in function.params:
        if parameter.initializer is not None or type(parameter.target) is not Identifier:
            return False
    return function.rest is None


class FunctionParser(ExpressionParser):
    @abstractmethod
    def parse_statement_list(self, body: list[Statement], closer: str) -> list[Statement]: ...

    @abstractmethod
    def parse_statement(self, in_list: bool = False) -> Statement: ...

    def open_function(
        self, start: int, kind: FunctionKind, is_async: bool = False, is_generator: bool = False
    ) -> Function:
        """Enters a new function, which is empty so far."""
        is_arrow = kind is FunctionKind.ARROW
        scope = self.open_scope(ScopeKind.FUNCTION, start if is_arrow else self.start)
        scope.function_kind = kind
        scope.is_async = is_async
        state = FunctionState(self.state, scope, self.state.receiver if is_arrow else scope)
        state.is_async = is_async
        state.is_generator = is_generator
        state.await_reserved = is_async or self.is_module
        state.can_return = True
        self.state = state
        if kind is FunctionKind.DERIVED_CONSTRUCTOR:
            self.declare_hidden(scope, "this").initialized_at = UNKNOWN
        return Function(start, start, kind, "", [], None, [], is_async, is_generator, scope, scope)

    def close_function(self, function: Function) -> Function:
        state = self.state
        if state.block_functions:
            self.hoist_block_functions()
        assert state.outer and function.scope.outer
        self.state = state.outer
        self.enter(function.scope.outer)
        function.end = self.last_end
        return function

    def parse_function_expression(self, bind_name: bool = True) -> Function:
        start = self.start
        is_async, is_generator = self._parse_function_keywords()
        function = self.open_function(start, FunctionKind.NORMAL, is_async, is_generator)
        name = None
        if self.type != "(":
            name = self.parse_binding_identifier()
            function.name = name.name
            if bind_name:
                scope = function.scope
                scope.function_name = Variable(name.name, Mode.FUNCTION_NAME, scope)
        self._parse_parameters(function)
        return self._parse_body(function, name)

    def parse_function_declaration(self, is_default_export: bool = False) -> FunctionDeclaration:
        start = self.start
        is_async, is_generator = self._parse_function_keywords()
        is_plain = not is_async and not is_generator
        name = None
        if self.type != "(":
            binding = name = self.parse_binding_identifier()
        elif is_default_export:
            binding = Identifier(start, start, DEFAULT_EXPORT)
        else:
            raise self.error("Function statements require a function name", start)
        self.declare_function(binding, is_plain)
        function = self.open_function(start, FunctionKind.NORMAL, is_async, is_generator)
        function.name = name.name if name else ""
        function.scope.is_hoisted = True
        self._parse_parameters(function)
        self._parse_body(function, name)
        declaration = FunctionDeclaration(start, function.end, binding, function)
        self.scope.functions.append(declaration)
        if is_plain and not self.scope.strict and self.in_block():
            self.state.block_functions.append((declaration, self.scope))
        return declaration

    def _parse_function_keywords(self) -> tuple[bool, bool]:
        is_async = self.eat("async")
        self.expect("function")
        return is_async, self.eat("*")

    def parse_method(self, start: int, kind: FunctionKind, modifiers: Modifiers) -> Function:
        function = self.open_function(start, kind, modifiers.is_async, modifiers.is_generator)
        parameters_start = self.start
        self._parse_parameters(function)
        count = len(function.params) + (function.rest is not None)
        if modifiers.kind == "get" and count:
            raise self.error("Getter must not have any formal parameters.", parameters_start)
        if modifiers.kind == "set" and count != 1:
            raise self.error("Setter must have exactly one formal parameter.", parameters_start)
        if modifiers.kind == "set" and function.rest:
            message = "Setter function argument must not be a rest parameter"
            raise self.error(message, parameters_start)
        return self._parse_body(function, None)

    def parse_commonjs(self) -> Function:
        """The whole text as the body of Node's module wrapper."""
        function = self.open_function(0, FunctionKind.NORMAL)
        function.is_top_level = True
        function.scope.start = (
            -1
        )  # Or a block that is the first statement would take it for its own.
        for name in COMMONJS_PARAMETERS:
            function.params.append(Element(0, 0, Identifier(0, 0, name), None))
        self._declare_parameters(function)
        self.parse_directives(function.body)
        self.parse_statement_list(function.body, END)
        if function.scope in self.wants_arguments or "arguments" in self.state.last_var:
            _declare_arguments(function)
        self.close_function(function)
        function.end = len(self.source.text)
        return function

    def parse_arrow(self, head: ArrowHead, no_in: bool) -> Function:
        if self.newline_before():
            raise self.unexpected()
        self._check_no_suspension(head.start)
        if head.is_async and self.state.last_await_name >= head.start:
            message = "'await' is not a valid identifier name in an async function"
            raise self.error(message, self.state.last_await_name)
        function = self.open_function(head.start, FunctionKind.ARROW, head.is_async)
        for item in head.items:
            if isinstance(item, Spread):
                if isinstance(item.argument, Assignment):
                    raise self.error(_REST_DEFAULT, item.argument.start)
                function.rest = self.to_rest(item, True, _REST_NOT_LAST)
            else:
                function.params.append(self.to_element(item, True))
        self.advance()
        if self.type == "{":
            return self._parse_body(function, None)
        self._check_parameters(function, self._declare_parameters(function))
        start = self.start
        value = self.parse_assignment(no_in)
        function.body.append(Return(start, self.last_end, value))
        return self.close_function(function)

    # Parameters

    def _parse_parameters(self, function: Function) -> None:
        self.expect("(")
        while self.type != ")":
            if self.type == "...":
                self.advance()
                function.rest = self.parse_binding_target()
                if self.type in ("=", ","):
                    raise self.error(_REST_DEFAULT if self.type == "=" else _REST_NOT_LAST)
            else:
                function.params.append(self.parse_binding_element())
            if self.type == ",":
                self.advance()
            elif self.type != ")":
                raise self.error("missing ) after formal parameters", self.last_end - 1)
        self.advance()
        self._check_no_suspension(0)

    def _check_no_suspension(self, start: int) -> None:
        state = self.state
        if state.last_yield >= start:
            raise self.error("Yield expression not allowed in formal parameter", state.last_yield)
        if state.last_await >= start:
            message = "Illegal await-expression in formal parameters of async function"
            raise self.error(message, state.last_await)

    def _declare_parameters(self, function: Function) -> list[Identifier]:
        """Declares the parameters and enters the body's scope. Returns the parameters' names."""
        scope = function.scope
        parameters = function.params
        if function.rest is not None:
            rest = function.rest
            parameters = [*parameters, Element(rest.start, rest.end, rest, None)]
        has_expressions = not _has_simple_parameters(function) and any(
            parameter.initializer or contains_expression(parameter.target)
            for parameter in parameters
        )
        names: list[Identifier] = []
        for parameter in parameters:
            target = parameter.target
            is_plain = parameter.initializer is None and target is not function.rest
            for name in bound_names(target, []):
                names.append(name)
                variable = scope.variables.get(name.name)
                if variable is None:
                    variable = Variable(name.name, Mode.PARAMETER, scope)
                    scope.variables[name.name] = variable
                if has_expressions:
                    variable.initialized_at = parameter.end
                self.bind(name, variable)
                if is_plain and name is target:
                    self.stores.remove(name)
        if scope.references:
            # An arrow's parameters were taken for references at first.
            scope.references[:] = [item for item in scope.references if item.variable is None]
        scope.body_start = self.start
        if has_expressions:
            scope.has_parameter_expressions = True
            function.body_scope = self.open_scope(ScopeKind.FUNCTION_BODY, self.start)
            self.state.variable_scope = function.body_scope
        return names

    def _check_parameters(self, function: Function, names: list[Identifier]) -> None:
        """The early errors that have to wait until the body has settled strictness."""
        strict = function.scope.strict
        if (
            strict
            or function.kind is not FunctionKind.NORMAL
            or not _has_simple_parameters(function)
        ):
            seen = set()
            for name in names:
                if name.name in seen:
                    message = "Duplicate parameter name not allowed in this context"
                    raise self.error(message, name.start)
                seen.add(name.name)
                self.check_assignable(name)

    # Bodies

    def _parse_body(self, function: Function, name: Identifier | None) -> Function:
        names = self._declare_parameters(function)
        self.expect("{")
        if self.type in STRINGS:
            use_strict = self.parse_directives(function.body)
            if use_strict is not None and not _has_simple_parameters(function):
                raise self.error(
                    "Illegal 'use strict' directive in function with non-simple parameter list",
                    use_strict,
                )
        self._check_parameters(function, names)
        if name is not None:
            self.check_assignable(name)
        self.parse_statement_list(function.body, "}")
        self.advance()
        if function.kind is not FunctionKind.ARROW and (
            function.scope in self.wants_arguments or "arguments" in self.state.last_var
        ):
            _declare_arguments(function)
        return self.close_function(function)

    def parse_directives(self, body: list[Statement]) -> int | None:
        """Parses a directive prologue. Returns the offset of its "use strict", if it has one."""
        use_strict = None
        legacy_error = None
        while self.type in STRINGS:
            kind, raw, start = self.type, self.raw, self.start
            statement = self.parse_statement(in_list=True)
            body.append(statement)
            assert isinstance(statement, ExpressionStatement)
            if not isinstance(statement.expression, Constant):
                break
            if kind == LEGACY_STRING:
                legacy_error = legacy_error or self.legacy_string_error(raw, start)
            elif raw[1:-1] == "use strict":
                if legacy_error:
                    raise legacy_error
                self.scope.strict = True
                use_strict = start
        return use_strict


def _declare_arguments(function: Function) -> None:
    """https://tc39.es/ecma262/#sec-functiondeclarationinstantiation"""
    scope = function.scope
    variable = scope.variables.setdefault("arguments", Variable("arguments", Mode.VAR, scope))
    if variable.mode is not Mode.VAR or any(
        declaration.binding.name == "arguments" for declaration in scope.functions
    ):
        return
    variable.mode = Mode.ARGUMENTS
    if not scope.strict and _has_simple_parameters(function):
        for parameter in scope.variables.values():
            if parameter.mode is Mode.PARAMETER:
                parameter.slot = NEEDS_SLOT
