"""Copies Python data into a realm. No script code runs, and depth takes no stack."""

from __future__ import annotations

import sys
from collections.abc import Awaitable
from typing import TYPE_CHECKING, Any, Final

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.runtime.operations.objects import call, construct

from .arguments import type_name
from .callbacks import create_callback
from .exposure import Exposed, create_exposed
from .handles import Handle
from .primitives import key_from_python, primitive_from_python

if TYPE_CHECKING:
    from .bridge import Bridge

__stops__ = "anywhere"

_OBJECT_SIZE: Final = 200


class InboundCopier:
    """An object that is met twice is copied once, which keeps cycles."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._realm = bridge.realm
        # Holding the original keeps its id from being used again.
        self._copies: dict[int, tuple[object, JSObject]] = {}
        self._unfilled: list[tuple[Any, Any]] = []
        self.size = 0  # Roughly, the bytes that the realm could hold on to through the copies.

    def copy(self, value: object) -> Value:
        copied = self._convert(value)
        while self._unfilled:
            self._fill(*self._unfilled.pop())
        return copied

    def _convert(self, value: object) -> Value:
        primitive = primitive_from_python(value)
        if primitive is not None:
            self.size += sys.getsizeof(value)
            return primitive
        if isinstance(value, Handle):
            if value._bridge is not self._bridge:
                name = type(value).__name__
                raise ValueError(f"this {name} belongs to another context: pass its to_python()")
            target: JSObject = value._target
            return target
        if id(value) not in self._copies:
            self._copies[id(value)] = value, self._create(value)
        return self._copies[id(value)][1]

    def _create(self, value: object) -> JSObject:
        realm = self._realm
        self.size += _OBJECT_SIZE
        if isinstance(value, dict):
            created = realm.create_object()
        elif isinstance(value, list | tuple):
            created = realm.create_array([])
        elif isinstance(value, set | frozenset):
            created = construct(realm.intrinsics["Set"])
        else:
            return self._create_leaf(value)
        self._unfilled.append((value, created))
        return created

    def _fill(self, original: Any, created: Any) -> None:
        if isinstance(original, dict):
            for name, item in original.items():
                self.size += sys.getsizeof(name)
                created.create_data_property(key_from_python(name), self._convert(item))
        elif isinstance(original, list | tuple):
            created.elements = [self._convert(item) for item in original]
            created.length = len(created.elements)
        else:
            for item in original:
                call(self._realm.intrinsics["Set.prototype.add"], created, self._convert(item))

    def _create_leaf(self, value: object) -> JSObject:
        if isinstance(value, Exposed):
            return create_exposed(self._bridge, value)
        if callable(value):
            return create_callback(self._bridge, value)
        if isinstance(value, bytes | bytearray | memoryview):
            from shapeling.runtime.exotics.element_types import UINT8
            from shapeling.runtime.exotics.typed_arrays import create_typed_array

            self.size += len(content := bytes(value))
            return create_typed_array(self._realm, UINT8, content)

        futures = sys.modules.get("concurrent.futures")
        if isinstance(value, Awaitable) or (futures and isinstance(value, futures.Future)):
            return self._bridge.loop.adopt(value)

        from datetime import UTC, datetime, timedelta

        if not isinstance(value, datetime):
            raise TypeError(
                f"cannot pass a Python {type_name(value)} to JavaScript:"
                " convert it to plain data, or use shapeling.expose"
            )
        # As everywhere in Python, a naive datetime is local time.
        aware = value.astimezone() if value.utcoffset() is None else value
        time_value = (aware - datetime.fromtimestamp(0, UTC)) // timedelta(milliseconds=1)
        return construct(self._realm.intrinsics["Date"], time_value)
