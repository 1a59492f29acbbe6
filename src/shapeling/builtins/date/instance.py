"""Date instances."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import NAN, Number

from .calendar import Fields, split_time, time_clip
from .zones import local_zone

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class JSDate(JSObject):
    """As in V8, it remembers its local fields, since scripts tend to read several in a row."""

    __slots__ = ("_local_fields", "time")
    class_name = "Date"

    time: int | None  # [[DateValue]], with None for NaN. Change it through `set_time`.
    _local_fields: Fields | None

    @property
    def time_value(self) -> Number:
        return NAN if self.time is None else self.time

    def set_time(self, time: Number | None) -> Number:
        """Clip and store a time, and return it as scripts see it."""
        self.time = time_clip(time)
        self._local_fields = None
        return self.time_value

    def local_fields(self) -> Fields | None:
        if self._local_fields is None and self.time is not None:
            self._local_fields = split_time(local_zone().to_local(self.time))
        return self._local_fields

    def utc_fields(self) -> Fields | None:
        return None if self.time is None else split_time(self.time)


def create_date(realm: Realm, time: Number | None) -> JSDate:
    """`new Date(time)`"""
    date = allocate(JSDate, realm.intrinsics["Date.prototype"])
    date.set_time(time)
    return date
