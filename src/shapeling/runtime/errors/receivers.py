"""What a stack trace calls a frame's receiver and its method. No getter or proxy trap runs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from shapeling.objects import symbols
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM, AccessorPair, Property
from shapeling.objects.values import ConsString, Key, Name, Value, undefined

from ..functions.function_objects import Builtin, JSFunction, debug_name

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


def _holders(realm: Realm, receiver: Value) -> Iterator[JSObject]:
    """The prototype chain, which for a primitive starts at its prototype. A proxy ends it."""
    holder: JSObject | None = (
        receiver if isinstance(receiver, JSObject) else realm.prototype_of_primitive(receiver)
    )
    while holder is not None:
        yield holder
        holder = holder.map.prototype


def _own_data(holder: JSObject, key: Key) -> Value:
    found = holder.find_own(key)
    if found is None or isinstance(found.value, AccessorPair):
        return undefined
    return found.read(holder, holder)


def type_name(realm: Realm, receiver: Value) -> str:
    """The receiver's class. A static method's receiver is the class itself."""
    if hasattr(receiver, "handler"):
        return "Proxy"
    if name := debug_name(receiver):
        return name
    if isinstance(receiver, JSObject) and receiver.map.constructor_name not in ("", "Object"):
        return receiver.map.constructor_name
    for holder in _holders(realm, receiver):
        if isinstance(tag := _own_data(holder, symbols.to_string_tag), str | ConsString):
            return tag if isinstance(tag, str) else tag.flatten()
        # A prototype is no instance of its own constructor.
        name = "" if holder is receiver else debug_name(_own_data(holder, "constructor"))
        if name not in ("", "Object"):
            return name
    return getattr(receiver, "class_name", "Object")


def method_name(realm: Realm, receiver: Value, function: Value) -> str:
    """The key that the function is named for, or else the only enumerable one that has it."""
    holders = list(_holders(realm, receiver))
    if key := _key_in_name(function):
        found = next(filter(None, (holder.find_own(key) for holder in holders)), None)
        if found is not None and _has(found, function):
            return key
    keys = {
        key
        for holder in holders
        for key, found in _enumerable_properties(holder)
        if isinstance(key, str) and found is not None and _has(found, function)
    }
    return keys.pop() if len(keys) == 1 else ""


def _key_in_name(function: Value) -> str:
    assert isinstance(function, JSFunction | Builtin)
    if isinstance(function, Builtin):
        name = function.name
    else:
        name = function.shared.name or function.shared.inferred_name.rpartition(".")[2]
    return name[4:] if name.startswith(("get ", "set ")) else name


def _has(found: Property, function: Value) -> bool:
    value = found.value
    if isinstance(value, AccessorPair):
        return value.getter is function or value.setter is function
    return value is function


def _enumerable_properties(holder: JSObject) -> list[tuple[Name, Property | None]]:
    """Elements are left out."""
    if holder.map.is_dictionary:
        entries = holder.properties.entries.items()
        return [(key, found) for key, found in entries if not found.attributes & DONT_ENUM]
    shown = (each.key for each in holder.map.own_descriptors() if not each.attributes & DONT_ENUM)
    return [(key, holder.find_own(key)) for key in shown]
