"""https://tc39.es/proposal-temporal/#sec-temporal-calendar-fields-records

A record is a `dict` under the properties' names, without those that are unset.
"""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, Final

from shapeling.chronology.calendars import Calendar, MonthCode
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.operations.conversions import to_primitive, to_string

from ..classes import slots_of
from .identifiers import require_string, to_time_zone
from .options import to_integer_with_truncation
from .parsing import parse_offset
from .units import TIME_UNITS, split_nanoseconds
from .values import Dated, PlainTime

__stops__ = "anywhere"

Fields = dict[str, Any]

YEAR_MONTH_FIELDS: Final = ("month", "monthCode", "year")
DATE_FIELDS: Final = ("day", *YEAR_MONTH_FIELDS)
TIME_FIELDS: Final = tuple(unit.singular for unit in TIME_UNITS)
DATE_TIME_FIELDS: Final = DATE_FIELDS + TIME_FIELDS

_MONTH_CODE: Final = re.compile(r"M(?!00\Z)([0-9]{2})(L?)")
_ERA_FIELDS: Final = ("era", "eraYear")


def _to_positive_integer(value: Value) -> int:
    integer = to_integer_with_truncation(value)
    if integer <= 0:
        raise range_error(f"A month or a day must be positive, not {integer}")
    return integer


def _to_month_code(value: Value) -> MonthCode:
    """ParseMonthCode"""
    text = require_string(to_primitive(value, "string"), "a month code")
    match = _MONTH_CODE.fullmatch(text)
    if match is None:
        raise range_error(f"Invalid month code: {text}")
    return MonthCode(int(match[1]), bool(match[2]))


_CONVERSIONS: Final[dict[str, Callable[[Value], object]]] = {
    "day": _to_positive_integer,
    "era": to_string,
    "month": _to_positive_integer,
    "monthCode": _to_month_code,
    "offset": lambda value: parse_offset(
        require_string(to_primitive(value, "string"), "an offset")
    ),
    "timeZone": to_time_zone,
}


def read_fields(
    item: JSObject,
    names: tuple[str, ...],
    calendar: Calendar | None,
    required: Collection[str] = (),
) -> Fields:
    """PrepareCalendarFields"""
    if calendar is not None and calendar.eras and "year" in names:
        names += _ERA_FIELDS
    fields = {}
    for name in sorted(names):
        value = item.get(name)
        if value is not undefined:
            fields[name] = _CONVERSIONS.get(name, to_integer_with_truncation)(value)
        elif name in required:
            raise missing_field(name)
    return fields


def read_some_fields(item: JSObject, names: tuple[str, ...], calendar: Calendar | None) -> Fields:
    fields = read_fields(item, names, calendar)
    if not fields:
        raise type_error(f"The object must have at least one of {', '.join(names)}")
    return fields


def missing_field(name: str) -> Exception:
    return type_error(f"The property {name} is required")


def require_partial(item: Value) -> JSObject:
    """IsPartialTemporalObject"""
    if not isinstance(item, JSObject) or isinstance(slots_of(item), Dated | PlainTime):
        raise type_error(f"Expected a plain object of fields, not {describe(item)}")
    for name in ("calendar", "timeZone"):
        if item.get(name) is not undefined:
            raise type_error(f"The {name} cannot be changed in this way")
    return item


def date_fields(value: Dated, names: Collection[str] = DATE_FIELDS) -> Fields:
    """ISODateToFields"""
    year, month, day, _ = value.calendar.split(value.date)
    fields = {"year": year, "monthCode": value.calendar.month_code(year, month), "day": day}
    return {name: each for name, each in fields.items() if name in names}


def time_fields(time: int) -> Fields:
    return dict(zip(TIME_FIELDS, split_nanoseconds(time), strict=True))


def time_arguments(arguments: Sequence[Value]) -> Fields:
    """A constructor's, from the hour on."""
    given = zip(TIME_FIELDS, arguments, strict=False)
    return {name: to_integer_with_truncation(each) for name, each in given if each is not undefined}


def merge_fields(fields: Fields, changes: Fields) -> Fields:
    """CalendarMergeFields. A change also replaces any other way of saying the same thing."""
    merged = fields | changes
    if "month" in changes and "monthCode" not in changes:
        merged.pop("monthCode", None)
    if ("era" in changes or "eraYear" in changes) and "year" not in changes:
        merged.pop("year", None)
    return merged


def changed_fields(value: Dated, fields: Fields, item: Value, names: tuple[str, ...]) -> Fields:
    """The fields as a `with` method changes them."""
    return merge_fields(fields, read_some_fields(require_partial(item), names, value.calendar))


def completed_fields(value: Dated, item: Value, lacking: str) -> Fields:
    """Those of a part of a date, with the one that it lacks from `item`."""
    if not isinstance(item, JSObject):
        raise type_error(f"Expected an object with a {lacking}, not {describe(item)}")
    fields = date_fields(value, [name for name in DATE_FIELDS if name != lacking])
    return fields | read_fields(item, (lacking,), value.calendar)
