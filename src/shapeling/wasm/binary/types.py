"""https://webassembly.github.io/spec/core/syntax/types.html

A value type is its byte in the binary format, so a list of them is `bytes`.
"""

from __future__ import annotations

from typing import Final, Literal, NamedTuple, TypeAlias

__stops__ = "anywhere"

ValueType: TypeAlias = int

I32: Final = 0x7F
I64: Final = 0x7E
F32: Final = 0x7D
F64: Final = 0x7C
V128: Final = 0x7B
FUNCREF: Final = 0x70
EXTERNREF: Final = 0x6F
EXNREF: Final = 0x69

TYPE_NAMES: Final = {
    I32: "i32",
    I64: "i64",
    F32: "f32",
    F64: "f64",
    V128: "v128",
    FUNCREF: "funcref",
    EXTERNREF: "externref",
    EXNREF: "exnref",
}
VALUE_TYPES: Final = {name: type for type, name in TYPE_NAMES.items()}
REFERENCE_TYPES: Final = (FUNCREF, EXTERNREF, EXNREF)

PAGE_SIZE: Final = 1 << 16
MAX_PAGES: Final = 1 << 16
MAX_TABLE_SIZE: Final = 10_000_000

Kind: TypeAlias = Literal["function", "table", "memory", "global", "tag"]
KINDS: Final[tuple[Kind, ...]] = ("function", "table", "memory", "global", "tag")  # By their bytes.


def spell(types: bytes | bytearray) -> str:
    return f"[{', '.join(TYPE_NAMES.get(type, 'any') for type in types)}]"


class FunctionType(NamedTuple):
    params: bytes
    results: bytes

    def __str__(self) -> str:
        return f"{spell(self.params)} -> {spell(self.results)}"


class Limits(NamedTuple):
    """The type of a memory, in pages, or the size of a table."""

    minimum: int
    maximum: int | None

    def is_within(self, other: Limits) -> bool:
        """https://webassembly.github.io/spec/core/valid/matching.html#limits"""
        return self.minimum >= other.minimum and (
            other.maximum is None or (self.maximum is not None and self.maximum <= other.maximum)
        )

    def __str__(self) -> str:
        return f"{self.minimum} to {'any size' if self.maximum is None else self.maximum}"


class TableType(NamedTuple):
    element: ValueType
    limits: Limits

    def __str__(self) -> str:
        return f"{TYPE_NAMES[self.element]}, {self.limits}"


class GlobalType(NamedTuple):
    value: ValueType
    is_mutable: bool

    def __str__(self) -> str:
        return f"{'mutable' if self.is_mutable else 'constant'} {TYPE_NAMES[self.value]}"


ExternalType: TypeAlias = FunctionType | TableType | Limits | GlobalType
