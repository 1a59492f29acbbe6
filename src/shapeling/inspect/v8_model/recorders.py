"""Slots that record every access in an inline cache, and then let the ordinary site do the work."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Final, Protocol

from shapeling.objects.caches import meet_receiver
from shapeling.objects.feedback import Site
from shapeling.objects.function import JSCallable
from shapeling.objects.maps import Map
from shapeling.objects.named import find_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorPair
from shapeling.objects.values import BigInt, ConsString, Name, Oddball, Symbol, Value
from shapeling.runtime.functions.function_objects import JSFunction
from shapeling.runtime.operations.conversions import to_property_key
from shapeling.runtime.sites.calls import CalleeSite
from shapeling.runtime.sites.properties import (
    DefineSite,
    KeyedLoadSite,
    KeyedStoreSite,
    LoadSite,
    StoreSite,
)

from .inline_caches import CallCache, Handler, PropertyCache, Shape

if TYPE_CHECKING:
    from shapeling.runtime.functions.closures import SharedFunctionInfo

__stops__ = "anywhere"

# Stands for a key that is an object, since converting it would run script code.
OBJECT_KEY: Final = Symbol("object")
_PRIMITIVE_SHAPES: Final[dict[type, str]] = {
    str: "string",
    ConsString: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    Symbol: "symbol",
    BigInt: "bigint",
}


class AccessListener(Protocol):
    """Hears of every load and store in a realm, as `explain` does."""

    def accessed(
        self, site: PropertyRecorder, base: Value, shape: Shape, name: Name | None
    ) -> None:
        """A load or store is about to happen, and the site's cache has already learnt of it."""


class Recorder(Site):
    """Stands in a site's slot, and keeps the inline cache that V8 would have there."""

    __slots__ = ("cache", "offset", "shared", "site")
    kind: ClassVar[str]  # V8's name for the slot.
    cache: PropertyCache | CallCache

    def __init__(self, shared: SharedFunctionInfo, offset: int, site: Any) -> None:
        super().__init__(shared.feedback)
        self.shared = shared
        self.offset = offset  # Where the expression ends; for a definition, where it starts.
        self.site = site

    @property
    def name(self) -> str | None:
        """The property, if the source spells it out."""
        return getattr(self.site, "name", None)


class PropertyRecorder(Recorder):
    """The recorder of a load, a store or a definition."""

    __slots__ = ()
    cache: PropertyCache
    adds: ClassVar[bool] = False  # Whether an absent property is created.

    def __init__(self, shared: SharedFunctionInfo, offset: int, site: Any) -> None:
        super().__init__(shared, offset, site)
        self.cache = PropertyCache()

    def observe(self, base: Value, name: Name | None) -> None:
        if isinstance(base, Oddball):
            return  # The access throws.
        shape: Shape
        if isinstance(base, JSObject):
            meet_receiver(base, self.count + 1)
            shape = base.map
        else:
            shape = _PRIMITIVE_SHAPES[type(base)]
        self.count += 1
        if name is OBJECT_KEY:
            self.cache.give_up()
        elif self.cache.misses(shape, name):
            self.cache.update(shape, name, self.handler_for(base, name))
        listener: AccessListener | None = self.shared.realm.data.get(AccessListener)
        if listener is not None:
            listener.accessed(self, base, shape, name)

    def observe_keyed(self, base: Value, key: Value) -> None:
        if isinstance(key, JSObject):
            self.observe(base, OBJECT_KEY)
        else:
            name = to_property_key(key)
            self.observe(base, None if isinstance(name, int) else name)

    def handler_for(self, base: Value, name: Name | None) -> Handler:
        if name is None:
            return Handler("elements")
        if not isinstance(base, JSObject):
            is_length = name == "length" and isinstance(base, str | ConsString)
            return Handler("descriptor") if is_length else Handler("prototype", 1)
        map = base.map
        if base.intercepts(name):
            return Handler("runtime")
        if map.is_dictionary:
            return Handler("dictionary")
        descriptor = map.find(name)
        if descriptor is None:
            return self._absent_handler(map, name)
        field = descriptor.field
        if field is None:
            return Handler("descriptor")
        return Handler("properties" if field.slot is None else "in-object", field.index)

    def _absent_handler(self, map: Map, name: Name) -> Handler:
        holder, depth = map.prototype, 1
        while holder is not None and self.kind != DefineRecorder.kind:
            if holder.intercepts(name):
                return Handler("runtime")
            found = find_named(holder, name)
            if found is not None:
                if not self.adds or isinstance(found.value, AccessorPair):
                    return Handler("prototype", depth)
                break
            holder, depth = holder.map.prototype, depth + 1
        if not self.adds or not map.extensible:
            return Handler("missing")
        if map.field_count < map.in_object:
            return Handler("in-object", map.field_count, transitions=True)
        return Handler("properties", map.field_count - map.in_object, transitions=True)


class LoadRecorder(PropertyRecorder):
    __slots__ = ()
    kind = "LoadProperty"
    site: LoadSite

    def load(self, base: Value) -> Value:
        self.observe(base, self.site.name)
        return self.site.load(base)


class StoreRecorder(PropertyRecorder):
    __slots__ = ()
    kind, adds = "SetNamed", True
    site: StoreSite

    def store(self, base: Value, value: Value) -> None:
        self.observe(base, self.site.name)
        self.site.store(base, value)


class DefineRecorder(PropertyRecorder):
    __slots__ = ()
    kind, adds = "DefineNamedOwn", True
    site: DefineSite

    def define(self, target: JSObject, value: Value) -> None:
        self.observe(target, self.site.name)
        self.site.define(target, value)


class KeyedLoadRecorder(PropertyRecorder):
    __slots__ = ()
    kind = "LoadKeyed"
    site: KeyedLoadSite

    def load(self, base: Value, key: Value) -> Value:
        self.observe_keyed(base, key)
        return self.site.load(base, key)


class KeyedStoreRecorder(PropertyRecorder):
    __slots__ = ()
    kind, adds = "StoreKeyed", True
    site: KeyedStoreSite

    def store(self, base: Value, key: Value, value: Value) -> None:
        self.observe_keyed(base, key)
        self.site.store(base, key, value)


class CallRecorder(Recorder):
    __slots__ = ()
    kind = "Call"
    cache: CallCache
    site: CalleeSite

    def __init__(self, shared: SharedFunctionInfo, offset: int, site: CalleeSite) -> None:
        super().__init__(shared, offset, site)
        self.cache = CallCache()

    def call_behavior(self, callee: Value) -> Callable[..., Value]:
        self._observe(callee)
        return self.site.call_behavior(callee)

    def construct_behavior(self, callee: Value) -> Callable[..., JSObject]:
        self._observe(callee)
        return self.site.construct_behavior(callee)

    def _observe(self, callee: Value) -> None:
        if isinstance(callee, JSCallable):
            self.count += 1
            self.cache.update(callee, callee.shared if isinstance(callee, JSFunction) else callee)


RECORDERS: Final[dict[type[Site], type[Recorder]]] = {
    LoadSite: LoadRecorder,
    StoreSite: StoreRecorder,
    DefineSite: DefineRecorder,
    KeyedLoadSite: KeyedLoadRecorder,
    KeyedStoreSite: KeyedStoreRecorder,
    CalleeSite: CallRecorder,
}
