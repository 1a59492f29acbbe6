"""Copies Python data into a realm. No script code runs, and depth takes no stack."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final

from shapeling.objects.layouts import slots_filler
from shapeling.objects.object import JSObject
from shapeling.objects.values import MAX_SAFE_INTEGER, Value
from shapeling.runtime.operations.objects import call, construct

from ..arguments import Subject
from ..callbacks import create_callback
from ..exposure import Exposed, create_exposed
from ..handles import Handle
from ..primitives import key_from_python, primitive_from_python
from .buffers import Numbers
from .substitutes import Members, Refusal, Substitutes

if TYPE_CHECKING:
    from ..bridge import Bridge

__stops__ = "anywhere"

_OBJECT_SIZE: Final = 200
_VALUE_SIZE: Final = 56  # Besides a string's characters.
_MAX_RECORD_SIZE: Final = 32  # A larger `dict` is more likely a table, whose keys do not repeat.


class InboundCopier:
    """An object that is met twice is copied once, which keeps cycles."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._realm = bridge.realm
        self._substitutes = Substitutes(bridge.default)
        # Holding the original keeps its id from being used again.
        self._copies: dict[int, tuple[object, JSObject]] = {}
        self._unfilled: list[tuple[int, Callable[[Any, Any], None], Any, JSObject]] = []
        self._depth = 0
        self.size = 0  # Roughly, the bytes that the realm could hold on to through the copies.

    def copy(self, values: Sequence[object], subject: Subject) -> list[Value]:
        try:
            copies = self._convert_all(values)
            while self._unfilled:
                self._depth, fill, original, created = self._unfilled.pop()
                fill(original, created)
            return copies
        except Refusal as refusal:
            error = self._substitutes.explain(refusal, values, subject)
        raise error

    def _convert_all(self, values: Iterable[Any]) -> list[Value]:
        """The commonest types are the same on both sides, and take no call."""
        copies, size = [], 0
        for value in values:
            kind = type(value)
            if kind is str and value.isascii():
                size += len(value)
            elif kind is dict or kind is list:
                value = self._copy_object(value)
            elif kind is int:
                if not -MAX_SAFE_INTEGER <= value <= MAX_SAFE_INTEGER:
                    value = self._convert(value)
            elif kind is not float and kind is not bool:
                value = self._convert(value)
            copies.append(value)
        self.size += size + _VALUE_SIZE * len(copies)
        return copies

    def _convert(self, value: object) -> Value:
        converted = self._convert_plain(value)
        if converted is not None:
            return converted
        tried = map(self._convert_plain, self._substitutes.candidates(value, self._depth))
        return next(each for each in tried if each is not None)

    def _convert_plain(self, value: object) -> Value | None:
        """None if it needs a substitute."""
        primitive = primitive_from_python(value)
        if primitive is not None:
            self.size += sys.getsizeof(value)
            return primitive
        if isinstance(value, Handle):
            if value._bridge is not self._bridge:
                problem = "it belongs to another context, so pass its to_python()"
                raise Refusal(value, ValueError(problem))
            target: JSObject = value._target
            return target
        return self._copy_object(value)

    def _copy_object(self, value: object) -> JSObject | None:
        number = id(value)
        if number in self._copies:
            return self._copies[number][1]
        if (created := self._create(value)) is not None:
            self._copies[number] = value, created
            self.size += _OBJECT_SIZE
        return created

    def _create(self, value: Any) -> JSObject | None:
        realm = self._realm
        fill: Callable[[Any, Any], None]
        if type(value) is dict and (names := self._record_names(value)):
            created = realm.literal_map(names).instance_class()()
            created.elements = ()
            fill, value = self._fill_record, [*value.values()]
        elif isinstance(value, dict):
            fill, created = self._fill_object, realm.create_object()
        elif isinstance(value, list | tuple) and not isinstance(value, Members):
            fill, created = self._fill_array, realm.create_array([])
        elif isinstance(value, set | frozenset | Members):
            fill, created = self._fill_set, construct(realm.intrinsics["Set"])
        else:
            return self._create_leaf(value)
        self._unfilled.append((self._depth + 1, fill, value, created))
        return created

    def _record_names(self, mapping: dict[Any, Any]) -> tuple[str, ...] | None:
        """Its keys, if as they are they could be an object literal's."""
        if len(mapping) > _MAX_RECORD_SIZE or self._realm.heap.is_tracking:
            return None
        names = tuple(mapping)
        for name in names:
            if type(name) is not str or name < ":" or not name.isascii():  # Digits sort before.
                return None
            self.size += len(name)
        return names

    def _fill_record(self, values: list[object], created: JSObject) -> None:
        slots_filler(len(values))(created, self._convert_all(values))

    def _fill_object(self, original: dict[Any, Any], created: JSObject) -> None:
        is_table = len(original) > _MAX_RECORD_SIZE
        for name, item in self._substitutes.entries(original).items():
            self.size += sys.getsizeof(name)
            created.create_data_property(key_from_python(name), self._convert(item), is_table)

    def _fill_array(self, items: Iterable[object], created: Any) -> None:
        created.elements = self._convert_all(items)
        created.length = len(created.elements)

    def _fill_set(self, members: Iterable[object], created: Any) -> None:
        for count, member in enumerate(members, 1):
            call(self._realm.intrinsics["Set.prototype.add"], created, self._convert(member))
            if len(created.table) < count:
                raise Refusal(members, ValueError(f"{member!r} would be one with another member"))

    def _create_leaf(self, value: object) -> JSObject | None:
        bridge = self._bridge
        if isinstance(value, Exposed):
            return bridge.twins.find_or_create(value, lambda: create_exposed(bridge, value))
        if callable(value):
            return bridge.twins.find_or_create(value, lambda: create_callback(bridge, value))
        futures = sys.modules.get("concurrent.futures")
        if isinstance(value, Awaitable) or (futures and isinstance(value, futures.Future)):
            return bridge.loop.adopt(value)
        datetime = sys.modules.get("datetime")
        if datetime and isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            return self._create_moment(value)
        return self._create_typed_array(value)

    def _create_moment(self, value: Any) -> JSObject | None:
        from datetime import datetime

        realm = self._realm
        if value != value:  # It is "NaT".
            return None
        if isinstance(value, datetime):
            from shapeling.builtins.date.datetimes import time_value_of

            return construct(realm.intrinsics["Date"], time_value_of(value, realm.agent.time_zone))
        from shapeling.builtins.classes import create_instance
        from shapeling.builtins.temporal.datetimes import from_python

        slots = from_python(value)
        return None if slots is None else create_instance(realm, slots)

    def _create_typed_array(self, value: object) -> JSObject | None:
        from shapeling.runtime.exotics.typed_arrays import create_typed_array

        if isinstance(value, bytes | bytearray):
            value = Numbers("Uint8Array", bytes(value))
        if not isinstance(value, Numbers):
            return None
        self.size += len(value.data)
        return create_typed_array(self._realm, value.kind, value.data)
