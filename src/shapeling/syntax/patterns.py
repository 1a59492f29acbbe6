"""Binding patterns, and the reading of expressions as assignment targets and parameters."""

from __future__ import annotations

from abc import ABC, abstractmethod

from .nodes import (
    ArrayLiteral,
    ArrayPattern,
    Assignment,
    BigIntLiteral,
    Call,
    Constant,
    Element,
    Expression,
    Identifier,
    Index,
    Member,
    Node,
    ObjectLiteral,
    ObjectPattern,
    PrivateMember,
    Property,
    Spread,
    SuperMember,
    Target,
)
from .scopes import Scope
from .source import ParseError, Source
from .terminals import TerminalParser
from .tokens import IDENTIFIER_NAMES, IDENTIFIERS, NUMBERS, STRINGS

__stops__ = "anywhere"

_INVALID_TARGET = "Invalid destructuring assignment target"
_REST_NOT_LAST = "Rest element must be last element"
_MEMBERS = (Member, Index, PrivateMember, SuperMember)


def bound_names(target: Target, names: list[Identifier]) -> list[Identifier]:
    """Appends a binding target's identifiers to `names`, in source order."""
    if isinstance(target, Identifier):
        names.append(target)
    elif isinstance(target, ArrayPattern | ObjectPattern):
        for element in _elements(target):
            bound_names(element.target, names)
        if target.rest is not None:
            bound_names(target.rest, names)
    return names


def contains_expression(target: Target) -> bool:
    """https://tc39.es/ecma262/#sec-static-semantics-containsexpression"""
    pending = [target]
    while pending:
        pattern = pending.pop()
        if isinstance(pattern, Expression):
            continue
        if isinstance(pattern, ObjectPattern) and not all(
            # The brackets of a computed key keep it from being the element's start.
            isinstance(key, Constant) and key.start == element.start
            for key, element in pattern.properties
        ):
            return True
        for element in _elements(pattern):
            if element.initializer is not None:
                return True
            pending.append(element.target)
        if pattern.rest is not None:
            pending.append(pattern.rest)
    return False


def _elements(pattern: ArrayPattern | ObjectPattern) -> list[Element]:
    if isinstance(pattern, ArrayPattern):
        return [element for element in pattern.elements if element is not None]
    return [element for _, element in pattern.properties]


