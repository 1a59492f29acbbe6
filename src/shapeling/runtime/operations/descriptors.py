"""Property descriptors as scripts see them, and integrity levels."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from shapeling.objects.elements import elements_are_closed
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import chain_lacks, plain_entries
from shapeling.objects.named import is_closed
from shapeling.objects.object import JSObject
from shapeling.objects.properties import FROZEN, PropertyDescriptor
from shapeling.objects.values import Value, undefined

from ..errors.exceptions import type_error
from ..errors.messages import describe, operation_refused
from .conversions import to_boolean
from .objects import define_property_or_throw, get_if_present

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

_FIELDS = ("value", "writable", "get", "set", "enumerable", "configurable")


def from_property_descriptor(realm: Realm, descriptor: PropertyDescriptor | None) -> Value:
    """https://tc39.es/ecma262/#sec-frompropertydescriptor"""
    if descriptor is None:
        return undefined
    fields = {name: value for name in _FIELDS if (value := getattr(descriptor, name)) is not None}
    return realm.create_literal(tuple(fields), list(fields.values()))


def to_property_descriptor(source: Value) -> PropertyDescriptor:
    """https://tc39.es/ecma262/#sec-topropertydescriptor"""
    if not isinstance(source, JSObject):
        raise type_error(f"Property description must be an object: {describe(source)}")
    entries = plain_entries(source)
    if entries is not None and chain_lacks(source.map.prototype, _FIELDS):
        read: Callable[[str], Value | None] = entries.get
    else:
        read = partial(get_if_present, source)
    descriptor = PropertyDescriptor()
    if (field := read("enumerable")) is not None:
        descriptor.enumerable = to_boolean(field)
    if (field := read("configurable")) is not None:
        descriptor.configurable = to_boolean(field)
    descriptor.value = read("value")
    if (field := read("writable")) is not None:
        descriptor.writable = to_boolean(field)
    if (field := read("get")) is not None:
        descriptor.get = _require_accessor(field, "Getter")
    if (field := read("set")) is not None:
        descriptor.set = _require_accessor(field, "Setter")
    if descriptor.is_accessor and descriptor.is_data:
        raise type_error(
            "Invalid property descriptor. Cannot both specify accessors and a value or writable "
            f"attribute, {describe(source)}"
        )
    return descriptor


def _require_accessor(function: Value, role: str) -> Value:
    if function is undefined or isinstance(function, JSCallable):
        return function
    raise type_error(f"{role} must be a function: {describe(function)}")


def complete_property_descriptor(descriptor: PropertyDescriptor) -> None:
    """https://tc39.es/ecma262/#sec-completepropertydescriptor"""
    if descriptor.is_accessor:
        descriptor.get = descriptor.get or undefined
        descriptor.set = descriptor.set or undefined
    else:
        if descriptor.value is None:
            descriptor.value = undefined
        descriptor.writable = bool(descriptor.writable)
    descriptor.enumerable = bool(descriptor.enumerable)
    descriptor.configurable = bool(descriptor.configurable)


def prevent_extensions_or_throw(target: JSObject) -> None:
    if not target.prevent_extensions():
        raise operation_refused(target, "preventExtensions") or type_error(
            "Cannot prevent extensions"
        )


def set_integrity_level(target: JSObject, level: int) -> None:
    """https://tc39.es/ecma262/#sec-setintegritylevel

    The level is SEALED or FROZEN. It throws where the specification returns false.
    """
    if not target.exotic:
        target.close(level)
        return
    from ..exotics.typed_arrays import JSTypedArray

    prevent_extensions_or_throw(target)
    if isinstance(target, JSTypedArray) and target.array_length:
        verb = "freeze" if level == FROZEN else "seal"
        raise type_error(f"Cannot {verb} array buffer views with elements")
    for key in target.own_keys():
        restriction = PropertyDescriptor(configurable=False)
        if level == FROZEN:
            current = target.get_own_property(key)
            if current is None:
                continue
            if current.is_data:
                restriction.writable = False
        define_property_or_throw(target, key, restriction)


def has_integrity_level(target: JSObject, level: int) -> bool:
    """https://tc39.es/ecma262/#sec-testintegritylevel"""
    if target.is_extensible():
        return False
    if not target.exotic:
        return elements_are_closed(target, level) and is_closed(target, level)
    for key in target.own_keys():
        current = target.get_own_property(key)
        if current is not None and (current.configurable or (level == FROZEN and current.writable)):
            return False
    return True
