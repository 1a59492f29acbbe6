"""Statements and declarations.

https://tc39.es/ecma262/#sec-ecmascript-language-statements-and-declarations
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from .classes import ClassParser
from .nodes import (
    Block,
    Break,
    Case,
    Catch,
    Continue,
    DeclarationKind,
    DoWhile,
    Element,
    Empty,
    Expression,
    ExpressionStatement,
    For,
    ForEach,
    Identifier,
    If,
    Labelled,
    Return,
    Statement,
    Switch,
    Target,
    Throw,
    Try,
    VariableDeclaration,
    While,
    With,
)
from .patterns import bound_names
from .scopes import ALWAYS, UNKNOWN, Mode, ScopeKind, Variable
from .tokens import IDENTIFIERS, NAME, WORD

__stops__ = "anywhere"

_LEXICAL_IN_STATEMENT = "Lexical declaration cannot appear in a single-statement context"
_STRICT_FUNCTION = (
    "In strict mode code, functions can only be declared at top level or inside a block."
)
_SLOPPY_FUNCTION = (
    "In non-strict mode code, functions can only be declared at top level, inside a block, "
    "or as the body of an if statement."
)


def _end_dead_zone(names: list[Identifier], offset: int) -> None:
    for name in names:
        if name.variable is not None:
            name.variable.initialized_at = offset


class StatementParser(ClassParser):
    def parse_statement_list(self, body: list[Statement], closer: str) -> list[Statement]:
        while self.type != closer:
            body.append(self.parse_statement(True))
        return body

    def parse_statement(self, in_list: bool = False, label_function: bool = False) -> Statement:
        """Declarations are allowed only `in_list`; `label_function` allows `a: function f() {}`."""
        kind = self.type
        start = self.start
        if kind != NAME:
            if parse := _BY_KEYWORD.get(kind):
                return parse(self)
            if kind in (WORD, "function", "const", "class") and (
                declaration := self.parse_declaration(in_list)
            ):
                return declaration
        expression = self.parse_expression()
        if self.type == ":" and type(expression) is Identifier and not expression.parenthesized:
            self.references.pop()
            return self._parse_labelled(expression, in_list or label_function)
        return ExpressionStatement(start, self.end_statement(), expression)

    # Declarations

    def at_async_function(self) -> bool:
        if self.raw != "async":
            return False
        following, _, same_line = self.peek()
        return following == "function" and same_line

    def parse_declaration(self, allowed: bool) -> Statement | None:
        """The function, class or lexical declaration that starts here, if one does."""
        if self.type == "function":
            if not allowed:
                raise self.error(_STRICT_FUNCTION if self.scope.strict else _SLOPPY_FUNCTION)
            return self.parse_function_declaration()
        if self.at_async_function():
            if not allowed:
                raise self.error(
                    "Async functions can only be declared at the top level or inside a block."
                )
            return self.parse_function_declaration()
        if self.type in ("class", "const") and not allowed:
            raise self.unexpected()
        if self.type == "class":
            return self.parse_class_declaration()
        kind = self._lexical_kind()
        if kind is None:
            return None
        if not allowed:
            following, _, same_line = self.peek()
            if same_line or following == "[":
                raise self.error(_LEXICAL_IN_STATEMENT)
            return None
        if (
            kind in ("using", "await using")
            and self.scope.kind in (ScopeKind.SCRIPT, ScopeKind.EVAL)
            and not self.in_block()
        ):
            raise self.error("Using declaration is not allowed at the top level of a script")
        return self._parse_variable_statement(kind)

    def _lexical_kind(self, in_for: bool = False) -> DeclarationKind | None:
        word = self.raw
        if word == "const":
            return "const"
        if word == "let":
            following = self.peek()[0]
            return "let" if following in IDENTIFIERS or following in ("[", "{") else None
        if word == "using":
            following, raw, same_line = self.peek()
            if in_for and raw == "of" and self.peek(2)[0] != "=":
                return None
            return "using" if same_line and following in IDENTIFIERS else None
        if word == "await" and self.state.is_async and self.peek()[1] == "using":
            following, _, same_line = self.peek(2)
            return "await using" if same_line and following in IDENTIFIERS else None
        return None

    def _parse_variable_statement(self, kind: DeclarationKind = "var") -> VariableDeclaration:
        declaration = self._parse_variables(kind, in_for=False)
        declaration.end = self.end_statement()
        return declaration

    def _parse_variables(self, kind: DeclarationKind, in_for: bool) -> VariableDeclaration:
        start = self.start
        if kind == "await using":
            self.state.last_await = start
            self.advance()
        declarations = []
        while True:
            self.advance()
            declarations.append(self._parse_declarator(kind, in_for))
            if self.type != ",":
                return VariableDeclaration(start, self.last_end, kind, declarations)

    def _parse_declarator(self, kind: DeclarationKind, in_for: bool) -> Element:
        start = self.start
        is_using = kind == "using" or kind == "await using"
        target = self.parse_binding_identifier() if is_using else self.parse_binding_target()
        names = bound_names(target, [])
        iterates = in_for and self.raw in ("in", "of")
        for name in names:
            if kind == "var":
                self.declare_var(name)
                self.references.append(name)
                if self.type == "=" or iterates:
                    self.stores.add(name)
            elif name.name == "let":
                raise self.error("let is disallowed as a lexically bound name", name.start)
            else:
                self.declare_lexical(name, Mode.LET if kind == "let" else Mode.CONST)
        initializer = None
        if self.type == "=":
            self.advance()
            initializer = self.parse_assignment(in_for)
        elif not iterates:
            if type(target) is not Identifier:
                raise self.error("Missing initializer in destructuring declaration", start)
            if kind != "var" and kind != "let":
                raise self.error(f"Missing initializer in {kind} declaration", start)
        if kind != "var":
            _end_dead_zone(names, self.last_end)
        return Element(start, self.last_end, target, initializer)

    def _parse_statement_or_function(self, label_function: bool) -> Statement:
        """https://tc39.es/ecma262/#sec-labelled-function-declarations"""
        if self.type != "function" or self.scope.strict:
            return self.parse_statement(label_function=label_function)
        if self.peek()[0] == "*":
            raise self.error("Generators can only be declared at the top level or inside a block.")
        return self.parse_function_declaration()

    # Blocks and branches

    def _parse_block(self) -> Block:
        start = self.start
        outer = self.open_block()
        self.expect("{")
        body = self.parse_statement_list([], "}")
        self.advance()
        return Block(start, self.last_end, body, self.close_block(outer))

    def _parse_condition(self) -> Expression:
        """Parses a keyword and the parenthesised expression after it."""
        self.advance()
        self.expect("(")
        expression = self.parse_expression()
        self.expect(")")
        return expression

    def _parse_if(self) -> If:
        # A loop, so that a chain of `else if` takes no stack.
        chain: list[If] = []
        while True:
            start = self.start
            test = self._parse_condition()
            statement = If(start, start, test, self._parse_branch(), None)
            if chain:
                chain[-1].alternate = statement
            chain.append(statement)
            if self.type != "else":
                break
            self.advance()
            if self.type != "if":
                statement.alternate = self._parse_branch()
                break
        for statement in chain:
            statement.end = self.last_end
        return chain[0]

    def _parse_branch(self) -> Statement:
        """https://tc39.es/ecma262/#sec-functiondeclarations-in-ifstatement-statement-clauses"""
        if self.type != "function":
            return self.parse_statement()
        outer = self.open_block()
        function = self._parse_statement_or_function(False)
        return Block(function.start, function.end, [function], self.close_block(outer))

    def _parse_switch(self) -> Switch:
        start = self.start
        discriminant = self._parse_condition()
        outer = self.open_block()
        self.expect("{")
        self.state.breakable_depth += 1
        cases = []
        has_default = False
        while self.type != "}":
            if self.type == "default":
                if has_default:
                    raise self.error("More than one default clause in switch statement")
                has_default = True
            cases.append(self._parse_case())
        self.advance()
        self.state.breakable_depth -= 1
        scope = self.close_block(outer)
        if scope is not None:
            # A jump to a case can skip any declaration.
            for variable in scope.variables.values():
                if variable.initialized_at != ALWAYS:
                    variable.initialized_at = UNKNOWN
        return Switch(start, self.last_end, discriminant, cases, scope)

    def _parse_case(self) -> Case:
        start = self.start
        test = None
        if not self.eat("default"):
            self.expect("case")
            test = self.parse_expression()
        self.expect(":")
        body = []
        while self.type not in ("case", "default", "}"):
            statement = self.parse_statement(True)
            if type(statement) is VariableDeclaration and statement.kind.endswith("using"):
                message = "Using declaration is not allowed directly in a case clause"
                raise self.error(message, statement.start)
            body.append(statement)
        return Case(start, self.last_end, test, body)

    def _parse_try(self) -> Try:
        start = self.start
        self.advance()
        block = self._parse_block()
        if self.type not in ("catch", "finally"):
            raise self.error("Missing catch or finally after try")
        handler = self._parse_catch() if self.type == "catch" else None
        finalizer = self._parse_block() if self.eat("finally") else None
        return Try(start, self.last_end, block, handler, finalizer)

    def _parse_catch(self) -> Catch:
        start = self.start
        outer = self.open_block()
        self.advance()
        param = None
        if self.eat("("):
            param = self.parse_binding_target()
            names = bound_names(param, [])
            for name in names:
                self.declare_lexical(name, Mode.LET)
            _end_dead_zone(names, ALWAYS if isinstance(param, Identifier) else param.end)
            self.expect(")")
            if names:
                self.scope.kind = ScopeKind.CATCH
                self.scope.body_start = self.start
        body = self._parse_block()
        return Catch(start, body.end, param, body, self.close_block(outer))

    def _parse_with(self) -> With:
        start = self.start
        if self.scope.strict:
            raise self.error("Strict mode code may not include a with statement")
        subject = self._parse_condition()
        scope = self.open_scope(ScopeKind.WITH, self.last_end - 1)
        scope.extension = Variable(".with", Mode.HIDDEN, scope)
        body = self.parse_statement()
        self.close_scope()
        return With(start, body.end, subject, body, scope)

    # Loops

    def _parse_loop_body(self) -> Statement:
        state = self.state
        state.loop_depth += 1
        state.breakable_depth += 1
        body = self.parse_statement()
        state.loop_depth -= 1
        state.breakable_depth -= 1
        return body

    def _parse_while(self) -> While:
        start = self.start
        test = self._parse_condition()
        body = self._parse_loop_body()
        return While(start, body.end, test, body)

    def _parse_do_while(self) -> DoWhile:
        start = self.start
        self.advance()
        body = self._parse_loop_body()
        if self.type != "while":
            raise self.unexpected()
        test = self._parse_condition()
        self.eat(";")
        return DoWhile(start, self.last_end, body, test)

    def _parse_for(self) -> For | ForEach:
        start = self.start
        outer = self.open_block()
        self.advance()
        is_await = self.raw == "await" and self.state.is_async
        if is_await:
            self.state.last_await = self.start
            self.advance()
        self.expect("(")
        first_word, first_start = self.raw, self.start
        init: VariableDeclaration | Expression | None = None
        if self.type == "var":
            init = self._parse_variables("var", in_for=True)
        elif kind := self._lexical_kind(in_for=True):
            init = self._parse_variables(kind, in_for=True)
        elif self.type != ";":
            init = self.parse_expression(no_in=True)
            if self.raw == "of" and (
                first_word == "let"
                or (first_word == "async" and isinstance(init, Identifier) and not is_await)
            ):
                verb = "start with" if first_word == "let" else "be"
                message = f"The left-hand side of a for-of loop may not {verb} '{first_word}'."
                raise self.error(message, first_start)
        loop: For | ForEach
        if init is not None and self.raw == "of":
            loop = self._parse_for_each(start, "await of" if is_await else "of", init)
        elif is_await:
            raise self.unexpected()
        elif init is not None and self.type == "in":
            loop = self._parse_for_each(start, "in", init)
        else:
            self.expect(";")
            test = None if self.type == ";" else self.parse_expression()
            self.expect(";")
            update = None if self.type == ")" else self.parse_expression()
            self.expect(")")
            body = self._parse_loop_body()
            loop = For(start, body.end, init, test, update, body, None)
        loop.scope = self.close_block(outer)
        return loop

    def _parse_for_each(
        self,
        start: int,
        kind: Literal["in", "of", "await of"],
        init: VariableDeclaration | Expression,
    ) -> ForEach:
        left: VariableDeclaration | Target
        if isinstance(init, VariableDeclaration):
            self._check_loop_variable(init, "for-" + kind.replace(" ", "-"))
            left = init
        else:
            left = self.to_assignment_target(init, "in for-loop")
        self.advance()
        subject = self.parse_expression() if kind == "in" else self.parse_assignment()
        self.expect(")")
        if isinstance(init, VariableDeclaration) and init.kind != "var":
            _end_dead_zone(bound_names(init.declarations[0].target, []), self.last_end)
        body = self._parse_loop_body()
        return ForEach(start, body.end, kind, left, subject, body, None)

    def _check_loop_variable(self, declaration: VariableDeclaration, loop: str) -> None:
        first, *others = declaration.declarations
        if others:
            message = f"Invalid left-hand side in {loop} loop: Must have a single binding."
            raise self.error(message, first.start)
        if loop == "for-in" and declaration.kind.endswith("using"):
            raise self.error("Invalid 'using' in for-in loop", declaration.start)
        # https://tc39.es/ecma262/#sec-initializers-in-forin-statement-heads
        if first.initializer is not None and (
            loop != "for-in"
            or declaration.kind != "var"
            or self.scope.strict
            or not isinstance(first.target, Identifier)
        ):
            message = f"{loop} loop variable declaration may not have an initializer."
            raise self.error(message, first.start)

    # Jumps

    def _parse_labelled(self, label: Identifier, allow_function: bool) -> Labelled:
        state = self.state
        name = label.name
        if name in state.labels:
            raise self.error(f"Label '{name}' has already been declared", label.start)
        self.advance()
        if state.label_run_end != label.start:
            state.label_run = []
        state.label_run.append(name)
        state.label_run_end = self.start
        state.labels[name] = False
        if self.type in ("for", "while", "do"):
            state.labels.update(dict.fromkeys(state.label_run, True))
        body = self._parse_statement_or_function(True) if allow_function else self.parse_statement()
        del state.labels[name]
        return Labelled(label.start, body.end, name, body)

    def _parse_jump_label(self) -> str | None:
        self.advance()
        if self.at_statement_end():
            return None
        label = self.parse_identifier()
        if label.name not in self.state.labels:
            raise self.error(f"Undefined label '{label.name}'", label.start)
        return label.name

    def _parse_break(self) -> Break:
        start = self.start
        label = self._parse_jump_label()
        if label is None and not self.state.breakable_depth:
            raise self.error("Illegal break statement", start)
        return Break(start, self.end_statement(), label)

    def _parse_continue(self) -> Continue:
        start = self.start
        label = self._parse_jump_label()
        if label is not None and not self.state.labels[label]:
            reason = f"'{label}' does not denote an iteration statement"
        elif not self.state.loop_depth:
            reason = "no surrounding iteration statement"
        else:
            return Continue(start, self.end_statement(), label)
        raise self.error(f"Illegal continue statement: {reason}", start)

    def _parse_return(self) -> Return:
        start = self.start
        if not self.state.can_return:
            raise self.error("Illegal return statement")
        self.advance()
        argument = None if self.at_statement_end() else self.parse_expression()
        return Return(start, self.end_statement(), argument)

    def _parse_throw(self) -> Throw:
        start = self.start
        self.advance()
        if self.newline_before():
            raise self.error("Illegal newline after throw", start)
        argument = self.parse_expression()
        return Throw(start, self.end_statement(), argument)

    def _parse_empty(self) -> Empty:
        start = self.start
        self.eat("debugger")
        return Empty(start, self.end_statement())


_BY_KEYWORD: dict[str, Callable[[StatementParser], Statement]] = {
    "{": StatementParser._parse_block,
    ";": StatementParser._parse_empty,
    "break": StatementParser._parse_break,
    "continue": StatementParser._parse_continue,
    "debugger": StatementParser._parse_empty,
    "do": StatementParser._parse_do_while,
    "for": StatementParser._parse_for,
    "if": StatementParser._parse_if,
    "return": StatementParser._parse_return,
    "switch": StatementParser._parse_switch,
    "throw": StatementParser._parse_throw,
    "try": StatementParser._parse_try,
    "var": StatementParser._parse_variable_statement,
    "while": StatementParser._parse_while,
    "with": StatementParser._parse_with,
}
