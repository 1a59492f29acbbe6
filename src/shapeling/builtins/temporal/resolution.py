"""From fields to a date or a time. What is out of range is refused if `reject`, or else clamped."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from shapeling.chronology.calendars import ISO, Calendar, MonthCode
from shapeling.chronology.gregorian import days_from_civil
from shapeling.runtime.errors.exceptions import range_error, type_error

from .fields import TIME_FIELDS, Fields, missing_field
from .parsing import REFERENCE_YEAR
from .units import NS_PER_DAY, TIME_UNITS
from .values import PlainMonthDay, PlainYearMonth, check_date, out_of_range

__stops__ = "anywhere"

_MAX_YEAR: Final = 300_000  # Past the range of dates in every calendar.
_TIME_LIMITS: Final = (23, 59, 59, 999, 999, 999)
# A month and day stand for their latest date in the first range, or else their first in the second.
_PAST_REFERENCES: Final = range(days_from_civil(1900, 0, 1), days_from_civil(1973, 0, 1))
_LATER_REFERENCES: Final = range(_PAST_REFERENCES.stop, days_from_civil(2036, 0, 1))


def regulate(name: str, value: int, low: int, high: int, reject: bool) -> int:
    if low <= value <= high:
        return value
    if reject:
        raise range_error(f"The {name} must be from {low} to {high}, not {value}")
    return max(low, min(value, high))


def time_from_fields(fields: Fields, reject: bool) -> int:
    """RegulateTime"""
    time = 0
    for name, unit, limit in zip(TIME_FIELDS, TIME_UNITS, _TIME_LIMITS, strict=True):
        if name in fields:
            time += regulate(name, fields[name], 0, limit, reject) * unit.length
    return time


def day_in_month(calendar: Calendar, month_index: int, day: int, reject: bool) -> int:
    day = regulate("day", day, 1, calendar.days_in_month(month_index), reject)
    return calendar.month_start(month_index) + day - 1


def month_in_year(calendar: Calendar, year: int, code: MonthCode, reject: bool) -> int:
    """ConstrainMonthCode, and then the month's index."""
    month = calendar.month_with_code(year, code)
    if reject and calendar.month_code(year, month) != code:
        raise range_error(f"The year {year} has no month {code}")
    return calendar.first_month(year) + month - 1


def iso_date(year: int, month: int, day: int) -> int:
    """From a constructor's arguments."""
    return day_in_month(ISO, 12 * year + regulate("month", month, 1, 12, True) - 1, day, True)


def date_from_fields(calendar: Calendar, fields: Fields, reject: bool) -> int:
    """CalendarDateFromFields"""
    _require_fields(fields, needs_year=True)
    month_index = _resolve_month(calendar, fields, reject)
    return check_date(day_in_month(calendar, month_index, fields["day"], reject))


def wall_from_fields(calendar: Calendar, fields: Fields, reject: bool) -> int:
    """InterpretTemporalDateTimeFields"""
    date = date_from_fields(calendar, fields, reject)
    return date * NS_PER_DAY + time_from_fields(fields, reject)


def year_month_from_fields(calendar: Calendar, fields: Fields, reject: bool) -> PlainYearMonth:
    _require_fields(fields | {"day": 1}, needs_year=True)
    return PlainYearMonth(calendar.month_start(_resolve_month(calendar, fields, reject)), calendar)


def month_day_from_fields(calendar: Calendar, fields: Fields, reject: bool) -> PlainMonthDay:
    """Any year serves only to tell the month and to limit the day."""
    if calendar is ISO:
        fields = {"year": REFERENCE_YEAR} | fields
    _require_fields(fields, needs_year="month" in fields or "monthCode" not in fields)
    if "year" in fields or "eraYear" in fields:
        index = _resolve_month(calendar, fields, reject)
        year, month, day, _ = calendar.split(day_in_month(calendar, index, fields["day"], reject))
        if calendar is not ISO:
            # Some of the year must be in range.
            start, end = calendar.year_start(year), calendar.year_start(year + 1) - 1
            check_date(min(start, end, key=abs))
        code = calendar.month_code(year, month)
    else:
        code = _checked_code(calendar, fields["monthCode"])
        day = regulate("day", fields["day"], 1, calendar.longest_month, reject)
    while (date := _reference_date(calendar, code, day)) is None:
        if reject:
            raise range_error(f"The month {code} has no day {day}")
        code, day = (MonthCode(code.number), day) if code.is_leap else (code, day - 1)
    return PlainMonthDay(date, calendar)


def _require_fields(fields: Fields, needs_year: bool) -> None:
    """The TypeErrors of CalendarResolveFields, which come before any RangeError."""
    if ("era" in fields) != ("eraYear" in fields):
        raise type_error("The properties era and eraYear must be given together")
    if needs_year and "year" not in fields and "era" not in fields:
        raise missing_field("year")
    if "day" not in fields:
        raise missing_field("day")
    if "month" not in fields and "monthCode" not in fields:
        raise missing_field("month or monthCode")


def _resolve_year(calendar: Calendar, fields: Fields) -> int:
    year: int = fields.get("year", 0)
    if "era" in fields:
        era = calendar.find_era(fields["era"])
        if era is None:
            raise range_error(f"The {calendar.id} calendar has no era {fields['era']}")
        year = era.to_year(fields["eraYear"])
        if fields.get("year", year) != year:
            raise range_error("The year does not agree with the era and eraYear")
    if abs(year) > _MAX_YEAR and calendar is not ISO:
        raise out_of_range()
    return year


def _resolve_month(calendar: Calendar, fields: Fields, reject: bool) -> int:
    year = _resolve_year(calendar, fields)
    before = calendar.first_month(year) - 1
    if "monthCode" not in fields:
        return before + regulate("month", fields["month"], 1, calendar.months_in_year(year), reject)
    index = month_in_year(calendar, year, _checked_code(calendar, fields["monthCode"]), reject)
    if "month" in fields and before + fields["month"] != index:
        raise range_error("The month does not agree with the monthCode")
    return index


def _checked_code(calendar: Calendar, code: MonthCode) -> MonthCode:
    if not calendar.has_month_code(code):
        raise range_error(f"The {calendar.id} calendar has no month {code}")
    return code


@lru_cache(maxsize=512)
def _reference_date(calendar: Calendar, code: MonthCode, day: int) -> int | None:
    for span, step in ((_PAST_REFERENCES, -1), (_LATER_REFERENCES, 1)):
        years = range(calendar.split(span[0]).year, calendar.split(span[-1]).year + 1)
        for date in _occurrences(calendar, years[::step], code, day):
            if date in span:
                return date
    return None


def _occurrences(calendar: Calendar, years: range, code: MonthCode, day: int) -> Iterator[int]:
    for year in years:
        month = calendar.month_with_code(year, code)
        index = calendar.first_month(year) + month - 1
        if calendar.month_code(year, month) == code and day <= calendar.days_in_month(index):
            yield calendar.month_start(index) + day - 1
