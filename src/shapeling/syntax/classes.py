"""Classes. https://tc39.es/ecma262/#sec-class-definitions"""

from __future__ import annotations

from .declarations import FunctionState
from .functions import DEFAULT_EXPORT, FunctionParser
from .literals import KEY_STARTS, NO_MODIFIERS, Modifiers
from .nodes import (
    Class,
    ClassDeclaration,
    Constant,
    Expression,
    Field,
    Function,
    FunctionKind,
    Identifier,
    Method,
    StaticBlock,
)
from .resolver import NEEDS_SLOT
from .scopes import Mode, ScopeKind, Variable
from .tokens import PRIVATE_NAME

__stops__ = "anywhere"


class ClassBody:
    """The parts of a class that have been parsed so far."""

    def __init__(self, constructor_kind: FunctionKind) -> None:
        self.constructor_kind = constructor_kind
        self.constructor: Function | None = None
        self.members: list[Method | Field] = []
        # By whether they are static. The parser enters one again for each of its fields.
        self.initializers: dict[bool, tuple[Function, FunctionState]] = {}
        # The private accessors that would complete a pair: their names, kinds and staticness.
        self.missing_accessors: set[tuple[str, str, bool]] = set()


class ClassParser(FunctionParser):
    def parse_class_expression(self) -> Class:
        start = self.start
        self.advance()
        return self.parse_class(start)

    def parse_class_declaration(self, is_default_export: bool = False) -> ClassDeclaration:
        start = self.start
        self.advance()
        if self.type not in ("{", "extends"):
            binding = Identifier(self.start, self.end, self.value)
        elif is_default_export:
            binding = Identifier(start, start, DEFAULT_EXPORT)
        else:
            raise self.unexpected()
        value = self.parse_class(start)
        if variable := self.declare_lexical(binding, Mode.LET):
            variable.initialized_at = value.end
        return ClassDeclaration(start, value.end, binding, value)

    def parse_class(self, start: int) -> Class:
        """Parses what follows the keyword."""
        scope = self.open_scope(ScopeKind.CLASS, self.start)
        scope.strict = True
        name = ""
        binding = None
        if self.type not in ("{", "extends"):
            name = self.parse_binding_identifier().name
            binding = scope.variables[name] = Variable(name, Mode.CONST, scope)
        heritage = None
        body = ClassBody(FunctionKind.BASE_CONSTRUCTOR)
        if self.eat("extends"):
            self.open_scope(ScopeKind.BLOCK, self.start).is_heritage = True
            heritage = self.parse_left_hand_side()
            self.close_scope()
            body.constructor_kind = FunctionKind.DERIVED_CONSTRUCTOR
        self.expect("{")
        while self.type != "}":
            if not self.eat(";"):
                self._parse_member(body)
        constructor = body.constructor or self.close_function(
            self.open_function(start, body.constructor_kind)
        )
        end = self.end
        self.advance()
        self.close_scope()
        if binding is not None:
            binding.initialized_at = end
        initializers = {static: function for static, (function, _) in body.initializers.items()}
        for function in (constructor, *initializers.values()):
            function.start, function.end = start, end
        return Class(
            start,
            end,
            name,
            binding,
            heritage,
            constructor,
            body.constructor is None,
            body.members,
            initializers.get(False),
            initializers.get(True),
            scope,
        )

    def _parse_member(self, body: ClassBody) -> None:
        start = self.start
        static = False
        if self.raw == "static":
            following = self.peek()[0]
            if following == "{":
                self._parse_static_block(body)
                return
            if following in KEY_STARTS or following == "*":
                static = True
                self.advance()
        function_start = self.start
        modifiers = self.parse_modifiers()
        computed = self.type == "["
        key: Expression
        if self.type == PRIVATE_NAME:
            key = self._declare_private_name(body, modifiers, static)
        else:
            key = self.parse_property_key()
        name = key.value if isinstance(key, Constant) and not computed else None
        if static and name == "prototype":
            raise self.error("Classes may not have a static property named 'prototype'", key.start)
        if self.type != "(" and modifiers is NO_MODIFIERS:
            if name == "constructor":
                raise self.error("Classes may not have a field named 'constructor'", key.start)
            self._parse_field(body, Field(start, start, key, computed, static, None, None))
        elif name == "constructor" and not static:
            self._check_constructor(body, modifiers, key.start)
            body.constructor = self.parse_method(function_start, body.constructor_kind, modifiers)
        else:
            value = self.parse_method(function_start, FunctionKind.METHOD, modifiers)
            body.members.append(
                Method(start, value.end, modifiers.kind, key, computed, static, value)
            )

    def _check_constructor(self, body: ClassBody, modifiers: Modifiers, offset: int) -> None:
        if modifiers.is_generator:
            raise self.error("Class constructor may not be a generator", offset)
        if modifiers.is_async:
            raise self.error("Class constructor may not be an async method", offset)
        if modifiers.kind != "method":
            raise self.error("Class constructor may not be an accessor", offset)
        if body.constructor is not None:
            raise self.error("A class may only have one constructor", offset)

    def _declare_private_name(
        self, body: ClassBody, modifiers: Modifiers, static: bool
    ) -> Identifier:
        key = self.parse_private_name()
        name = key.name
        if name == "#constructor":
            if self.type == "(":
                raise self.error("Class constructor may not be a private method", key.start)
            raise self.error("Classes may not have a field named 'constructor'", key.start)
        if name not in self.scope.variables:
            variable = self.scope.variables[name] = Variable(name, Mode.PRIVATE_NAME, self.scope)
            variable.slot = NEEDS_SLOT  # The constructor or an initialiser installs it.
            if modifiers.kind != "method":
                other = "set" if modifiers.kind == "get" else "get"
                body.missing_accessors.add((name, other, static))
        elif (name, modifiers.kind, static) in body.missing_accessors:
            body.missing_accessors.remove((name, modifiers.kind, static))
        else:
            raise self.redeclaration(key)
        return key

    def _enter_initializer(self, body: ClassBody, static: bool) -> Function:
        if static in body.initializers:
            function, self.state = body.initializers[static]
            self.enter(function.scope)
        else:
            function = self.open_function(self.start, FunctionKind.CLASS_INITIALIZER)
            # Before the next token, where another scope may start and would take this one over.
            function.scope.start = self.last_end - 1
            function.scope.forbids_arguments = True
            self.declare_hidden(function.scope, "this")
            body.initializers[static] = function, self.state
        return function

    def _parse_field(self, body: ClassBody, member: Field) -> None:
        if member.computed:
            member.saved_key = self.declare_hidden(self.scope, f".key{len(body.members)}")
            member.saved_key.slot = NEEDS_SLOT
        initializer = self._enter_initializer(body, member.static)
        if self.eat("="):
            member.value = self.parse_assignment()
        member.end = self.end_statement()
        initializer.body.append(member)
        body.members.append(member)
        self.close_function(initializer)

    def _parse_static_block(self, body: ClassBody) -> None:
        start = self.start
        initializer = self._enter_initializer(body, static=True)
        self.advance()
        function = self.open_function(start, FunctionKind.METHOD)
        function.scope.forbids_arguments = True
        self.state.await_reserved = True
        self.state.can_return = False
        self.advance()
        self.parse_statement_list(function.body, "}")
        self.advance()
        self.close_function(function)
        initializer.body.append(StaticBlock(start, function.end, function))
        self.close_function(initializer)
