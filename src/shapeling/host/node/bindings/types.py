"""Tells values apart by their internal slots, which no script can forge."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Final

from shapeling.builtins.classes import temporal_slots
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import PrivateName, Value
from shapeling.runtime.errors.messages import type_of
from shapeling.runtime.exotics.array_buffers import JSArrayBuffer
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.functions.function_objects import JSFunction

from ...bindings import Binding, Units
from ...formatting.labels import function_kind

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()

# By the name of the engine's class, so that asking imports no built-in.
_KINDS: Final = {
    "JSArguments": "Arguments",
    "JSArray": "Array",
    "JSAsyncGenerator": "Generator",
    "JSCallable": "Function",
    "JSDataView": "DataView",
    "JSDate": "Date",
    "JSErrorObject": "Error",
    "JSGenerator": "Generator",
    "JSMap": "Map",
    "JSMapIterator": "MapIterator",
    "JSModuleNamespace": "Module",
    "JSPromise": "Promise",
    "JSProxy": "Proxy",
    "JSRegExp": "RegExp",
    "JSSet": "Set",
    "JSSetIterator": "SetIterator",
    "JSURL": "URL",
    "JSWeakMap": "WeakMap",
    "JSWeakSet": "WeakSet",
}


@cache
def _kind_of_type(instance_type: type) -> str:
    names = (each.__name__ for each in instance_type.__mro__)
    return next((_KINDS[name] for name in names if name in _KINDS), "Object")


@binding.function
def kind_of(value: Value) -> Units:
    """Such as "Map", "Uint8Array" or "AsyncFunction". A primitive has "", and its box its type."""
    if not isinstance(value, JSObject):
        return ""
    if isinstance(value, JSTypedArray):
        return value.kind.name
    if isinstance(value, JSArrayBuffer):
        return "SharedArrayBuffer" if value.store.shared else "ArrayBuffer"
    if isinstance(value, JSPrimitiveWrapper):
        return type_of(value.value)
    if isinstance(value, JSFunction):
        return function_kind(value)
    if slots := temporal_slots(value):
        return slots.constructor  # type: ignore[no-any-return]
    instance_type: type = value.map.instance_type
    return _kind_of_type(instance_type)


@binding.function
def unbox(box: JSPrimitiveWrapper) -> Value:
    return box.value


@binding.function
def enumerable_names(realm: Realm, holder: JSObject) -> Value:
    """Its own enumerable strings and symbols, without the indices, of which there may be many."""
    names: list[Value] = [
        name
        for name in own_named(holder)
        if not isinstance(name, PrivateName)
        and (found := holder.find_own(name)) is not None
        and not found.attributes & DONT_ENUM
    ]
    return realm.create_array(names)
