"""https://tc39.es/ecma262/#sec-typedarray-exotic-objects"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.quota import NUMBER_SIZE, SIZABLE, reserve, reserve_list
from shapeling.numeric.parsing import string_to_number
from shapeling.numeric.printing import number_to_string
from shapeling.objects.named import close_named, find_named
from shapeling.objects.object import instance_class
from shapeling.objects.properties import NONE, Property, PropertyDescriptor
from shapeling.objects.values import Key, Name, Value, undefined

from .array_buffers import (
    BackingStore,
    JSArrayBuffer,
    JSArrayBufferView,
    create_array_buffer,
    detached_buffer,
)
from .element_types import ElementType

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

_NUMERIC_STARTS: Final = frozenset("0123456789-IN")


def is_numeric_name(key: Key) -> bool:
    """https://tc39.es/ecma262/#sec-canonicalnumericindexstring, for keys other than indices."""
    if type(key) is not str or key[:1] not in _NUMERIC_STARTS:
        return False
    return key == "-0" or number_to_string(string_to_number(key)) == key


class JSTypedArray(JSArrayBufferView):
    """`elements` is `items` if those are the values themselves, and is empty if not.

    As in V8, an array with memory of its own has no `buffer` until `get_buffer` is called.
    """

    __slots__ = ("array_length", "kind", "realm")
    exotic = True

    array_length: int
    elements: Any
    kind: ElementType
    realm: Realm  # Where the buffer is to be made.

    def own(self, realm: Realm, kind: ElementType, memory: memoryview) -> None:
        """Fill the internal slots with all of some bytes that nothing else refers to."""
        self.realm = realm
        self.kind = kind
        self.byte_offset = 0
        self.fixed_byte_length = len(memory)
        self.out_of_bounds = False
        self.items = items = memory.cast(kind.format)
        self.elements = items if kind.decode is None else ()
        self.array_length = len(items)

    def cover(self, memory: memoryview) -> None:
        kind = self.kind
        excess = len(memory) % kind.size
        self.items = items = (memory[:-excess] if excess else memory).cast(kind.format)
        self.elements = items if kind.decode is None else ()
        self.array_length = len(items)

    def get_buffer(self) -> JSArrayBuffer:
        if not hasattr(self, "buffer"):
            store = BackingStore(self.items.cast("B"))
            self.attach(create_array_buffer(self.realm, store), 0, self.fixed_byte_length)
        return self.buffer

    def current_length(self) -> int:
        """Zero when out of bounds."""
        return self.array_length

    def validate(self, method_name: str) -> int:
        """https://tc39.es/ecma262/#sec-validatetypedarray, giving the length."""
        if self.out_of_bounds:
            raise detached_buffer(method_name)
        return self.array_length

    def to_list(self) -> list[Any]:
        decode = self.kind.decode
        reserve_list(self.array_length, NUMBER_SIZE * (self.kind.size > 1))
        items = self.items.tolist()
        return items if decode is None else [decode(item) for item in items]

    def intercepts(self, name: Name) -> bool:
        return is_numeric_name(name)

    def get(self, key: Key, receiver: Value | None = None) -> Value:
        if type(key) is int:
            if key >= self.array_length:
                return undefined
            item: Value = self.items[key]
            decode = self.kind.decode
            return item if decode is None else decode(item)
        return undefined if is_numeric_name(key) else super().get(key, receiver)

    def set(self, key: Key, value: Value, receiver: Value | None = None) -> bool:
        if type(key) is int:
            if receiver is None or receiver is self:
                item = self.kind.encode(value)
                if key < self.array_length:
                    self.items[key] = item
                return True
            if key >= self.array_length:
                return True
        elif is_numeric_name(key):
            if receiver is None or receiver is self:
                self.kind.encode(value)
            return True
        return super().set(key, value, receiver)

    def find_own(self, key: Key) -> Property | None:
        if isinstance(key, int):
            return Property(self.get(key), NONE) if key < self.array_length else None
        return find_named(self, key)

    def has_property(self, key: Key) -> bool:
        if isinstance(key, int):
            return key < self.array_length
        return not is_numeric_name(key) and super().has_property(key)

    def define_own_property(self, key: Key, descriptor: PropertyDescriptor) -> bool:
        if not isinstance(key, int):
            return not is_numeric_name(key) and super().define_own_property(key, descriptor)
        if key >= self.array_length or descriptor.is_accessor or descriptor.attributes_over(NONE):
            return False
        return descriptor.value is None or self.set(key, descriptor.value)

    def delete(self, key: Key) -> bool:
        return key >= self.array_length if isinstance(key, int) else super().delete(key)

    def own_indices(self) -> list[int]:
        reserve_list(self.array_length, NUMBER_SIZE)
        return list(range(self.array_length))

    def prevent_extensions(self) -> bool:
        """https://tc39.es/ecma262/#sec-typedarray-preventextensions"""
        store = self.get_buffer().store
        can_shrink = store.max_byte_length is not None and not store.shared
        if can_shrink or self.fixed_byte_length is None:
            return False
        close_named(self, NONE)
        return True


def typed_array_class(realm: Realm, kind: ElementType) -> type[JSTypedArray]:
    """The class of arrays that have the original prototype and no named properties."""
    found: type[JSTypedArray] | None = realm.data.get(kind)
    if found is None:
        prototype = realm.intrinsics[f"{kind.name}.prototype"]
        found = realm.data[kind] = instance_class(JSTypedArray, prototype)
    return found


def create_typed_array(realm: Realm, kind: ElementType, items: memoryview | bytes) -> JSTypedArray:
    """An array with a copy of the bytes."""
    if len(items) > SIZABLE:
        reserve(memoryview(items).nbytes)
    created = typed_array_class(realm, kind)()
    created.own(realm, kind, memoryview(bytearray(items)))
    return created
