"""https://tc39.es/ecma262/#sec-object-constructor"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from shapeling.objects.annex import annex_of
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import (
    chain_lacks,
    enumerable_names,
    enumerable_own_keys,
    is_enumerable,
    plain_entries,
)
from shapeling.objects.named import add_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import FROZEN, NONE, SEALED, same_value
from shapeling.objects.values import Key, Oddball, Symbol, Value, null, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import called_on_non_object, called_on_nullish, describe
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor
from shapeling.runtime.operations.conversions import to_object, to_property_key
from shapeling.runtime.operations.descriptors import (
    from_property_descriptor,
    has_integrity_level,
    prevent_extensions_or_throw,
    set_integrity_level,
    to_property_descriptor,
)
from shapeling.runtime.operations.iteration import iterate
from shapeling.runtime.operations.objects import (
    define_property_or_throw,
    ordinary_create_from_constructor,
    require_callable,
    set_or_throw,
    to_prototype,
)

from .prototype import has_own_property, object_prototype, set_prototype_or_throw

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

K = TypeVar("K")

object_constructor = Constructor("Object", length=1, instances=object_prototype)


def _enumerable_entries(source: JSObject, with_symbols: bool) -> Iterator[tuple[Key, Value]]:
    """Own enumerable keys and their values, each read only when the caller asks for it."""
    for key in source.own_keys():
        if (with_symbols or type(key) is not Symbol) and is_enumerable(source, key):
            yield key, source.get(key)


def _named_entries(source: JSObject) -> dict[str, Value]:
    """https://tc39.es/ecma262/#sec-enumerableownproperties"""
    found = plain_entries(source)
    if found is None:
        return {str(key): value for key, value in _enumerable_entries(source, False)}
    return found


def _assign_plain(target: JSObject, source: JSObject) -> bool:
    """Copy between two objects if no getter or setter can run. False if nothing was done."""
    map = target.map
    if map.instance_type is not JSObject or map.is_dictionary or map.field_count != map.count:
        return False
    found = plain_entries(source)
    if found is None or not map.extensible or not chain_lacks(map.prototype, found):
        return False
    for key, value in found.items():
        if map.count and map.find(key) is not None:
            set_or_throw(target, key, value)
        else:
            add_named(target, key, value, NONE, keyed=True)
    return True


