"""The methods that make a new array out of parts of others."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.limits.quota import LARGE, SIZABLE, counted, reserve_list
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.exotics.proxies import is_array
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import (
    relative_index,
    to_boolean,
    to_integer_or_infinity,
)
from shapeling.runtime.operations.objects import length_of_array_like, set_or_throw

from .array_likes import (
    array_species,
    array_species_create,
    copy_elements,
    create_with,
    define_element,
    element_if_present,
    occupied,
    read_elements,
    readable_elements,
    require_array_length,
    require_safe_length,
    this_array_like,
    this_object,
)
from .mutators import splice_range
from .prototype import array_prototype

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

array_prototype.protect("concat_spreadable", symbols.is_concat_spreadable)


@array_prototype.method("slice", length=2)
def slice_(
    callee: Builtin, this: Value, start: Value = undefined, end: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.slice"""
    realm = callee.realm
    if type(this) is realm.array_class and realm.protectors.array_species:
        # Python's slices clamp, and count from the end, just as JavaScript's do.
        low, high = 0 if start is undefined else start, this.length if end is undefined else end
        elements = this.elements
        is_fast = type(elements) is list and realm.protectors.no_elements
        if is_fast and type(low) is int and type(high) is int:
            part: list[Value | None] = elements[low:high]  # type: ignore[assignment, index]
            return realm.create_array(part if len(part) <= SIZABLE else counted(part))
    source, length = this_array_like(callee, this)
    first = relative_index(start, length)
    final = max(first, relative_index(end, length, length))
    species = array_species(realm, source)
    stored = readable_elements(realm, source) if species is None else None
    if stored is not None and final <= len(stored):
        reserve_list(final - first)
        return realm.create_array([*stored[first:final]])
    result = create_with(realm, species, final - first)
    copy_elements(source, range(first, final), result, 0)
    if species is not None:
        set_or_throw(result, "length", final - first)
    return result


def _concat_plain(realm: Realm, items: tuple[Value, ...]) -> list[Value | None] | None:
    """The elements of the result, if finding them runs no script code."""
    protectors = realm.protectors
    if not (protectors.array_species and protectors.concat_spreadable and protectors.no_elements):
        return None
    array_class = realm.array_class
    gathered: list[Value | None] = []
    for item in items:
        if type(item) is array_class and type(item.elements) is list:
            if item.length > LARGE:
                reserve_list(item.length)
            gathered += item.elements
        elif isinstance(item, JSObject):
            return None
        else:
            gathered.append(item)
    return gathered if len(gathered) <= SIZABLE else counted(gathered)


def _is_concat_spreadable(item: JSObject) -> bool:
    """https://tc39.es/ecma262/#sec-isconcatspreadable"""
    spreadable = item.get(symbols.is_concat_spreadable)
    return is_array(item) if spreadable is undefined else to_boolean(spreadable)


@array_prototype.method("concat", length=1)
def concat(callee: Builtin, this: Value, *items: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.concat"""
    realm = callee.realm
    first = this if isinstance(this, JSObject) else this_object(callee, this)
    items = (first, *items)
    gathered = _concat_plain(realm, items)
    if gathered is not None:
        return realm.create_array(gathered)
    species = array_species(realm, first)
    result = create_with(realm, species, 0)
    # No script can see a plain result, so it is a list until a sparse part turns up.
    gathered = result.elements if species is None and type(result.elements) is list else None
    count = 0
    for item in items:
        if not isinstance(item, JSObject) or not _is_concat_spreadable(item):
            define_element(result, require_safe_length(count + 1) - 1, item)
            count += 1
            continue
        elements = readable_elements(realm, item)
        if elements is not None and gathered is not None:
            reserve_list(len(elements))
            gathered += elements
            result.length = count = len(gathered)  # type: ignore[attr-defined]
            continue
        length = length_of_array_like(item)
        require_safe_length(count + length)
        copy_elements(item, range(length), result, count)
        count += length
        if gathered is not result.elements or len(gathered) != count:
            gathered = None
    if gathered is None:
        set_or_throw(result, "length", count)
    return result


def _flatten_into(
    result: JSObject,
    count: int,
    source: JSObject,
    length: int,
    depth: float,
    mapper: JSCallable | None = None,
    receiver: Value = undefined,
) -> int:
    """https://tc39.es/ecma262/#sec-flattenintoarray"""
    for index in occupied(source, range(length)):
        value = element_if_present(source, index)
        if value is None:
            continue
        if mapper is not None:
            value = mapper.call(mapper, receiver, value, index, source)
        if depth > 0 and isinstance(value, JSObject) and is_array(value):
            count = _flatten_into(result, count, value, length_of_array_like(value), depth - 1)
        else:
            define_element(result, count, value)
            count += 1
    return count


@array_prototype.method("flat", length=0)
def flat(callee: Builtin, this: Value, depth: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.flat"""
    source, length = this_array_like(callee, this)
    levels = 1 if depth is undefined else to_integer_or_infinity(depth)
    result = array_species_create(callee.realm, source, 0)
    _flatten_into(result, 0, source, length, levels)
    return result


@array_prototype.method("flatMap", length=1)
def flat_map(
    callee: Builtin, this: Value, mapper: Value = undefined, receiver: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.flatmap"""
    source, length = this_array_like(callee, this)
    if not isinstance(mapper, JSCallable):
        raise type_error("flatMap mapper function is not callable")
    result = array_species_create(callee.realm, source, 0)
    _flatten_into(result, 0, source, length, 1, mapper, receiver)
    return result


@array_prototype.method("toReversed", length=0)
def to_reversed(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.toreversed"""
    source, length = this_array_like(callee, this)
    indices = range(require_array_length(length))[::-1]
    return callee.realm.create_array(read_elements(callee.realm, source, indices))


def _copy_replacing(
    realm: Realm, source: JSObject, length: int, replaced: range, items: tuple[Value, ...]
) -> Value:
    require_array_length(require_safe_length(length - replaced.stop + replaced.start + len(items)))
    before = read_elements(realm, source, range(replaced.start))
    after = read_elements(realm, source, range(replaced.stop, length))
    return realm.create_array([*before, *items, *after])


@array_prototype.method("toSpliced", length=2)
def to_spliced(
    callee: Builtin,
    this: Value,
    start: Value | None = None,
    count: Value | None = None,
    *items: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.tospliced"""
    source, length = this_array_like(callee, this)
    return _copy_replacing(callee.realm, source, length, splice_range(length, start, count), items)


@array_prototype.method("with", length=2)
def with_(
    callee: Builtin, this: Value, index: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.with"""
    source, length = this_array_like(callee, this)
    relative = to_integer_or_infinity(index)
    if not -length <= relative < length:
        raise range_error(f"Invalid index : {describe(index)}")
    position = int(relative) % length
    return _copy_replacing(callee.realm, source, length, range(position, position + 1), (value,))
