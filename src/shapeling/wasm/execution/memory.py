"""https://webassembly.github.io/spec/core/exec/runtime.html#memory-instances"""

from __future__ import annotations

from typing import Any, Final, Protocol
from weakref import ref

from shapeling.limits.pages import map_pages
from shapeling.limits.quota import reserve
from shapeling.limits.stops import atomic
from shapeling.runtime.exotics.array_buffers import JSArrayBuffer

from ..binary.types import MAX_PAGES, PAGE_SIZE, Limits
from ..errors import memory_out_of_bounds
from .numerics import FAILED
from .views import Views

__stops__ = "anywhere"

_MAX_SIZE: Final = MAX_PAGES - 1  # An ArrayBuffer is shorter than 4 GiB.
_FEWEST_MAPPED: Final = 16  # Modules ask for far more than they touch.
_FILL_STEP: Final = 1 << 20


class User(Protocol):
    """An instance, whose globals have views of the memory."""

    namespace: dict[str, Any]


def _allocate(pages: int) -> memoryview:
    """Raises `MemoryError`."""
    if pages > _MAX_SIZE:
        raise MemoryError
    reserve(pages * PAGE_SIZE)
    if pages < _FEWEST_MAPPED:
        return memoryview(bytearray(pages * PAGE_SIZE))
    return map_pages(pages * PAGE_SIZE, is_counted=True)


class Memory:
    """`bytes` covers the current size of a block that may be larger."""

    __slots__ = ("_users", "buffer", "bytes", "maximum", "size", "views", "wrapper")

    def __init__(self, type: Limits) -> None:
        self.size, self.maximum = type
        self.bytes = _allocate(self.size)
        self.views = Views(self.bytes)
        self.buffer: JSArrayBuffer | None = None  # Once JavaScript has asked for it.
        self.wrapper: Any = None
        self._users: set[ref[User]] = set()

    @property
    def type(self) -> Limits:
        return Limits(self.size, self.maximum)

    def add_user(self, user: User) -> None:
        self._users.add(ref(user, self._users.discard))

    def grow(self, pages: int) -> int:
        """The size before, or `FAILED`."""
        before, size = self.size, self.size + pages
        most = _MAX_SIZE if self.maximum is None else min(self.maximum, _MAX_SIZE)
        if size > most:
            return FAILED
        block = memoryview(self.bytes.obj)
        if size * PAGE_SIZE > len(block):
            try:  # Room to spare makes growing a little at a time linear.
                block = _allocate(min(max(size, before + before // 4), most))
            except MemoryError:
                return FAILED
            block[: len(self.bytes)] = self.bytes
        data = block[: size * PAGE_SIZE]
        views = Views(data)
        self._replace(data, views, {name: views[name] for name in self.views})
        return before

    @atomic
    def _replace(self, data: memoryview, views: Views, by_name: dict[str, Any]) -> None:
        self.bytes, self.size, self.views = data, len(data) // PAGE_SIZE, views
        for reference in self._users.copy():
            if user := reference():
                user.namespace.update(by_name)
        if self.buffer is not None:
            self.buffer.store.detach()
            self.buffer = None

    def copy(self, target: int, source: int, count: int) -> None:
        data = self.bytes
        if (target if target > source else source) + count > len(data):
            raise memory_out_of_bounds()
        data[target : target + count] = data[source : source + count]

    def init(self, segment: memoryview | bytes, target: int, source: int, count: int) -> None:
        if target + count > len(self.bytes) or source + count > len(segment):
            raise memory_out_of_bounds()
        self.bytes[target : target + count] = segment[source : source + count]

    def fill(self, target: int, value: int, count: int) -> None:
        data, end = self.bytes, target + count
        if end > len(data):
            raise memory_out_of_bounds()
        byte = (value & 0xFF).to_bytes()
        while end - target > _FILL_STEP:
            data[target : target + _FILL_STEP] = byte * _FILL_STEP
            target += _FILL_STEP
        data[target:end] = byte * (end - target)
