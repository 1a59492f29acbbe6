"""The methods that combine or compare a set with a set-like object."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_boolean, to_integer_or_infinity, to_number
from shapeling.runtime.operations.iteration import IteratorRecord
from shapeling.runtime.realm import Realm

from ..ordered_table import key_to_value, table_key
from .prototype import JSSet, create_set, has, set_prototype, this_set

__stops__ = "anywhere"


class SetRecord:
    """https://tc39.es/ecma262/#sec-getsetrecord"""

    __slots__ = ("_has", "_iterator", "_keys", "_object", "_realm", "size")

    def __init__(self, callee: Builtin, other: Value) -> None:
        if not isinstance(other, JSObject):
            raise type_error(f"Set.prototype.{callee.name} argument must be an object")
        size = to_number(other.get("size"))
        if size != size:
            raise type_error("The .size property is NaN")
        self.size = to_integer_or_infinity(size)
        if self.size < 0:
            raise range_error(f"'{describe(size)}' is an invalid size")
        self._realm: Realm = callee.realm
        self._object = other
        self._has = self._require_method("has")
        self._keys = self._require_method("keys")
        self._iterator: IteratorRecord | None = None

    def _require_method(self, name: str) -> JSCallable:
        method = self._object.get(name)
        if not isinstance(method, JSCallable):
            raise type_error(f"The .{name} method is not callable")
        return method

    def has(self, key: Any) -> bool:
        method, other = self._has, self._object
        if method.call is has and isinstance(other, JSSet):
            return key in other.table
        return to_boolean(method.call(method, other, key_to_value(key)))

    def open_keys(self) -> Iterator[Any]:
        """Call `keys` now, and give what it iterates as table keys."""
        iterator = self._keys.call(self._keys, self._object)
        if not isinstance(iterator, JSObject):
            raise type_error("Result of the keys method is not an object")
        self._iterator = IteratorRecord(self._realm, iterator)
        return (table_key(value) for value in self._iterator)

    def has_key_where(self, collection: JSSet, present: bool) -> bool:
        """Whether the presence of any of the keys in `collection` is as given."""
        for key in self.open_keys():
            if (key in collection.table) is present:
                assert self._iterator is not None
                self._iterator.close()
                return True
        return False

    def has_member_where(self, collection: JSSet, present: bool) -> bool:
        """Whether the presence here of any member of `collection` is as given."""
        for key in collection.live_keys():  # noqa: SIM110 (scripts are never called from C)
            if self.has(key) is present:
                return True
        return False


@set_prototype.method("union", length=1)
def union(callee: Builtin, this: Value, other: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.union"""
    collection = this_set(this, "union")
    keys = SetRecord(callee, other).open_keys()
    result = create_set(callee.realm, collection.table)
    for key in keys:
        result.table[key] = None
    return result


@set_prototype.method("intersection", length=1)
def intersection(callee: Builtin, this: Value, other: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.intersection"""
    collection = this_set(this, "intersection")
    record = SetRecord(callee, other)
    if len(collection.table) <= record.size:
        keys = [key for key in collection.live_keys() if record.has(key)]
    else:
        keys = [key for key in record.open_keys() if key in collection.table]
    return create_set(callee.realm, keys)


@set_prototype.method("difference", length=1)
def difference(callee: Builtin, this: Value, other: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.difference"""
    collection = this_set(this, "difference")
    record = SetRecord(callee, other)
    keys = list(collection.table)
    if len(keys) <= record.size:
        return create_set(callee.realm, [key for key in keys if not record.has(key)])
    result = create_set(callee.realm, keys)
    for key in record.open_keys():
        result.remove(key)
    return result


@set_prototype.method("symmetricDifference", length=1)
def symmetric_difference(
    callee: Builtin, this: Value, other: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.symmetricdifference"""
    collection = this_set(this, "symmetricDifference")
    keys = SetRecord(callee, other).open_keys()
    result = create_set(callee.realm, collection.table)
    for key in keys:
        if key in collection.table:
            result.remove(key)
        else:
            result.table[key] = None
    return result


@set_prototype.method("isSubsetOf", length=1)
def is_subset_of(callee: Builtin, this: Value, other: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.issubsetof"""
    collection = this_set(this, "isSubsetOf")
    record = SetRecord(callee, other)
    return len(collection.table) <= record.size and not record.has_member_where(collection, False)


@set_prototype.method("isSupersetOf", length=1)
def is_superset_of(callee: Builtin, this: Value, other: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.issupersetof"""
    collection = this_set(this, "isSupersetOf")
    record = SetRecord(callee, other)
    return len(collection.table) >= record.size and not record.has_key_where(collection, False)


@set_prototype.method("isDisjointFrom", length=1)
def is_disjoint_from(callee: Builtin, this: Value, other: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set.prototype.isdisjointfrom"""
    collection = this_set(this, "isDisjointFrom")
    record = SetRecord(callee, other)
    if len(collection.table) <= record.size:
        return not record.has_member_where(collection, True)
    return not record.has_key_where(collection, True)
