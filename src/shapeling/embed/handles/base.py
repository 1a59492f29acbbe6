"""What every handle can do."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn

from shapeling.objects.values import Key, undefined
from shapeling.runtime.operations.objects import delete_property_or_throw, set_or_throw

from ..primitives import find_key, key_from_python
from .previews import preview

if TYPE_CHECKING:
    from ..bridge import Bridge

__stops__ = "anywhere"


class Handle:
    """A view of an object, such as a Date, that is no kind of Python container.

    `handle["name"]` is always the property. Two handles are equal if they view the same object.
    """

    __slots__ = ("__weakref__", "_bridge", "_target")
    __iter__: Any = None  # Or Python would loop by indexing.

    def __init__(self, bridge: Bridge, target: Any) -> None:
        self._bridge = bridge
        self._target = target

    def to_python(self, *, time_limit: float | None = None, memory_limit: int | None = None) -> Any:
        """A deep copy as plain data, with its cycles. An object's `toJSON` is honoured.

        What has no plain form stays a handle, such as a function, a promise, a RegExp, and an
        object that is a key of a Map or a member of a Set.
        """
        bridge = self._bridge
        return bridge.copy_to_python(self._target, bridge.limits(time_limit, memory_limit))

    def iterate(self) -> Iterator[Any]:
        """What `for (x of object)` would give, one item at a time."""
        from .loops import Loop

        return Loop(self._bridge, self._target)

    def __aiter__(self) -> AsyncIterator[Any]:
        """What `for await (x of object)` would give."""
        from .loops import AsyncLoop

        return AsyncLoop(self._bridge, self._target)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Handle):
            return self._target is other._target
        return self._equals(other)

    def _equals(self, other: object) -> bool:
        """Compare with what is no handle."""
        return NotImplemented  # type: ignore[no-any-return]

    def __hash__(self) -> int:
        return id(self._target)

    def __getitem__(self, name: str) -> Any:
        key = find_key(name)
        found = [] if key is None else self._bridge.run(self._read_if_present, key)
        if not found:
            raise KeyError(name)
        return found[0]

    def __setitem__(self, name: str, value: Any) -> None:
        self._write(key_from_python(name), value)

    def __delitem__(self, name: str) -> None:
        if not Handle.__contains__(self, name):
            raise KeyError(name)
        self._bridge.run(delete_property_or_throw, self._target, key_from_python(name))

    def __contains__(self, name: object) -> bool:
        key = find_key(name)
        return key is not None and bool(self._bridge.run(self._target.has_property, key))

    def __getattr__(self, name: str) -> Any:
        """A property, unless Python has the name. Tools probe for those with an underscore."""
        if name == "keys":  # It is how `dict` and much else know a mapping.
            message = f"{type(self).__name__} is not a mapping: handle['keys'] is the property"
            raise AttributeError(message, name=name)
        if not name.startswith("_"):
            with suppress(KeyError):
                return self[name]
        message = f"{type(self).__name__} has no attribute or property {name!r}"
        raise AttributeError(message, name=name, obj=self)

    def __repr__(self) -> str:
        return self._bridge.in_turn(lambda _: f"<{type(self).__name__} {preview(self._target)}>")

    def __reduce__(self) -> NoReturn:
        name = type(self).__name__
        raise TypeError(f"cannot pickle or copy a live {name}: use its to_python() method")

    @property
    def __pydantic_serializer__(self) -> Any:
        from .interop import pydantic_serializer

        return pydantic_serializer(self)

    def _read(self, key: Key) -> Any:
        """This and `_read_if_present` are engine code, for `Bridge.run`."""
        return self._bridge.to_python(self._target.get(key), receiver=self._target)

    def _read_if_present(self, key: Key) -> list[Any]:
        value = self._target.get(key)
        is_present = value is not undefined or self._target.has_property(key)
        return [self._bridge.to_python(value, receiver=self._target)] if is_present else []

    def _write(self, key: Key, value: object) -> None:
        copied = self._bridge.from_python(value, f"property {key!r}")
        self._bridge.run(set_or_throw, self._target, key, copied)
