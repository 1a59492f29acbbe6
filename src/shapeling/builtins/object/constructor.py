"""https://tc39.es/ecma262/#sec-object-constructor"""

from __future__ import annotations

from collections.abc import Iterator

from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys, is_enumerable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM, FROZEN, SEALED, same_value
from shapeling.objects.values import Key, Oddball, Symbol, Value, null, undefined
from shapeling.runtime.conversions import to_object, to_property_key
from shapeling.runtime.descriptors import (
    from_property_descriptor,
    has_integrity_level,
    prevent_extensions_or_throw,
    set_integrity_level,
    to_property_descriptor,
)
from shapeling.runtime.exceptions import type_error
from shapeling.runtime.functions import Builtin
from shapeling.runtime.intrinsics import Constructor
from shapeling.runtime.iteration import iterate
from shapeling.runtime.messages import called_on_non_object, called_on_nullish, describe
from shapeling.runtime.operations import (
    define_property_or_throw,
    ordinary_create_from_constructor,
    require_callable,
    set_or_throw,
    to_prototype,
)

from .prototype import object_prototype, set_prototype_or_throw

object_constructor = Constructor("Object", length=1, instances=object_prototype)


def _enumerable_entries(source: JSObject, with_symbols: bool) -> Iterator[tuple[Key, Value]]:
    """Own enumerable keys and their values, each read only when the caller asks for it."""
    map = source.map
    if source.exotic or map.is_dictionary or source.own_indices():
        for key in source.own_keys():
            if (with_symbols or type(key) is not Symbol) and is_enumerable(source, key):
                yield key, source.get(key)
        return
    descriptors = map.own_descriptors()
    for kind in (str, Symbol) if with_symbols else (str,):
        for descriptor in descriptors:
            name = descriptor.key
            if type(name) is not kind:
                continue
            # A getter, or the caller, may have changed the object.
            if source.map is map and descriptor.field is not None:
                if not descriptor.attributes & DONT_ENUM:
                    yield name, descriptor.field.read(source)
            elif is_enumerable(source, name):
                yield name, source.get(name)


@object_constructor.call
def call_object(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> JSObject:
    """https://tc39.es/ecma262/#sec-object-value"""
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
        if type(source) is not Oddball:
            for key, value in _enumerable_entries(to_object(callee.realm, source), True):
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
    result = realm.create_object()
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
    return to_object(callee.realm, value).has_own_property(to_property_key(key))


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
    return to_object(callee.realm, value).get_prototype_of() or null


@object_constructor.method("setPrototypeOf", length=2)
def set_prototype_of(
    callee: Builtin, this: Value, target: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.setprototypeof"""
    if isinstance(target, Oddball):
        raise called_on_nullish("Object.setPrototypeOf")
    prototype = to_prototype(value)
    if isinstance(target, JSObject):
        set_prototype_or_throw(target, prototype)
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
    return realm.create_array([*enumerable_own_keys(to_object(realm, value))])


@object_constructor.method("entries", length=1)
def entries(callee: Builtin, this: Value, source: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.entries"""
    create_array = callee.realm.create_array
    found = _enumerable_entries(to_object(callee.realm, source), False)
    return create_array([create_array([str(key), value]) for key, value in found])


@object_constructor.method("fromEntries", length=1)
def from_entries(callee: Builtin, this: Value, iterable: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.fromentries"""
    result = callee.realm.create_object()
    text = "undefined" if isinstance(iterable, Oddball) else None
    with iterate(callee.realm, iterable, text) as record:
        for entry in record:
            if not isinstance(entry, JSObject):
                raise type_error(f"Iterator value {describe(entry)} is not an entry object")
            key, value = entry.get(0), entry.get(1)
            result.create_data_property(to_property_key(key), value)
    return result


@object_constructor.method("values", length=1)
def values(callee: Builtin, this: Value, source: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.values"""
    found = _enumerable_entries(to_object(callee.realm, source), False)
    return callee.realm.create_array([value for _key, value in found])


@object_constructor.method("groupBy", length=2)
def group_by(
    callee: Builtin, this: Value, items: Value = undefined, callback: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.groupby"""
    if isinstance(items, Oddball):
        raise called_on_nullish("Object.groupBy")
    function = require_callable(callback)
    realm = callee.realm
    groups: dict[Key, list[Value]] = {}
    with iterate(realm, items) as record:
        for index, value in enumerate(record):
            key = to_property_key(function.call(function, undefined, value, index))
            groups.setdefault(key, []).append(value)
    result = realm.object_create(None)
    for key, members in groups.items():
        result.create_data_property(key, realm.create_array(members))
    return result
