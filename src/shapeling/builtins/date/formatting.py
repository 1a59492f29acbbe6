"""The fixed formats of a valid time value."""

from shapeling.chronology.gregorian import (
    MONTH_NAMES,
    WEEKDAY_NAMES,
    Fields,
    in_modern_year,
    split_time,
)
from shapeling.chronology.zones import TimeZone, local_zone, split_offset
from shapeling.runtime.agent import Agent
from shapeling.unicode.utf16 import to_utf16

__stops__ = "anywhere"

INVALID_DATE = "Invalid Date"


def iso_string(time: int) -> str:
    """https://tc39.es/ecma262/#sec-date-time-string-format"""
    fields = split_time(time)
    year = f"{fields.year:04}" if 0 <= fields.year <= 9999 else f"{fields.year:+07}"
    date = f"{year}-{fields.month + 1:02}-{fields.day:02}"
    return f"{date}T{_clock(fields)}.{fields.millisecond:03}Z"


def utc_string(time: int) -> str:
    """https://tc39.es/ecma262/#sec-date.prototype.toutcstring"""
    fields = split_time(time)
    weekday, month = _short_names(fields)
    return f"{weekday}, {fields.day:02} {month} {_year(fields)} {_clock(fields)} GMT"


def date_string(time: int, agent: Agent) -> str:
    """https://tc39.es/ecma262/#sec-datestring"""
    fields = split_time(local_zone(agent.time_zone).to_local(time))
    weekday, month = _short_names(fields)
    return f"{weekday} {month} {fields.day:02} {_year(fields)}"


def time_string(time: int, agent: Agent) -> str:
    """https://tc39.es/ecma262/#sec-timestring, followed by the zone."""
    zone = local_zone(agent.time_zone)
    offset = zone.offset_at(time)
    sign, hours, minutes = split_offset(offset)
    clock = _clock(split_time(time + offset))
    return f"{clock} GMT{sign}{hours:02}{minutes:02} ({_zone_name(zone, time, agent.locale)})"


def date_time_string(time: int, agent: Agent) -> str:
    """https://tc39.es/ecma262/#sec-todatestring"""
    return f"{date_string(time, agent)} {time_string(time, agent)}"


def _zone_name(zone: TimeZone, time: int, locale: str) -> str:
    """As in V8, a zone has its names of today, and dates before 1970 have today's seasons."""
    from shapeling.intl.dates.zone_names import name_of_today

    return to_utf16(name_of_today(locale, zone, in_modern_year(time) if time < 0 else time))


def _short_names(fields: Fields) -> tuple[str, str]:
    return WEEKDAY_NAMES[fields.weekday][:3], MONTH_NAMES[fields.month][:3]


def _year(fields: Fields) -> str:
    return f"{'-' if fields.year < 0 else ''}{abs(fields.year):04}"


def _clock(fields: Fields) -> str:
    return f"{fields.hour:02}:{fields.minute:02}:{fields.second:02}"
