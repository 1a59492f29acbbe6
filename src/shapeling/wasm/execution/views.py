"""How generated code sees a memory: `U32_8[p]` is the unsigned 32 bits at the address `p + 8`."""

from __future__ import annotations

import sys
from struct import Struct
from typing import Any, Final

from shapeling.limits.cpython.overlapping_views import overlapping_view

from ..errors import memory_out_of_bounds
from .numerics import to_f32

__stops__ = "anywhere"

FORMATS: Final = dict(
    zip(
        ("U8", "U16", "U32", "U64", "I8", "I16", "I32", "I64", "F32", "F64"),
        "BHIQbhiqfd",
        strict=True,
    )
)


class Views(dict[str, Any]):
    """Those of some bytes, by name. Each is made when it is first asked for."""

    def __init__(self, data: memoryview) -> None:
        self._data = data

    def __missing__(self, name: str) -> Any:
        item, _, offset = name.partition("_")
        view: Any
        if offset and isinstance(whole := self[item], memoryview):
            view = whole[min(int(offset), len(whole)) :]
        elif offset or sys.byteorder != "little":
            view = PackedView(self._data, FORMATS[item], int(offset or 0))
        elif (view := overlapping_view(self._data, FORMATS[item])) is None:
            view = PackedView(self._data, FORMATS[item], 0)
        return self.setdefault(name, view)


class PackedView:
    """The slow way, for a Python without `ctypes` or a big-endian machine."""

    __slots__ = ("_data", "_length", "_offset", "_struct")

    def __init__(self, data: memoryview, format: str, offset: int) -> None:
        self._data = data
        self._struct = Struct(f"<{format}")
        self._offset = offset
        self._length = len(data) - offset - self._struct.size + 1

    def __getitem__(self, address: int) -> Any:
        if address >= self._length:
            raise memory_out_of_bounds()
        return self._struct.unpack_from(self._data, address + self._offset)[0]

    def __setitem__(self, address: int, value: float) -> None:
        if address >= self._length:
            raise memory_out_of_bounds()
        if self._struct.format == "<f":
            value = to_f32(value)
        self._struct.pack_into(self._data, address + self._offset, value)
