"""Checks what the engine assumes of every object that a script can reach, as V8's --verify-heap."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from shapeling.builtins.ordered_table import OrderedTable
from shapeling.objects.dictionary import NameDictionary, NumberDictionary
from shapeling.objects.maps import Map
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.shifted import ShiftedElements
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.realm import Realm


class Damage(Exception):
    pass


def require(condition: object, description: str) -> None:
    if not condition:
        raise Damage(description)


def verify_heap(realm: Realm) -> None:
    """It runs no script and fills no cache, so it mends nothing on the way."""
    pending: list[object] = [realm.global_object, *realm.intrinsics.values()]
    seen: set[int] = set()
    while pending:
        each = pending.pop()
        if isinstance(each, JSObject) and id(each) not in seen:
            seen.add(id(each))
            if id(each.map) not in seen:
                seen.add(id(each.map))
                _verify_map(each.map)
            pending += (each.map.prototype, *_properties(each), *_elements(each))
            if isinstance(each, OrderedTable) and each.order is not None:
                keys = [key for key in each.order.keys[each.order.first :] if key is not None]
                require(keys == list(each.table), "a table's order is not that of its keys")


def _verify_map(map: Map) -> None:
    descriptors = map.own_descriptors()
    require([each.number for each in descriptors] == [*range(map.count)], "descriptors are astray")
    require(sum(bool(each.field) for each in descriptors) == map.field_count, "a field is astray")
    for target in map.transitions.values():
        require(target.back_pointer is map, "a transition has no way back")


def _properties(holder: JSObject) -> Iterator[object]:
    map, store = holder.map, getattr(holder, "properties", None)
    require(map.is_dictionary == isinstance(store, NameDictionary), "a map has the wrong mode")
    if not map.is_dictionary:
        overflow = max(map.field_count - map.in_object, 0)
        require(len(store or ()) == overflow, "the overflow array has the wrong size")
    return (each.value for each in own_named(holder).values())


def _elements(holder: JSObject) -> list[Any]:
    store: Any = holder.elements
    length = holder.length if isinstance(holder, JSArray) else None
    if isinstance(store, NumberDictionary):
        require(length is None or max(store.entries, default=-1) < length, "an index is too high")
        return [each.value for each in store.entries.values()]
    require(type(store) is not list or holder.map.extensible, "a closed object's elements can grow")
    if isinstance(store, ShiftedElements):
        store = store.items[store.start :]
    if length is not None:
        is_right = len(store) == length if type(store) is list else len(store) <= length
        require(is_right, f"an array of length {length} has {len(store)} elements")
    return list(store)
