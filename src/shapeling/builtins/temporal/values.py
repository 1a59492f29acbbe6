"""The internal slots of Temporal's objects. None can be made outside its range.

Every moment is an integer. A `date` is in days from 1970, a `time` in nanoseconds from midnight,
and a `wall` clock in nanoseconds from 1970 as if its zone were UTC.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, NamedTuple

from shapeling.chronology.calendars import ISO, Calendar
from shapeling.chronology.gregorian import days_from_civil
from shapeling.chronology.zones import TimeZone
from shapeling.runtime.errors.exceptions import range_error

from ..classes import Slots
from .units import NS_PER_DAY, NS_PER_MS, NS_PER_SECOND, TIME_UNITS, UNITS, Unit, split_nanoseconds

__stops__ = "anywhere"

MAX_DAYS: Final = 10**8
MAX_EPOCH_NS: Final = MAX_DAYS * NS_PER_DAY

_MAX_CALENDAR_UNITS: Final = 1 << 32
_MAX_TIME_DURATION: Final = NS_PER_SECOND << 53
_YEAR_MONTHS: Final = range(days_from_civil(-271821, 3, 1), days_from_civil(275760, 9, 1))


def out_of_range() -> Exception:
    return range_error("The date is outside the range that Temporal supports")


def check_date(date: int) -> int:
    """ISODateWithinLimits"""
    if not -MAX_DAYS - 1 <= date <= MAX_DAYS:
        raise out_of_range()
    return date


def check_wall(wall: int) -> int:
    """ISODateTimeWithinLimits"""
    if abs(wall) >= MAX_EPOCH_NS + NS_PER_DAY:
        raise out_of_range()
    return wall


def check_epoch_ns(epoch_ns: int) -> int:
    """IsValidEpochNanoseconds"""
    if abs(epoch_ns) > MAX_EPOCH_NS:
        raise out_of_range()
    return epoch_ns


class Instant(Slots):
    __slots__ = ("epoch_ns",)
    constructor = "Temporal.Instant"

    def __init__(self, epoch_ns: int) -> None:
        self.epoch_ns = check_epoch_ns(epoch_ns)


class PlainTime(Slots):
    __slots__ = ("time",)
    constructor = "Temporal.PlainTime"

    def __init__(self, nanoseconds: int) -> None:
        self.time = nanoseconds % NS_PER_DAY


class Dated(Slots):
    """What has a calendar."""

    __slots__ = ("calendar", "date")
    calendar: Calendar
    date: int


class PlainDate(Dated):
    __slots__ = ()
    constructor = "Temporal.PlainDate"

    def __init__(self, date: int, calendar: Calendar = ISO) -> None:
        self.date, self.calendar = check_date(date), calendar


class PlainYearMonth(Dated):
    __slots__ = ()
    constructor = "Temporal.PlainYearMonth"

    def __init__(self, date: int, calendar: Calendar) -> None:
        if date not in _YEAR_MONTHS:
            raise out_of_range()
        self.date, self.calendar = date, calendar


class PlainMonthDay(Dated):
    __slots__ = ()
    constructor = "Temporal.PlainMonthDay"

    def __init__(self, date: int, calendar: Calendar) -> None:
        self.date, self.calendar = check_date(date), calendar


class DatedAndTimed(Dated):
    __slots__ = ("time",)
    time: int

    @property
    def wall(self) -> int:
        return self.date * NS_PER_DAY + self.time


class PlainDateTime(DatedAndTimed):
    __slots__ = ()
    constructor = "Temporal.PlainDateTime"

    def __init__(self, wall: int, calendar: Calendar = ISO) -> None:
        self.date, self.time = divmod(check_wall(wall), NS_PER_DAY)
        self.calendar = calendar


class ZonedDateTime(DatedAndTimed):
    __slots__ = ("epoch_ns", "zone")
    constructor = "Temporal.ZonedDateTime"

    def __init__(self, epoch_ns: int, zone: TimeZone, calendar: Calendar = ISO) -> None:
        self.epoch_ns, self.zone, self.calendar = check_epoch_ns(epoch_ns), zone, calendar
        self.date, self.time = divmod(epoch_ns + offset_at(zone, epoch_ns), NS_PER_DAY)

    @property
    def offset(self) -> int:
        return self.wall - self.epoch_ns

    def at(self, epoch_ns: int) -> ZonedDateTime:
        return ZonedDateTime(epoch_ns, self.zone, self.calendar)


def offset_at(zone: TimeZone, epoch_ns: int) -> int:
    """GetOffsetNanosecondsFor"""
    return zone.offset_at(epoch_ns // NS_PER_MS) * NS_PER_MS


class InternalDuration(NamedTuple):
    """A duration for arithmetic, with its hours and all below as one number of nanoseconds."""

    years: int = 0
    months: int = 0
    weeks: int = 0
    days: int = 0
    time: int = 0

    @property
    def fixed_part(self) -> int:
        """The days and the time in nanoseconds, where a day is 24 hours."""
        return self.days * NS_PER_DAY + self.time

    def balanced(self, largest: Unit) -> Duration:
        """TemporalDurationFromInternal"""
        sign = -1 if self.time < 0 else 1
        parts = split_nanoseconds(abs(self.time), min(largest, Unit.DAY))
        days, *rest = [0] * (7 - len(parts)) + [sign * part for part in parts]
        return Duration((self.years, self.months, self.weeks, self.days + days, *rest))


class Duration(Slots):
    __slots__ = ("fields", "internal", "sign")
    constructor = "Temporal.Duration"

    def __init__(self, fields: Iterable[int]) -> None:
        """From years down to nanoseconds. Each is kept to a Number's precision."""
        self.fields = counts = tuple([int(float(each)) for each in fields])
        if min(counts) < 0 < max(counts):
            raise range_error("The fields of a duration must not have mixed signs")
        self.sign = (max(counts) > 0) - (min(counts) < 0)
        time = sum(
            [count * unit.length for count, unit in zip(counts[4:], TIME_UNITS, strict=True)]
        )
        self.internal = InternalDuration(counts[0], counts[1], counts[2], counts[3], time)
        if (
            max(map(abs, counts[:3])) >= _MAX_CALENDAR_UNITS
            or abs(self.internal.fixed_part) >= _MAX_TIME_DURATION
        ):
            raise too_long()

    @property
    def largest_unit(self) -> Unit:
        """DefaultTemporalLargestUnit"""
        present = (unit for unit, count in zip(UNITS, self.fields, strict=True) if count)
        return next(present, Unit.NANOSECOND)

    def times(self, sign: int) -> Duration:
        return self if sign > 0 else Duration([-each for each in self.fields])


ZERO: Final = Duration([0] * len(UNITS))


def too_long() -> Exception:
    return range_error("The duration is outside the range that Temporal supports")


def check_time_duration(nanoseconds: int) -> int:
    if abs(nanoseconds) >= _MAX_TIME_DURATION:
        raise too_long()
    return nanoseconds
