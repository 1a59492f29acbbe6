"""https://tc39.es/ecma262/#sec-reflect-object"""

from __future__ import annotations

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, key_value, null, undefined
from shapeling.runtime.errors.messages import called_on_non_object, cannot_apply
from shapeling.runtime.errors.stack_traces import hidden_from_traces
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_property_key
from shapeling.runtime.operations.descriptors import (
    from_property_descriptor,
    to_property_descriptor,
)
from shapeling.runtime.operations.objects import (
    call_with,
    create_list_from_array_like,
    require_constructor,
    to_prototype,
)

__stops__ = "anywhere"

reflect = Intrinsic("Reflect")
reflect.to_string_tag("Reflect")


def _require_object(callee: Builtin, target: Value) -> JSObject:
    if isinstance(target, JSObject):
        return target
    raise called_on_non_object(f"Reflect.{callee.name}")


@reflect.method("defineProperty", length=3)
def define_property(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    key: Value = undefined,
    attributes: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.defineproperty"""
    holder = _require_object(callee, target)
    return holder.define_own_property(to_property_key(key), to_property_descriptor(attributes))


@reflect.method("deleteProperty", length=2)
def delete_property(
    callee: Builtin, this: Value, target: Value = undefined, key: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.deleteproperty"""
    return _require_object(callee, target).delete(to_property_key(key))


@reflect.method("apply", length=3)
@hidden_from_traces
def apply(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    receiver: Value = undefined,
    arguments: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.apply"""
    if not isinstance(target, JSCallable):
        raise cannot_apply(target)
    return call_with(target, receiver, create_list_from_array_like(arguments))


@reflect.method("construct", length=2)
@hidden_from_traces
def construct(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    arguments: Value = undefined,
    new_target: Value | None = None,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.construct"""
    constructor = require_constructor(target)
    new_target = constructor if new_target is None else require_constructor(new_target)
    return constructor.construct(constructor, new_target, *create_list_from_array_like(arguments))


@reflect.method("get", length=2)
def get(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    key: Value = undefined,
    receiver: Value | None = None,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.get"""
    return _require_object(callee, target).get(to_property_key(key), receiver)


@reflect.method("getOwnPropertyDescriptor", length=2)
def get_own_property_descriptor(
    callee: Builtin, this: Value, target: Value = undefined, key: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.getownpropertydescriptor"""
    descriptor = _require_object(callee, target).get_own_property(to_property_key(key))
    return from_property_descriptor(callee.realm, descriptor)


@reflect.method("getPrototypeOf", length=1)
def get_prototype_of(callee: Builtin, this: Value, target: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.getprototypeof"""
    return _require_object(callee, target).get_prototype_of() or null


@reflect.method("has", length=2)
def has(
    callee: Builtin, this: Value, target: Value = undefined, key: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.has"""
    return _require_object(callee, target).has_property(to_property_key(key))


@reflect.method("isExtensible", length=1)
def is_extensible(callee: Builtin, this: Value, target: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.isextensible"""
    return _require_object(callee, target).is_extensible()


@reflect.method("ownKeys", length=1)
def own_keys(callee: Builtin, this: Value, target: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.ownkeys"""
    keys = _require_object(callee, target).own_keys()
    return callee.realm.create_array([key_value(key) for key in keys])


@reflect.method("preventExtensions", length=1)
def prevent_extensions(callee: Builtin, this: Value, target: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.preventextensions"""
    return _require_object(callee, target).prevent_extensions()


@reflect.method("set", length=3)
def set_(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    key: Value = undefined,
    value: Value = undefined,
    receiver: Value | None = None,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.set"""
    return _require_object(callee, target).set(to_property_key(key), value, receiver)


@reflect.method("setPrototypeOf", length=2)
def set_prototype_of(
    callee: Builtin, this: Value, target: Value = undefined, prototype: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-reflect.setprototypeof"""
    return _require_object(callee, target).set_prototype_of(to_prototype(prototype))
