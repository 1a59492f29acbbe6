"""Date instances."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import NAN, Number

from .calendar import Fields, split_time, time_clip
from .zones import TimeZone

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class JSDate(JSObject):
    """As in V8, it remembers its fields, since scripts tend to read several in a row."""

    __slots__ = ("_fields", "_zone", "time")
    class_name = "Date"

    time: int | None  # [[DateValue]], with None for NaN. Change it through `set_time`.
    _fields: Fields | None
    _zone: TimeZone | None  # The one that `_fields` are in, or None if they are out of date.

    @property
    def time_value(self) -> Number:
        return NAN if self.time is None else self.time

    def set_time(self, time: Number | None) -> Number:
        """Clip and store a time, and return it as scripts see it."""
        self.time = time_clip(time)
        self._zone = None
        return self.time_value

    def fields_in(self, zone: TimeZone) -> Fields | None:
        if self._zone is zone:
            return self._fields
        time = self.time
        fields = None if time is None else split_time(time + zone.offset_at(time))
        self._fields, self._zone = fields, zone
        return fields


def create_date(realm: Realm, time: Number | None) -> JSDate:
    """`new Date(time)`"""
    date = allocate(JSDate, realm.intrinsics["Date.prototype"])
    date.set_time(time)
    return date
