"""Array, object, template and regular expression literals."""

from __future__ import annotations

import re
from abc import abstractmethod
from typing import Literal, NamedTuple

from .nodes import (
    ArrayLiteral,
    Assignment,
    Constant,
    Expression,
    Function,
    FunctionKind,
    ObjectLiteral,
    Property,
    RegExpLiteral,
    Spread,
    TemplateLiteral,
)
from .patterns import PatternParser
from .tokens import (
    IDENTIFIER_NAMES,
    NUMBERS,
    PRIVATE_NAME,
    REGEXP,
    STRINGS,
    TEMPLATE_SPAN,
    TokenError,
    cook,
    legacy_escape_error,
)

__stops__ = "anywhere"

KEY_STARTS = IDENTIFIER_NAMES | STRINGS | NUMBERS | {"[", PRIVATE_NAME}


class Modifiers(NamedTuple):
    """What stands before a method's name."""

    kind: Literal["method", "get", "set"] = "method"
    is_async: bool = False
    is_generator: bool = False


NO_MODIFIERS = Modifiers()


class LiteralParser(PatternParser):
    @abstractmethod
    def parse_expression(self, no_in: bool = False) -> Expression: ...

    @abstractmethod
    def parse_method(self, start: int, kind: FunctionKind, modifiers: Modifiers) -> Function: ...

    def parse_spread(self) -> Spread:
        start = self.start
        self.advance()
        argument = self.parse_assignment()
        spread = Spread(start, self.last_end, argument)
        if self.type == ",":
            self.spreads_before_comma.add(spread)
        return spread

    def parse_array(self) -> ArrayLiteral:
        start = self.start
        self.advance()
        elements: list[Expression | None] = []
        while self.type != "]":
            if self.type == ",":
                elements.append(None)
            elif self.type == "...":
                elements.append(self.parse_spread())
            else:
                elements.append(self.parse_assignment())
            if self.type == ",":
                self.advance()
            elif self.type != "]":
                raise self.unexpected()
        self.advance()
        return ArrayLiteral(start, self.last_end, elements)

    def parse_object(self) -> ObjectLiteral:
        start = self.start
        self.advance()
        properties: list[Property | Spread] = []
        has_proto = False
        while self.type != "}":
            if self.type == "...":
                properties.append(self.parse_spread())
            else:
                item = self._parse_property()
                properties.append(item)
                if item.kind == "proto":
                    if has_proto:
                        self.pending_errors[item] = self.error(
                            "Duplicate __proto__ fields are not allowed in object literals",
                            item.start,
                        )
                    has_proto = True
            if self.type == ",":
                self.advance()
            elif self.type != "}":
                raise self.unexpected()
        self.advance()
        return ObjectLiteral(start, self.last_end, properties)

    def parse_modifiers(self) -> Modifiers:
        word = self.raw
        if word == "*":
            self.advance()
            return Modifiers(is_generator=True)
        if word not in ("get", "set", "async"):
            return NO_MODIFIERS
        following, _, same_line = self.peek()
        if word == "async":
            if same_line and (following in KEY_STARTS or following == "*"):
                self.advance()
                return Modifiers(is_async=True, is_generator=self.eat("*"))
        elif following in KEY_STARTS:
            self.advance()
            return Modifiers("get" if word == "get" else "set")
        return NO_MODIFIERS

    def _parse_property(self) -> Property:
        start = self.start
        modifiers = self.parse_modifiers()
        computed = self.type == "["
        key = self.parse_property_key()
        if self.type == "(" or modifiers is not NO_MODIFIERS:
            method = self.parse_method(start, FunctionKind.METHOD, modifiers)
            return Property(start, self.last_end, modifiers.kind, key, computed, method)
        if self.type == ":":
            self.advance()
            value = self.parse_assignment()
            if not computed and isinstance(key, Constant) and key.value == "__proto__":
                return Property(start, self.last_end, "proto", key, False, value)
            return Property(start, self.last_end, "init", key, computed, value)
        if self.type not in (",", "}", "="):
            raise self.unexpected()
        # A shorthand: read the name again, as a reference.
        self.resume_at(start)
        name = self.add_reference(self.parse_identifier())
        if self.type != "=":
            return Property(start, name.end, "init", key, False, name)
        error = self.error("Invalid shorthand property initializer")
        self.advance()
        default = self.parse_assignment()
        value = Assignment(start, self.last_end, "=", name, default, error.offset)
        item = Property(start, self.last_end, "init", key, False, value)
        self.pending_errors[item] = error
        return item

    def parse_regexp(self) -> RegExpLiteral:
        from shapeling.regexp.parser import RegExpSyntaxError, are_valid_flags, validate

        start = self.start
        match = re.compile(REGEXP).match(self.source.text, start)
        if match is None:
            raise self.error("Invalid regular expression: missing /")
        pattern, flags = match.groups()
        try:
            validate(pattern, flags)
        except RegExpSyntaxError as error:
            raise self.error(
                str(error), start if are_valid_flags(flags) else match.start(2)
            ) from None
        self.resume_at(match.end())
        return RegExpLiteral(start, match.end(), pattern, flags)

    def parse_template(self, tagged: bool) -> TemplateLiteral:
        template = TemplateLiteral(self.start, self.end, [], [], [])
        text = self.source.text
        while True:
            match = re.compile(TEMPLATE_SPAN).match(text, self.end)
            if match is None:
                raise self.error("Unexpected end of input", len(text))
            raw = match[1].replace("\r\n", "\n").replace("\r", "\n")
            template.raw.append(raw)
            template.cooked.append(self._cook_span(raw, tagged) if "\\" in raw else raw)
            self.resume_at(match.end())
            if match[2] == "`":
                template.end = self.last_end
                return template
            template.expressions.append(self.parse_expression())
            if self.type != "}":
                raise self.error("Missing } in template expression")

    def _cook_span(self, raw: str, tagged: bool) -> str | None:
        try:
            cooked, legacy = cook(raw)
            if legacy:
                raise legacy_escape_error(legacy, "template strings")
        except TokenError as error:
            if tagged:
                return None
            offset = self.end
            for _ in range(error.index):  # Each CR LF of the source is one character of `raw`.
                offset += 2 if self.source.text.startswith("\r\n", offset) else 1
            raise self.error(error.message, offset) from None
        return cooked
