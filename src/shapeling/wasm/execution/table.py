"""https://webassembly.github.io/spec/core/exec/runtime.html#table-instances"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from shapeling.limits.quota import reserve_list

from ..binary.types import MAX_TABLE_SIZE, FunctionType, Limits, TableType
from ..errors import Trap, table_out_of_bounds
from .functions import Function
from .numerics import FAILED

__stops__ = "anywhere"


class Table:
    __slots__ = ("element", "items", "maximum", "wrapper")

    def __init__(self, type: TableType, item: object = None) -> None:
        """Raises `MemoryError`."""
        self.element, (size, self.maximum) = type
        self.items: list[Any] = []
        self.wrapper: Any = None
        if self.grow(item, size) == FAILED:
            raise MemoryError

    @property
    def size(self) -> int:
        return len(self.items)

    @property
    def type(self) -> TableType:
        return TableType(self.element, Limits(self.size, self.maximum))

    def function(self, index: int, type: FunctionType) -> Function:
        """For an indirect call."""
        try:
            function: Function | None = self.items[index]
        except IndexError:
            raise table_out_of_bounds() from None
        if function is None or function.type != type:
            raise Trap("null function or function signature mismatch")
        return function

    def get(self, index: int) -> Any:
        if index >= len(self.items):
            raise table_out_of_bounds()
        return self.items[index]

    def set(self, index: int, item: object) -> None:
        self.fill(index, item, 1)

    def grow(self, item: object, count: int) -> int:
        """The size before, or `FAILED`."""
        before = len(self.items)
        after = before + count
        if after > MAX_TABLE_SIZE or (self.maximum is not None and after > self.maximum):
            return FAILED
        reserve_list(count)
        self.items += [item] * count
        return before

    def fill(self, target: int, item: object, count: int) -> None:
        if target + count > len(self.items):
            raise table_out_of_bounds()
        self.items[target : target + count] = [item] * count

    def init(self, segment: Sequence[object], target: int, source: int, count: int) -> None:
        if target + count <= len(self.items) and source + count > len(segment):
            raise Trap("element segment out of bounds")
        self.copy(segment, target, source, count)

    def copy(self, items: Sequence[object], target: int, source: int, count: int) -> None:
        """From a table's items, or a segment's."""
        if target + count > len(self.items) or source + count > len(items):
            raise table_out_of_bounds()
        self.items[target : target + count] = items[source : source + count]
