"""WebAssembly's functions and memories, in Python's own terms."""

from __future__ import annotations

import operator
from typing import Any

from shapeling.objects.values import BigInt
from shapeling.wasm.binary.types import I64
from shapeling.wasm.execution.memory import Memory

from ..arguments import type_name
from .base import Handle
from .functions import JSFunction

__stops__ = "anywhere"


class WasmFunction(JSFunction):
    """Python has one kind of integer, so any `int` will do for an i64."""

    __slots__ = ()

    def __call__(self, *arguments: Any, **limits: Any) -> Any:
        params = self._target.function.type.params
        if I64 in params:
            arguments = tuple(
                BigInt(each) if type == I64 and isinstance(each, int) else each
                for type, each in zip(params, arguments, strict=False)
            )
        return super().__call__(*arguments, **limits)


class WasmMemory(Handle):
    """A `WebAssembly.Memory`. An address may be negative, as an i32 above 2 GiB comes out."""

    __slots__ = ()

    def read(self, address: int, size: int) -> bytes:
        """A copy of some bytes. Raises IndexError if they are not all in the memory."""
        return self._bridge.in_turn(lambda _: self._span(address, size).tobytes())

    def write(self, address: int, data: bytes | bytearray | memoryview) -> None:
        """Raises IndexError, and writes nothing, if it does not all fit."""
        try:
            given = memoryview(data).tobytes()
        except TypeError:
            raise TypeError(f"data must be bytes, not {type_name(data)}") from None

        def store(_: object) -> None:
            self._span(address, len(given))[:] = given

        self._bridge.in_turn(store)

    def _span(self, address: int, size: int) -> memoryview:
        data: memoryview = self._target.wrapped.bytes
        start, size = operator.index(address), operator.index(size)
        start += 2**32 if -(2**31) <= start < 0 else 0
        if not 0 <= start <= start + size <= len(data):
            raise IndexError(f"{size} bytes at {address} are not in a memory of {len(data)} bytes")
        return data[start : start + size]


def class_for(target: Any) -> type[Handle]:
    return WasmMemory if isinstance(target.wrapped, Memory) else Handle