@object_constructor.call
def call_object(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> JSObject:
    """https://tc39.es/ecma262/#sec-object-value"""
    if isinstance(value, JSObject):
        return value
    realm = callee.realm
    return realm.create_object() if type(value) is Oddball else to_object(realm, value)


@object_constructor.construct
def construct_object(
    callee: Builtin, new_target: JSCallable, value: Value = undefined, *_: Value
) -> JSObject:
    if new_target is callee:
        return call_object(callee, undefined, value)
    return ordinary_create_from_constructor(JSObject, new_target, "Object.prototype")


@object_constructor.method("assign", length=2)
def assign(callee: Builtin, this: Value, to: Value = undefined, *sources: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.assign"""
    target = to_object(callee.realm, to)
    for source in sources:
        if type(source) is Oddball:
            continue
        origin = to_object(callee.realm, source)
        if not _assign_plain(target, origin):
            for key, value in _enumerable_entries(origin, True):
                set_or_throw(target, key, value)
    return target


@object_constructor.method("getOwnPropertyDescriptor", length=2)
def get_own_property_descriptor(
    callee: Builtin, this: Value, value: Value = undefined, key: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.getownpropertydescriptor"""
    descriptor = to_object(callee.realm, value).get_own_property(to_property_key(key))
    return from_property_descriptor(callee.realm, descriptor)


@object_constructor.method("getOwnPropertyDescriptors", length=1)
def get_own_property_descriptors(
    callee: Builtin, this: Value, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.getownpropertydescriptors"""
    realm = callee.realm
    source = to_object(realm, value)
    result = realm.create_table()
    for key in source.own_keys():
        descriptor = source.get_own_property(key)
        if descriptor is not None:
            result.create_data_property(key, from_property_descriptor(realm, descriptor))
    return result


@object_constructor.method("getOwnPropertyNames", length=1)
def get_own_property_names(
    callee: Builtin, this: Value, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.getownpropertynames"""
    own = to_object(callee.realm, value).own_keys()
    return callee.realm.create_array([str(key) for key in own if type(key) is not Symbol])


@object_constructor.method("getOwnPropertySymbols", length=1)
def get_own_property_symbols(
    callee: Builtin, this: Value, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.getownpropertysymbols"""
    own = to_object(callee.realm, value).own_keys()
    return callee.realm.create_array([key for key in own if type(key) is Symbol])


@object_constructor.method("hasOwn", length=2)
def has_own(
    callee: Builtin, this: Value, value: Value = undefined, key: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.hasown"""
    holder = value if isinstance(value, JSObject) else to_object(callee.realm, value)
    return has_own_property(callee, holder, key)


@object_constructor.method("is", length=2)
def is_(
    callee: Builtin, this: Value, a: Value = undefined, b: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.is"""
    return same_value(a, b)


@object_constructor.method("preventExtensions", length=1)
def prevent_extensions(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.preventextensions"""
    if isinstance(value, JSObject):
        prevent_extensions_or_throw(value)
    return value


@object_constructor.method("seal", length=1)
def seal(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.seal"""
    if isinstance(value, JSObject):
        set_integrity_level(value, SEALED)
    return value


@object_constructor.method("create", length=2)
def create(
    callee: Builtin,
    this: Value,
    prototype: Value = undefined,
    properties: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-object.create"""
    created = callee.realm.object_create(to_prototype(prototype))
    if properties is not undefined:
        define_properties(callee, this, created, properties)
    return created


@object_constructor.method("defineProperties", length=2)
def define_properties(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    properties: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-objectdefineproperties"""
    if not isinstance(target, JSObject):
        raise called_on_non_object("Object.defineProperties")
    found = _enumerable_entries(to_object(callee.realm, properties), True)
    for key, descriptor in [(key, to_property_descriptor(value)) for key, value in found]:
        define_property_or_throw(target, key, descriptor)
    return target


@object_constructor.method("defineProperty", length=3)
def define_property(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    key: Value = undefined,
    attributes: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-object.defineproperty"""
    if not isinstance(target, JSObject):
        raise called_on_non_object("Object.defineProperty")
    define_property_or_throw(target, to_property_key(key), to_property_descriptor(attributes))
    return target


@object_constructor.method("freeze", length=1)
def freeze(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.freeze"""
    if isinstance(value, JSObject):
        set_integrity_level(value, FROZEN)
    return value


@object_constructor.method("getPrototypeOf", length=1)
def get_prototype_of(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.getprototypeof"""
    holder = value if isinstance(value, JSObject) else to_object(callee.realm, value)
    return holder.get_prototype_of() or null


@object_constructor.method("setPrototypeOf", length=2)
def set_prototype_of(
    callee: Builtin, this: Value, target: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.setprototypeof"""
    if isinstance(target, Oddball):
        raise called_on_nullish("Object.setPrototypeOf")
    prototype = to_prototype(value)
    if isinstance(target, JSObject):
        former = target.map.prototype
        set_prototype_or_throw(target, prototype)
        if prototype is None and former is not None:
            annex_of(target).former_prototype = former
    return target


@object_constructor.method("isExtensible", length=1)
def is_extensible(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.isextensible"""
    return isinstance(value, JSObject) and value.is_extensible()


@object_constructor.method("isFrozen", length=1)
def is_frozen(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.isfrozen"""
    return not isinstance(value, JSObject) or has_integrity_level(value, FROZEN)


@object_constructor.method("isSealed", length=1)
def is_sealed(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.issealed"""
    return not isinstance(value, JSObject) or has_integrity_level(value, SEALED)


@object_constructor.method("keys", length=1)
def keys(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.keys"""
    realm = callee.realm
    if isinstance(value, JSObject) and not value.elements and value.map.instance_type is JSObject:
        return realm.create_array([*(value.map.enum_cache or enumerable_names(value))])
    return realm.create_array([*enumerable_own_keys(to_object(realm, value))])


@object_constructor.method("entries", length=1)
def entries(callee: Builtin, this: Value, source: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.entries"""
    create_array = callee.realm.create_array
    found = _named_entries(to_object(callee.realm, source))
    return create_array([create_array([key, value]) for key, value in found.items()])


@object_constructor.method("fromEntries", length=1)
def from_entries(callee: Builtin, this: Value, iterable: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.fromentries"""
    result = callee.realm.create_table()
    if isinstance(iterable, Oddball):
        raise type_error("undefined is not iterable")
    with iterate(callee.realm, iterable) as record:
        for entry in record:
            if not isinstance(entry, JSObject):
                raise type_error(f"Iterator value {describe(entry)} is not an entry object")
            key, value = entry.get(0), entry.get(1)
            result.create_data_property(to_property_key(key), value)
    return result


@object_constructor.method("values", length=1)
def values(callee: Builtin, this: Value, source: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.values"""
    return callee.realm.create_array([*_named_entries(to_object(callee.realm, source)).values()])


def group_by(
    realm: Realm, method: str, items: Value, callback: Value, to_key: Callable[[Value], K]
) -> dict[K, list[Value]]:
    """https://tc39.es/ecma262/#sec-groupby"""
    if isinstance(items, Oddball):
        raise called_on_nullish(method)
    function = require_callable(callback)
    groups: dict[K, list[Value]] = {}
    with iterate(realm, items) as record:
        for index, value in enumerate(record):
            key = to_key(function.call(function, undefined, value, index))
            groups.setdefault(key, []).append(value)
    return groups


@object_constructor.method("groupBy", length=2)
def object_group_by(
    callee: Builtin, this: Value, items: Value = undefined, callback: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.groupby"""
    realm = callee.realm
    groups = group_by(realm, "Object.groupBy", items, callback, to_property_key)
    result = realm.object_create(None)
    for key, members in groups.items():
        result.create_data_property(key, realm.create_array(members))
    return result
