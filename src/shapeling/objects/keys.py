"""Enumeration: `Object.keys`, for-in, and the enum cache behind both."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from shapeling.limits.quota import LARGE, STRING_SIZE, reserve_list

from .dictionary import NumberDictionary
from .modes import make_prototypes_fast
from .object import JSObject
from .properties import DONT_ENUM
from .values import Key, Name, Symbol, Value, string_key

__stops__ = "anywhere"


def enumerable_names(holder: JSObject) -> Sequence[str]:
    """The enumerable string keys, indices aside, of an object that is not exotic."""
    map = holder.map
    if map.is_dictionary:
        return holder.properties.enumerable_keys()  # type: ignore[no-any-return]
    if map.enum_cache is None:
        map.enum_cache = tuple(
            each.key
            for each in map.own_descriptors()
            if type(each.key) is str and not each.attributes & DONT_ENUM
        )
    return map.enum_cache


def plain_entries(holder: JSObject) -> dict[str, Value] | None:
    """Every property of an object that has only enumerable fields with string keys; else None."""
    map = holder.map
    if holder.elements:
        return None
    fields = map.enum_fields
    if fields is None:
        if map.instance_type is not JSObject or map.is_dictionary:
            return None
        if not len(enumerable_names(holder)) == map.field_count == map.count:
            return None
        fields = map.enum_fields = {
            str(each.key): each.field for each in map.own_descriptors() if each.field is not None
        }
    return {key: field.read(holder) for key, field in fields.items()}


def chain_lacks(prototype: JSObject | None, names: Iterable[Name]) -> bool:
    """True only if none of the names is found from `prototype` upwards."""
    while prototype is not None:
        map = prototype.map
        keys = prototype.properties if map.is_dictionary else map.descriptors
        if prototype.exotic or not keys.keys().isdisjoint(names):
            return False
        prototype = map.prototype
    return True


def is_enumerable(holder: JSObject, key: Key) -> bool:
    if holder.exotic:
        descriptor = holder.get_own_property(key)
        return descriptor is not None and bool(descriptor.enumerable)
    found = holder.find_own(key)
    return found is not None and not found.attributes & DONT_ENUM


def enumerable_own_keys(holder: JSObject) -> Sequence[str]:
    """What `Object.keys` lists. Indices come as strings: use `string_key` to look one up."""
    if holder.exotic:
        keys = holder.own_keys()
        return [str(k) for k in keys if not isinstance(k, Symbol) and is_enumerable(holder, k)]
    indices = holder.own_indices()
    if not indices:
        return enumerable_names(holder)
    if isinstance(holder.elements, NumberDictionary):
        indices = [index for index in indices if is_enumerable(holder, index)]
    if len(indices) > LARGE:
        reserve_list(len(indices), STRING_SIZE)
    return [*map(str, indices), *enumerable_names(holder)]


def _inherits_enumerable_keys(receiver: JSObject) -> bool:
    info = receiver.map.prototype_info
    while (prototype := info.prototype) is not None:
        if prototype.exotic or prototype.own_indices():
            return True
        if info.has_enumerable_keys is None:
            info.has_enumerable_keys = bool(enumerable_names(prototype))
        if info.has_enumerable_keys:
            return True
        info = prototype.map.prototype_info
    return False


def enum_cache_suffices(receiver: JSObject) -> bool:
    """Whether for-in needs no keys but those that the receiver's map keeps."""
    is_fast = not (receiver.exotic or receiver.map.is_dictionary or receiver.own_indices())
    return is_fast and not _inherits_enumerable_keys(receiver)


def _collect_keys(receiver: JSObject) -> list[str]:
    keys = []
    seen: set[Key] = set()
    holder: JSObject | None = receiver
    while holder is not None:
        for key in holder.own_keys():
            if not isinstance(key, Symbol) and key not in seen:
                seen.add(key)
                if is_enumerable(holder, key):
                    keys.append(str(key))
        holder = holder.get_prototype_of()
    return keys


def for_in_keys(receiver: JSObject) -> Iterator[str]:
    """The keys are collected first; one that has gone by its turn is skipped."""
    make_prototypes_fast(receiver)
    if receiver.exotic or _inherits_enumerable_keys(receiver):
        keys: Sequence[str] = _collect_keys(receiver)
    else:
        keys = enumerable_own_keys(receiver)
    # While the map that gave the enum cache stays, all of its keys are still there.
    unchanged = receiver.map if keys is receiver.map.enum_cache else None
    for key in keys:
        if receiver.map is unchanged or receiver.has_property(string_key(key)):
            yield key
