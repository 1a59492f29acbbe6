"""The slow paths of property access. Each does the work, fills caches and records feedback."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from shapeling.objects import feedback as seen
from shapeling.objects.caches import (
    cache_define,
    cache_load,
    cache_store,
    cache_transitions,
    meet_hot_receiver,
    python_name,
)
from shapeling.objects.feedback import Site
from shapeling.objects.maps import Map
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import ACCESSOR_TYPES
from shapeling.objects.values import ConsString, Value

from ..errors.messages import store_refused
from ..operations.keyed_access import load_keyed, put_value, store_keyed
from ..operations.objects import create_data_property_or_throw, get_v

if TYPE_CHECKING:
    from ..functions.closures import SharedFunctionInfo
    from ..realm import Realm

__stops__ = "anywhere"


class _StringStandIn(JSObject):
    __slots__ = ()


def string_stand_in(realm: Realm) -> JSObject:
    """An object whose class caches String.prototype's methods on behalf of every `str`."""
    if _StringStandIn not in realm.data:
        realm.data[_StringStandIn] = allocate(_StringStandIn, realm.intrinsics["String.prototype"])
    return realm.data[_StringStandIn]  # type: ignore[no-any-return]


class _NamedSite(Site):
    __slots__ = ("attribute", "name", "realm", "strict")
    prefix: str

    def __init__(self, shared: SharedFunctionInfo, name: str, strict: bool = False) -> None:
        super().__init__(shared.feedback)
        self.realm = shared.realm
        self.name = name
        self.strict = strict
        self.attribute = self.prefix + python_name(name)


class LoadSite(_NamedSite):
    """One `o.name` that is read."""

    __slots__ = ()
    prefix = "p_"

    def load(self, base: Value) -> Value:
        name = self.name
        if isinstance(base, JSObject):
            if base.exotic and base.intercepts(name):
                self.record(seen.OTHER)
                return base.get(name)
            meet_hot_receiver(base)
            if base.map.is_dictionary:
                entry = base.properties.get(name)
                if entry is not None and type(entry.value) not in ACCESSOR_TYPES:
                    self.record(seen.DICTIONARY_ENTRY)
                    if self.attribute not in type(base).__dict__:
                        cache_load(base, name, self.attribute)
                    return entry.value  # type: ignore[no-any-return]
            self.record(classify_field(base.map, name))
            value: Value | None = getattr(base, self.attribute, None)
            if value is not None:
                return value
            cache_load(base, name, self.attribute)
            return base.get(name)
        self.record(classify_primitive(base))
        if type(base) is str and name != "length":
            stand_in = string_stand_in(self.realm)
            if not hasattr(stand_in, self.attribute):
                cache_load(stand_in, name, self.attribute, data_only=True)
        return get_v(self.realm, base, name)


def classify_field(map: Map, name: str) -> int:
    descriptor = map.find(name)
    is_overflow = descriptor is not None and descriptor.field and not descriptor.field.slot
    return seen.OVERFLOW_FIELD if is_overflow else seen.OBJECT


def classify_primitive(base: Value) -> int:
    if type(base) is str:
        return seen.STRING
    return seen.ROPE | seen.STRING if type(base) is ConsString else seen.OTHER


class StoreSite(_NamedSite):
    """One `o.name = value`."""

    __slots__ = ()
    prefix = "w_"

    def store(self, base: Value, value: Value) -> None:
        self.record(store_by_cache(self.realm, base, self.name, self.attribute, value, self.strict))


def store_by_cache(
    realm: Realm, base: Value, name: str, attribute: str, value: Value, strict: bool
) -> int:
    """Store a named property, and return the feedback."""
    if not isinstance(base, JSObject):
        put_value(realm, base, name, value, strict)
        return seen.OTHER
    # The general path would take it for a keyed store, and might give up on fast properties.
    cached = attribute in type(base).__dict__ or cache_store(base, name, attribute)
    if cached and not (map := base.map).is_dictionary:
        setattr(base, attribute, value)
        return classify_stored(map, base.map, name)
    if not base.set(name, value) and strict:
        raise store_refused(base, name, base)
    return seen.OTHER if base.exotic or name == "length" else seen.OBJECT


