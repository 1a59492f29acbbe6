"""The Set constructor, the methods that work on one set, and its iterators."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import NAN, Oddball, Value, undefined
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.iteration import iterable_to_list, native_next
from shapeling.runtime.operations.objects import require_callable
from shapeling.runtime.realm import Realm

from ..keyed_collections import add_values, allocate_collection, allocate_plain, has_original_adder
from ..ordered_table import IRREGULAR_TYPES, OrderedTable, TableIterator, key_to_value, table_key

__stops__ = "anywhere"

set_prototype = Intrinsic("Set.prototype")
set_constructor = Constructor("Set", length=0, instances=set_prototype)
set_constructor.species()
set_prototype.to_string_tag("Set")
set_prototype.reference(symbols.iterator, "Set.prototype.values")
set_prototype.protect("set_iterator", symbols.iterator)

iterator_prototype = Intrinsic("SetIteratorPrototype", "Iterator.prototype")
iterator_prototype.to_string_tag("Set Iterator")
iterator_prototype.protect("set_iterator", "next", "return")


class JSSet(OrderedTable):
    """The values in its table are all None."""

    __slots__ = ()
    # The same slot under a name that only sets have, so that loading it checks the receiver.
    set_data = OrderedTable.__dict__["table"]

    def values(self) -> Iterator[Value]:
        """The values as they are now."""
        return iter([key_to_value(key) for key in self.table])


class JSSetIterator(TableIterator):
    __slots__ = ()
    next_name = "SetIteratorPrototype.next"


class JSSetEntryIterator(JSSetIterator):
    __slots__ = ("realm",)
    realm: Realm

    def step(self) -> Value | None:
        value = super().step()
        return None if value is None else self.realm.create_array([value, value])


def create_set(realm: Realm, keys: Iterable[Any]) -> JSSet:
    """A set of keys from `table_key`."""
    created = allocate_plain(realm, JSSet, "Set.prototype")
    created.table = dict.fromkeys(keys)
    created.order = None
    return created


def this_set(this: Value, name: str) -> JSSet:
    if isinstance(this, JSSet):
        return this
    raise incompatible_receiver(f"Set.prototype.{name}", this)


@set_constructor.construct
def construct_set(
    callee: Builtin, new_target: JSCallable, iterable: Value = undefined, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-set-iterable"""
    created = allocate_collection(JSSet, callee, new_target)
    created.table = {}
    created.order = None
    if isinstance(iterable, Oddball):
        return created
    realm = callee.realm
    if has_original_adder(created, "add", add):
        if type(iterable) is realm.data.get(JSSet) and realm.protectors.set_iterator:
            created.table = iterable.table.copy()  # type: ignore[union-attr]
            return created
        if type(iterable) is realm.array_class:
            keys = iterable_to_list(realm, iterable)
            if not IRREGULAR_TYPES.isdisjoint(map(type, keys)):
                keys = [table_key(value) for value in keys]
            created.table = dict.fromkeys(keys)
            return created
    add_values(realm, created, iterable)
    return created


@set_prototype.method("has", length=1)
def has(callee: Builtin, this: Any, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.has"""
    try:
        table = this.set_data
    except AttributeError:
        raise incompatible_receiver("Set.prototype.has", this) from None
    if key is True or key is False:
        key = table_key(key)
    return key in table or (type(key) is float and key != key and NAN in table)


@set_prototype.method("add", length=1)
def add(callee: Builtin, this: Any, key: Value = undefined, *_: Value) -> Any:
    """https://tc39.es/ecma262/#sec-set.prototype.add"""
    try:
        table = this.set_data
    except AttributeError:
        raise incompatible_receiver("Set.prototype.add", this) from None
    if type(key) in IRREGULAR_TYPES:
        key = table_key(key)
    if this.order is None:
        table[key] = None
    else:
        this.put(key, None)
    return this


@set_prototype.method("delete", length=1)
def delete(callee: Builtin, this: Value, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.delete"""
    if not isinstance(this, JSSet):
        raise incompatible_receiver("Set.prototype.delete", this)
    return this.remove(table_key(key) if type(key) in IRREGULAR_TYPES else key)


@set_prototype.method("clear", length=0)
def clear(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.clear"""
    this_set(this, "clear").clear()
    return undefined


@set_prototype.method("entries", length=0)
def entries(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.entries"""
    iterator = allocate_plain(callee.realm, JSSetEntryIterator, "SetIteratorPrototype")
    iterator.keys = this_set(this, "entries").live_keys()
    iterator.realm = callee.realm
    return iterator


@set_prototype.method("forEach", length=1)
def for_each(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.foreach"""
    collection = this_set(this, "forEach")
    function = require_callable(callback)
    for key in collection.live_keys():
        value = key_to_value(key)
        function.call(function, receiver, value, value, collection)
    return undefined


@set_prototype.getter("size")
def size(callee: Builtin, this: Any, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-set.prototype.size"""
    try:
        return len(this.set_data)
    except AttributeError:
        raise incompatible_receiver("get Set.prototype.size", this) from None


@set_prototype.method("values", length=0)
def values(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.values"""
    iterator = allocate_plain(callee.realm, JSSetIterator, "SetIteratorPrototype")
    iterator.keys = this_set(this, "values").live_keys()
    return iterator


set_prototype.reference("keys", "Set.prototype.values")


@iterator_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%setiteratorprototype%.next"""
    if not isinstance(this, JSSetIterator):
        raise incompatible_receiver("Set Iterator.prototype.next", this)
    return native_next(callee, this)
