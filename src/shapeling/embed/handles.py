"""Live views of JavaScript objects. Reading or writing one reads or writes the object itself."""

from __future__ import annotations

import operator
from collections.abc import (
    AsyncIterator,
    Generator,
    Iterator,
    Mapping,
    MutableMapping,
    MutableSequence,
    Sequence,
)
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.values import Key, Value, index_key, undefined
from shapeling.runtime.coroutines.async_iteration import get_async_iterator
from shapeling.runtime.coroutines.promises import to_native_promise
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.operations.conversions import to_boolean
from shapeling.runtime.operations.iteration import (
    IteratorRecord,
    get_iterator,
    require_iterator_result,
)
from shapeling.runtime.operations.objects import (
    call,
    construct,
    delete_property_or_throw,
    length_of_array_like,
    set_or_throw,
)
from shapeling.unicode.utf16 import from_utf16

from .previews import preview
from .primitives import find_key, key_from_python

if TYPE_CHECKING:
    from .bridge import Bridge
    from .unhandled import Claim

__stops__ = "anywhere"


class Handle:
    """Two handles are equal if they are views of the same object."""

    __slots__ = ("__weakref__", "_bridge", "_target")

    def __init__(self, bridge: Bridge, target: Any) -> None:
        self._bridge = bridge
        self._target = target

    def to_python(self) -> Any:
        """A deep copy as plain data, with its cycles.

        What has no plain form stays a handle: a function, a promise, a RegExp, and an object
        that is a key of a Map or a member of a Set.
        """
        return self._bridge.copy_to_python(self._target)

    def __eq__(self, other: object) -> bool:
        return self._target is other._target if isinstance(other, Handle) else NotImplemented

    def __hash__(self) -> int:
        return id(self._target)

    def iterate(self) -> Iterator[Any]:
        """What `for (x of object)` would give, one item at a time."""
        bridge = self._bridge
        return _steps(bridge, bridge.run(get_iterator, bridge.realm, self._target))

    async def __aiter__(self) -> AsyncIterator[Any]:
        """What `for await (x of object)` would give."""
        bridge = self._bridge
        record = bridge.run(get_async_iterator, bridge.realm, self._target)
        while True:
            promise = bridge.evaluate(lambda: to_native_promise(bridge.realm, record.next()))
            await promise
            value = bridge.run(_value_unless_done, promise._target.result)
            if value is None:
                return
            yield bridge.to_python(value)

    def __getattr__(self, name: str) -> Any:
        """A property, unless Python has the name. Tools probe for those with an underscore."""
        if not name.startswith("_"):
            with suppress(KeyError):
                return self._get_present(name)
        message = f"{type(self).__name__} has no attribute or property {name!r}"
        raise AttributeError(message, name=name, obj=self)

    def __repr__(self) -> str:
        return self._bridge.in_turn(lambda _: f"<{type(self).__name__} {preview(self._target)}>")

    def __reduce__(self) -> NoReturn:
        name = type(self).__name__
        raise TypeError(f"cannot pickle or copy a live {name}: use its to_python() method")

    def _get(self, key: Key) -> Any:
        value = self._bridge.run(self._target.get, key)
        return self._bridge.to_python(value, receiver=self._target)

    def _get_present(self, name: object) -> Any:
        key = find_key(name)
        value = None if key is None else self._bridge.run(_get_if_present, self._target, key)
        if value is None:
            raise KeyError(name)
        return self._bridge.to_python(value, receiver=self._target)

    def _set(self, key: Key, value: object) -> None:
        self._bridge.run(set_or_throw, self._target, key, self._bridge.from_python(value))


def _get_if_present(target: Any, key: Key) -> Value | None:
    value: Value = target.get(key)
    return value if value is not undefined or target.has_property(key) else None


def _steps(bridge: Bridge, record: IteratorRecord) -> Iterator[Any]:
    """As with a Python generator, leaving a loop early does not close the iterator."""

    def step() -> list[Any]:
        value = record.step()
        return [] if value is None else [bridge.to_python(value)]

    while items := bridge.run(step):
        yield items[0]


def _value_unless_done(result: Value) -> Value | None:
    checked = require_iterator_result(result)
    return None if to_boolean(checked.get("done")) else checked.get("value")


class JSIterator(Handle, Iterator[Any]):
    """A generator or a built-in iterator. A string index names a property."""

    __slots__ = ()

    def __next__(self) -> Any:
        bridge = self._bridge
        return next(_steps(bridge, bridge.run(IteratorRecord, bridge.realm, self._target)))

    def __getitem__(self, name: str) -> Any:
        return self._get_present(name)