def classify_stored(before: Map, after: Map, name: str) -> int:
    """From the holder's maps around a store."""
    if after is before:
        return seen.OBJECT if after.own_info else classify_field(after, name)
    adds = (
        after.back_pointer is before and before.field_count < after.field_count <= after.in_object
    )
    return seen.NEW_FIELD if adds else seen.OBJECT


class DefineSite(_NamedSite):
    """A class field, or a property of a literal that could not be made in one go."""

    __slots__ = ()
    prefix = "d_"

    def define(self, target: JSObject, value: Value) -> None:
        self.record(seen.OBJECT)
        if self.attribute in type(target).__dict__ or cache_define(
            target, self.name, self.attribute
        ):
            setattr(target, self.attribute, value)
        else:
            create_data_property_or_throw(target, self.name, value)


class TransitionSite(Site):
    """A run of `this.x = ...` statements, which may take all their transitions at once."""

    __slots__ = ("attribute", "names")

    def __init__(self, shared: SharedFunctionInfo, names: tuple[str, ...], attribute: str) -> None:
        super().__init__(shared.feedback)
        self.names = names
        self.attribute = attribute

    def prepare(self, receiver: Value) -> None:
        if isinstance(receiver, JSObject):
            cache_transitions(receiver, self.names, self.attribute)


class KeyedLoadSite(Site):
    """One `o[key]` that is read."""

    __slots__ = ("realm",)

    def __init__(self, shared: SharedFunctionInfo) -> None:
        super().__init__(shared.feedback)
        self.realm = shared.realm

    def load(self, base: Value, key: Value) -> Value:
        self.record(classify_access(base, key))
        return load_keyed(self.realm, base, key)


class KeyedStoreSite(Site):
    """One `o[key] = value`."""

    __slots__ = ("realm", "strict")

    def __init__(self, shared: SharedFunctionInfo, strict: bool) -> None:
        super().__init__(shared.feedback)
        self.realm = shared.realm
        self.strict = strict

    def store(self, base: Value, key: Value, value: Value) -> None:
        self.record(classify_store(base, key, value))
        store_keyed(self.realm, base, key, value, self.strict)


def classify_store(base: Value, key: Value, value: Value) -> int:
    kind = classify_access(base, key)
    if kind & seen.ELEMENT and type(view := base.elements) is memoryview:  # type: ignore[union-attr]
        kind |= _classify_conversion(view, value)
    return kind


def classify_access(base: Value, key: Value) -> int:
    if type(key) is not int and type(key) is not float:
        return seen.NAMED_KEY
    kind = seen.DOUBLE if type(key) is float else 0
    if not isinstance(base, JSObject):
        if type(base) is ConsString:
            return kind | seen.ROPE | seen.STRING
        return kind | (seen.STRING if type(base) is str else seen.OTHER)
    elements: Any = base.elements
    if type(elements) not in (list, memoryview, tuple):
        return kind | seen.OTHER
    if not 0 <= key < len(elements):
        return kind | seen.OUT_OF_BOUNDS
    return kind | (seen.HOLE if elements[int(key)] is None else 0) | seen.ELEMENT


def _classify_conversion(view: Any, value: Value) -> int:
    """Whether a typed array has to convert a value that its `memoryview` would refuse."""
    if view.format in "fd":
        return 0
    signed = view.format.islower()
    fits = type(value) is int and (value if value >= 0 else ~value).bit_length() <= (
        8 * view.itemsize - signed
    )
    return 0 if fits and (signed or value >= 0) else seen.UNCACHEABLE  # type: ignore[operator]
