"""https://tc39.es/ecma262/#sec-weakmap-objects and https://tc39.es/ecma262/#sec-weakset-objects

An entry must not keep its key alive even if its value leads back to the key, and CPython's
collector knows no such ephemerons. So an object value is owned by its key, in its annex,
and the table refers to both weakly. A symbol cannot own anything: the table does.
"""

from __future__ import annotations

from typing import Any
from weakref import finalize, ref

from shapeling.objects.annex import Annex, annex_of
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Oddball, Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.objects import require_callable

from .keyed_collections import add_entries, add_values, allocate_collection
from .weak_ref import Target, can_be_held_weakly

__stops__ = "anywhere"

weak_map_prototype = Intrinsic("WeakMap.prototype")
weak_map_constructor = Constructor("WeakMap", length=0, instances=weak_map_prototype)
weak_map_prototype.to_string_tag("WeakMap")

weak_set_prototype = Intrinsic("WeakSet.prototype")
weak_set_constructor = Constructor("WeakSet", length=0, instances=weak_set_prototype)
weak_set_prototype.to_string_tag("WeakSet")


class JSWeakMap(JSObject):
    __slots__ = ("owners", "table")

    table: dict[ref[Any], Any]  # Each value is as it is, or else a `ref` to it.
    owners: set[ref[Annex]] | None

    def lookup(self, key: Value) -> Value | None:
        try:
            value = self.table.get(ref(key))
        except TypeError:  # A primitive.
            return None
        return value() if type(value) is ref else value

    def put(self, key: Target, value: Value) -> None:
        table = self.table
        entry = ref(key, table.pop)
        if isinstance(key, JSObject) and isinstance(value, JSObject):
            owners, owner, identity = self.owners, annex_of(key), id(self)
            if owners is None:
                finalize(self, _disown_all, owners := set(), identity).atexit = False
                self.owners = owners
            owners.add(ref(owner, owners.discard))
            table[entry] = ref(value)
            owner.weak_values[identity] = value
        else:
            old, table[entry] = table.get(entry), value
            if type(old) is ref:
                self._disown(key)

    def remove(self, key: Any) -> bool:
        value = self.table.pop(ref(key), None)
        if type(value) is ref:
            self._disown(key)
        return value is not None

    def _disown(self, key: Any) -> None:
        owner = annex_of(key)
        del owner.weak_values[id(self)]
        self.owners.remove(ref(owner))  # type: ignore[union-attr]


def _disown_all(owners: set[ref[Annex]], identity: int) -> None:
    for reference in owners.copy():
        owner = reference()
        if owner is not None:
            owner.weak_values.pop(identity, None)


class JSWeakSet(JSObject):
    __slots__ = ("members",)
    members: set[ref[Any]]


def _this_weak_map(this: Value, name: str) -> JSWeakMap:
    if isinstance(this, JSWeakMap):
        return this
    raise incompatible_receiver(f"WeakMap.prototype.{name}", this)


def _require_key(key: Value) -> Target:
    if can_be_held_weakly(key):
        return key
    raise type_error("Invalid value used as weak map key")


@weak_map_constructor.construct
def construct_weak_map(
    callee: Builtin, new_target: JSCallable, iterable: Value = undefined, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-weakmap-iterable"""
    created = allocate_collection(JSWeakMap, callee, new_target)
    created.table = {}
    created.owners = None
    if not isinstance(iterable, Oddball):
        add_entries(callee.realm, created, iterable)
    return created


@weak_map_prototype.method("delete", length=1)
def delete(callee: Builtin, this: Value, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-weakmap.prototype.delete"""
    collection = _this_weak_map(this, "delete")
    return can_be_held_weakly(key) and collection.remove(key)


@weak_map_prototype.method("get", length=1)
def get(callee: Builtin, this: Value, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-weakmap.prototype.get"""
    if not isinstance(this, JSWeakMap):
        raise incompatible_receiver("WeakMap.prototype.get", this)
    value = this.lookup(key)
    return undefined if value is None else value


@weak_map_prototype.method("set", length=2)
def set_(
    callee: Builtin, this: Value, key: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-weakmap.prototype.set"""
    _this_weak_map(this, "set").put(_require_key(key), value)
    return this


@weak_map_prototype.method("has", length=1)
def has(callee: Builtin, this: Value, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-weakmap.prototype.has"""
    if not isinstance(this, JSWeakMap):
        raise incompatible_receiver("WeakMap.prototype.has", this)
    return this.lookup(key) is not None


@weak_map_prototype.method("getOrInsert", length=2)
def get_or_insert(
    callee: Builtin, this: Value, key: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-weakmap.prototype.getorinsert"""
    collection = _this_weak_map(this, "getOrInsert")
    found = collection.lookup(key)
    if found is not None:
        return found
    collection.put(_require_key(key), value)
    return value


@weak_map_prototype.method("getOrInsertComputed", length=2)
def get_or_insert_computed(
    callee: Builtin, this: Value, key: Value = undefined, callback: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-weakmap.prototype.getorinsertcomputed"""
    collection = _this_weak_map(this, "getOrInsertComputed")
    target = _require_key(key)
    function = require_callable(callback)
    value = collection.lookup(target)
    if value is None:
        value = function.call(function, undefined, target)
        collection.put(target, value)
    return value


def _members_of(this: Value, name: str) -> set[ref[Any]]:
    if isinstance(this, JSWeakSet):
        return this.members
    raise incompatible_receiver(f"WeakSet.prototype.{name}", this)


@weak_set_constructor.construct
def construct_weak_set(
    callee: Builtin, new_target: JSCallable, iterable: Value = undefined, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-weakset-iterable"""
    created = allocate_collection(JSWeakSet, callee, new_target)
    created.members = set()
    if not isinstance(iterable, Oddball):
        add_values(callee.realm, created, iterable)
    return created


@weak_set_prototype.method("delete", length=1)
def delete_member(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-weakset.prototype.delete"""
    members = _members_of(this, "delete")
    present = can_be_held_weakly(value) and ref(value) in members
    if present:
        members.remove(ref(value))
    return present


@weak_set_prototype.method("has", length=1)
def has_member(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-weakset.prototype.has"""
    members = _members_of(this, "has")
    return can_be_held_weakly(value) and ref(value) in members


@weak_set_prototype.method("add", length=1)
def add(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-weakset.prototype.add"""
    members = _members_of(this, "add")
    if not can_be_held_weakly(value):
        raise type_error("Invalid value used in weak set")
    members.add(ref(value, members.discard))
    return this
