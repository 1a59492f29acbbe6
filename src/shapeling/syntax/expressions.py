"""Expressions, by precedence climbing.

https://tc39.es/ecma262/#sec-ecmascript-language-expressions
"""

from __future__ import annotations

from abc import abstractmethod

from .literals import LiteralParser
from .nodes import (
    Assignment,
    Await,
    Binary,
    Call,
    Class,
    Conditional,
    Constant,
    Expression,
    Function,
    FunctionKind,
    Identifier,
    ImportCall,
    ImportMeta,
    Index,
    Logical,
    Member,
    New,
    NewTarget,
    OptionalChain,
    PrivateIn,
    PrivateMember,
    Sequence,
    SuperCall,
    SuperMember,
    TaggedTemplate,
    This,
    Unary,
    Update,
    Yield,
)
from .records import record
from .tokens import (
    END,
    IDENTIFIER_NAMES,
    IDENTIFIERS,
    KEYWORDS,
    NAME,
    NUMBER,
    NUMBERS,
    PRIVATE_NAME,
    STRING,
    STRINGS,
    WORD,
    words,
)

__stops__ = "anywhere"

_LEVELS = (
    "?? ||",
    "&&",
    "|",
    "^",
    "&",
    "== != === !==",
    "< > <= >= instanceof in",
    "<< >> >>>",
    "+ -",
    "* / %",
    "**",
)
_PRECEDENCE = {operator: level for level, row in enumerate(_LEVELS, 1) for operator in words(row)}
_LAST_LOGICAL = _PRECEDENCE["&&"]

_LOGICAL_ASSIGNMENTS = words("&&= ||= ??=")
_ASSIGNMENTS = words("= += -= *= /= %= **= <<= >>= >>>= &= |= ^=") | _LOGICAL_ASSIGNMENTS
_PREFIXES = words("! - + ~ typeof void delete ++ --")
_SUBSCRIPTS = words(". ( [ ?. `")
_SUFFIXES = _SUBSCRIPTS | words("++ --")
_CLOSERS = words(", ) ; ] } :")
_PLAIN_LITERALS = frozenset({NUMBER, STRING})
_KEYWORD_VALUES = {"true": True, "false": False, "null": None}


@record
class ArrowHead(Expression):
    """What stands before `=>`, still as expressions. It never reaches the finished tree."""

    items: list[Expression]
    is_async: bool


