"""https://tc39.es/ecma262/#sec-map-objects"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import NAN, Oddball, Value, undefined
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.iteration import native_next
from shapeling.runtime.operations.objects import require_callable
from shapeling.runtime.realm import Realm

from .keyed_collections import add_entries, allocate_collection, allocate_plain, has_original_adder
from .object import group_by
from .ordered_table import (
    IRREGULAR_TYPES,
    BooleanKey,
    OrderedTable,
    TableIterator,
    key_to_value,
    table_key,
)

__stops__ = "anywhere"

map_prototype = Intrinsic("Map.prototype")
map_constructor = Constructor("Map", length=0, instances=map_prototype)
map_constructor.species()
map_prototype.to_string_tag("Map")
map_prototype.reference(symbols.iterator, "Map.prototype.entries")
map_prototype.protect("map_iterator", symbols.iterator)

iterator_prototype = Intrinsic("MapIteratorPrototype", "Iterator.prototype")
iterator_prototype.to_string_tag("Map Iterator")
iterator_prototype.protect("map_iterator", "next", "return")


class JSMap(OrderedTable):
    __slots__ = ()
    # The same slot under a name that only maps have, so that loading it checks the receiver.
    map_data = OrderedTable.__dict__["table"]

    def entries(self) -> Iterator[tuple[Value, Value]]:
        """The keys and values as they are now."""
        return iter([(key_to_value(key), value) for key, value in self.table.items()])


class JSMapIterator(TableIterator):
    """Gives keys, unless it is of a subclass."""

    __slots__ = ("realm", "table")
    next_name = "MapIteratorPrototype.next"

    realm: Realm
    table: dict[Any, Value]


class JSMapValueIterator(JSMapIterator):
    __slots__ = ()

    def step(self) -> Value | None:
        key = next(self.keys, None)
        return None if key is None else self.table[key]


class JSMapEntryIterator(JSMapIterator):
    __slots__ = ()

    def step(self) -> Value | None:
        key = next(self.keys, None)
        if key is None:
            return None
        shown = key.value if type(key) is BooleanKey else key
        return self.realm.create_array([shown, self.table[key]])


def create_map(realm: Realm) -> JSMap:
    created = allocate_plain(realm, JSMap, "Map.prototype")
    created.table = {}
    created.order = None
    return created


def _this_map(this: Value, name: str) -> JSMap:
    if isinstance(this, JSMap):
        return this
    raise incompatible_receiver(f"Map.prototype.{name}", this)


@map_constructor.construct
def construct_map(
    callee: Builtin, new_target: JSCallable, iterable: Value = undefined, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-map-iterable"""
    created = allocate_collection(JSMap, callee, new_target)
    created.table = {}
    created.order = None
    if isinstance(iterable, Oddball):
        return created
    realm = callee.realm
    is_plain = type(iterable) is realm.data.get(JSMap) and realm.protectors.map_iterator
    if is_plain and has_original_adder(created, "set", set_):
        created.table = iterable.table.copy()  # type: ignore[union-attr]
    else:
        add_entries(realm, created, iterable)
    return created


@map_constructor.method("groupBy", length=2)
def map_group_by(
    callee: Builtin, this: Value, items: Value = undefined, callback: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-map.groupby"""
    realm = callee.realm
    groups = group_by(realm, "Map.groupBy", items, callback, table_key)
    created = create_map(realm)
    created.table = {key: realm.create_array(group) for key, group in groups.items()}
    return created


@map_prototype.method("get", length=1)
def get(callee: Builtin, this: Any, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.get"""
    try:
        table: dict[Any, Value] = this.map_data
    except AttributeError:
        raise incompatible_receiver("Map.prototype.get", this) from None
    if key is True or key is False:
        key = table_key(key)
    value = table.get(key)
    if value is not None:
        return value
    return table.get(NAN, undefined) if type(key) is float and key != key else undefined


@map_prototype.method("set", length=2)
def set_(
    callee: Builtin, this: Any, key: Value = undefined, value: Value = undefined, *_: Value
) -> Any:
    """https://tc39.es/ecma262/#sec-map.prototype.set"""
    try:
        table = this.map_data
    except AttributeError:
        raise incompatible_receiver("Map.prototype.set", this) from None
    if type(key) in IRREGULAR_TYPES:
        key = table_key(key)
    if this.order is None:
        table[key] = value
    else:
        this.put(key, value)
    return this


@map_prototype.method("has", length=1)
def has(callee: Builtin, this: Any, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.has"""
    try:
        table = this.map_data
    except AttributeError:
        raise incompatible_receiver("Map.prototype.has", this) from None
    if key is True or key is False:
        key = table_key(key)
    return key in table or (type(key) is float and key != key and NAN in table)


@map_prototype.method("delete", length=1)
def delete(callee: Builtin, this: Value, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.delete"""
    if not isinstance(this, JSMap):
        raise incompatible_receiver("Map.prototype.delete", this)
    return this.remove(table_key(key) if type(key) in IRREGULAR_TYPES else key)


@map_prototype.method("clear", length=0)
def clear(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.clear"""
    _this_map(this, "clear").clear()
    return undefined


@map_prototype.method("entries", length=0)
def entries(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.entries"""
    return _create_map_iterator(callee.realm, _this_map(this, "entries"), JSMapEntryIterator)


@map_prototype.method("forEach", length=1)
def for_each(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.foreach"""
    collection = _this_map(this, "forEach")
    function = require_callable(callback)
    table = collection.table
    for key in collection.live_keys():
        function.call(function, receiver, table[key], key_to_value(key), collection)
    return undefined


@map_prototype.method("keys", length=0)
def keys(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.keys"""
    return _create_map_iterator(callee.realm, _this_map(this, "keys"), JSMapIterator)


@map_prototype.getter("size")
def size(callee: Builtin, this: Any, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-map.prototype.size"""
    try:
        return len(this.map_data)
    except AttributeError:
        raise incompatible_receiver("get Map.prototype.size", this) from None


@map_prototype.method("values", length=0)
def values(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.values"""
    return _create_map_iterator(callee.realm, _this_map(this, "values"), JSMapValueIterator)


@map_prototype.method("getOrInsert", length=2)
def get_or_insert(
    callee: Builtin, this: Value, key: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.getorinsert"""
    collection = _this_map(this, "getOrInsert")
    stored = table_key(key)
    found: Value | None = collection.table.get(stored)
    if found is not None:
        return found
    collection.put(stored, value)
    return value


@map_prototype.method("getOrInsertComputed", length=2)
def get_or_insert_computed(
    callee: Builtin, this: Value, key: Value = undefined, callback: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-map.prototype.getorinsertcomputed"""
    collection = _this_map(this, "getOrInsertComputed")
    function = require_callable(callback)
    stored = table_key(key)
    value: Value | None = collection.table.get(stored)
    if value is None:
        value = function.call(function, undefined, key_to_value(stored))
        collection.put(stored, value)
    return value


def _create_map_iterator(realm: Realm, source: JSMap, kind: type[JSMapIterator]) -> JSMapIterator:
    iterator = allocate_plain(realm, kind, "MapIteratorPrototype")
    iterator.keys = source.live_keys()
    iterator.table = source.table
    iterator.realm = realm
    return iterator


@iterator_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%mapiteratorprototype%.next"""
    if not isinstance(this, JSMapIterator):
        raise incompatible_receiver("Map Iterator.prototype.next", this)
    return native_next(callee, this)
