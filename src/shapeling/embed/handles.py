"""Live views of JavaScript objects. Reading or writing one reads or writes the object itself."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, MutableMapping, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.values import Key, Value, index_key, undefined
from shapeling.runtime.exceptions import Throw
from shapeling.runtime.messages import constructor_name, get_data_property
from shapeling.runtime.operations import (
    call,
    construct,
    delete_property_or_throw,
    length_of_array_like,
    set_or_throw,
)
from shapeling.unicode.utf16 import from_utf16

from .primitives import find_key, key_from_python

if TYPE_CHECKING:
    from .bridge import Bridge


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

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {from_utf16(self._summary())}>"

    def __reduce__(self) -> NoReturn:
        name = type(self).__name__
        raise TypeError(f"cannot pickle or copy a live {name}: use its to_python() method")

    def _summary(self) -> str:
        return constructor_name(self._target)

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
        bridge = self._bridge
        items = bridge.all_from_python(values)
        splice = bridge.realm.intrinsics["Array.prototype.splice"]
        bridge.run(call, splice, self._target, start, count, *items)

    def _summary(self) -> str:
        length = get_data_property(self._target, "length")
        return super()._summary() + ("" if length is undefined else f"({length})")


class JSFunction(JSObject):
    """A function, and a mapping of its properties."""

    __slots__ = ("_receiver",)

    def __init__(self, bridge: Bridge, target: Any, receiver: Value = undefined) -> None:
        super().__init__(bridge, target)
        self._receiver = receiver

    def __call__(self, *arguments: Any) -> Any:
        bridge = self._bridge
        values = bridge.all_from_python(arguments)
        return bridge.to_python(bridge.run(call, self._target, self._receiver, *values))

    def new(self, *arguments: Any) -> Any:
        """Call it as a constructor."""
        bridge = self._bridge
        values = bridge.all_from_python(arguments)
        return bridge.to_python(bridge.run(construct, self._target, *values))

    def __bool__(self) -> bool:
        return True

    def _summary(self) -> str:
        name = get_data_property(self._target, "name")
        return name if name and isinstance(name, str) else "(anonymous)"


class JSPromise(JSObject):
    """A promise, and a mapping of its properties."""

    __slots__ = ()

    def result(self) -> Any:
        """Run what is pending until it settles. Return its value, or raise its reason as JSError.

        Raises RuntimeError if nothing that could settle it is left to run.
        """
        bridge = self._bridge
        if self._target.state == "pending" and bridge.is_running:
            raise RuntimeError("cannot wait for a promise in a callback: the script is mid-call")
        value = bridge.run(self._settle)
        if value is None:
            raise RuntimeError("the promise is pending, and nothing is left that could settle it")
        return bridge.to_python(value)

    def _settle(self) -> Value | None:
        promise = self._target
        if promise.state == "pending":
            self._bridge.realm.agent.run_until_idle()
        if promise.state == "rejected":
            raise Throw(promise.result)
        return promise.result if promise.state == "fulfilled" else None

    def __bool__(self) -> bool:
        return True

    def _summary(self) -> str:
        return str(self._target.state)
