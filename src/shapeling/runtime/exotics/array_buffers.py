"""https://tc39.es/ecma262/#sec-arraybuffer-objects: memory, and the views that follow it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final
from weakref import ref

from shapeling.limits.quota import SIZABLE, reserve
from shapeling.limits.stops import atomic
from shapeling.objects.object import JSObject, instance_class

from ..errors.exceptions import PendingError, range_error, type_error

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

# With this limit, every index of a typed array is an array index.
MAX_BYTE_LENGTH: Final = 2**32 - 1
NO_BYTES: Final = memoryview(bytearray())


def allocate_bytes(byte_length: int) -> memoryview:
    """https://tc39.es/ecma262/#sec-createbytedatablock"""
    try:
        if byte_length <= MAX_BYTE_LENGTH:
            if byte_length > SIZABLE:
                reserve(byte_length)
            return memoryview(bytearray(byte_length))
    except MemoryError:
        pass
    raise allocation_failed()


def allocation_failed() -> PendingError:
    return range_error("Array buffer allocation failed")


def detached_buffer(method: str) -> PendingError:
    return type_error(f"Cannot perform {method} on a detached ArrayBuffer")


class BackingStore:
    """A buffer's memory. A shared one may be behind a buffer in each of several agents.

    `bytes` covers the current length of a block that may be larger. A block is never resized and
    a memoryview never released: they are replaced, here and in every view.
    """

    __slots__ = (
        "bytes",
        "crosses_agents",
        "detached",
        "is_detachable",
        "max_byte_length",
        "shared",
        "views",
        "waiters",
    )

    def __init__(
        self, memory: memoryview, max_byte_length: int | None = None, shared: bool = False
    ) -> None:
        self.bytes = memory
        self.max_byte_length = max_byte_length  # None for a fixed length.
        self.shared = shared
        self.crosses_agents = False  # Set by a host that hands it to another agent.
        self.detached = False
        self.is_detachable = True  # A host may forbid it, as by an [[ArrayBufferDetachKey]].
        self.views: set[ref[JSArrayBufferView]] = set()
        self.waiters: list[Any] = []  # Of `Atomics.wait`, longest waiting first.

    @atomic
    def resize(self, byte_length: int) -> None:
        old = self.bytes
        block = memoryview(old.obj)
        if byte_length > len(block) or (byte_length < len(block) // 4 and not self.shared):
            # Room to spare makes growing a little at a time linear.
            roomy = min(2 * byte_length, self.max_byte_length or 0, MAX_BYTE_LENGTH)
            block = allocate_bytes(max(byte_length, roomy))
            kept = min(len(old), byte_length)
            block[:kept] = old[:kept]
        elif byte_length < len(old):
            old[byte_length:] = bytes(len(old) - byte_length)
        self._replace(block[:byte_length])

    @atomic
    def detach(self) -> None:
        self.detached = True
        self._replace(NO_BYTES)

    def _replace(self, memory: memoryview) -> None:
        self.bytes = memory
        for reference in self.views.copy():
            view = reference()
            if view is not None:
                view.refresh()


class JSArrayBuffer(JSObject):
    """An ArrayBuffer or a SharedArrayBuffer."""

    __slots__ = ("store",)
    store: BackingStore


class JSArrayBufferView(JSObject):
    """A typed array or a DataView. `items` is always what it covers now, which may be nothing."""

    __slots__ = ("buffer", "byte_offset", "fixed_byte_length", "items", "out_of_bounds")

    buffer: JSArrayBuffer
    byte_offset: int
    fixed_byte_length: int | None  # None if it tracks the buffer's length.
    items: memoryview[Any]
    out_of_bounds: bool

    def attach(self, buffer: JSArrayBuffer, byte_offset: int, byte_length: int | None) -> None:
        views = buffer.store.views
        reference = {ref(self, views.discard)}
        self.buffer, self.byte_offset, self.fixed_byte_length = buffer, byte_offset, byte_length
        views |= reference
        self.refresh()

    def refresh(self) -> None:
        store = self.buffer.store
        start, byte_length = self.byte_offset, self.fixed_byte_length
        end = len(store.bytes) if byte_length is None else start + byte_length
        self.out_of_bounds = store.detached or not start <= end <= len(store.bytes)
        self.cover(NO_BYTES if self.out_of_bounds else store.bytes[start:end])

    def cover(self, memory: memoryview) -> None:
        self.items = memory


def create_array_buffer(realm: Realm, store: BackingStore) -> JSArrayBuffer:
    name = "SharedArrayBuffer.prototype" if store.shared else "ArrayBuffer.prototype"
    buffer = instance_class(JSArrayBuffer, realm.intrinsics[name])()
    buffer.elements = ()
    buffer.store = store
    return buffer


def detach_array_buffer(buffer: object) -> None:
    """https://tc39.es/ecma262/#sec-detacharraybuffer"""
    if not isinstance(buffer, JSArrayBuffer) or buffer.store.shared:
        raise type_error("Only an ArrayBuffer can be detached")
    buffer.store.detach()
