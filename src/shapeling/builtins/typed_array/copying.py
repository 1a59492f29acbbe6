"""The methods that move elements about. Each works on whole slices of memory."""

from __future__ import annotations

from array import array as item_array
from bisect import bisect_left, bisect_right
from math import copysign
from typing import Any

from shapeling.limits.quota import LARGE, NUMBER_SIZE, reserve_list
from shapeling.objects.function import JSCallable
from shapeling.objects.values import NAN, Value, undefined
from shapeling.runtime.errors.exceptions import PendingError, range_error
from shapeling.runtime.exotics.typed_arrays import JSTypedArray, create_typed_array
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import (
    relative_index,
    to_integer_or_infinity,
    to_object,
)
from shapeling.runtime.operations.objects import length_of_array_like

from ..array import require_comparator, sort_natively, sort_with
from .creation import (
    create_same_type,
    has_original_species,
    initialize_from_buffer,
    items_as,
    require_same_content_type,
    require_typed_array,
    species_create,
    store_array_like,
    validate_typed_array,
)
from .prototype import typed_array_prototype

__stops__ = "anywhere"


def _offset_out_of_bounds() -> PendingError:
    return range_error("offset is out of bounds")


@typed_array_prototype.method("copyWithin", length=2)
def copy_within(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    start: Value = undefined,
    end: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.copywithin"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    to, first = relative_index(target, length), relative_index(start, length)
    count = min(relative_index(end, length, length) - first, length - to)
    if count > 0:
        items = validate_typed_array(callee, array).items
        count = max(min(count, len(items) - first, len(items) - to), 0)
        items[to : to + count] = items[first : first + count]
    return array


@typed_array_prototype.method("fill", length=1)
def fill(
    callee: Builtin,
    this: Value,
    value: Value = undefined,
    start: Value = undefined,
    end: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.fill"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    item: Any = array.kind.encode(value)
    first, last = relative_index(start, length), relative_index(end, length, length)
    part = validate_typed_array(callee, array).items[first:last]
    block = memoryview(item_array(part.format, (item,)) * min(len(part), LARGE))
    for index in range(0, len(part), LARGE):
        part[index : index + LARGE] = block[: len(part) - index]
    return array


@typed_array_prototype.method("reverse", length=0)
def reverse(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.reverse"""
    items = validate_typed_array(callee, this).items
    middle = len(items) // 2
    for start in range(0, middle, LARGE):
        end = min(start + LARGE, middle)
        low, high = items[start:end], items[len(items) - end : len(items) - start]
        saved = memoryview(low[::-1].tobytes()).cast(items.format)  # type: ignore[call-overload]
        low[:] = high[::-1]
        high[:] = saved
    return this


@typed_array_prototype.method("toReversed", length=0)
def to_reversed(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.toreversed"""
    array = validate_typed_array(callee, this)
    return reverse(callee, create_typed_array(callee.realm, array.kind, array.items))


@typed_array_prototype.method("set", length=1)
def set_(
    callee: Builtin, this: Value, source: Value = undefined, start: Value = 0, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.set"""
    target = require_typed_array(this)
    offset: Any = start if type(start) is int else to_integer_or_infinity(start)
    if offset < 0:
        raise _offset_out_of_bounds()
    room = validate_typed_array(callee, target).array_length - offset
    if isinstance(source, JSTypedArray):
        length = validate_typed_array(callee, source).array_length
        if length > room:
            require_same_content_type(target.kind, source.kind)
            raise _offset_out_of_bounds()
        target.items[offset : offset + length] = items_as(target.kind, source)
    else:
        origin = to_object(callee.realm, source)
        length = length_of_array_like(origin)
        if length > room:
            raise _offset_out_of_bounds()
        store_array_like(target, origin, length, offset)
    return undefined


@typed_array_prototype.method("slice", length=2)
def slice_(
    callee: Builtin, this: Value, start: Value = undefined, end: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.slice"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    first, last = relative_index(start, length), relative_index(end, length, length)
    if length == array.array_length > 0 and has_original_species(callee.realm, array):
        return create_typed_array(callee.realm, array.kind, array.items[first:last])
    result = species_create(callee, array, max(last - first, 0))
    if last > first:
        items = validate_typed_array(callee, array).items[first:last]
        # In memory that both share, each element is read after the one before it is written.
        if result.kind is array.kind and result.items.obj is not items.obj:
            result.items[: len(items)] = items
        else:
            for index in range(len(items)):
                result.set(index, array.get(first + index))
    return result


@typed_array_prototype.method("subarray", length=2)
def subarray(
    callee: Builtin, this: Value, start: Value = undefined, end: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.subarray"""
    array = require_typed_array(this)
    buffer, kind, length = array.get_buffer(), array.kind, array.array_length
    first = relative_index(start, length)
    offset = array.byte_offset + first * kind.size
    if end is undefined and array.fixed_byte_length is None:
        return species_create(callee, array, buffer, offset)
    count = max(relative_index(end, length, length) - first, 0)
    if has_original_species(callee.realm, array):
        return initialize_from_buffer(type(array)(), kind, buffer, offset, count)
    return species_create(callee, array, buffer, offset, count)


def _sorted_items(array: JSTypedArray, comparator: JSCallable | None) -> memoryview[Any]:
    """https://tc39.es/ecma262/#sec-comparetypedarrayelements"""
    kind = array.kind
    if comparator is not None:
        return kind.pack_values(sort_with(array.to_list(), comparator))
    if not kind.is_float:
        reserve_list(array.array_length, NUMBER_SIZE)
        return kind.pack(sort_natively(array.items))
    numbers = sort_natively([value for value in array.to_list() if value == value])
    zeros = slice(bisect_left(numbers, 0), bisect_right(numbers, 0))
    numbers[zeros] = sorted(numbers[zeros], key=lambda zero: copysign(1, zero))
    return kind.pack_values(numbers + [NAN] * (array.array_length - len(numbers)))


@typed_array_prototype.method("sort", length=1)
def sort(callee: Builtin, this: Value, comparator: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.sort"""
    function = require_comparator(comparator)
    array = validate_typed_array(callee, this)
    items = _sorted_items(array, function)[: array.array_length]  # It may have shrunk by now.
    array.items[: len(items)] = items
    return array


@typed_array_prototype.method("toSorted", length=1)
def to_sorted(callee: Builtin, this: Value, comparator: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.tosorted"""
    function = require_comparator(comparator)
    array = validate_typed_array(callee, this)
    return create_typed_array(callee.realm, array.kind, _sorted_items(array, function))


@typed_array_prototype.method("with", length=2)
def with_(
    callee: Builtin, this: Value, index: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.with"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    position = to_integer_or_infinity(index)
    if position < 0:
        position += length
    item = array.kind.encode(value)
    if not 0 <= position < array.array_length:
        raise range_error("Invalid typed array index")
    result = create_same_type(callee.realm, array.kind, length)
    kept = array.items[:length]
    result.items[: len(kept)] = kept
    for missing in range(len(kept), length):
        result.set(missing, undefined)
    if position < length:
        result.items[int(position)] = item
    return result