class ExpressionParser(LiteralParser):
    @abstractmethod
    def parse_function_expression(self) -> Function: ...

    @abstractmethod
    def parse_arrow(self, head: ArrowHead, no_in: bool) -> Function: ...

    @abstractmethod
    def parse_class_expression(self) -> Class: ...

    def parse_expression(self, no_in: bool = False) -> Expression:
        start = self.start
        first = self.parse_assignment(no_in)
        if self.type != ",":
            return first
        expressions = [first]
        while self.type == ",":
            self.advance()
            expressions.append(self.parse_assignment(no_in))
        return Sequence(start, self.last_end, expressions)

    def parse_assignment(self, no_in: bool = False) -> Expression:
        start = self.start
        if self.raw == "yield" and self.state.is_generator:
            return self._parse_yield(no_in)
        left = self._parse_unary()
        operator = self.type
        if operator in _CLOSERS:
            return left
        if operator in _PRECEDENCE:
            left = self._parse_binary(left, start, 0, no_in)
            operator = self.type
        if operator in _ASSIGNMENTS:
            if operator == "=":
                target = self.to_assignment_target(left, "in assignment")
            else:
                self.to_simple_target(left, "in assignment", operator not in _LOGICAL_ASSIGNMENTS)
                target = left
            position = self.start
            self.advance()
            value = self.parse_assignment(no_in)
            return Assignment(start, self.last_end, operator, target, value, position)
        if operator == "?":
            self.advance()
            consequent = self.parse_assignment()
            self.expect(":")
            alternate = self.parse_assignment(no_in)
            return Conditional(start, self.last_end, left, consequent, alternate)
        if operator == "=>":
            if isinstance(left, Identifier):
                left = ArrowHead(start, left.end, [left], False)
            if not isinstance(left, ArrowHead):
                raise self.error("Malformed arrow function parameter list", start)
            return self.parse_arrow(left, no_in)
        return left

    def _parse_yield(self, no_in: bool) -> Yield:
        start = self.state.last_yield = self.start
        self.advance()
        if self.type in _CLOSERS or self.type in ("in", END) or self.newline_before():
            return Yield(start, self.last_end, None, False)
        delegate = self.eat("*")
        argument = self.parse_assignment(no_in)
        return Yield(start, self.last_end, argument, delegate)

    def _parse_binary(self, left: Expression, start: int, floor: int, no_in: bool) -> Expression:
        """Extends `left` with every operator that binds more tightly than `floor`."""
        precedence = _PRECEDENCE[self.type]
        while precedence > floor:
            operator, position = self.type, self.start
            if no_in and operator == "in":
                break
            self.advance()
            right_start = self.start
            right = self._parse_unary()
            following = _PRECEDENCE.get(self.type, 0)
            if following > precedence or (operator == "**" and following == precedence):
                right_floor = precedence - 1 if operator == "**" else precedence
                right = self._parse_binary(right, right_start, right_floor, no_in)
                following = _PRECEDENCE.get(self.type, 0)
            if precedence <= _LAST_LOGICAL:
                if operator == "??" or self.type == "??":
                    self._check_coalescing(operator, right)
                left = Logical(start, self.last_end, operator, left, right)
            elif operator == "in" and isinstance(left, Identifier) and left in self.pending_errors:
                del self.pending_errors[left]
                left = PrivateIn(start, self.last_end, left, right)
            else:
                left = Binary(start, self.last_end, operator, left, right, position)
            precedence = following
        return left

    def _check_coalescing(self, operator: str, right: Expression) -> None:
        """`??` does not mix with `&&` or `||`."""
        if operator != "??" or self.type == "||":
            raise self.unexpected()
        if isinstance(right, Logical) and right not in self.parenthesized:
            offset = self.source.text.index("&&", right.left.end)
            raise self.error("Unexpected token '&&'", offset)

    def _parse_unary(self) -> Expression:
        start = self.start
        kind = self.type
        operand: Expression
        # Names and plain literals are most operands, so they skip `_parse_primary`.
        if kind == NAME:
            operand = Identifier(start, self.end, self.value)
            self.references.append(operand)
            self.advance()
        elif kind in _PLAIN_LITERALS:
            operand = Constant(start, self.end, self.value)
            self.advance()
        elif kind in _PREFIXES or (self.raw == "await" and self.state.is_async):
            return self._parse_prefixed()
        else:
            operand = self._parse_primary()
        if self.type not in _SUFFIXES:
            return operand
        if self.type in _SUBSCRIPTS:
            operand = self._parse_subscripts(operand, start)
        kind = self.type
        if (kind == "++" or kind == "--") and not self.newline_before():
            self.to_simple_target(operand, "expression in postfix operation")
            self.advance()
            return Update(start, self.last_end, kind, False, operand)
        return operand

    def _parse_prefixed(self) -> Expression:
        start = self.start
        operator = self.value
        self.advance()
        argument = self._parse_unary()
        if operator == "++" or operator == "--":
            self.to_simple_target(argument, "expression in prefix operation")
            return Update(start, self.last_end, operator, True, argument)
        if self.type == "**":
            raise self.error(
                "Unary operator used immediately before exponentiation expression. "
                "Parenthesis must be used to disambiguate operator precedence",
                start,
            )
        if operator == "await":
            self.state.last_await = start
            return Await(start, self.last_end, argument)
        if operator == "delete":
            self._check_deletable(argument)
        return Unary(start, self.last_end, operator, argument)

    def _check_deletable(self, argument: Expression) -> None:
        if isinstance(argument, Identifier) and self.scope.strict:
            raise self.error("Delete of an unqualified identifier in strict mode.", argument.start)
        if isinstance(argument, OptionalChain):
            argument = argument.expression
        if isinstance(argument, PrivateMember):
            raise self.error("Private fields can not be deleted", argument.name.start)

    def parse_left_hand_side(self) -> Expression:
        start = self.start
        return self._parse_subscripts(self._parse_primary(), start)

    def _parse_subscripts(self, base: Expression, start: int, in_new: bool = False) -> Expression:
        in_chain = False
        after_call = type(base) is SuperCall
        while (kind := self.type) in _SUBSCRIPTS:
            optional, link = False, self.start
            if kind == "?.":
                if in_new:
                    raise self.error("Invalid optional chain from new expression")
                in_chain = optional = True
                self.advance()
                kind = self.type if self.type in ("(", "[", "`") else "."
            elif kind == ".":
                self.advance()
            position = self.start
            if kind == ".":
                if in_chain or after_call:
                    position = link
                if self.type in IDENTIFIER_NAMES:
                    base = Member(start, self.end, base, self.value, position, optional)
                    self.advance()
                elif self.type == PRIVATE_NAME:
                    name = self.parse_private_name()
                    base = PrivateMember(start, name.end, base, name, position, optional)
                else:
                    raise self.unexpected()
            elif kind == "(":
                if in_new:
                    break
                callee, position, after_call = base, self._call_position(base), True
                arguments = self._parse_arguments()
                base = Call(start, self.last_end, callee, arguments, position, optional)
                if type(callee) is Identifier and callee.name == "eval" and not optional:
                    self.note_direct_eval(base)
            elif kind == "[":
                self.advance()
                key = self.parse_expression()
                self.expect("]")
                base = Index(start, self.last_end, base, key, position, optional)
            elif in_chain:
                raise self.error("Invalid tagged template on optional chain")
            else:
                template = self.parse_template(tagged=True)
                base = TaggedTemplate(start, template.end, base, template)
        return OptionalChain(start, self.last_end, base) if in_chain else base

    def _call_position(self, callee: Expression) -> int:
        """The name just before the arguments, unless it is a keyword, or else their parenthesis."""
        if callee.end != self.last_end:
            return self.start
        if type(callee) is Identifier or type(callee) is Member:
            return self.start if callee.name in KEYWORDS else callee.end - len(callee.name)
        if type(callee) is SuperMember and callee.key.end == callee.end:
            return callee.key.start
        return self.start

    def _parse_arguments(self) -> list[Expression]:
        self.advance()
        arguments: list[Expression] = []
        while self.type != ")":
            arguments.append(self.parse_spread() if self.type == "..." else self.parse_assignment())
            if self.type == ",":
                self.advance()
            elif self.type != ")":
                raise self.error("missing ) after argument list", arguments[-1].start)
        self.advance()
        return arguments

    def _parse_primary(self, in_new: bool = False) -> Expression:
        kind = self.type
        start = self.start
        if kind == "(":
            return self._parse_parenthesized()
        if kind == "this":
            this = This(start, self.end, self.hidden_reference("this", start, self.end))
            self.advance()
            return this
        if kind == "function":
            return self.parse_function_expression()
        if kind == "{":
            return self.parse_object()
        if kind == "[":
            return self.parse_array()
        if kind in _KEYWORD_VALUES:
            self.advance()
            return Constant(start, self.last_end, _KEYWORD_VALUES[kind])
        if kind in IDENTIFIERS:
            if self.raw == "async":
                return self._parse_async(in_new)
            return self.add_reference(self.parse_identifier())
        if kind == "new":
            return self._parse_new()
        if kind == "`":
            return self.parse_template(tagged=False)
        if kind == "/" or kind == "/=":
            return self.parse_regexp()
        if kind in NUMBERS or kind in STRINGS:
            return self.parse_literal()
        if kind == "class":
            return self.parse_class_expression()
        if kind == "super":
            return self._parse_super(in_new)
        if kind == "import":
            return self._parse_import(in_new)
        if kind == PRIVATE_NAME and self.peek()[0] == "in":
            error = self.unexpected()
            name = self.parse_private_name()
            self.pending_errors[name] = error  # Unless it ends up as the left operand of `in`.
            return name
        if kind == "%" and self.natives:
            return self._parse_native()
        raise self.unexpected()

    def _parse_native(self) -> Expression:
        """`%Name(...)` calls the global of that name, which no other syntax can spell."""
        start = self.start
        self.advance()
        name = self.parse_identifier_name()
        if self.type != "(":
            raise self.unexpected()
        return self.add_reference(Identifier(start, self.last_end, f"%{name}"))

    def _parse_parenthesized(self) -> Expression:
        start = self.start
        self.advance()
        first_start = self.start
        items: list[Expression] = []
        end = start
        # The offset of a token that only an arrow's parameters allow.
        arrow_only: int | None = None
        while True:
            if self.type == ")":
                arrow_only = arrow_only or self.start
                break
            if self.type == "...":
                arrow_only = arrow_only or self.start
                items.append(self.parse_spread())
            else:
                items.append(self.parse_assignment())
            end = self.last_end
            if self.type != ",":
                break
            self.advance()
        self.expect(")")
        if self.type == "=>":
            return ArrowHead(start, self.last_end, items, False)
        if arrow_only:
            self.resume_at(arrow_only)
            raise self.unexpected()
        inner = items[0] if len(items) == 1 else Sequence(first_start, end, items)
        if isinstance(inner, Identifier):
            inner.parenthesized = True
        else:
            self.parenthesized.add(inner)
        return inner

    def _parse_async(self, in_new: bool) -> Expression:
        start = self.start
        following, _, same_line = self.peek()
        if same_line and following == "function":
            return self.parse_function_expression()
        if same_line and following in IDENTIFIERS and self.peek(2)[0] == "=>":
            self.advance()
            parameter = self.parse_identifier()
            return ArrowHead(start, parameter.end, [parameter], True)
        callee = self.parse_identifier()
        if in_new or not same_line or following != "(":
            return self.add_reference(callee)
        index = len(self.references)
        arguments = self._parse_arguments()
        if self.type == "=>":
            return ArrowHead(start, self.last_end, arguments, True)
        self.references.insert(index, callee)
        return Call(start, self.last_end, callee, arguments, start)

    def _parse_meta_property(self, name: str, whole: str) -> None:
        if self.type == WORD and self.value == name:
            raise self.error(f"'{whole}' must not contain escaped characters")
        self.expect(name)

    def _parse_new(self) -> Expression:
        start = self.start
        self.advance()
        if self.eat("."):
            self._parse_meta_property("target", "new.target")
            if self.state.receiver is None:
                raise self.error("new.target expression is not allowed here", start)
            end = self.last_end
            return NewTarget(start, end, self.hidden_reference("new.target", start, end))
        callee_start = self.start
        callee = self._parse_subscripts(self._parse_primary(True), callee_start, True)
        arguments = self._parse_arguments() if self.type == "(" else []
        return New(start, self.last_end, callee, arguments)

    def _parse_super(self, in_new: bool) -> Expression:
        start, end = self.start, self.end
        self.advance()
        receiver = self.state.receiver
        kind = receiver.function_kind if receiver else FunctionKind.NORMAL
        if self.type == "(":
            allowed = kind is FunctionKind.DERIVED_CONSTRUCTOR and not in_new
        else:
            allowed = kind is not FunctionKind.NORMAL and self.type in (".", "[")
        if not allowed:
            raise self.error("'super' keyword unexpected here", start)
        this = self.hidden_reference("this", start, end)
        callee = self.hidden_reference(".callee", start, end)
        if self.type == "(":
            self.stores.add(this)
            new_target = self.hidden_reference("new.target", start, end)
            arguments = self._parse_arguments()
            return SuperCall(start, self.last_end, arguments, this, callee, new_target)
        key: Expression
        if self.eat("."):
            if self.type == PRIVATE_NAME:
                raise self.error("Unexpected private field")
            key = Constant(self.start, self.end, self.parse_identifier_name())
        else:
            self.advance()
            key = self.parse_expression()
            self.expect("]")
        return SuperMember(start, self.last_end, key, this, callee)

    def _parse_import(self, in_new: bool) -> Expression:
        start = self.start
        self.advance()
        if self.eat("."):
            self._parse_meta_property("meta", "import.meta")
            if not self.is_module:
                raise self.error("Cannot use 'import.meta' outside a module", start)
            return ImportMeta(start, self.last_end)
        if self.type != "(" and not self.is_module:
            raise self.error("Cannot use import statement outside a module", start)
        if in_new:
            raise self.error("Cannot use new with import", start)
        self.expect("(")
        if self.type == ")":
            raise self.error("import() requires a specifier", start)
        specifier = self.parse_assignment()
        options = None
        if self.eat(",") and self.type != ")":
            options = self.parse_assignment()
            self.eat(",")
        self.expect(")")
        return ImportCall(start, self.last_end, specifier, options)
