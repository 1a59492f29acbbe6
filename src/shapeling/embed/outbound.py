"""Copies JavaScript values out as plain Python data. Depth takes no stack."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from shapeling.limits.quota import reserve_list
from shapeling.objects.elements import MAX_FAST_LENGTH
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, string_key
from shapeling.runtime.errors.error_objects import JSErrorObject
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.exotics.proxies import is_array
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.operations.objects import length_of_array_like
from shapeling.unicode.utf16 import from_utf16

from .primitives import primitive_to_python

if TYPE_CHECKING:
    from .bridge import Bridge

__stops__ = "anywhere"


class OutboundCopier:
    """An object that is met twice is copied once, which keeps cycles. Getters and traps run."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._copies: dict[JSObject, Any] = {}
        self._unfilled: list[tuple[Callable[[Any, Any], None], JSObject]] = []

    def copy(self, value: Value) -> Any:
        copied = self._convert(value)
        while self._unfilled:
            fill, original = self._unfilled.pop()
            fill(original, self._copies[original])
        return copied

    def _convert(self, value: Value) -> Any:
        if not isinstance(value, JSObject):
            return primitive_to_python(value)
        if value not in self._copies:
            self._copies[value] = self._create(value)
        return self._copies[value]

    def _create(self, value: JSObject) -> Any:
        if value.map.instance_type is JSObject:
            self._unfilled.append((self._fill_from_properties, value))
            return {}
        if is_array(value):
            self._unfilled.append((self._fill_from_elements, value))
            return []
        if isinstance(value, JSErrorObject):
            self._unfilled.append((self._fill_from_error, value))
            return {}
        if isinstance(value, JSPrimitiveWrapper):
            return primitive_to_python(value.value)
        if isinstance(value, JSCallable):
            return self._bridge.to_python(value)
        return self._create_from_slots(value)

    def _create_from_slots(self, value: JSObject) -> Any:
        """The rarer types, whose modules most programs never need."""
        from shapeling.builtins.date import JSDate
        from shapeling.builtins.map import JSMap
        from shapeling.builtins.set import JSSet
        from shapeling.runtime.exotics.arguments import JSArguments
        from shapeling.runtime.exotics.array_buffers import JSArrayBuffer, JSArrayBufferView
        from shapeling.runtime.exotics.element_types import UINT8
        from shapeling.runtime.exotics.proxies import JSProxy
        from shapeling.runtime.exotics.typed_arrays import JSTypedArray

        if isinstance(value, JSProxy):
            self._unfilled.append((self._fill_from_properties, value))
            return {}
        if isinstance(value, JSArguments):
            self._unfilled.append((self._fill_from_elements, value))
            return []
        if isinstance(value, JSMap):
            self._unfilled.append((self._fill_from_entries, value))
            return {}
        if isinstance(value, JSSet):
            return {self._bridge.to_python(member) for member in value.values()}
        if isinstance(value, JSDate):
            return _create_datetime(value.time)
        if isinstance(value, JSArrayBuffer):
            return value.store.bytes.tobytes()
        if isinstance(value, JSTypedArray) and value.kind is not UINT8:
            return [primitive_to_python(item) for item in value.to_list()]
        if isinstance(value, JSArrayBufferView):
            return value.items.tobytes()
        return self._bridge.to_python(value)

    def _fill_from_properties(self, original: JSObject, copied: dict[str, Any]) -> None:
        for name in enumerable_own_keys(original):
            copied[from_utf16(name)] = self._convert(original.get(string_key(name)))

    def _fill_from_error(self, original: JSObject, copied: dict[str, Any]) -> None:
        for name in ("name", "message"):
            copied[name] = self._convert(original.get(name))
        self._fill_from_properties(original, copied)

    def _fill_from_elements(self, original: JSObject, copied: list[Any]) -> None:
        length = length_of_array_like(original)
        if length > MAX_FAST_LENGTH and type(original.elements) is not list:
            raise range_error(f"A sparse array of length {length} is too long to copy to a list")
        reserve_list(length)
        for index in range(length):
            copied.append(self._convert(original.get(index)))

    def _fill_from_entries(self, original: Any, copied: dict[Any, Any]) -> None:
        for key, value in list(original.entries()):
            copied[self._bridge.to_python(key)] = self._convert(value)


def _create_datetime(time: int | None) -> Any:
    """In UTC. An invalid date is None, as it is null in JSON."""
    from datetime import UTC, datetime, timedelta

    if time is None:
        return None
    try:
        return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=time)
    except OverflowError:
        raise range_error("A Date outside the years 1 to 9999 has no datetime") from None
