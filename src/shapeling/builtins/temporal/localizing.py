"""What Intl needs in order to show one of Temporal's values."""

from shapeling.chronology.calendars import ISO, Calendar
from shapeling.runtime.errors.exceptions import range_error

from ..classes import Slots
from .units import NS_PER_DAY, NS_PER_MS
from .values import (
    Dated,
    Instant,
    PlainDateTime,
    PlainMonthDay,
    PlainTime,
    PlainYearMonth,
    ZonedDateTime,
)

__stops__ = "anywhere"


def time_to_format(value: Slots, calendar: Calendar) -> int:
    """A time value. That of a plain value is as if it were in UTC."""
    if isinstance(value, Dated) and value.calendar is not calendar:
        # A whole date can be shown in any calendar, but a part of one cannot.
        if value.calendar is not ISO or isinstance(value, PlainYearMonth | PlainMonthDay):
            raise range_error(f"Mismatched calendars: {value.calendar.id} and {calendar.id}")
    if isinstance(value, Instant | ZonedDateTime):
        return value.epoch_ns // NS_PER_MS
    if isinstance(value, PlainDateTime):
        return value.wall // NS_PER_MS
    if isinstance(value, PlainTime):
        return value.time // NS_PER_MS
    assert isinstance(value, Dated)
    return value.date * NS_PER_DAY // NS_PER_MS
