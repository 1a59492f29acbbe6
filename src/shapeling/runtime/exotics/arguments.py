"""https://tc39.es/ecma262/#sec-arguments-exotic-objects"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from shapeling.limits.lazy import unique
from shapeling.objects import symbols
from shapeling.objects.elements import normalize_elements
from shapeling.objects.kinds import PACKED_ELEMENTS
from shapeling.objects.object import JSObject
from shapeling.objects.properties import (
    DONT_DELETE,
    DONT_ENUM,
    READ_ONLY,
    AccessorInfo,
    AccessorPair,
    PropertyDescriptor,
)
from shapeling.objects.values import Key, Value

from ..functions.function_objects import JSFunction

if TYPE_CHECKING:
    from ..realm import Realm
    from ..scripts import Context

__stops__ = "anywhere"


class JSArguments(JSObject):
    """A mapped element is a native accessor for its parameter's slot in `context`."""

    __slots__ = ("context",)
    class_name = "Arguments"
    initial_elements_kind = PACKED_ELEMENTS
    context: Context

    def define_own_property(self, key: Key, descriptor: PropertyDescriptor) -> bool:
        if not super().define_own_property(key, descriptor):
            return False
        found = self.find_own(key)
        if found and found.attributes & READ_ONLY and isinstance(found.value, AccessorInfo):
            self.replace_property(key, found.read(self, self), found.attributes)
        return True

    def close(self, added: int) -> None:
        super().close(added)
        for index in self.own_indices():
            self.define_own_property(index, PropertyDescriptor())


@unique
def _parameter_alias(slot: int) -> AccessorInfo:
    def store(holder: JSArguments, value: Value) -> bool:
        holder.context[slot] = value
        return True

    return AccessorInfo(lambda holder: holder.context[slot], store)


def _arguments_class(realm: Realm, mapped: bool) -> Any:
    """Its slots are `length`, `Symbol.iterator` and, if mapped, `callee`."""
    info = realm.object_class.map.prototype_info
    thrower: Any = realm.intrinsics["ThrowTypeError"]
    map = info.root_map(JSArguments, 3).with_property("length", DONT_ENUM)
    if mapped:
        map = map.with_property("callee", DONT_ENUM)
    else:
        map = map.with_property("callee", DONT_ENUM | DONT_DELETE, AccessorPair(thrower, thrower))
    cls = realm.data[JSArguments, mapped] = map.with_property(
        symbols.iterator, DONT_ENUM
    ).instance_class()
    return cls


def create_unmapped_arguments(realm: Realm, values: Sequence[Value]) -> JSArguments:
    created = (realm.data.get((JSArguments, False)) or _arguments_class(realm, False))()
    created.elements = list(values)
    created.f0 = len(values)
    created.f1 = realm.intrinsics["Array.prototype.values"]
    return created  # type: ignore[no-any-return]


def create_mapped_arguments(
    callee: JSFunction, values: Sequence[Value], context: Context, slots: Sequence[int]
) -> JSArguments:
    """`slots` gives each parameter's slot in `context`, or 0 if a later one has its name."""
    realm = callee.realm
    created = (realm.data.get((JSArguments, True)) or _arguments_class(realm, True))()
    created.elements = list(values)
    created.f0 = len(values)
    created.f1 = callee
    created.f2 = realm.intrinsics["Array.prototype.values"]
    if slots and values:
        created.context = context
        dictionary = normalize_elements(created)
        dictionary.requires_slow_elements = True
        for entry, slot in zip(dictionary.entries.values(), slots, strict=False):
            if slot:
                entry.value = _parameter_alias(slot)
    return created  # type: ignore[no-any-return]
