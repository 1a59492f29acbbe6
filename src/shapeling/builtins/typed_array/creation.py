"""Making typed arrays, and filling them from other things."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import MAX_SAFE_INTEGER, Value, index_key, undefined
from shapeling.runtime.errors.exceptions import PendingError, range_error, type_error
from shapeling.runtime.errors.messages import describe, incompatible_receiver
from shapeling.runtime.exotics.array_buffers import (
    MAX_BYTE_LENGTH,
    JSArrayBuffer,
    allocate_bytes,
    detached_buffer,
)
from shapeling.runtime.exotics.element_types import UINT8_CLAMPED, ElementType
from shapeling.runtime.exotics.typed_arrays import JSTypedArray, typed_array_class
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_integer_or_infinity
from shapeling.runtime.operations.objects import construct, species_constructor
from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


def method_name(callee: Builtin) -> str:
    return f"%TypedArray%.prototype.{callee.name}"


def require_typed_array(this: Value) -> JSTypedArray:
    if isinstance(this, JSTypedArray):
        return this
    raise type_error("this is not a typed array.")


def validate_typed_array(callee: Builtin, this: Value) -> JSTypedArray:
    """https://tc39.es/ecma262/#sec-validatetypedarray"""
    if isinstance(this, JSTypedArray) and not this.out_of_bounds:
        return this
    require_typed_array(this)
    raise detached_buffer(method_name(callee))


def require_same_content_type(a: ElementType, b: ElementType) -> None:
    if a.is_bigint != b.is_bigint:
        raise type_error("Cannot mix BigInt and other types, use explicit conversions")


def _invalid_length(length: Value) -> PendingError:
    return range_error(f"Invalid typed array length: {describe(length)}")


def _invalid_offset(offset: Value) -> PendingError:
    return range_error(f"Start offset {describe(offset)} is outside the bounds of the buffer")


def to_array_length(value: Value) -> int:
    length = value if type(value) is int else to_integer_or_infinity(value)
    if not 0 <= length <= MAX_SAFE_INTEGER:
        raise _invalid_length(value)
    return length  # type: ignore[return-value]


def allocate_items(kind: ElementType, length: int) -> memoryview:
    if length * kind.size > MAX_BYTE_LENGTH:
        raise _invalid_length(length)
    return allocate_bytes(length * kind.size)


def initialize_from_buffer(
    array: JSTypedArray, kind: ElementType, buffer: JSArrayBuffer, start: Value, length: Value
) -> JSTypedArray:
    """https://tc39.es/ecma262/#sec-initializetypedarrayfromarraybuffer"""
    size = kind.size
    offset: Any = start if type(start) is int else to_integer_or_infinity(start)
    if not 0 <= offset <= MAX_SAFE_INTEGER:
        raise _invalid_offset(start)
    if offset % size:
        raise range_error(f"start offset of {kind.name} should be a multiple of {size}")
    byte_length = None if length is undefined else to_array_length(length) * size
    store = buffer.store
    if store.detached:
        raise detached_buffer("Construct")
    available = len(store.bytes) - offset
    if byte_length is None:
        if store.max_byte_length is None:
            if available % size:
                raise range_error(f"byte length of {kind.name} should be a multiple of {size}")
            byte_length = available
        if available < 0:
            raise _invalid_offset(offset)
    elif byte_length > available:
        raise _invalid_length(length)
    array.kind = kind
    array.attach(buffer, offset, byte_length)
    return array


def items_as(kind: ElementType, source: JSTypedArray) -> memoryview[Any]:
    """The source's values as items of a kind. They may be in the source's own memory."""
    other = source.kind
    if other is kind:
        return source.items
    require_same_content_type(kind, other)
    same_bits = kind.size == other.size and not (kind.is_float or other.is_float)
    if same_bits and kind is not UINT8_CLAMPED:
        return source.items.cast("B").cast(kind.format)
    return kind.pack_values(source.to_list())


def store_values(target: JSTypedArray, values: Sequence[Value]) -> None:
    items = target.kind.pack_plain(values)
    if items is not None and len(items) <= target.array_length:
        target.items[: len(items)] = items
        return
    for index, value in enumerate(values):
        target.set(index, value)


def store_array_like(target: JSTypedArray, source: JSObject, length: int, offset: int = 0) -> None:
    elements = source.elements
    if type(elements) is list and len(elements) == length <= target.array_length - offset:
        items = target.kind.pack_plain(elements)
        if items is not None:
            target.items[offset : offset + length] = items
            return
    for index in range(length):
        target.set(offset + index, source.get(index_key(index)))


def create_same_type(realm: Realm, kind: ElementType, length: int) -> JSTypedArray:
    """https://tc39.es/ecma262/#sec-typedarray-create-same-type"""
    created = typed_array_class(realm, kind)()
    created.own(realm, kind, allocate_items(kind, length))
    return created


def create_from_constructor(method: str, constructor: JSCallable, *arguments: Any) -> JSTypedArray:
    """https://tc39.es/ecma262/#sec-typedarraycreatefromctor"""
    created = construct(constructor, *arguments)
    if not isinstance(created, JSTypedArray):
        raise incompatible_receiver(method, created)
    length = created.validate(method)
    if len(arguments) == 1 and length < arguments[0]:
        raise type_error("Derived TypedArray constructor created an array which was too small")
    return created


def has_original_species(realm: Realm, array: JSTypedArray) -> bool:
    return type(array) is realm.data.get(array.kind) and realm.protectors.typed_array_species


def species_create(callee: Builtin, exemplar: JSTypedArray, *arguments: Any) -> JSTypedArray:
    """https://tc39.es/ecma262/#typedarray-species-create"""
    realm, kind = callee.realm, exemplar.kind
    if len(arguments) == 1 and has_original_species(realm, exemplar):
        return create_same_type(realm, kind, arguments[0])
    constructor = species_constructor(exemplar, realm.intrinsics[kind.name])
    created = create_from_constructor(method_name(callee), constructor, *arguments)
    require_same_content_type(kind, created.kind)
    return created
