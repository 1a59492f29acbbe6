"""What a Buffer does to its bytes. Encodings come by their normal names, and ranges are clamped."""

from __future__ import annotations

import array
import codecs
from typing import TYPE_CHECKING, Final

from shapeling.limits.quota import reserve
from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.values import MAX_STRING_LENGTH, BigInt, Value
from shapeling.runtime.exotics.array_buffers import (
    MAX_BYTE_LENGTH,
    BackingStore,
    JSArrayBuffer,
    allocate_bytes,
    create_array_buffer,
)
from shapeling.runtime.exotics.element_types import UINT8
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.operations.conversions import to_string

from ...bindings import Binding, Units, bytes_of
from ...errors import invalid_argument
from .. import encodings

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()
binding.constant("maxLength", MAX_BYTE_LENGTH)
binding.constant("maxStringLength", MAX_STRING_LENGTH)

_ALIGNMENT: Final = 8
_FIRST_STEP: Final = 1 << 9
_STEP: Final = 1 << 20  # How many bytes are copied at a time to be looked at.


class _Allocator:
    """Makes one realm's Buffers. Small ones share an ArrayBuffer, the pool."""

    def __init__(self, realm: Realm, constructor: JSObject) -> None:
        self._realm = realm
        self._constructor = constructor
        self._class = instance_class(JSTypedArray, constructor.get("prototype"))  # type: ignore[arg-type]
        self._pool: JSArrayBuffer | None = None
        self._used = 0

    def view(self, buffer: JSArrayBuffer, offset: int, size: int) -> JSTypedArray:
        created = self._class()
        created.realm, created.kind = self._realm, UINT8
        created.attach(buffer, offset, size)
        return created

    def alone(self, size: int) -> JSTypedArray:
        created = self._class()
        created.own(self._realm, UINT8, allocate_bytes(size))
        return created

    def pooled(self, size: int) -> JSTypedArray:
        pool_size = self._constructor.get("poolSize")
        if type(pool_size) is not int or not 0 < size < pool_size // 2:
            return self.alone(size)
        pool, offset = self._pool, self._used
        if pool is None or offset + size > len(pool.store.bytes):
            store = BackingStore(allocate_bytes(pool_size))
            store.is_detachable = False
            pool, offset = create_array_buffer(self._realm, store), 0
        self._pool, self._used = pool, offset + size + -size % _ALIGNMENT
        return self.view(pool, offset, size)

    def copy_of(self, data: bytes | memoryview) -> JSTypedArray:
        created = self.pooled(len(data))
        created.items[:] = data
        return created


def _allocator(realm: Realm) -> _Allocator:
    return realm.data[_Allocator]  # type: ignore[no-any-return]


@binding.function
def set_constructor(realm: Realm, constructor: JSObject) -> None:
    realm.data[_Allocator] = _Allocator(realm, constructor)


@binding.function
def allocate(realm: Realm, size: int) -> Value:
    return _allocator(realm).alone(size)


@binding.function
def allocate_pooled(realm: Realm, size: int) -> Value:
    return _allocator(realm).pooled(size)


@binding.function
def from_string(realm: Realm, text: Units, encoding: Units) -> Value:
    return _allocator(realm).copy_of(encodings.encode(text, encoding))


@binding.function
def from_bytes(realm: Realm, source: memoryview) -> Value:
    return _allocator(realm).copy_of(source)


@binding.function
def subarray(realm: Realm, source: Value, start: int, end: int | None) -> Value:
    """A view of the same memory. A negative index counts from the end."""
    if not isinstance(source, JSTypedArray):
        raise invalid_argument(realm, "this", "an instance of Buffer or Uint8Array", source)
    part = range(source.items.nbytes)[start:end]
    return _allocator(realm).view(source.get_buffer(), source.byte_offset + part.start, len(part))


@binding.function
def concat(realm: Realm, parts: list[Value], size: int | None) -> Value:
    memories = []
    for index, part in enumerate(parts):
        if not isinstance(part, JSTypedArray) or part.kind is not UINT8:
            expected = "an instance of Buffer or Uint8Array"
            raise invalid_argument(realm, f"list[{index}]", expected, part)
        memories.append(part.items)
    created = _allocator(realm).pooled(sum(map(len, memories)) if size is None else size)
    position = 0
    for memory in memories:
        position += _put(created.items[position:], memory)
    return created


def _put(target: memoryview, data: bytes | memoryview) -> int:
    count = min(len(target), len(data))
    target[:count] = data[:count]
    return count


@binding.function
def copy(source: memoryview, target: memoryview, position: int, start: int, end: int | None) -> int:
    return _put(target[position:], source[start:end])


