"""Writes WebAssembly's binary format: https://webassembly.github.io/spec/core/binary/"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import Final, TypeAlias

HEADER: Final = b"\0asm\1\0\0\0"


class Section(IntEnum):
    TYPE = 1
    IMPORT = 2
    FUNCTION = 3
    TABLE = 4
    MEMORY = 5
    GLOBAL = 6
    EXPORT = 7
    ELEMENT = 9
    CODE = 10
    DATA = 11
    DATA_COUNT = 12
    TAG = 13


Sections: TypeAlias = dict[Section, list[bytes]]  # The entries of each, in order.


def leb(number: int) -> bytes:
    rest, low = divmod(number, 0x80)
    return bytes([low | 0x80]) + leb(rest) if rest else bytes([low])


def signed_leb(number: int) -> bytes:
    if -0x40 <= number < 0x40:
        return bytes([number & 0x7F])
    return bytes([number & 0x7F | 0x80]) + signed_leb(number >> 7)


def sized(data: bytes) -> bytes:
    return leb(len(data)) + data


def vector(items: Sequence[bytes]) -> bytes:
    return leb(len(items)) + b"".join(items)


def assemble(sections: Sections) -> bytes:
    """A function's body gets its size here."""
    return HEADER + b"".join(
        leb(section) + sized(vector([*map(sized, entries)] if section == Section.CODE else entries))
        for section, entries in sections.items()
    )
