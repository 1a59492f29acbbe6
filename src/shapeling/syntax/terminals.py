"""Single tokens in their context: punctuation, identifiers, literals and unexpected ones."""

from __future__ import annotations

from .declarations import DeclarationParser
from .nodes import BigIntLiteral, Constant, Identifier
from .source import ParseError
from .tokens import (
    BIGINT,
    END,
    IDENTIFIER_NAMES,
    IDENTIFIERS,
    KEYWORDS,
    LEGACY_NUMBER,
    LEGACY_STRING,
    NAME,
    NUMBERS,
    PRIVATE_NAME,
    STRICT_RESERVED,
    STRINGS,
    WORD,
    cook,
    legacy_escape_error,
)

__stops__ = "anywhere"

_MISPLACED_AWAIT = "await is only valid in async functions and the top level bodies of modules"
_ALL_KEYWORDS = KEYWORDS | STRICT_RESERVED | {"async", "await"}
_RESERVED = "Unexpected reserved word"
_STRICT_RESERVED = "Unexpected strict mode reserved word"


class TerminalParser(DeclarationParser):
    def unexpected(self) -> ParseError:
        kind = self.type
        if kind == END:
            message = "Unexpected end of input"
        elif kind in NUMBERS:
            message = "Unexpected number"
        elif kind in STRINGS:
            message = "Unexpected string"
        elif kind == "`":
            message = "Unexpected template string"
        elif kind == "enum" or (self.value == "await" and self.state.await_reserved):
            message = _RESERVED
        elif kind == WORD and self.raw != self.value and self.value in _ALL_KEYWORDS:
            message = "Keyword must not contain escaped characters"
        elif kind == WORD and self.value in STRICT_RESERVED and self.scope.strict:
            message = _STRICT_RESERVED
        elif kind in IDENTIFIERS or kind == PRIVATE_NAME:
            message = f"Unexpected identifier '{self.value}'"
        else:
            message = f"Unexpected token '{kind}'"
        return self.error(message)

    def eat(self, raw: str) -> bool:
        """Moves past a punctuator, keyword or contextual keyword if it is the current token."""
        if self.raw != raw:
            return False
        self.advance()
        return True

    def expect(self, raw: str) -> None:
        if self.raw != raw:
            if self.type == WORD and self.value == raw:
                raise self.error(f"'{raw}' must not contain escaped characters")
            raise self.unexpected()
        self.advance()

    def at_statement_end(self) -> bool:
        return self.type in (";", "}", END) or self.newline_before()

    def end_statement(self) -> int:
        """https://tc39.es/ecma262/#sec-automatic-semicolon-insertion"""
        if self.type == ";":
            self.advance()
        elif self.type != "}" and not self.at_statement_end():
            await_start = self.state.last_await_name
            if await_start >= 0 and await_start + len("await") == self.last_end:
                raise self.error(_MISPLACED_AWAIT, await_start)
            raise self.unexpected()
        return self.last_end

    def parse_identifier(self) -> Identifier:
        """https://tc39.es/ecma262/#sec-identifiers-static-semantics-early-errors"""
        name = self.value
        if self.type != NAME:
            state = self.state
            if (
                self.type != WORD
                or name in KEYWORDS
                or (name in STRICT_RESERVED and self.scope.strict)
                or (name == "yield" and state.is_generator)
                or (name == "await" and state.await_reserved)
            ):
                raise self.unexpected()
            if name == "await":
                state.last_await_name = self.start
        identifier = Identifier(self.start, self.end, name)
        self.advance()
        return identifier

    def parse_binding_identifier(self) -> Identifier:
        is_plain = self.type == NAME
        identifier = self.parse_identifier()
        if not is_plain:
            self.check_assignable(identifier)
        return identifier

    def check_assignable(self, identifier: Identifier) -> None:
        if self.scope.strict:
            if identifier.name in ("eval", "arguments"):
                raise self.error("Unexpected eval or arguments in strict mode", identifier.start)
            if identifier.name in STRICT_RESERVED:
                raise self.error(_STRICT_RESERVED, identifier.start)

    def add_reference(self, identifier: Identifier) -> Identifier:
        receiver = self.state.receiver
        if identifier.name == "arguments" and receiver is not None:
            if receiver.forbids_arguments:
                raise self.error(
                    "'arguments' is not allowed in class field initializer or static "
                    "initialization block",
                    identifier.start,
                )
            self.wants_arguments.add(receiver)
        self.references.append(identifier)
        return identifier

    def parse_identifier_name(self) -> str:
        if self.type not in IDENTIFIER_NAMES:
            raise self.unexpected()
        name: str = self.value
        self.advance()
        return name

    def parse_private_name(self) -> Identifier:
        identifier = Identifier(self.start, self.end, self.value)
        self.private_references.append((identifier, self.scope))
        self.advance()
        return identifier

    def parse_string(self) -> str:
        if self.type not in STRINGS:
            raise self.unexpected()
        value: str = self.value
        self.parse_literal()
        return value

    def parse_literal(self) -> Constant | BigIntLiteral:
        kind = self.type
        if kind == LEGACY_STRING and self.scope.strict:
            raise self.legacy_string_error(self.raw, self.start)
        if kind == LEGACY_NUMBER and self.scope.strict:
            is_octal = not self.raw.strip("01234567")
            what = "Octal literals" if is_octal else "Decimals with leading zeros"
            raise self.error(f"{what} are not allowed in strict mode.")
        literal = (BigIntLiteral if kind == BIGINT else Constant)(self.start, self.end, self.value)
        self.advance()
        return literal

    def legacy_string_error(self, raw: str, start: int) -> ParseError:
        _, escape = cook(raw)
        assert escape
        error = legacy_escape_error(escape, "strict mode")
        return self.error(error.message, start + error.index)