@binding.function
def decode(source: memoryview, encoding: Units, start: int, end: int | None) -> Units:
    return encodings.decode(source[start:end], encoding)


@binding.function
def utf8_length(text: Units) -> int:
    return len(text if text.isascii() else encodings.encode(text, "utf8"))


@binding.function
def write(target: memoryview, text: Units, encoding: Units, offset: int, length: int) -> int:
    """It writes no part of a character."""
    room = target[offset : offset + length]
    is_unit_a_byte_or_more = not encoding.startswith(("hex", "base64"))
    data = encodings.encode(text[: len(room) + 1] if is_unit_a_byte_or_more else text, encoding)
    count = min(len(room), len(data))
    if encoding == "utf16le":
        count &= ~1
    while encoding == "utf8" and 0 < count < len(data) and data[count] & 0xC0 == 0x80:
        count -= 1
    return _put(room[:count], data)


@binding.function
def fill(target: memoryview, pattern: memoryview, start: int, end: int) -> None:
    """`pattern` is not empty."""
    room = target[start:end]
    filled = _put(room, pattern)
    while 0 < filled < len(room):
        filled += _put(room[filled:], room[:filled])


@binding.function
def compare(left: memoryview, right: memoryview) -> int:
    for start in range(0, max(len(left), len(right)), _STEP):
        one, other = bytes(left[start : start + _STEP]), bytes(right[start : start + _STEP])
        if one != other:
            return -1 if one < other else 1
    return 0


@binding.function
def search(source: memoryview, value: Value, encoding: Units, offset: int, forward: bool) -> int:
    """`value` is a byte, a string or a view. A negative `offset` counts from the end."""
    needle = _needle(value, encoding)
    if offset < 0:
        offset += len(source)
    if not needle:
        return min(max(offset, 0), len(source))
    unit = 2 if encoding == "utf16le" and type(value) is not int else 1
    source = source[: len(source) - len(source) % unit]
    needle = needle[: len(needle) - len(needle) % unit]
    offset -= offset % unit
    if not needle or (offset < 0 and not forward):
        return -1
    if forward:
        return _find(source, needle, max(offset, 0), unit)
    # `rfind` can take quadratic time.
    before = source[: offset + len(needle)]
    found = _find(before[::-1], needle[::-1], 0, unit)
    return -1 if found < 0 else len(before) - found - len(needle)


def _needle(value: Value, encoding: str) -> bytes:
    if type(value) is int:
        return bytes((value & 0xFF,))
    if not isinstance(value, JSObject):
        return encodings.encode(to_string(value), encoding)
    reserve(len(memory := bytes_of(value)))
    return bytes(memory)


def _find(source: memoryview, needle: bytes, start: int, unit: int) -> int:
    """A memoryview cannot be searched, so this copies ever longer stretches of it."""
    step = max(_FIRST_STEP, len(needle))
    while start + len(needle) <= len(source):
        stretch = bytes(source[start : start + step + len(needle)])
        found = stretch.find(needle)
        while found > 0 and found % unit:
            found = stretch.find(needle, found + 1)
        if found >= 0:
            return start + found
        start += step
        step *= 2 if step < _STEP else 1
    return -1


@binding.function
def swap(target: memoryview, size: int) -> None:
    for start in range(0, len(target) - len(target) % size, _STEP):
        words = array.array({2: "H", 4: "I", 8: "Q"}[size])
        stretch = target[start : start + _STEP]
        words.frombytes(stretch[: len(stretch) - len(stretch) % size])
        words.byteswap()
        _put(stretch, words.tobytes())


@binding.function
def is_valid(source: memoryview, codec: str) -> bool:
    decoder = codecs.getincrementaldecoder(codec)()
    try:
        for start in range(0, len(source), _STEP):
            decoder.decode(source[start : start + _STEP], start + _STEP >= len(source))
    except UnicodeDecodeError:
        return False
    return True


@binding.function
def read_integer(source: memoryview, offset: int, size: int, order: Units, signed: bool) -> Value:
    number = int.from_bytes(source[offset : offset + size], order, signed=signed)  # type: ignore[arg-type]
    return BigInt(number) if size == 8 else number


@binding.function
def write_integer(target: memoryview, value: Value, offset: int, size: int, order: Units) -> None:
    """`value` is a finite number or a BigInt."""
    number = value.value if type(value) is BigInt else int(value)  # type: ignore[arg-type]
    _put(target[offset:], (number % (1 << 8 * size)).to_bytes(size, order))  # type: ignore[arg-type]
