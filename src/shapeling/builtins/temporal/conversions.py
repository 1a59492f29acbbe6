"""ToTemporalDate and its kin: a value from another one, from an object of fields, or from text."""

from collections.abc import Sequence
from typing import Final

from shapeling.chronology.calendars import ISO, Calendar
from shapeling.chronology.zones import TimeZone
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.operations.conversions import to_number, to_primitive

from ..classes import Slots, slots_of
from . import parsing
from .fields import (
    DATE_FIELDS,
    DATE_TIME_FIELDS,
    TIME_FIELDS,
    YEAR_MONTH_FIELDS,
    Fields,
    date_fields,
    read_fields,
    read_some_fields,
)
from .identifiers import calendar_named, calendar_of, require_string, zone_named
from .options import TemporalOptions
from .parsing import Parsed, invalid_string
from .resolution import (
    date_from_fields,
    month_day_from_fields,
    time_from_fields,
    wall_from_fields,
    year_month_from_fields,
)
from .units import NS_PER_DAY, UNITS
from .values import (
    ZERO,
    DatedAndTimed,
    Duration,
    Instant,
    PlainDate,
    PlainDateTime,
    PlainMonthDay,
    PlainTime,
    PlainYearMonth,
    ZonedDateTime,
)
from .wall_clocks import interpret_offset, start_of_day

__stops__ = "anywhere"

DURATION_FIELDS: Final = tuple(f"{unit.singular}s" for unit in UNITS)

_ZONED_FIELDS: Final = (*DATE_TIME_FIELDS, "offset", "timeZone")


def rejects_overflow(options: Value) -> bool:
    return options is not undefined and TemporalOptions(options).rejects_overflow()


def _parse(item: Value, kind: type[Slots], *forms: str) -> tuple[str, Parsed]:
    text = require_string(item, f"a {kind.constructor}")
    parsed = parsing.parse_iso_date_time(text, (parsing.DATE_TIME, *forms))
    if parsed is None:
        raise invalid_string(text, kind.constructor)
    return text, parsed


def _parse_plain(item: Value, kind: type[Slots], *forms: str) -> Parsed:
    text, parsed = _parse(item, kind, *forms)
    if parsed.offset == "Z":
        raise range_error(f"A {kind.constructor} cannot be read from a time in UTC: {text}")
    return parsed


def _parse_dated(
    item: Value, options: Value, kind: type[Slots], *forms: str
) -> tuple[Parsed, Calendar]:
    parsed = _parse_plain(item, kind, *forms)
    calendar = calendar_named(parsed.calendar)
    rejects_overflow(options)
    return parsed, calendar


def _read_dated(
    item: JSObject, options: Value, names: tuple[str, ...]
) -> tuple[Calendar, Fields, bool]:
    calendar = calendar_of(item)
    return calendar, read_fields(item, names, calendar), rejects_overflow(options)


def to_plain_date(item: Value, options: Value = undefined) -> PlainDate:
    if isinstance(slots := slots_of(item), PlainDate | DatedAndTimed):
        rejects_overflow(options)
        return PlainDate(slots.date, slots.calendar)
    if isinstance(item, JSObject):
        calendar, fields, reject = _read_dated(item, options, DATE_FIELDS)
        return PlainDate(date_from_fields(calendar, fields, reject), calendar)
    parsed, calendar = _parse_dated(item, options, PlainDate)
    return PlainDate(parsed.date, calendar)


def to_plain_date_time(item: Value, options: Value = undefined) -> PlainDateTime:
    if isinstance(slots := slots_of(item), PlainDate | DatedAndTimed):
        rejects_overflow(options)
        wall = slots.date * NS_PER_DAY if isinstance(slots, PlainDate) else slots.wall
        return PlainDateTime(wall, slots.calendar)
    if isinstance(item, JSObject):
        calendar, fields, reject = _read_dated(item, options, DATE_TIME_FIELDS)
        return PlainDateTime(wall_from_fields(calendar, fields, reject), calendar)
    parsed, calendar = _parse_dated(item, options, PlainDateTime)
    return PlainDateTime(parsed.date * NS_PER_DAY + (parsed.time or 0), calendar)


def to_plain_year_month(item: Value, options: Value = undefined) -> PlainYearMonth:
    if isinstance(slots := slots_of(item), PlainYearMonth):
        rejects_overflow(options)
        return slots
    if isinstance(item, JSObject):
        return year_month_from_fields(*_read_dated(item, options, YEAR_MONTH_FIELDS))
    parsed, calendar = _parse_dated(item, options, PlainYearMonth, parsing.YEAR_MONTH)
    return year_month_from_fields(
        calendar, date_fields(PlainYearMonth(parsed.date, calendar)), False
    )


def to_plain_month_day(item: Value, options: Value = undefined) -> PlainMonthDay:
    if isinstance(slots := slots_of(item), PlainMonthDay):
        rejects_overflow(options)
        return slots
    if isinstance(item, JSObject):
        return month_day_from_fields(*_read_dated(item, options, DATE_FIELDS))
    parsed, calendar = _parse_dated(item, options, PlainMonthDay, parsing.MONTH_DAY)
    if calendar is ISO:  # Its year may be out of range.
        _, month, day, _ = ISO.split(parsed.date)
        return month_day_from_fields(ISO, {"month": month, "day": day}, False)
    fields = date_fields(PlainDate(parsed.date, calendar), ("monthCode", "day"))
    return month_day_from_fields(calendar, fields, False)


