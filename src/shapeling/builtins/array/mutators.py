"""The methods that change an array in place."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from shapeling.limits.quota import LARGE
from shapeling.objects.object import JSObject
from shapeling.objects.shifted import ShiftedElements
from shapeling.objects.values import MAX_SAFE_INTEGER, Value, index_key, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import clamp_integer, relative_index
from shapeling.runtime.operations.objects import delete_property_or_throw, set_or_throw

from .array_likes import (
    array_species,
    as_queue,
    copy_elements,
    create_with,
    element_if_present,
    fast_elements,
    occupied,
    require_safe_length,
    this_array_like,
)
from .prototype import array_prototype

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

# A splice that ends within this many elements moves those before it, and not those after.
_NEAR_FRONT: Final = 256


def _store(target: JSObject, index: int, value: Value | None) -> None:
    if value is None:
        delete_property_or_throw(target, index_key(index))
    else:
        set_or_throw(target, index_key(index), value)


def _move(target: JSObject, sources: range, distance: int) -> None:
    """Copy elements and holes alike, in the order of `sources`."""
    for index in occupied(target, sources, lambda present: present - distance):
        _store(target, index + distance, element_if_present(target, index))


def delete_elements(target: JSObject, indices: range) -> None:
    for index in occupied(target, indices):
        _store(target, index, None)


def _replace(
    target: JSObject, length: int, start: int, removed: int, items: tuple[Value, ...]
) -> int:
    """Put `items` in place of `removed` elements of any object. Returns the new length."""
    growth = len(items) - removed
    tail = range(start + removed, length)
    if growth > 0:
        _move(target, tail[::-1], growth)
    elif growth < 0:
        _move(target, tail, growth)
        delete_elements(target, range(length + growth, length)[::-1])
    for index, value in enumerate(items, start):
        _store(target, index, value)
    set_or_throw(target, "length", length + growth)
    return length + growth


def _queue_in_use(realm: Realm, value: Value) -> ShiftedElements | None:
    is_shifted = isinstance(value, JSArray) and isinstance(value.elements, ShiftedElements)
    return as_queue(realm, value) if is_shifted else None


@array_prototype.method("push", length=1)
def push(callee: Builtin, this: Value, *items: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.push"""
    realm = callee.realm
    if type(this) is realm.array_class and realm.protectors.no_elements:
        elements: object = this.elements
    else:
        elements = _queue_in_use(realm, this) or fast_elements(realm, this)
    if type(elements) is list:
        length = len(elements) + len(items)
        elements += items
        this.length = length  # type: ignore[union-attr]
        return length
    if type(elements) is ShiftedElements:
        length = this.length + len(items)  # type: ignore[union-attr]
        elements.items += items
        this.length = length  # type: ignore[union-attr]
        return length
    target, length = this_array_like(callee, this)
    if length + len(items) > MAX_SAFE_INTEGER:
        raise type_error(
            f"Pushing {len(items)} elements on an array-like of length {length} is disallowed, "
            "as the total surpasses 2**53-1"
        )
    return _replace(target, length, length, 0, items)


