"""The proleptic Gregorian calendar over the whole range of time values.

A time value is an `int` of milliseconds since 1970, and `None` stands for NaN.
"""

import math
from typing import NamedTuple

__stops__ = "anywhere"

MS_PER_SECOND = 1000
MS_PER_MINUTE = 60_000
MS_PER_HOUR = 3_600_000
MS_PER_DAY = 86_400_000
MAX_TIME = 100_000_000 * MS_PER_DAY

# The calendar, weekdays included, repeats every 400 years.
DAYS_PER_CYCLE = 146_097

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAY_NAMES = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")

# Years are counted from 1 March below, which puts the leap day last.
_DAYS_FROM_MARCH_OF_YEAR_ZERO = 719_468

_YEAR_1000 = -354_285 * MS_PER_DAY
_YEAR_9000 = 2_567_655 * MS_PER_DAY


class Fields(NamedTuple):
    """A time value taken apart. As in JavaScript, January and Sunday are 0."""

    year: int
    month: int
    day: int
    hour: int
    minute: int
    second: int
    millisecond: int
    weekday: int


def days_from_civil(year: int, month: int, day: int) -> int:
    """Days since 1970. A month or day out of range carries over."""
    carry, month = divmod(month - 2, 12)
    year += carry
    return _days_before(year) + (153 * month + 2) // 5 + day - 1 - _DAYS_FROM_MARCH_OF_YEAR_ZERO


def split_time(time: int) -> Fields:
    days, rest = divmod(time, MS_PER_DAY)
    count = days + _DAYS_FROM_MARCH_OF_YEAR_ZERO
    # Dividing by the mean length of a year is right or one too many.
    year = (count + 2) * 400 // DAYS_PER_CYCLE
    day = count - _days_before(year)
    if day < 0:
        year -= 1
        day = count - _days_before(year)
    month = (5 * day + 2) // 153
    fields = (
        year + (month >= 10),
        (month + 2) % 12,
        day - (153 * month + 2) // 5 + 1,
        rest // MS_PER_HOUR,
        rest // MS_PER_MINUTE % 60,
        rest // MS_PER_SECOND % 60,
        rest % MS_PER_SECOND,
        (days + 4) % 7,
    )
    return tuple.__new__(Fields, fields)  # Its own `__new__` is in Python.


def make_date(
    year: float,
    month: float = 0,
    day: float = 1,
    hour: float = 0,
    minute: float = 0,
    second: float = 0,
    millisecond: float = 0,
) -> int | None:
    """MakeDate over MakeDay and MakeTime: https://tc39.es/ecma262/#sec-makedate"""
    try:
        first = days_from_civil(int(year), int(month), 1)
        # The specification computes in doubles and in this order, and the rounding is observable.
        days = float(first) + int(day) - 1
        time = (
            float(int(hour)) * MS_PER_HOUR
            + float(int(minute)) * MS_PER_MINUTE
            + float(int(second)) * MS_PER_SECOND
            + int(millisecond)
        )
        return int(days * MS_PER_DAY + time)
    except (ValueError, OverflowError):  # NaN or an infinity
        return None


def make_full_year(year: float) -> float:
    """https://tc39.es/ecma262/#sec-makefullyear"""
    return 1900 + math.trunc(year) if -1 < year < 100 else year


def time_clip(time: float | None) -> int | None:
    """https://tc39.es/ecma262/#sec-timeclip"""
    return int(time) if time is not None and -MAX_TIME <= time <= MAX_TIME else None


def in_four_digit_year(time: int) -> int:
    """A time that `datetime` and the C library can take, and that every zone treats as `time`."""
    if _YEAR_1000 <= time <= _YEAR_9000:
        return time
    start = _YEAR_1000 if time < 0 else _YEAR_9000
    return start + (time - start) % (DAYS_PER_CYCLE * MS_PER_DAY)


def in_modern_year(time: int) -> int:
    """The same date, weekday and time of day in a year from 2008 to 2035."""
    year = split_time(time).year
    twin = next(each for each in range(2008, 2036) if _calendar_of(each) == _calendar_of(year))
    return time + (days_from_civil(twin, 0, 1) - days_from_civil(year, 0, 1)) * MS_PER_DAY


def _calendar_of(year: int) -> tuple[int, int]:
    """Equal for two years whose dates fall on the same weekdays."""
    return days_from_civil(year, 0, 1) % 7, days_from_civil(year, 2, 1) % 7


def _days_before(year: int) -> int:
    return 365 * year + year // 4 - year // 100 + year // 400
