"""Slots that record every access in an inline cache, and then let the ordinary site do the work."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, ClassVar, Final, Protocol

from shapeling.objects.caches import meet_receiver
from shapeling.objects.feedback import Site
from shapeling.objects.function import JSCallable
from shapeling.objects.maps import Map
from shapeling.objects.modes import change_elements_kind, info_if_prototype
from shapeling.objects.named import find_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorPair
from shapeling.objects.values import BigInt, Name, Oddball, String, Symbol, Value
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.operations.conversions import to_property_key
from shapeling.runtime.sites.properties import (
    DefineSite,
    KeyedLoadSite,
    KeyedStoreSite,
    LoadSite,
    StoreSite,
)

from .inline_caches import (
    CallCache,
    ForInFeedback,
    Handler,
    InlineCacheState,
    PropertyCache,
    Shape,
    widens,
)
from .strings import StringMaps

if TYPE_CHECKING:
    from shapeling.runtime.functions.closures import SharedFunctionInfo

    from .calls import CallRecorder

__stops__ = "anywhere"

# Stands for a key that is an object, since converting it would run script code.
OBJECT_KEY: Final = Symbol("object")
_PRIMITIVE_SHAPES: Final[dict[type, str]] = {
    int: "number",
    float: "number",
    bool: "boolean",
    Symbol: "symbol",
    BigInt: "bigint",
}
_WORD: Final = re.compile(r"[\w$]+|.", re.DOTALL)
_LONGEST_KEY: Final = 400


class AccessListener(Protocol):
    """Hears of every load, store and call in a realm, as `explain` does."""

    def accessed(
        self, site: PropertyRecorder, base: Value, shape: Shape, name: Name | None
    ) -> None:
        """A load or store is about to happen, and the site's cache has already learnt of it."""

    def widened(self, site: PropertyRecorder, array: JSObject) -> None:
        """A store of an element has moved its receiver to a map that the cache now holds too."""

    def called(self, site: CallRecorder, callee: JSCallable) -> None: ...


class Recorder(Site):
    """Stands in a site's slot, and keeps the feedback that V8 would have there."""

    __slots__ = ("cache", "end", "shared", "start")
    kind: ClassVar[str]  # V8's name for the slot.
    cache: PropertyCache | CallCache | ForInFeedback

    def __init__(self, shared: SharedFunctionInfo, start: int, end: int) -> None:
        super().__init__(shared.feedback)
        self.shared = shared
        # The source to point at, such as the name of a property, a key in brackets, or a callee.
        self.start = start
        self.end = end

    @property
    def listener(self) -> AccessListener | None:
        return self.shared.realm.data.get(AccessListener)


class PropertyRecorder(Recorder):
    """The recorder of a load, a store or a definition."""

    __slots__ = ("name", "strings", "whole")
    cache: PropertyCache
    operation: ClassVar[str] = "property"  # What the source says, as `explain` calls it.
    adds: ClassVar[bool] = False  # Whether an absent property is created.
    defines: ClassVar[bool] = False  # Whether prototypes have no say in that.

    def __init__(
        self, shared: SharedFunctionInfo, start: int, end: int, whole: tuple[int, int] | None = None
    ) -> None:
        super().__init__(shared, start, end)
        self.whole = whole  # The expression, if more of it than a receiver is needed to know it.
        self.cache = PropertyCache()
        self.name: str | None = None  # The property, if the source spells it out.
        self.strings = StringMaps.of(shared.realm)

    def observe(self, base: Value, name: Name | None, is_cacheable: bool = True) -> None:
        if isinstance(base, Oddball):
            return  # The access throws.
        shape = self._meet(base)
        if not self.adds and _is_being_set_up(base):
            return  # V8 makes it fast before it records, and so no cache ever has this map.
        if not is_cacheable:
            self.cache.give_up()
        elif self.cache.misses(shape, name):
            self.cache.update(shape, name, self.handler_for(base, name))
        self._tell(base, shape, name)

    def observe_keyed(self, base: Value, key: Value) -> None:
        self.observe(base, *self._name_of(base, key))

    def _name_of(self, base: Value, key: Value) -> tuple[Name | None, bool]:
        """The name, or None for an index, and whether V8 caches a key of its type."""
        if isinstance(key, JSObject):
            return OBJECT_KEY, False
        name = to_property_key(key)
        if isinstance(name, int) or (type(key) is int and isinstance(base, JSTypedArray)):
            return None, True
        if isinstance(key, String):
            self.strings.use_as_key(key)
        return name, isinstance(key, String | Symbol)

    def _meet(self, base: Value) -> Shape:
        self.count += 1
        if isinstance(base, JSObject):
            meet_receiver(base, self.count)
            return base.map
        if not isinstance(base, String):
            return _PRIMITIVE_SHAPES[type(base)]
        return self.strings.map_of(base)

    def _tell(self, base: Value, shape: Shape, name: Name | None) -> None:
        if (listener := self.listener) is not None:
            listener.accessed(self, base, shape, name)

    def handler_for(self, base: Value, name: Name | None) -> Handler:
        if name is None:
            return Handler("elements")
        if not isinstance(base, JSObject):
            is_length = name == "length" and isinstance(base, String)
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
        while holder is not None and not self.defines:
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


