"""Date instances."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.chronology.gregorian import Fields, split_time, time_clip
from shapeling.chronology.zones import TimeZone
from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.values import NAN, Number

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class JSDate(JSObject):
    """As in V8, it remembers its fields, since scripts tend to read several in a row."""

    __slots__ = ("fields", "time", "zone")
    class_name = "Date"

    time: int | None  # [[DateValue]], with None for NaN. Change it through `set_time`.
    fields: Fields | None
    zone: TimeZone | None  # The one that `fields` are in, or None if they are out of date.

    @property
    def time_value(self) -> Number:
        return NAN if self.time is None else self.time

    def set_time(self, time: Number | None) -> Number:
        """Clip and store a time, and return it as scripts see it."""
        self.time = clipped = time_clip(time)
        self.zone = None
        return NAN if clipped is None else clipped

    def fields_in(self, zone: TimeZone) -> Fields | None:
        if self.zone is zone:
            return self.fields
        time = self.time
        fields = None if time is None else split_time(time + zone.offset_at(time))
        self.fields, self.zone = fields, zone
        return fields


def create_date(realm: Realm, time: Number | None) -> JSDate:
    """`new Date(time)`"""
    if JSDate not in realm.data:
        realm.data[JSDate] = instance_class(JSDate, realm.intrinsics["Date.prototype"])
    date: JSDate = realm.data[JSDate]()
    date.elements = ()
    date.set_time(time)
    return date
