"""What the constructors of Map, Set, WeakMap and WeakSet share."""

from __future__ import annotations

from typing import TypeVar

from shapeling.objects.function import CallBehavior, JSCallable
from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.values import Value
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.iteration import iterate
from shapeling.runtime.operations.objects import ordinary_create_from_constructor
from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

T = TypeVar("T", bound=JSObject)


def allocate_plain(realm: Realm, instance_type: type[T], prototype: str) -> T:
    """`allocate`, for a type that is always given the same intrinsic prototype here."""
    cls: type[T] | None = realm.data.get(instance_type)
    if cls is None:
        cls = realm.data[instance_type] = instance_class(instance_type, realm.intrinsics[prototype])
    created = cls()
    created.elements = ()
    return created


def allocate_collection(instance_type: type[T], callee: Builtin, new_target: JSCallable) -> T:
    prototype = f"{callee.name}.prototype"
    if new_target is callee:
        return allocate_plain(callee.realm, instance_type, prototype)
    return ordinary_create_from_constructor(instance_type, new_target, prototype)


def _get_adder(collection: JSObject, name: str) -> JSCallable:
    adder = collection.get(name)
    if isinstance(adder, JSCallable):
        return adder
    raise type_error(
        f"'{describe(adder)}' returned for property '{name}' of object "
        f"'{describe(collection)}' is not a function"
    )


def has_original_adder(collection: JSObject, name: str, original: CallBehavior) -> bool:
    """Whether a new collection may be filled directly: no script could tell."""
    prototype = collection.map.prototype
    found = None if prototype is None else prototype.find_own(name)
    return found is not None and getattr(found.value, "call", None) is original


def add_values(realm: Realm, collection: JSObject, iterable: Value) -> None:
    adder = _get_adder(collection, "add")
    with iterate(realm, iterable) as record:
        for value in record:
            adder.call(adder, collection, value)


def add_entries(realm: Realm, collection: JSObject, iterable: Value) -> None:
    """https://tc39.es/ecma262/#sec-add-entries-from-iterable"""
    adder = _get_adder(collection, "set")
    with iterate(realm, iterable) as record:
        for entry in record:
            if not isinstance(entry, JSObject):
                raise type_error(f"Iterator value {describe(entry)} is not an entry object")
            adder.call(adder, collection, entry.get(0), entry.get(1))