def _is_being_set_up(base: Value) -> bool:
    info = info_if_prototype(base) if isinstance(base, JSObject) else None
    return info is not None and info.values_are_stable and not info.should_be_fast


class _SiteRecorder(PropertyRecorder):
    """It takes the place of a site that every compile has, which knows only where it ends."""

    __slots__ = ("site",)

    def __init__(self, shared: SharedFunctionInfo, offset: int, site: Any) -> None:
        name = getattr(site, "name", None)
        super().__init__(shared, *self._span(shared.script.source.text, offset, name))
        self.site = site
        self.name = name

    @staticmethod
    def _span(text: str, end: int, name: str | None) -> tuple[int, int]:
        if name and text.endswith(name, 0, end):
            return end - len(name), end
        depth = 0
        for start in range(end - 1, max(-1, end - _LONGEST_KEY), -1):
            depth += (text[start] == "]") - (text[start] == "[")
            if not depth:
                return start, end
        return end - 1, end


class LoadRecorder(_SiteRecorder):
    __slots__ = ()
    kind = "LoadProperty"
    site: LoadSite

    def load(self, base: Value) -> Value:
        self.observe(base, self.name)
        value = self.site.load(base)
        is_function_name = self.name == "name" and isinstance(base, JSCallable)
        return (
            self.strings.internalized(value) if is_function_name and type(value) is str else value
        )


class StoreRecorder(_SiteRecorder):
    __slots__ = ()
    kind, adds = "SetNamed", True
    site: StoreSite

    def store(self, base: Value, value: Value) -> None:
        self.observe(base, self.name)
        self.site.store(base, value)


class DefineRecorder(_SiteRecorder):
    __slots__ = ()
    kind, adds, defines = "DefineNamedOwn", True, True
    site: DefineSite

    @staticmethod
    def _span(text: str, start: int, name: str | None) -> tuple[int, int]:
        word = _WORD.match(text, start)  # This site knows where it starts.
        return start, word.end() if word else start

    def define(self, target: JSObject, value: Value) -> None:
        self.observe(target, self.name)
        self.site.define(target, value)


class KeyedLoadRecorder(_SiteRecorder):
    __slots__ = ()
    kind = "LoadKeyed"
    site: KeyedLoadSite

    def load(self, base: Value, key: Value) -> Value:
        self.observe_keyed(base, key)
        return self.site.load(base, key)


class KeyedStoreRecorder(_SiteRecorder):
    __slots__ = ()
    kind, adds = "StoreKeyed", True
    site: KeyedStoreSite

    def store(self, base: Value, key: Value, value: Value) -> None:
        name, is_cacheable = self._name_of(base, key)
        if name is None and isinstance(base, JSObject):
            self._store_element(base, key, value)
        else:
            self.observe(base, name, is_cacheable)
            self.site.store(base, key, value)

    def _store_element(self, base: JSObject, key: Value, value: Value) -> None:
        """This cache learns after the store, since it keeps the map that the store leads to."""
        cache, before = self.cache, self._meet(base)
        self._tell(base, before, None)
        if cache.state is InlineCacheState.POLYMORPHIC and before in cache.handlers:
            for other in cache.handlers:  # Its handler first moves to the widest kind that it has.
                if isinstance(other, Map) and widens(base.map, other):
                    change_elements_kind(base, other.elements_kind)
        handled = base.map
        self.site.store(base, key, value)
        has_widened = widens(handled, base.map)
        if cache.misses(before, None) or (has_widened and cache.handlers):
            cache.update_element_store(before, base.map, Handler("elements"))
            if has_widened and (listener := self.listener) is not None:
                listener.widened(self, base)
