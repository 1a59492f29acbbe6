"""What the array methods share: reading any object as an array, and making their results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.quota import SIZABLE, collect, reserve_list
from shapeling.objects import symbols
from shapeling.objects.dictionary import NumberDictionary
from shapeling.objects.elements import MAX_FAST_LENGTH
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.object import JSObject
from shapeling.objects.shifted import MIN_SHIFTED_LENGTH, ShiftedElements, flattened
from shapeling.objects.values import (
    MAX_ARRAY_INDEX,
    MAX_SAFE_INTEGER,
    Oddball,
    Value,
    index_key,
    undefined,
)
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import called_on_nullish, invalid_array_length
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.proxies import is_array
from shapeling.runtime.exotics.wrappers import JSStringWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_length, to_object
from shapeling.runtime.operations.objects import create_data_property_or_throw, get_if_present

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

# What indexing a store of elements raises when the answer is not simply there.
NOT_STORED: Final = (IndexError, TypeError)
# Up to this many indices are visited one by one, however few of them are present.
_SHORT_RUN: Final = 256
# V8 names these methods when it refuses their receiver.
_NAMED_IN_ERRORS: Final = frozenset(
    "concat every filter find findIndex findLast findLastIndex forEach indexOf map reduce "  # noqa: SIM905
    "reduceRight some".split()
)


def this_object(callee: Builtin, this: Value) -> JSObject:
    if isinstance(this, Oddball) and callee.name in _NAMED_IN_ERRORS:
        raise called_on_nullish(f"Array.prototype.{callee.name}")
    return to_object(callee.realm, this)


def this_array_like(callee: Builtin, this: Value) -> tuple[JSObject, int]:
    """The receiver as an object, and its length."""
    if isinstance(this, JSArray):
        return this, this.length
    target = this_object(callee, this)
    return target, to_length(target.get("length"))


def fast_elements(realm: Realm, value: Value) -> list[Value | None] | None:
    """An array's own list, if reading, writing and resizing it directly is all there is to do.

    It is good until script code runs.
    """
    if type(value) is realm.array_class and realm.protectors.no_elements:
        elements = value.elements
        if type(elements) is list:
            return elements
    if not isinstance(value, JSArray) or type(stored := flattened(value)) is not list:
        return None
    return stored if _inherits_no_element(value) else None


def readable_elements(realm: Realm, value: Value) -> Sequence[Value | None] | None:
    """`fast_elements` for a method that only reads, and so can take a frozen or sealed array."""
    if type(value) is realm.array_class and realm.protectors.no_elements:
        elements = value.elements
        if type(elements) is list:
            return elements
    if isinstance(value, JSArray) and isinstance(stored := flattened(value), list | tuple):
        if len(stored) == value.length and _inherits_no_element(value):
            return stored
    return None


def as_queue(realm: Realm, value: Value) -> ShiftedElements | None:
    """`fast_elements` for a change at the front of an array that is too long to move."""
    if not isinstance(value, JSArray) or value.length <= MIN_SHIFTED_LENGTH:
        return None
    is_plain = type(value) is realm.array_class and realm.protectors.no_elements
    if realm.heap.is_tracking or not (is_plain or _inherits_no_element(value)):
        return None
    queue: Any = value.elements
    if type(queue) is list:
        value.elements = queue = ShiftedElements(queue)  # type: ignore[assignment]
    return queue if type(queue) is ShiftedElements else None


def _inherits_no_element(array: JSArray) -> bool:
    prototype = array.map.prototype
    while prototype is not None:
        if prototype.exotic or prototype.elements or isinstance(prototype, JSStringWrapper):
            return False
        prototype = prototype.map.prototype
    return True


def element_if_present(target: JSObject, index: int) -> Value | None:
    return get_if_present(target, index if index <= MAX_ARRAY_INDEX else str(index))


def occupied(
    target: JSObject, indices: range, partner: Callable[[int], int] | None = None
) -> Iterable[int]:
    """The indices, less long runs at which the target has nothing and inherits nothing.

    An element at `i` also keeps the index `partner(i)` in.
    """
    elements = target.elements
    if isinstance(elements, list | tuple) and indices.start <= len(elements) >= indices.stop:
        return indices
    # As in V8, a range that no array could hold is walked in full.
    is_worthwhile = indices[_SHORT_RUN:] and not indices[MAX_ARRAY_INDEX + 1 :]
    return _skip_gaps(target, indices, partner) if is_worthwhile else indices


def _skip_gaps(
    target: JSObject, indices: range, partner: Callable[[int], int] | None
) -> Iterator[int]:
    # A look at the keys is paid for by the run before it, in which a search may also end.
    run = _stored_count(target)
    while True:
        run = max(_SHORT_RUN, run)
        yield from indices[:run]
        indices = indices[run:]
        # No script code runs within a gap, so one look tells where it ends.
        if not indices or (present := _present_indices(target)) is None:
            break
        if partner is not None:
            present += [partner(index) for index in present]
        gaps = [indices.index(index) for index in present if index in indices]
        if not gaps:
            return
        indices, run = indices[min(gaps) :], len(present) // 2
    yield from indices


def _stored_count(target: JSObject) -> int:
    elements: Any = target.elements
    if type(elements) is ShiftedElements:
        return len(elements.items)
    return len(elements.entries if type(elements) is NumberDictionary else elements)


def _present_indices(target: JSObject) -> list[int] | None:
    """At least every integer key along the chain; None if only a script could tell."""
    present: list[int] = []
    holder: JSObject | None = target
    while holder is not None:
        if holder.exotic:
            return None
        present += [
            int(key)
            for key in holder.own_keys()
            if type(key) is int or (type(key) is str and len(key) <= 16 and key.isdecimal())
        ]
        holder = holder.map.prototype
    return present


def require_safe_length(length: int) -> int:
    if length > MAX_SAFE_INTEGER:
        raise type_error("Invalid array length")
    return length


def require_array_length(length: int) -> int:
    if length > MAX_ARRAY_INDEX + 1:
        raise invalid_array_length()
    return length


def array_create(realm: Realm, length: int) -> JSArray:
    """https://tc39.es/ecma262/#sec-arraycreate"""
    if length <= MAX_FAST_LENGTH:
        if length > SIZABLE:
            reserve_list(length)
        return realm.create_array([None] * length)
    array = realm.create_array([])
    array.set_length(require_array_length(length))
    return array


