"""Arrays and typed arrays as sequences."""

from __future__ import annotations

import operator
from collections.abc import Iterator, MutableSequence, Sequence
from itertools import count
from typing import Any

from shapeling.objects.values import Value, index_key
from shapeling.runtime.operations.objects import call, length_of_array_like

from ..primitives import primitive_to_python
from .base import Handle

__stops__ = "anywhere"


def passing_for(kind: type, name: str) -> Any:
    """A `__class__` by which `isinstance(handle, kind)` holds.

    Encoders test for that before they try `dict(handle)`, which takes an empty sequence, or one of
    pairs, for a mapping. A real subclass would not do: C code would read its own, empty, storage.
    """
    guise = type(name, (kind,), {"__module__": "shapeling"})
    return property(lambda _: guise)


class _Indexed(Handle, Sequence[Any]):
    """A string index names a property."""

    __slots__ = ()
    __contains__ = Sequence.__contains__

    def __len__(self) -> int:
        return self._bridge.run(length_of_array_like, self._target)

    def __getitem__(self, index: int | slice | str) -> Any:
        if isinstance(index, str):
            return super().__getitem__(index)
        if isinstance(index, slice):
            positions = range(len(self))[index]
            return self._bridge.run(lambda: [self._read(index_key(each)) for each in positions])
        return self._bridge.run(self._read, index_key(self._position(index)))

    def __setitem__(self, index: int | slice | str, value: Any) -> None:
        if isinstance(index, str):
            super().__setitem__(index, value)
        elif isinstance(index, slice):
            self._write_slice(range(len(self))[index], list(value))
        else:
            self._write(index_key(self._position(index)), value)

    def _write_slice(self, positions: range, values: list[Any]) -> None:
        if len(values) != len(positions):
            raise ValueError(f"cannot put {len(values)} items in a slice of {len(positions)}")
        for position, each in zip(positions, values, strict=True):
            self[position] = each

    def _equals(self, other: object) -> bool:
        return list(self) == other if isinstance(other, list) else super()._equals(other)

    def _position(self, index: int) -> int:
        length = len(self)
        if not -length <= operator.index(index) < length:
            raise IndexError(f"{type(self).__name__} index out of range")
        return operator.index(index) % length


class JSArray(_Indexed, MutableSequence[Any]):
    """An array as a list, in which a hole reads as None. A string index names a property."""

    __slots__ = ()
    __class__ = passing_for(list, "JSArray")

    def __iter__(self) -> Iterator[Any]:
        for position in count():
            if not (found := self._bridge.run(self._read_if_within, position)):
                return
            yield found[0]

    def _read_if_within(self, position: int) -> list[Any]:
        is_within = position < length_of_array_like(self._target)
        return [self._read(index_key(position))] if is_within else []

    def __delitem__(self, index: int | slice | str) -> None:
        if isinstance(index, str):
            super().__delitem__(index)
            return
        positions = range(len(self))[index] if isinstance(index, slice) else [self._position(index)]
        for position in sorted(positions, reverse=True):
            self._splice(position, 1, ())

    def insert(self, index: int, value: Any) -> None:
        self._splice(range(len(self))[index:].start, 0, (value,))

    def _write_slice(self, positions: range, values: list[Any]) -> None:
        if positions.step == 1:
            self._splice(positions.start, len(positions), values)
        else:
            super()._write_slice(positions, values)

    def _splice(self, start: int, count: int, values: Sequence[object]) -> None:
        def splice(*items: Value) -> Value:
            method = self._bridge.realm.intrinsics["Array.prototype.splice"]
            return call(method, self._target, start, count, *items)

        self._bridge.call(splice, values, subject=lambda number: f"item {start + number}")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        from .interop import numpy_array

        return numpy_array(self.to_python(), dtype, copy)


class JSTypedArray(_Indexed):
    """A typed array as a sequence of its numbers. A string index names a property."""

    __slots__ = ()
    __class__ = passing_for(list, "JSTypedArray")

    def __iter__(self) -> Iterator[Any]:
        return map(primitive_to_python, self._bridge.run(self._target.to_list))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        from .interop import numpy_array, numpy_numbers

        return numpy_array(self._bridge.in_turn(lambda _: numpy_numbers(self._target)), dtype, copy)


class JSBuffer(Handle):
    """An ArrayBuffer or a DataView, which `bytes` copies."""

    __slots__ = ()

    def __bytes__(self) -> bytes:
        return bytes(self.to_python())