@array_prototype.method("pop", length=0)
def pop(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.pop"""
    if isinstance(this, JSArray) and type(elements := this.elements) is list:
        if not elements:
            return undefined
        if (last := elements[-1]) is not None:
            del elements[-1]
            this.length -= 1
            return last
    elif (queue := _queue_in_use(callee.realm, this)) is not None:
        last = queue.pop(this)
        return undefined if last is None else last
    target, length = this_array_like(callee, this)
    if not length:
        set_or_throw(target, "length", 0)
        return undefined
    last = target.get(index_key(length - 1))
    _replace(target, length, length - 1, 1, ())
    return last


@array_prototype.method("shift", length=0)
def shift(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.shift"""
    realm = callee.realm
    if (queue := as_queue(realm, this)) is not None:
        first = queue.shift(this)
        return undefined if first is None else first
    if elements := fast_elements(realm, this):
        first = elements[0]
        del elements[0]
        this.length -= 1  # type: ignore[union-attr]
        return undefined if first is None else first
    if elements is not None:
        return undefined
    target, length = this_array_like(callee, this)
    first = target.get(0) if length else undefined
    _replace(target, length, 0, min(length, 1), ())
    return first


@array_prototype.method("unshift", length=1)
def unshift(callee: Builtin, this: Value, *items: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.unshift"""
    if (queue := as_queue(callee.realm, this)) is not None:
        queue.replace_head(this, 0, items)
        return this.length  # type: ignore[union-attr]
    elements = fast_elements(callee.realm, this)
    if elements is not None:
        length = len(elements) + len(items)
        elements[:0] = items
        this.length = length  # type: ignore[union-attr]
        return length
    target, length = this_array_like(callee, this)
    require_safe_length(length + len(items))
    return _replace(target, length, 0, 0, items)


def splice_range(length: int, start: Value | None, count: Value | None) -> range:
    """The indices that `splice` and `toSpliced` take out."""
    if start is None:
        return range(0)
    first = relative_index(start, length)
    if count is None:
        return range(first, length)
    return range(first, first + clamp_integer(count, 0, length - first))


@array_prototype.method("splice", length=2)
def splice(
    callee: Builtin,
    this: Value,
    start: Value | None = None,
    count: Value | None = None,
    *items: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.splice"""
    realm = callee.realm
    target, length = this_array_like(callee, this)
    if type(start) is int and type(count) is int and 0 <= start <= start + count <= length:
        first, end = start, start + count
    else:
        doomed = splice_range(length, start, count)
        first, end = doomed.start, doomed.stop
    require_safe_length(length + len(items) - (end - first))
    species = array_species(realm, target)
    if species is None and end <= _NEAR_FRONT and (queue := as_queue(realm, target)) is not None:
        head = queue.head(end)
        if target.length == length:  # type: ignore[attr-defined]
            queue.replace_head(target, end, [*head[:first], *items])
            return realm.create_array(head[first:])
    elements = fast_elements(realm, target)
    if species is None and elements is not None and len(elements) == length:
        taken = elements[first:end]
        length += len(items) - len(taken)
        elements[first:end] = items
        target.length = length  # type: ignore[attr-defined]
        return realm.create_array(taken)
    result = create_with(realm, species, end - first)
    copy_elements(target, range(first, end), result, 0)
    set_or_throw(result, "length", end - first)
    if (elements := fast_elements(realm, target)) is not None and len(elements) == length:
        length += len(items) - (end - first)
        elements[first:end] = items
        target.length = length  # type: ignore[attr-defined]
    else:
        _replace(target, length, first, end - first, items)
    return result


@array_prototype.method("reverse", length=0)
def reverse(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.reverse"""
    elements = fast_elements(callee.realm, this)
    if elements is not None:
        elements.reverse()
        return this
    target, length = this_array_like(callee, this)
    last = length - 1
    for index in occupied(target, range(length // 2), lambda present: last - present):
        lower = element_if_present(target, index)
        upper = element_if_present(target, last - index)
        if lower is not None or upper is not None:
            _store(target, index, upper)
            _store(target, last - index, lower)
    return target


@array_prototype.method("fill", length=1)
def fill(
    callee: Builtin,
    this: Value,
    value: Value = undefined,
    start: Value = undefined,
    end: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.fill"""
    target, length = this_array_like(callee, this)
    first, final = relative_index(start, length), relative_index(end, length, length)
    elements = fast_elements(callee.realm, target)
    if elements is not None and final <= len(elements):
        # A part at a time, since assigning to a slice needs twice its size besides.
        for index in range(first, final, LARGE):
            count = min(LARGE, final - index)
            elements[index : index + count] = [value] * count
    else:
        for index in range(first, final):
            _store(target, index, value)
    return target


@array_prototype.method("copyWithin", length=2)
def copy_within(
    callee: Builtin,
    this: Value,
    destination: Value = undefined,
    start: Value = undefined,
    end: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.copywithin"""
    target, length = this_array_like(callee, this)
    to, first = relative_index(destination, length), relative_index(start, length)
    count = max(0, min(relative_index(end, length, length) - first, length - to))
    elements = fast_elements(callee.realm, target)
    if elements is not None and length <= len(elements):
        elements[to : to + count] = elements[first : first + count]
    else:
        sources = range(first, first + count)
        _move(target, sources[::-1] if first < to < first + count else sources, to - first)
    return target
