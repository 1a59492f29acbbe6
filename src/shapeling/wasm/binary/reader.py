"""https://webassembly.github.io/spec/core/binary/values.html"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeVar

from ..errors import CompileError, unsupported
from .types import REFERENCE_TYPES, TYPE_NAMES, ValueType

__stops__ = "anywhere"

T = TypeVar("T")

_PROPOSED_TYPES: Final = {
    **dict.fromkeys((0x63, 0x64), "typed function references"),
    **dict.fromkeys((*range(0x6A, 0x6F), *range(0x71, 0x75)), "GC"),
}


class Reader:
    """A place in a module's bytes, and the end of the part that it is in."""

    __slots__ = ("data", "end", "position")

    def __init__(self, data: bytes, position: int, end: int) -> None:
        self.data = data
        self.position = position
        self.end = end

    @property
    def is_at_end(self) -> bool:
        return self.position >= self.end

    def expect_end(self, what: str) -> None:
        if not self.is_at_end:
            left = self.end - self.position
            raise CompileError(f"{left} bytes are left over after {what}", self.position)

    def peek(self) -> int:
        if self.position >= self.end:
            raise CompileError("unexpected end", self.position)
        return self.data[self.position]

    def byte(self) -> int:
        byte = self.peek()
        self.position += 1
        return byte

    def part(self, size: int) -> Reader:
        """Pass over some bytes, and give a reader of them."""
        start, left = self.position, self.end - self.position
        if size > left:
            raise CompileError(f"expected {size} bytes, but only {left} are left", start)
        self.position += size
        return Reader(self.data, start, self.position)

    def sized_part(self) -> Reader:
        return self.part(self.u32())

    def rest(self) -> bytes:
        return self.data[self.position : self.end]

    def fixed(self, size: int) -> int:
        return int.from_bytes(self.part(size).rest(), "little")

    def u32(self) -> int:
        position = self.position
        if position < self.end and (byte := self.data[position]) < 0x80:
            self.position = position + 1
            return byte
        return self.leb128(32, False)

    def leb128(self, bits: int, is_signed: bool) -> int:
        data, start = self.data, self.position
        value = shift = 0
        for position in range(start, self.end):
            byte = data[position]
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                if is_signed and byte & 0x40:
                    value -= 1 << shift
                if shift > bits and value >> (bits - is_signed) not in (0, -1):
                    raise CompileError(f"an integer is too large for {bits} bits", start)
                self.position = position + 1
                return value
            if shift >= bits:
                raise CompileError(f"an integer has too many bytes for {bits} bits", start)
        raise CompileError("unexpected end", self.end)

    def at_most(self, limit: int, what: str) -> int:
        start, number = self.position, self.u32()
        if number > limit:
            raise CompileError(f"{number} {what} are more than the limit of {limit}", start)
        return number

    def vector(self, read: Callable[[Reader], T], limit: int, what: str) -> list[T]:
        """Each item takes a byte at least, so a false count is refused before any is read."""
        start, count = self.position, self.at_most(limit, what)
        if count > (left := self.end - self.position):
            raise CompileError(f"expected {count} {what}, but only {left} bytes are left", start)
        return [read(self) for _ in range(count)]

    def name(self) -> str:
        part = self.sized_part()
        try:
            return part.rest().decode()
        except UnicodeDecodeError as error:
            raise CompileError("a name is not UTF-8", part.position + error.start) from None

    def value_type(self) -> ValueType:
        start, type = self.position, self.byte()
        if type in TYPE_NAMES:
            return type
        if type in _PROPOSED_TYPES:
            raise unsupported(f"type 0x{type:02x}", _PROPOSED_TYPES[type], start)
        raise CompileError(f"invalid value type 0x{type:02x}", start)

    def reference_type(self) -> ValueType:
        if (type := self.value_type()) not in REFERENCE_TYPES:
            raise CompileError(f"{TYPE_NAMES[type]} is not a reference type", self.position - 1)
        return type