class JSObject(Handle, MutableMapping[str, Any]):
    """An object as a mapping. It lists what `Object.keys` does, and finds what `in` does.

    A function that is read from it remembers it as `this`.
    """

    __slots__ = ()
    __hash__ = Handle.__hash__

    def __getitem__(self, name: str) -> Any:
        return self._get_present(name)

    def __setitem__(self, name: str, value: Any) -> None:
        self._set(key_from_python(name), value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._bridge.run(delete_property_or_throw, self._target, key_from_python(name))

    def __contains__(self, name: object) -> bool:
        key = find_key(name)
        return key is not None and bool(self._bridge.run(self._target.has_property, key))

    def __iter__(self) -> Iterator[str]:
        return map(from_utf16, self._bridge.run(enumerable_own_keys, self._target))

    def __len__(self) -> int:
        return len(self._bridge.run(enumerable_own_keys, self._target))

    def __eq__(self, other: object) -> bool:
        return Mapping.__eq__(self, other) if isinstance(other, dict) else super().__eq__(other)


class JSArray(Handle, MutableSequence[Any]):
    """An array as a sequence, in which a hole reads as None. A string index names a property."""

    __slots__ = ()
    __hash__ = Handle.__hash__

    def __len__(self) -> int:
        return self._bridge.run(length_of_array_like, self._target)

    def __getitem__(self, index: int | slice | str) -> Any:
        if isinstance(index, str):
            return self._get_present(index)
        if isinstance(index, slice):
            return [self._get(index_key(each)) for each in range(len(self))[index]]
        return self._get(index_key(self._position(index)))

    def __setitem__(self, index: int | slice | str, value: Any) -> None:
        if isinstance(index, str):
            self._set(key_from_python(index), value)
        elif not isinstance(index, slice):
            self._set(index_key(self._position(index)), value)
        else:
            positions, values = range(len(self))[index], list(value)
            if positions.step == 1:
                self._splice(positions.start, len(positions), values)
            elif len(values) == len(positions):
                for position, each in zip(positions, values, strict=True):
                    self[position] = each
            else:
                raise ValueError(f"cannot put {len(values)} items in a slice of {len(positions)}")

    def __delitem__(self, index: int | slice) -> None:
        positions = range(len(self))[index] if isinstance(index, slice) else [self._position(index)]
        for position in sorted(positions, reverse=True):
            self._splice(position, 1, ())

    def insert(self, index: int, value: Any) -> None:
        self._splice(range(len(self))[index:].start, 0, (value,))

    def __eq__(self, other: object) -> bool:
        return list(self) == other if isinstance(other, list) else super().__eq__(other)

    def _position(self, index: int) -> int:
        length = len(self)
        if not -length <= operator.index(index) < length:
            raise IndexError("JSArray index out of range")
        return index % length

    def _splice(self, start: int, count: int, values: Sequence[object]) -> None:
        def splice(*items: Value) -> Value:
            method = self._bridge.realm.intrinsics["Array.prototype.splice"]
            return call(method, self._target, start, count, *items)

        self._bridge.call(splice, values)


class JSFunction(JSObject):
    """A function, and a mapping of its properties."""

    __slots__ = ("_receiver",)

    def __init__(self, bridge: Bridge, target: Any, receiver: Value = undefined) -> None:
        super().__init__(bridge, target)
        self._receiver = receiver

    def __call__(self, *arguments: Any) -> Any:
        return self._bridge.call(partial(call, self._target, self._receiver), arguments)

    def call(self, this: Any, /, *arguments: Any) -> Any:
        """Call it with another `this`."""
        return self._bridge.call(partial(call, self._target), (this, *arguments))

    def new(self, *arguments: Any) -> Any:
        """Call it as a constructor."""
        return self._bridge.call(partial(construct, self._target), arguments)

    def __bool__(self) -> bool:
        return True


class JSPromise(JSObject):
    """A promise, which can be awaited, and a mapping of its properties."""

    __slots__ = ("_claim",)

    def __init__(self, bridge: Bridge, target: Any, claim: Claim | None) -> None:
        super().__init__(bridge, target)
        self._claim = claim

    def done(self) -> bool:
        """Whether it has settled. Nothing runs."""
        return bool(self._target.state != "pending")

    def result(self, *, time_limit: float | None = None) -> Any:
        """Run what is pending until it settles. Return its value, or raise its reason as JSError.

        Raises RuntimeError if nothing that could settle it is left to run.
        """
        limits = self._bridge.limits(time_limit)
        if not self.done():
            self._bridge.loop.wait(self._target, limits)
        return self._bridge.evaluate(_outcome, self._target, limits=limits)

    def __await__(self) -> Generator[Any, None, Any]:
        if not self.done():
            bridge = self._bridge
            yield from bridge.loop.wait_async(self._target, bridge.limits()).__await__()
        return self.result()

    def __bool__(self) -> bool:
        return True


def _outcome(promise: Any) -> Any:
    if promise.state == "rejected":
        promise.realm.agent.unhandled_rejections.pop(promise, None)
        raise Throw(promise.result)
    return promise.result
