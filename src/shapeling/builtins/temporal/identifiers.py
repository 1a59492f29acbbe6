"""The calendar or the time zone that a script's value names."""

from typing import Final

from shapeling.chronology.calendars import ISO, Calendar, find_calendar
from shapeling.chronology.zones import TimeZone
from shapeling.chronology.zones.identifiers import find_zone
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.operations.conversions import to_string

from ..classes import slots_of
from . import parsing
from .values import Dated, ZonedDateTime

__stops__ = "anywhere"

_ANY_FORM: Final = parsing.DATE_TIME, parsing.TIME, parsing.MONTH_DAY, parsing.YEAR_MONTH


def require_string(value: Value, kind: str) -> str:
    if not isinstance(value, str | ConsString):
        raise type_error(f"Cannot convert {describe(value)} to {kind}")
    return to_string(value)


def calendar_named(name: str | None) -> Calendar:
    """CanonicalizeCalendar"""
    calendar = ISO if name is None else find_calendar(name)
    if calendar is None:
        raise range_error(f"Unknown calendar: {name}")
    return calendar


def calendar_argument(value: Value) -> Calendar:
    """A constructor's, which takes nothing but an identifier."""
    return ISO if value is undefined else calendar_named(require_string(value, "a calendar"))


def to_calendar(value: Value) -> Calendar:
    """ToTemporalCalendarIdentifier"""
    if isinstance(slots := slots_of(value), Dated):
        return slots.calendar
    text = require_string(value, "a calendar")
    parsed = None if text[:2].isalpha() else parsing.parse_iso_date_time(text, _ANY_FORM)
    return calendar_named(text if parsed is None else parsed.calendar)


def calendar_of(item: JSObject) -> Calendar:
    """GetTemporalCalendarIdentifierWithISODefault"""
    if isinstance(slots := slots_of(item), Dated):
        return slots.calendar
    value = item.get("calendar")
    return ISO if value is undefined else to_calendar(value)


def require_same_calendar(one: Dated, two: Dated) -> None:
    if one.calendar is not two.calendar:
        raise range_error(f"Mismatched calendars: {one.calendar.id} and {two.calendar.id}")


def zone_named(name: str) -> TimeZone:
    zone = find_zone(name)
    if zone is None:
        raise range_error(f"Invalid time zone specified: {name}")
    return zone


def to_time_zone(value: Value) -> TimeZone:
    """ToTemporalTimeZoneIdentifier"""
    if isinstance(slots := slots_of(value), ZonedDateTime):
        return slots.zone
    text = require_string(value, "a time zone")
    if not parsing.is_zone_identifier(text):
        if parsed := parsing.parse_iso_date_time(text, _ANY_FORM):
            return zone_named(
                parsed.zone or ("UTC" if parsed.offset == "Z" else parsed.offset or text)
            )
    return zone_named(text)
