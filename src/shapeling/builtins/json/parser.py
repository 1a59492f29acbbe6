"""The general JSON parser: it has V8's messages, keeps source text and nests without limit."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, NamedTuple

from shapeling.numeric.parsing import narrow
from shapeling.objects.values import Value, null
from shapeling.regexp.re_patterns import any_number_of
from shapeling.runtime.errors.exceptions import PendingError, syntax_error

from .builder import ObjectMakers

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

WHITESPACE: Final = " \t\n\r"

_LITERALS: Final[dict[str, tuple[str, Value]]] = {
    "t": ("true", True),
    "f": ("false", False),
    "n": ("null", null),
}
_ESCAPES: Final = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_NUMBER_STARTS: Final = frozenset("-0123456789")
_CONTEXT: Final = 10  # How much of the text an error shows on each side.

_SPACE = re.compile(f"[{WHITESPACE}]*")
# These two take whatever is there, right or wrong, so that the fault can be named.
_NUMBER = re.compile(r"-?([0-9]*)(?:\.([0-9]*))?(?:[eE][+-]?([0-9]*))?")
_STRING = re.compile('"' + any_number_of(r'[^"\\\0-\x1f]++|\\["\\/bfnrt]|\\u[0-9A-Fa-f]{4}'))
_ESCAPE = re.compile(r"\\(?:u(....)|(.))")


class ParseRecord(NamedTuple):
    """https://tc39.es/ecma262/#sec-json-parse-record"""

    value: Value
    source: str | None  # Of a primitive.
    children: dict[str, ParseRecord]


class JsonParser:
    def __init__(self, realm: Realm, text: str) -> None:
        self._realm = realm
        self._makers = ObjectMakers.of(realm)
        self._text = text
        self._position = 0

    def parse(self) -> ParseRecord:
        # For each open container: its closing bracket, its members and the key being read.
        open_containers: list[tuple[str, dict[str, ParseRecord], str]] = []
        while True:
            closer = {"[": "]", "{": "}"}.get(self._peek())
            if closer is None:
                record = self._primitive()
            else:
                self._position += 1
                if not self._skip(closer):
                    open_containers.append((closer, {}, self._next_key(closer, 0)))
                    continue
                record = self._container(closer, {})
            while open_containers:
                closer, members, key = open_containers.pop()
                members[key] = record
                if self._skip(","):
                    open_containers.append((closer, members, self._next_key(closer, len(members))))
                    break
                if not self._skip(closer):
                    member = "array element" if closer == "]" else "property value"
                    raise self._error(f"Expected ',' or '{closer}' after {member} in")
                record = self._container(closer, members)
            else:
                if self._peek():
                    raise self._error("Unexpected non-whitespace character after")
                return record

    def _peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        character = self._text[self._position : self._position + 1]
        if character > " ":
            return character
        self._position = self._match(_SPACE).end()
        return self._text[self._position : self._position + 1]

    def _skip(self, character: str) -> bool:
        found = self._peek() == character
        self._position += found
        return found

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self._text, self._position)
        assert match is not None
        return match

    def _next_key(self, closer: str, count: int) -> str:
        if closer == "]":
            return str(count)
        if self._peek() != '"':
            wanted = "double-quoted property name" if count else "property name or '}'"
            raise self._error(f"Expected {wanted} in")
        key = self._string()
        if not self._skip(":"):
            # V8 has a message of its own for the first property only.
            raise (
                self._unexpected() if count else self._error("Expected ':' after property name in")
            )
        return key

    def _container(self, closer: str, members: dict[str, ParseRecord]) -> ParseRecord:
        values = [record.value for record in members.values()]
        make = self._realm.create_array_literal if closer == "]" else self._makers[tuple(members)]
        return ParseRecord(make(values), None, members)

    def _primitive(self) -> ParseRecord:
        character = self._peek()
        start = self._position
        value: Value
        if character == '"':
            value = self._string()
        elif character in _NUMBER_STARTS:
            value = self._number()
        elif character in _LITERALS:
            word, value = _LITERALS[character]
            for letter in word:
                if not self._text.startswith(letter, self._position):
                    raise self._unexpected()
                self._position += 1
        else:
            raise self._unexpected()
        return ParseRecord(value, self._text[start : self._position], {})

    def _number(self) -> Value:
        match = self._match(_NUMBER)
        whole, fraction, exponent = match.groups()
        if not whole:
            raise self._error("No number after minus sign in", match.start(1))
        if whole[0] == "0" and len(whole) > 1:
            raise self._error("Unexpected number in", match.start(1) + 1)
        if fraction == "":
            raise self._error("Unterminated fractional number in", match.start(2))
        if exponent == "":
            raise self._error("Exponent part is missing a number in", match.start(3))
        self._position = match.end()
        return narrow(float(match[0]))

    def _string(self) -> str:
        match = self._match(_STRING)
        self._position = match.end()
        if not self._text.startswith('"', self._position):
            raise self._string_error()
        self._position += 1
        body = match[0][1:]
        return _ESCAPE.sub(_unescape, body) if "\\" in body else body

    def _string_error(self) -> PendingError:
        rest = self._text[self._position : self._position + 6]
        if not rest:
            return self._error("Unterminated string in")
        if rest[0] != "\\":
            return self._error("Bad control character in string literal in")
        self._position += 1
        if rest.startswith("\\u"):
            digits = len(rest) - len(rest[2:].lstrip("0123456789abcdefABCDEF"))
            return self._error("Bad Unicode escape in", self._position + digits - 1)
        if len(rest) == 1 or rest[1] > "\xff":
            return self._unexpected()
        return self._error("Bad escaped character in")

    def _error(self, problem: str, position: int | None = None) -> PendingError:
        return syntax_error(f"{problem} JSON at position {position or self._position}")

    def _unexpected(self) -> PendingError:
        text, position = self._text, self._position
        if position == len(text):
            return syntax_error("Unexpected end of JSON input")
        character = text[position]
        if character == '"' or character in _NUMBER_STARTS:
            return self._error(f"Unexpected {'string' if character == chr(34) else 'number'} in")
        if text in ("undefined", "NaN", "Infinity", "[object Object]"):
            return syntax_error(f'"{text}" is not valid JSON')
        shown = f'"{text}"'
        if len(text) > 2 * _CONTEXT:
            start, end = position - _CONTEXT, position + _CONTEXT
            before, after = "..." * (start >= 0), "..." * (end < len(text))
            shown = f'{before}"{text[max(start, 0) : end]}"{after}'
        return syntax_error(f"Unexpected token '{character}', {shown} is not valid JSON")


def _unescape(match: re.Match[str]) -> str:
    return chr(int(match[1], 16)) if match[1] else _ESCAPES.get(match[2], match[2])
