"""https://webassembly.github.io/spec/core/syntax/modules.html"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from ..errors import CompileError
from .instructions import BlockType
from .reader import Reader
from .types import ExternalType, FunctionType, GlobalType, Kind, Limits, TableType, ValueType

__stops__ = "anywhere"

T = TypeVar("T")


class Import(NamedTuple):
    module: str
    name: str
    kind: Kind
    type: ExternalType


class Export(NamedTuple):
    kind: Kind
    number: int


class Constant(NamedTuple):
    """A constant expression, which is one instruction. A float is given by its bits."""

    instruction: str
    immediate: int


class ElementSegment(NamedTuple):
    type: ValueType
    items: list[Constant]
    table: int
    offset: Constant | None  # None unless it is active.


class DataSegment(NamedTuple):
    start: int  # In the module's bytes.
    end: int
    offset: Constant | None  # None if it is passive.


class CustomSection(NamedTuple):
    name: str
    start: int
    end: int


class Module:
    """Each index space has its imports first. Functions' bodies stay as bytes."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.types: list[FunctionType] = []
        self.functions: list[FunctionType] = []
        self.tables: list[TableType] = []
        self.memories: list[Limits] = []
        self.globals: list[GlobalType] = []
        self.tags: list[FunctionType] = []
        self.imports: list[Import] = []
        self.exports: dict[str, Export] = {}
        self.initial_values: dict[int, Constant] = {}  # By global.
        self.bodies: dict[int, tuple[int, int]] = {}  # By function: the start and the end.
        self.start: int | None = None
        self.element_segments: list[ElementSegment] = []
        self.data_segments: list[DataSegment] = []
        self.data_count: int | None = None
        self.custom_sections: list[CustomSection] = []
        self.references: set[int] = set()  # The functions that `ref.func` may name.

    def space(self, kind: Kind) -> list[Any]:
        spaces: dict[Kind, list[Any]] = {
            "function": self.functions,
            "table": self.tables,
            "memory": self.memories,
            "global": self.globals,
            "tag": self.tags,
        }
        return spaces[kind]

    def body(self, function: int) -> Reader:
        return Reader(self.data, *self.bodies[function])

    def block_type(self, type: BlockType) -> FunctionType:
        return lookup(self.types, type, "type") if isinstance(type, int) else type


def lookup(space: Sequence[T], index: int, kind: str, offset: int = 0) -> T:
    if index >= len(space):
        raise CompileError(f"there is no {kind} {index}", offset)
    return space[index]