def to_plain_time(item: Value, options: Value = undefined) -> PlainTime:
    if isinstance(slots := slots_of(item), PlainTime | DatedAndTimed):
        time = slots.time
    elif isinstance(item, JSObject):
        fields = read_some_fields(item, TIME_FIELDS, None)
        return PlainTime(time_from_fields(fields, rejects_overflow(options)))
    else:
        parsed = _parse_plain(item, PlainTime, parsing.TIME)
        if parsed.time is None:
            raise invalid_string(describe(item), PlainTime.constructor)
        time = parsed.time
    rejects_overflow(options)
    return PlainTime(time)


def to_instant(item: Value) -> Instant:
    if isinstance(slots := slots_of(item), Instant | ZonedDateTime):
        return Instant(slots.epoch_ns)
    text, parsed = _parse(to_primitive(item, "string"), Instant)
    if parsed.time is None or parsed.offset is None:
        raise range_error(f"A Temporal.Instant needs a time with an offset or a Z: {text}")
    offset = 0 if parsed.offset == "Z" else parsing.parse_offset(parsed.offset)
    return Instant(parsed.date * NS_PER_DAY + parsed.time - offset)


def zoned_options(value: Value, default_offset: str = "reject") -> tuple[str, str, bool]:
    options = TemporalOptions(value)
    return options.disambiguation(), options.offset(default_offset), options.rejects_overflow()


def to_zoned_date_time(item: Value, options: Value = undefined) -> ZonedDateTime:
    if isinstance(slots := slots_of(item), ZonedDateTime):
        zoned_options(options)
        return slots
    if isinstance(item, JSObject):
        calendar = calendar_of(item)
        fields = read_fields(item, _ZONED_FIELDS, calendar, required=["timeZone"])
        return zoned_from_fields(calendar, fields, *zoned_options(options))
    text, parsed = _parse(item, ZonedDateTime)
    if parsed.zone is None:
        raise range_error(f"A Temporal.ZonedDateTime needs a time zone in brackets: {text}")
    zone, calendar = zone_named(parsed.zone), calendar_named(parsed.calendar)
    return ZonedDateTime(_interpret(parsed, zone, *zoned_options(options)[:2]), zone, calendar)


def zoned_from_fields(
    calendar: Calendar, fields: Fields, disambiguation: str, option: str, reject: bool
) -> ZonedDateTime:
    zone, wall = fields["timeZone"], wall_from_fields(calendar, fields, reject)
    epoch_ns = interpret_offset(zone, wall, fields.get("offset"), disambiguation, option)
    return ZonedDateTime(epoch_ns, zone, calendar)


def _interpret(parsed: Parsed, zone: TimeZone, disambiguation: str, option: str) -> int:
    if parsed.time is None:
        return start_of_day(zone, parsed.date)
    wall = parsed.date * NS_PER_DAY + parsed.time
    if parsed.offset == "Z":
        return wall
    offset = None if parsed.offset is None else parsing.parse_offset(parsed.offset)
    match_minutes = not parsing.has_seconds(parsed.offset or "")
    return interpret_offset(zone, wall, offset, disambiguation, option, match_minutes)


def to_relative_to(item: Value) -> PlainDate | ZonedDateTime:
    """GetTemporalRelativeToOption"""
    if isinstance(slots := slots_of(item), ZonedDateTime):
        return slots
    if isinstance(slots, PlainDate | PlainDateTime):
        return PlainDate(slots.date, slots.calendar)
    if isinstance(item, JSObject):
        calendar = calendar_of(item)
        fields = read_fields(item, _ZONED_FIELDS, calendar)
        if "timeZone" in fields:
            return zoned_from_fields(calendar, fields, *zoned_options(undefined))
        return PlainDate(date_from_fields(calendar, fields, False), calendar)
    is_zoned = _parse(item, PlainDate)[1].zone is not None
    return to_zoned_date_time(item) if is_zoned else to_plain_date(item)


def to_integer_if_integral(value: Value) -> int:
    number = to_number(value)
    if type(number) is float and not number.is_integer():
        raise range_error(f"The fields of a duration must be integers, not {describe(number)}")
    return int(number)


def read_duration(item: Value, defaults: Sequence[int]) -> Duration:
    """ToTemporalPartialDurationRecord, over the defaults."""
    if not isinstance(item, JSObject):
        raise type_error(f"Expected an object of a duration's fields, not {describe(item)}")
    found = {}
    for name in sorted(DURATION_FIELDS):
        if (value := item.get(name)) is not undefined:
            found[name] = to_integer_if_integral(value)
    if not found:
        raise type_error(f"The object must have at least one of {', '.join(DURATION_FIELDS)}")
    return Duration(map(found.get, DURATION_FIELDS, defaults))


def to_duration(item: Value) -> Duration:
    if isinstance(slots := slots_of(item), Duration):
        return slots
    if isinstance(item, JSObject):
        return read_duration(item, ZERO.fields)
    return parsing.parse_duration(require_string(item, "a Temporal.Duration"))
