"""Dates as en-US writes them, under the options of `Intl.DateTimeFormat`."""

from collections.abc import Mapping

from .calendar import MONTH_NAMES, WEEKDAY_NAMES, Fields, split_time
from .zones import TimeZone, names

__stops__ = "anywhere"

_WIDTHS = ("narrow", "short", "long")
_NUMERIC = ("2-digit", "numeric")
_STYLES = ("full", "long", "medium", "short")

OPTION_VALUES = {
    "hourCycle": ("h11", "h12", "h23", "h24"),
    "weekday": _WIDTHS,
    "era": _WIDTHS,
    "year": _NUMERIC,
    "month": _NUMERIC + _WIDTHS,
    "day": _NUMERIC,
    "hour": _NUMERIC,
    "minute": _NUMERIC,
    "second": _NUMERIC,
    "fractionalSecondDigits": ("1", "2", "3"),
    "timeZoneName": ("short", "long", "shortOffset", "longOffset"),
    "dateStyle": _STYLES,
    "timeStyle": _STYLES,
}

DATE_FIELDS = ("year", "month", "day", "weekday", "dateStyle")
TIME_FIELDS = ("hour", "minute", "second", "fractionalSecondDigits", "timeStyle")
DEFAULT_DATE = dict.fromkeys(DATE_FIELDS[:3], "numeric")
DEFAULT_TIME = dict.fromkeys(TIME_FIELDS[:3], "numeric")

_DATE_STYLES = {
    "full": DEFAULT_DATE | {"weekday": "long", "month": "long"},
    "long": DEFAULT_DATE | {"month": "long"},
    "medium": DEFAULT_DATE | {"month": "short"},
    "short": DEFAULT_DATE | {"year": "2-digit"},
}
_TIME_STYLES = {
    "full": DEFAULT_TIME | {"timeZoneName": "long"},
    "long": DEFAULT_TIME | {"timeZoneName": "short"},
    "medium": DEFAULT_TIME,
    "short": {"hour": "numeric", "minute": "numeric"},
}
_ERAS = {"narrow": ("B", "A"), "short": ("BC", "AD"), "long": ("Before Christ", "Anno Domini")}
_NAME_LENGTHS = {"narrow": 1, "short": 3, "long": None}


def locale_string(time: int, zone: TimeZone, options: Mapping[str, str]) -> str:
    """Shows the fields that `options` asks for. Its values come from `OPTION_VALUES`."""
    options = {
        **options,
        **_DATE_STYLES.get(options.get("dateStyle", ""), {}),
        **_TIME_STYLES.get(options.get("timeStyle", ""), {}),
    }
    fields = split_time(zone.to_local(time))
    date = _date(fields, options)
    clock = _clock(fields, options)
    if "timeZoneName" in options:
        clock = _join(" ", clock, _zone_name(time, zone, options["timeZoneName"]))
    if options.get("month") == "long":
        return _join(" at ", date, clock)
    only_weekday = not options.keys() & DEFAULT_DATE.keys()
    plain_clock = "hour" in options and "timeZoneName" not in options
    return _join(" " if only_weekday and plain_clock else ", ", date, clock)


def _date(fields: Fields, options: Mapping[str, str]) -> str:
    year = _number(fields.year if fields.year > 0 else 1 - fields.year, options.get("year"))
    day = _number(fields.day, options.get("day"))
    month_style = options.get("month")
    if month_style in _WIDTHS:
        month = _name(MONTH_NAMES[fields.month], month_style)
        date = _join(", " if day else " ", _join(" ", month, day), year)
    elif month_style:
        date = _join("/", _number(fields.month + 1, month_style), day, year)
    else:
        date = _join(" ", year, day)
    if "era" in options:
        date = _join(" ", date, _ERAS[options["era"]][fields.year > 0])
    weekday = _name(WEEKDAY_NAMES[fields.weekday], options.get("weekday"))
    return _join(", ", weekday, date) if month_style else _join(" ", date, weekday)


def _clock(fields: Fields, options: Mapping[str, str]) -> str:
    parts = []
    cycle = options.get("hourCycle", "h12")
    twelve_hours = cycle in ("h11", "h12")
    if "hour" in options:
        length = 12 if twelve_hours else 24
        hour = fields.hour % length or (length if cycle in ("h12", "h24") else 0)
        parts.append(_number(hour, options["hour"] if twelve_hours else "2-digit"))
    # Minutes and seconds are padded beside another field and never alone, whatever was asked.
    width = 2 if len(options.keys() & DEFAULT_TIME.keys()) > 1 else 1
    if "minute" in options:
        parts.append(f"{fields.minute:0{width}}")
    if "second" in options:
        parts.append(f"{fields.second:0{width}}")
    fraction = f"{fields.millisecond:03}"[: int(options.get("fractionalSecondDigits", 0))]
    clock = _join(".", ":".join(parts), fraction)
    if "hour" in options and twelve_hours:
        return f"{clock} {'AM' if fields.hour < 12 else 'PM'}"
    return clock


def _zone_name(time: int, zone: TimeZone, style: str) -> str:
    if style == "short":
        return names.short_name(zone, time)
    if style == "long":
        return names.long_name(zone, time)
    if style == "shortOffset":
        return names.short_offset_name(zone.offset_at(time))
    return names.long_offset_name(zone.offset_at(time))


def _number(n: int, style: str | None) -> str:
    if style is None:
        return ""
    return f"{n % 100:02}" if style == "2-digit" else str(n)


def _name(name: str, width: str | None) -> str:
    return name[: _NAME_LENGTHS[width]] if width else ""


def _join(separator: str, *parts: str) -> str:
    return separator.join(part for part in parts if part)
