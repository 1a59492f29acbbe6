"""How the host's library sees the built-ins: as they were made, whatever scripts do to them.

Its code is compiled like any other, and then loads `o.x` as `o.l_x` in place of `o.p_x`. So it has
inline caches of its own, which are filled only with what no script has changed.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from shapeling.limits.quota import collect
from shapeling.objects import feedback as seen
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE, AccessorPair, Property, Stored
from shapeling.objects.values import Name, Oddball, Value, undefined

from ..operations import iteration
from ..operations.iteration import IteratorRecord, NativeIterator
from .properties import LoadSite

if TYPE_CHECKING:
    from ..functions.closures import SharedFunctionInfo
    from ..realm import Realm

__stops__ = "anywhere"


def find_original(realm: Realm, base: Value, key: Name) -> tuple[JSObject, Stored] | None:
    """The intrinsic that a lookup would have ended at, and what it would have found there."""
    if isinstance(base, Oddball):
        return None
    intrinsics = realm.intrinsics
    holder: JSObject | None = (
        base if isinstance(base, JSObject) else realm.prototype_of_primitive(base)
    )
    while holder is not None and not holder.intercepts(key):
        if (stored := intrinsics.original(holder, key)) is not None:
            return holder, stored
        if holder is intrinsics["Object.prototype"]:
            return holder, undefined  # What was added here would pass for an option.
        if holder.find_own(key) is not None:
            return None
        holder = holder.map.prototype
    return None


def _is_unchanged(holder: JSObject, key: Name, original: Stored) -> bool:
    found = holder.find_own(key)
    current = undefined if found is None else found.value
    if isinstance(current, AccessorPair) and isinstance(original, AccessorPair):
        return getattr(current.getter, "call", None) is getattr(original.getter, "call", None)
    # Once it has been changed, a cache may read it afresh each time.
    return current is original and not (
        holder.map.own_info and holder.map.own_info.rewrites.get(key)
    )


class OriginalLoadSite(LoadSite):
    __slots__ = ("_holder", "_value")
    prefix = "l_"

    def __init__(self, shared: SharedFunctionInfo, name: str) -> None:
        super().__init__(shared, name)
        # For such as `Object.keys`, where a cache would read the object's own field.
        self._holder: JSObject | None = None
        self._value: Value = undefined

    def load(self, base: Value) -> Value:
        if base is self._holder:
            self.record(seen.OTHER)
            return self._value
        found = find_original(self.realm, base, self.name)
        if found is None:
            return super().load(base)
        holder, original = found
        is_cached_by_value = not isinstance(base, JSObject) or not (
            holder is base or base.map.is_dictionary
        )
        if is_cached_by_value and _is_unchanged(holder, self.name, original):
            return super().load(base)
        self.record(seen.OTHER)
        value = Property(original, NONE).read(holder, base)
        if holder is base and value is original:
            self._holder, self._value = holder, value
        return value


def get_iterator(realm: Realm, iterable: Value, position: int | None = None) -> IteratorRecord:
    found = find_original(realm, iterable, symbols.iterator)
    if found is None or not isinstance(method := found[1], JSCallable):
        return iteration.get_iterator(realm, iterable, position)
    record = iteration.get_iterator_from_method(realm, iterable, method)
    if isinstance(record.iterator, NativeIterator):
        record.native_step = record.iterator.step
    return record


def _is_plain_array(realm: Realm, value: Value) -> bool:
    return type(value) is realm.array_class and realm.protectors.array_iterator


def iterate(realm: Realm, iterable: Value, position: int | None = None) -> IteratorRecord:
    choose = iteration.iterate if _is_plain_array(realm, iterable) else get_iterator
    return choose(realm, iterable, position)


def iterable_to_list(realm: Realm, iterable: Value, position: int | None = None) -> list[Value]:
    if _is_plain_array(realm, iterable):
        return iteration.iterable_to_list(realm, iterable, position)
    return collect(get_iterator(realm, iterable, position))


def take(realm: Realm, iterable: Value, count: int, position: int | None) -> list[Value]:
    if _is_plain_array(realm, iterable):
        return iteration.take(realm, iterable, count, position)
    return get_iterator(realm, iterable, position).take(count)


# What the library's code gets in place of the helpers of these names.
HELPERS: Final = {each.__name__: each for each in (get_iterator, iterate, iterable_to_list, take)}