def array_species(realm: Realm, original: JSObject) -> JSCallable | None:
    """The constructor that ArraySpeciesCreate would call, or None if it makes a plain array."""
    if type(original) is realm.array_class and realm.protectors.array_species:
        return None
    if not isinstance(original, JSArray) and not (original.exotic and is_array(original)):
        return None
    constructor = original.get("constructor")
    if is_constructor(constructor):
        other: Realm = constructor.function_realm()
        if other is not realm and constructor is other.intrinsics["Array"]:
            return None
    if isinstance(constructor, JSObject):
        constructor = constructor.get(symbols.species)
        if isinstance(constructor, Oddball):
            return None
    if constructor is undefined or constructor is realm.intrinsics["Array"]:
        return None
    if not is_constructor(constructor):
        raise type_error("object.constructor[Symbol.species] is not a constructor")
    return constructor


def create_with(realm: Realm, constructor: JSCallable | None, length: int) -> JSObject:
    if constructor is None:
        return array_create(realm, length)
    return constructor.construct(constructor, constructor, length)


def array_species_create(realm: Realm, original: JSObject, length: int) -> JSObject:
    """https://tc39.es/ecma262/#sec-arrayspeciescreate"""
    return create_with(realm, array_species(realm, original), length)


def define_element(target: JSObject, index: int, value: Value) -> None:
    """CreateDataPropertyOrThrow, for an index."""
    elements = target.elements
    if type(elements) is list and isinstance(target, JSArray):
        if index == len(elements):
            elements += (value,)
            target.length = index + 1
            return
        if index < len(elements):
            elements[index] = value
            return
    create_data_property_or_throw(target, index_key(index), value)


def copy_elements(source: JSObject, indices: range, target: JSObject, start: int) -> None:
    """Define on `target`, from `start` on, whatever `source` has at the indices."""
    for index in occupied(source, indices):
        value = element_if_present(source, index)
        if value is not None:
            define_element(target, start + index - indices.start, value)


def read_elements(realm: Realm, source: JSObject, indices: range) -> list[Value]:
    """[[Get]] at each index, so that a hole becomes undefined."""
    reserve_list(len(indices))
    elements = readable_elements(realm, source)
    if elements is not None and indices.step == 1 and indices.stop <= len(elements):
        return [undefined if v is None else v for v in elements[indices.start : indices.stop]]
    return collect(source.get(index_key(index)) for index in indices)
