"""`base[key]` for any base and any key, with the commonest cases first.

Computed names never fill a class's caches, so objects used as hash maps are served here.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.named import add_named, replace_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import ACCESSOR_TYPES, NONE
from shapeling.objects.values import MAX_ARRAY_INDEX, Key, Oddball, Value, string_key, undefined

from ..errors.messages import cannot_delete, cannot_read, cannot_set, store_refused
from .conversions import to_object, to_property_key
from .objects import get_v

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

# Below, `key >= ":"` says that a string does not start with a digit, and so is not an index.


def load_keyed(realm: Realm, base: Value, key: Value) -> Value:
    if isinstance(base, JSObject):
        if type(key) is str:
            holder = base
            while True:  # `JSObject.get`, as far as it finds data. No index is among these keys.
                map = holder.map
                if map.is_dictionary:
                    if (entry := holder.properties.get(key)) is not None:
                        if type(entry.value) in ACCESSOR_TYPES:
                            break
                        return entry.value  # type: ignore[no-any-return]
                elif (descriptor := map.descriptors.get(key)) and descriptor.number < map.count:
                    if (field := descriptor.field) is None:
                        break
                    return field.read(holder) if field.slot else holder.properties[field.index]
                if holder.exotic or key < ":":
                    break
                if map.prototype is None:
                    return undefined
                holder = map.prototype
                if holder.exotic:
                    break
            return base.get(key if key >= ":" else string_key(key))
        if type(key) is not int or not 0 <= key <= MAX_ARRAY_INDEX:
            return base.get(to_property_key(key))
        if type(base) is realm.array_class and key >= base.length and realm.protectors.no_elements:
            return undefined
        return base.get(key)
    if isinstance(base, Oddball):
        raise cannot_read(base, key)
    return get_v(realm, base, to_property_key(key))


def store_keyed(realm: Realm, base: Value, key: Value, value: Value, strict: bool) -> None:
    if not isinstance(base, JSObject):
        if isinstance(base, Oddball):
            raise cannot_set(base, key)
        put_value(realm, base, to_property_key(key), value, strict)
        return
    if type(key) is str and key >= ":":
        if not base.exotic and store_plain(base, key, value):
            return
    elif type(key) is int and type(base) is realm.array_class and realm.protectors.no_elements:
        elements = base.elements
        if type(elements) is list and 0 <= key <= base.length:
            if key < base.length:
                elements[key] = value
            else:
                elements += (value,)
                base.length = key + 1
            return
    name = to_property_key(key)
    if not base.set(name, value) and strict:
        raise store_refused(base, name, base)


def store_plain(base: JSObject, name: str, value: Value, keyed: bool = True) -> bool:
    """Overwrite or add an ordinary data property. False if there is more to it than that."""
    map = base.map
    if map.is_dictionary:
        entry = base.properties.get(name)
        if entry is not None:
            if entry.attributes or type(entry.value) in ACCESSOR_TYPES:
                return False
            if base.properties.prototype_info is not None:
                return False
            entry.value = value
            return True
    elif (descriptor := map.descriptors.get(name)) and descriptor.number < map.count:
        if descriptor.attributes or (field := descriptor.field) is None:
            return False
        if map.own_info is not None or map.heap.is_tracking:
            replace_named(base, name, value, NONE)
        elif field.slot:
            setattr(base, field.slot, value)
        else:
            base.properties[field.index] = value
        return True
    prototype = map.prototype
    while prototype is not None:
        holder = prototype.map
        names = prototype.properties if holder.is_dictionary else holder.descriptors
        if prototype.exotic or name in names:
            return False
        prototype = holder.prototype
    if map.extensible:
        add_named(base, name, value, NONE, keyed)
    return map.extensible


def put_value(realm: Realm, base: Value, key: Key, value: Value, strict: bool) -> None:
    """https://tc39.es/ecma262/#sec-putvalue"""
    if isinstance(base, Oddball):
        raise cannot_set(base, key)
    holder = to_object(realm, base)
    if not holder.set(key, value, base) and strict:
        raise store_refused(holder, key, base)


def reference_key(base: Value, key: Value) -> Value:
    """The key of `base[key]`, converted once for an operator that both reads and writes."""
    if isinstance(base, Oddball):
        raise cannot_read(base, key)
    return to_property_key(key)


def delete_property(realm: Realm, base: Value, key: Value, strict: bool) -> bool:
    holder = to_object(realm, base)
    name = to_property_key(key)
    deleted = holder.delete(name)
    if strict and not deleted:
        raise cannot_delete(holder, name)
    return deleted
