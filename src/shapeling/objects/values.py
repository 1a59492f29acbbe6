"""JavaScript's primitive values and property keys.

Python's None is never a value. It is V8's hole: a missing element, a binding in its dead zone,
or an absent field of a descriptor.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, TypeAlias

from shapeling.limits.quota import LARGE, SIZABLE, reserve, reserve_text

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

MAX_SAFE_INTEGER: Final = 2**53 - 1
MAX_ARRAY_INDEX: Final = 2**32 - 2
MAX_STRING_LENGTH: Final = 2**29 - 24
NAN: Final = float("nan")
INFINITY: Final = float("inf")

_FREE_READS: Final = 8
_COPY_PER_READ: Final = 1 << 14  # Copying this many characters takes about as long as one read.
_MAX_NODES_READ: Final = 32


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
    """A long string whose copying is put off until it pays: a rope, or a slice.

    A rope is `first` and then `second`. If `second` is empty, it is the part of the `str` in
    `first` from `start` on: a slice, or all of it once it is flattened. It equals and hashes as the
    `str` that it stands for.
    """

    __slots__ = ("first", "flat", "length", "reads", "second", "start")
    MIN_LENGTH: Final = 256
    # Copying fewer characters than this costs less than reading them in place.
    MIN_SLICE_LENGTH: Final = 1 << 15

    def __init__(self, first: String, second: String, length: int, start: int = 0) -> None:
        self.first = first
        self.second = second
        self.length = length
        self.start = start
        self.reads = 0
        self.flat = ""  # All its characters, once it is flattened.

    def flatten(self) -> str:
        if self.flat:
            return self.flat
        if (length := self.length) > LARGE:
            reserve(length)
        pieces: list[str] = []
        pending: list[Any] = [self]
        while pending:
            node = pending.pop()
            while type(node) is ConsString:
                if type(second := node.second) is str and not second:
                    node = node.first[node.start : node.start + node.length]  # type: ignore[index]
                else:
                    pending.append(second)
                    node = node.first
            pieces.append(node)
        if length > SIZABLE:
            reserve_text(length, pieces)
        flat = "".join(pieces)
        # One line, so that no limit comes between these.
        self.flat, self.first, self.second, self.start = flat, flat, "", 0
        return flat

    def settle(self) -> String:
        """The flat string, unless a copy would cost more than its reads in place have so far."""
        if self.flat:
            return self.flat
        length = self.length
        if length < self.MIN_SLICE_LENGTH or self.reads > _FREE_READS + length // _COPY_PER_READ:
            return self.flatten()
        return self

    def view(self) -> tuple[str, int]:
        """A `str` that has all the characters, and where in it they start."""
        self.reads += 1
        if type(self.second) is not str or self.second or self.settle() is not self:
            return self.flatten(), 0
        return self.first, self.start  # type: ignore[return-value]

    def read(self, start: int, end: int) -> str:
        """A few characters, for `0 <= start`. Near either end of a rope, that flattens nothing."""
        self.reads += 1
        if type(flat := self.settle()) is str:
            return flat[start:end]
        text = ""
        pending: list[tuple[Any, int, int]] = [(self, start, min(end, self.length))]
        for _ in range(_MAX_NODES_READ):
            node, low, high = pending.pop()
            if type(node) is str:
                text += node[low:high]
            elif not node.second:
                text += node.first[node.start + low : node.start + high]
            elif low < high:
                middle = len(node.first)
                if high > middle:
                    pending.append((node.second, max(low - middle, 0), high - middle))
                if low < middle:
                    pending.append((node.first, low, min(high, middle)))
            if not pending:
                return text
        return self.flatten()[start:end]

    def __len__(self) -> int:
        return self.length

    def __eq__(self, other: object) -> bool:
        if other is self:  # Every test of truth asks, to rule out NaN.
            return True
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