class PatternParser(TerminalParser, ABC):
    def __init__(
        self, source: Source, scope: Scope, natives: bool = False, span: range | None = None
    ) -> None:
        super().__init__(source, scope, natives, span)
        # What the tree does not show, but decides whether an expression can be a pattern.
        self.parenthesized: set[Node] = set()
        self.spreads_before_comma: set[Node] = set()
        # Errors that stand unless their node turns out to be part of something else, as the
        # `{a = 1}` in `({a = 1} = b)` does.
        self.pending_errors: dict[Node, ParseError] = {}

    @abstractmethod
    def parse_assignment(self, no_in: bool = False) -> Expression: ...

    def parse_property_key(self) -> Expression:
        start = self.start
        if self.type in IDENTIFIER_NAMES:
            key = Constant(start, self.end, self.value)
            self.advance()
            return key
        if self.type in STRINGS:
            return self.parse_literal()
        if self.type in NUMBERS:
            literal = self.parse_literal()
            return Constant(start, literal.end, _numeric_key(literal))
        self.expect("[")
        computed = self.parse_assignment()
        self.expect("]")
        return computed

    # Binding patterns

    def parse_binding_target(self) -> Target:
        if self.type == "[":
            return self._parse_array_pattern()
        if self.type == "{":
            return self._parse_object_pattern()
        return self.parse_binding_identifier()

    def parse_binding_element(self) -> Element:
        start = self.start
        return self._finish_element(start, self.parse_binding_target())

    def _finish_element(self, start: int, target: Target) -> Element:
        initializer = None
        if self.type == "=":
            self.advance()
            initializer = self.parse_assignment()
        return Element(start, self.last_end, target, initializer)

    def _parse_array_pattern(self) -> ArrayPattern:
        start = self.start
        self.advance()
        elements: list[Element | None] = []
        rest = None
        while self.type != "]":
            if self.eat("..."):
                rest = self.parse_binding_target()
                self._check_rest_is_last(rest)
                break
            elements.append(None if self.type == "," else self.parse_binding_element())
            if self.type != "]":
                self.expect(",")
        self.expect("]")
        return ArrayPattern(start, self.last_end, elements, rest)

    def _parse_object_pattern(self) -> ObjectPattern:
        start = self.start
        self.advance()
        properties = []
        rest = None
        while self.type != "}":
            if self.eat("..."):
                if self.type in ("[", "{"):
                    raise self.error(
                        "`...` must be followed by an identifier in declaration contexts"
                    )
                rest = self.parse_binding_identifier()
                self._check_rest_is_last(rest)
                break
            key_start = self.start
            key: Expression
            target: Target
            if self.type in IDENTIFIERS and self.peek()[0] != ":":
                target = self.parse_binding_identifier()
                key = Constant(key_start, target.end, target.name)
            else:
                key = self.parse_property_key()
                self.expect(":")
                target = self.parse_binding_target()
            properties.append((key, self._finish_element(key_start, target)))
            if self.type != "}":
                self.expect(",")
        self.expect("}")
        return ObjectPattern(start, self.last_end, properties, rest)

    def _check_rest_is_last(self, rest: Node) -> None:
        if self.type == "=":
            raise self.error(_INVALID_TARGET, rest.start)
        if self.type == ",":
            raise self.error(_REST_NOT_LAST, rest.start)

    # Expressions read again as targets

    def to_simple_target(self, target: Expression, place: str, allow_call: bool = True) -> None:
        """https://tc39.es/ecma262/#sec-static-semantics-assignmenttargettype"""
        if type(target) is Identifier:
            if target.name in ("eval", "arguments"):
                self.check_assignable(target)
            self.stores.add(target)
        elif not isinstance(target, _MEMBERS) and not (
            allow_call and type(target) is Call and not self.scope.strict
        ):
            raise self.error(f"Invalid left-hand side {place}", target.start)

    def to_assignment_target(self, target: Expression, place: str) -> Target:
        if isinstance(target, (ArrayLiteral, ObjectLiteral)) and target not in self.parenthesized:
            return self.to_pattern(target, binding=False)
        self.to_simple_target(target, place)
        return target

    def to_pattern(self, target: Target, binding: bool) -> Target:
        """Reads a part of a pattern. With `binding`, the pattern is an arrow's parameter."""
        if isinstance(target, Identifier) and not (binding and target.parenthesized):
            self.to_simple_target(target, "in assignment")
            return target
        if isinstance(target, _MEMBERS):
            if binding:
                raise self.error("Illegal property in declaration context", target.start)
            return target
        if target not in self.parenthesized:
            if isinstance(target, ArrayLiteral):
                return self._to_array_pattern(target, binding)
            if isinstance(target, ObjectLiteral):
                return self._to_object_pattern(target, binding)
            if isinstance(target, ArrayPattern | ObjectPattern):
                # It stood before `=`, so it has been read as an assignment pattern already.
                if binding:
                    for element in _elements(target):
                        self.to_pattern(element.target, binding)
                    if target.rest is not None:
                        self.to_pattern(target.rest, binding)
                return target
        raise self.error(_INVALID_TARGET, target.start)

    def to_element(self, item: Expression, binding: bool) -> Element:
        if isinstance(item, Assignment) and item.operator == "=" and item not in self.parenthesized:
            return Element(item.start, item.end, self.to_pattern(item.target, binding), item.value)
        return Element(item.start, item.end, self.to_pattern(item, binding), None)

    def to_rest(self, spread: Spread, binding: bool, message: str = _REST_NOT_LAST) -> Target:
        if spread in self.spreads_before_comma:
            raise self.error(message, spread.start)
        return self.to_pattern(spread.argument, binding)

    def _to_array_pattern(self, array: ArrayLiteral, binding: bool) -> ArrayPattern:
        elements: list[Element | None] = []
        rest = None
        for item in array.elements:
            if isinstance(item, Spread):
                rest = self.to_rest(item, binding)
            else:
                elements.append(None if item is None else self.to_element(item, binding))
        return ArrayPattern(array.start, array.end, elements, rest)

    def _to_object_pattern(self, literal: ObjectLiteral, binding: bool) -> ObjectPattern:
        properties = []
        rest = None
        for item in literal.properties:
            if isinstance(item, Property):
                self.pending_errors.pop(item, None)
                element = self.to_element(item.value, binding)
                element.start = item.start
                properties.append((item.key, element))
            elif isinstance(item.argument, ArrayLiteral | ObjectLiteral):
                raise self.error(
                    "`...` must be followed by an assignable reference in assignment contexts",
                    item.argument.start,
                )
            else:
                rest = self.to_rest(item, binding)
        return ObjectPattern(literal.start, literal.end, properties, rest)


def _numeric_key(literal: Constant | BigIntLiteral) -> str:
    from shapeling.numeric.printing import bigint_to_string, number_to_string

    if isinstance(literal, BigIntLiteral):
        return bigint_to_string(literal.value)
    assert isinstance(literal.value, int | float)
    return number_to_string(literal.value)
