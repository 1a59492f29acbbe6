"""JavaScript's primitive values and property keys.

Python's None is never a value. It is V8's hole: a missing element, a binding in its dead zone,
or an absent field of a descriptor.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeAlias

from shapeling.limits.quota import LARGE, SIZABLE, reserve, reserve_text

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

MAX_SAFE_INTEGER: Final = 2**53 - 1
MAX_ARRAY_INDEX: Final = 2**32 - 2
MAX_STRING_LENGTH: Final = 2**29 - 24
NAN: Final = float("nan")
INFINITY: Final = float("inf")


class Oddball:
    """The type of `undefined` and `null`."""

    __slots__ = ("name",)
    __bool__ = bool  # `bool()` is False, and needs no Python frame.

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        return self.name


undefined: Final = Oddball("undefined")
null: Final = Oddball("null")


class Symbol:
    __slots__ = ("__weakref__", "description", "registered")

    def __init__(self, description: str | None, registered: bool = False) -> None:
        self.description = description
        self.registered = registered  # Made by `Symbol.for`.

    def __repr__(self) -> str:
        return f"Symbol({self.description or ''})"


class PrivateName(Symbol):
    """The key of a private field: stored like any other, but never listed, frozen or trapped."""

    __slots__ = ()


class BigInt:
    """It has no arithmetic methods, so that it fails every Number fast path."""

    __slots__ = ("value",)

    def __init__(self, value: int) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return type(other) is BigInt and other.value == self.value

    def __hash__(self) -> int:
        return hash(self.value)

    def __bool__(self) -> bool:
        return self.value != 0

    def __repr__(self) -> str:
        return f"BigInt({self.value})"


class ConsString:
    """A rope: a long concatenation, put off until its characters are needed.

    It equals and hashes as the `str` that it stands for.
    """

    __slots__ = ("first", "length", "second")
    MIN_LENGTH: Final = 256

    def __init__(self, first: String, second: String, length: int) -> None:
        self.first = first
        self.second = second  # Empty once flattened.
        self.length = length

    def flatten(self) -> str:
        first = self.first
        if type(first) is str and not self.second:
            return first
        if self.length > LARGE:
            reserve(self.length)
        pieces: list[str] = []
        pending: list[String] = [self]
        while pending:
            node = pending.pop()
            while isinstance(node, ConsString):
                pending.append(node.second)
                node = node.first
            pieces.append(node)
        if self.length > SIZABLE:
            reserve_text(self.length, pieces)
        flat = "".join(pieces)
        self.first, self.second = flat, ""  # One line, so that no limit comes between the two.
        return flat

    def __len__(self) -> int:
        return self.length

    def __eq__(self, other: object) -> bool:
        if type(other) is ConsString:
            return self.length == other.length and self.flatten() == other.flatten()
        return type(other) is str and self.length == len(other) and self.flatten() == other

    def __hash__(self) -> int:
        return hash(self.flatten())


# An `int` is always a safe integer. A whole number may be either type; -0 is a `float`.
Number: TypeAlias = int | float
String: TypeAlias = str | ConsString
Primitive: TypeAlias = Oddball | bool | int | float | str | ConsString | Symbol | BigInt
Value: TypeAlias = "Primitive | JSObject"

Name: TypeAlias = str | Symbol
# An array index is always an `int` and never its string: the key's type selects the store.
Key: TypeAlias = int | str | Symbol


def string_key(text: str) -> int | str:
    """The property key that a string denotes."""
    if "0" <= text < ":" and len(text) <= 10 and text.isascii() and text.isdigit():
        index = int(text)
        if index <= MAX_ARRAY_INDEX and (text[0] != "0" or text == "0"):
            return index
    return text


def index_key(index: int) -> int | str:
    """The property key of an integer, which may lie outside the range of array indices."""
    return index if 0 <= index <= MAX_ARRAY_INDEX else str(index)


def key_value(key: Key) -> str | Symbol:
    """A key as scripts see it."""
    return str(key) if isinstance(key, int) else key
