"""Copies JavaScript values out as plain Python data. Depth takes no stack."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.quota import reserve_list
from shapeling.objects.caches import load_cached
from shapeling.objects.elements import MAX_FAST_LENGTH
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, string_key
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.operations.objects import call, length_of_array_like
from shapeling.unicode.utf16 import from_utf16

from .. import handles
from ..exposure import JSExposed
from ..handles.kinds import handle_class
from ..handles.objects import listed_names
from ..primitives import primitive_to_python
from .substitutes import MAX_HOOK_DEPTH

if TYPE_CHECKING:
    from ..bridge import Bridge

__stops__ = "anywhere"

_NOT_A_LEAF: Final = object()
_COMMON_TYPES: Final = (JSObject, JSArray)


class OutboundCopier:
    """An object that is met twice is copied once, which keeps cycles.

    Getters, traps and `toJSON` methods run.
    """

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._copies: dict[JSObject, Any] = {}
        self._unfilled: list[tuple[int, Callable[[Any, Any], None], JSObject, Any]] = []
        self._depth = 0

    def copy(self, value: Value) -> Any:
        copied = self._convert(value, "")
        while self._unfilled:
            self._depth, fill, original, container = self._unfilled.pop()
            fill(original, container)
        return copied

    def _convert(self, value: Value, key: int | str) -> Any:
        if not isinstance(value, JSObject):
            return primitive_to_python(value)
        if value not in self._copies:
            is_common = value.map.instance_type in _COMMON_TYPES
            leaf = _NOT_A_LEAF if is_common else self._copy_leaf(value)
            self._copies[value] = self._copy_object(value, key) if leaf is _NOT_A_LEAF else leaf
        return self._copies[value]

    def _copy_object(self, value: JSObject, key: int | str) -> Any:
        """https://tc39.es/ecma262/#sec-serializejsonproperty: what `toJSON` gives is not asked."""
        to_json = load_cached(value, "toJSON", "p_toJSON")
        if not isinstance(to_json, JSCallable):
            return self._create_container(value)
        if self._depth >= MAX_HOOK_DEPTH:
            raise range_error(f"toJSON is still giving objects at a depth of {MAX_HOOK_DEPTH}")
        result = call(to_json, value, str(key))
        leaf = self._copy_leaf(result)
        return self._create_container(result) if leaf is _NOT_A_LEAF else leaf  # type: ignore[arg-type]

    def _create_container(self, value: JSObject) -> Any:
        """An empty one that is yet to be filled, or the handle of what has no plain form."""
        kind = handle_class(value)
        if kind is handles.JSObject:
            return self._fill_later(self._fill_from_properties, value, {})
        if kind is handles.JSArray:
            return self._fill_later(self._fill_from_elements, value, [])

        from ..handles.collections import JSMap, JSSet

        if kind is JSMap:
            return self._fill_later(self._fill_from_entries, value, {})
        if kind is JSSet:
            return self._fill_later(self._fill_from_members, value, set())
        return self._bridge.to_python(value)

    def _fill_later(self, fill: Callable[[Any, Any], None], value: JSObject, container: Any) -> Any:
        self._unfilled.append((self._depth + 1, fill, value, container))
        return container

    def _copy_leaf(self, value: Value) -> Any:
        """What has a Python type of its own, which is better than its JSON."""
        if not isinstance(value, JSObject) or isinstance(value, JSCallable | JSExposed):
            return self._bridge.to_python(value)
        if value.map.instance_type in _COMMON_TYPES:
            return _NOT_A_LEAF
        if isinstance(value, JSPrimitiveWrapper):
            return primitive_to_python(value.value)
        return _copy_from_slots(value)

    def _fill_from_properties(self, original: JSObject, copied: dict[str, Any]) -> None:
        for name in listed_names(original):
            copied[from_utf16(name)] = self._convert(original.get(string_key(name)), name)

    def _fill_from_elements(self, original: JSObject, copied: list[Any]) -> None:
        length = length_of_array_like(original)
        if length > MAX_FAST_LENGTH and type(original.elements) is not list:
            raise range_error(f"A sparse array of length {length} is too long to copy to a list")
        reserve_list(length)
        for index in range(length):
            copied.append(self._convert(original.get(index), index))

    def _fill_from_entries(self, original: Any, copied: dict[Any, Any]) -> None:
        from ..handles.collections import python_entries

        for key, value in python_entries(self._bridge, original).items():
            copied[key] = self._convert(value, "")

    def _fill_from_members(self, original: Any, copied: set[Any]) -> None:
        from ..handles.collections import python_entries

        copied.update(python_entries(self._bridge, original))


def _copy_from_slots(value: JSObject) -> Any:
    """The rarer types, whose modules most programs never need."""
    from shapeling.builtins.classes import temporal_slots
    from shapeling.builtins.date import JSDate
    from shapeling.runtime.exotics.array_buffers import JSArrayBuffer, JSArrayBufferView
    from shapeling.runtime.exotics.element_types import UINT8
    from shapeling.runtime.exotics.typed_arrays import JSTypedArray

    if isinstance(value, JSDate):
        return _create_datetime(value.time)
    if slots := temporal_slots(value):
        from shapeling.builtins.temporal.datetimes import to_python

        converted = to_python(slots)
        return _NOT_A_LEAF if converted is None else converted
    if isinstance(value, JSArrayBuffer):
        return value.store.bytes.tobytes()
    if isinstance(value, JSTypedArray) and value.kind is not UINT8:
        return [primitive_to_python(item) for item in value.to_list()]
    return value.items.tobytes() if isinstance(value, JSArrayBufferView) else _NOT_A_LEAF


def _create_datetime(time: int | None) -> Any:
    """In UTC. An invalid date is None, as it is null in JSON."""
    from datetime import UTC, datetime, timedelta

    if time is None:
        return None
    try:
        return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=time)
    except OverflowError:
        raise range_error("A Date outside the years 1 to 9999 has no datetime") from None
