"""Recorders for what V8 has a slot for and ordinary code has not: `in`, `#name`, `super.name`, the
computed keys of a pattern, and loops over keys and values. Each runs the helper that it stands for.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from shapeling.limits.quota import collect
from shapeling.objects import symbols
from shapeling.objects.keys import enum_cache_suffices
from shapeling.objects.object import JSObject
from shapeling.objects.values import Key, Oddball, Value, key_value, undefined
from shapeling.runtime.functions import private_names
from shapeling.runtime.functions.classes import load_super_named
from shapeling.runtime.functions.private_names import PrivateMemberName
from shapeling.runtime.helpers import helper
from shapeling.runtime.operations.iteration import (
    IteratorRecord,
    create_iterator_result,
    get_iterator,
)
from shapeling.runtime.operations.objects import enumerate_keys, get_v
from shapeling.runtime.operations.operators import has_in

from .inline_caches import ForInFeedback
from .recorders import PropertyRecorder, Recorder
from .strings import StringMaps

if TYPE_CHECKING:
    from shapeling.runtime.functions.closures import SharedFunctionInfo
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class HasRecorder(PropertyRecorder):
    __slots__ = ()
    kind, operation = "HasKeyed", "in"

    def run(self, key: Value, target: Value) -> bool:
        if isinstance(target, JSObject):
            self.observe_keyed(target, key)
        return has_in(key, target)


class PatternKeyRecorder(PropertyRecorder):
    __slots__ = ()
    kind = "LoadKeyed"

    def run(self, realm: Realm, base: Value, key: Key) -> Value:
        self.observe_keyed(base, key_value(key))
        return get_v(realm, base, key)


class SuperRecorder(PropertyRecorder):
    """Its map is not the receiver's, but that of the prototype where the lookup starts."""

    __slots__ = ()
    kind, operation = "LoadProperty", "super"

    def run(self, home: JSObject, name: str, attribute: str, this: Value) -> Value:
        if home.map.prototype is not None:
            self.observe(home.map.prototype, name)
        return load_super_named(home, name, attribute, this)


class _PrivateRecorder(PropertyRecorder):
    """To V8 a private name is a key. For a method or an accessor, it is the class's brand."""

    __slots__ = ()
    operation = "private name"

    def observe_private(self, base: Value, name: PrivateMemberName) -> None:
        if isinstance(base, JSObject):
            self.observe(base, name.brand or name)


class PrivateLoadRecorder(_PrivateRecorder):
    __slots__ = ()
    kind = "LoadKeyed"

    def run(self, base: Value, name: PrivateMemberName) -> Value:
        self.observe_private(base, name)
        return private_names.load_private(base, name)


class PrivateHasRecorder(_PrivateRecorder):
    __slots__ = ()
    kind = "HasKeyed"

    def run(self, base: Value, name: PrivateMemberName) -> bool:
        self.observe_private(base, name)
        return private_names.has_private(base, name)


class PrivateStoreRecorder(_PrivateRecorder):
    __slots__ = ()
    kind = "StoreKeyed"

    def run(self, base: Value, name: PrivateMemberName, value: Value) -> None:
        self.observe_private(base, name)
        private_names.store_private(base, name, value)


class PrivateDefineRecorder(_PrivateRecorder):
    __slots__ = ()
    kind, adds, defines = "DefineKeyedOwn", True, True

    def run(self, base: JSObject, name: PrivateMemberName, value: Value) -> None:
        self.observe_private(base, name)
        private_names.define_private_field(base, name, value)


class _ResultRecorder(PropertyRecorder):
    """V8 loads `done` and `value` apart, but from the same objects."""

    __slots__ = ()
    kind, operation = "LoadProperty", "iterator result"


class _WatchedIterator(IteratorRecord):
    __slots__ = ("native_result", "results")

    def __init__(self, record: IteratorRecord, results: _ResultRecorder) -> None:
        for name in IteratorRecord.__slots__:
            setattr(self, name, getattr(record, name))
        self.results = results
        self.native_result = create_iterator_result(self.realm, undefined, False)

    def next(self, *arguments: Value) -> JSObject:
        result = super().next(*arguments)
        self.results.observe(result, "done")
        return result

    def step(self, want_value: bool = True) -> Value | None:
        if self.native_step is not None and not self.done:
            self.results.observe(self.native_result, "done")
        return super().step(want_value)


class IterableRecorder(PropertyRecorder):
    """The load of `Symbol.iterator`. That of `next` has no slot: its maps follow from these."""

    __slots__ = ("results",)
    kind, operation = "LoadProperty", "iterable"

    def __init__(self, shared: SharedFunctionInfo, start: int, end: int) -> None:
        super().__init__(shared, start, end, (start, end))
        self.results = _ResultRecorder(shared, start, end, (start, end))
        shared.feedback.slots[f"results{start}"] = self.results

    def run(self, realm: Realm, iterable: Value, position: int) -> Any:
        self.observe(iterable, symbols.iterator)
        return _WatchedIterator(get_iterator(realm, iterable, position), self.results)


class SpreadRecorder(IterableRecorder):
    __slots__ = ()

    def run(self, realm: Realm, iterable: Value, position: int) -> list[Value]:
        return collect(super().run(realm, iterable, position))


class AsyncIterableRecorder(PropertyRecorder):
    __slots__ = ()
    kind, operation = "LoadProperty", "iterable"

    def run(self, realm: Realm, iterable: Value, position: int) -> Any:
        self.observe(iterable, symbols.async_iterator)
        return helper("get_async_iterator")(realm, iterable, position)


class ForInRecorder(Recorder):
    __slots__ = ()
    kind = "ForIn"
    cache: ForInFeedback

    def __init__(self, shared: SharedFunctionInfo, start: int, end: int) -> None:
        super().__init__(shared, start, end)
        self.cache = ForInFeedback()

    def run(self, realm: Realm, subject: Value) -> Iterator[str]:
        if not isinstance(subject, Oddball):
            self.count += 1
            self.cache.update(isinstance(subject, JSObject) and enum_cache_suffices(subject))
        return map(StringMaps.of(realm).internalized, enumerate_keys(realm, subject))
