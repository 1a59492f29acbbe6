"""Temporal's values as the strings of ISO 8601 and RFC 9557."""

from shapeling.chronology.calendars import ISO, Calendar
from shapeling.numeric.rounding import round_to_increment

from .options import Digits
from .units import NS_PER_DAY, NS_PER_MINUTE, NS_PER_SECOND, Unit
from .values import (
    Dated,
    Duration,
    Instant,
    PlainDateTime,
    PlainMonthDay,
    PlainTime,
    PlainYearMonth,
    ZonedDateTime,
)

__stops__ = "anywhere"

TemporalValue = Dated | PlainTime | Instant | Duration


def to_iso_string(value: TemporalValue) -> str:
    """What `toString` gives with no options."""
    if isinstance(value, ZonedDateTime):
        return zoned_string(value)
    if isinstance(value, PlainDateTime):
        return wall_string(value.wall) + calendar_annotation(value.calendar)
    if isinstance(value, Dated):
        return dated_string(value)
    if isinstance(value, PlainTime):
        return time_string(value.time)
    return (
        wall_string(value.epoch_ns) + "Z" if isinstance(value, Instant) else duration_string(value)
    )


def date_string(date: int) -> str:
    year, month, day, _ = ISO.split(date)
    return f"{year:{'04' if 0 <= year <= 9999 else '+07'}}-{month:02}-{day:02}"


def time_string(time: int, digits: Digits = None) -> str:
    seconds, fraction = divmod(time, NS_PER_SECOND)
    text = f"{seconds // 3600:02}:{seconds // 60 % 60:02}"
    return text if digits == "minute" else f"{text}:{seconds % 60:02}{_fraction(fraction, digits)}"


def wall_string(wall: int, digits: Digits = None) -> str:
    return f"{date_string(wall // NS_PER_DAY)}T{time_string(wall % NS_PER_DAY, digits)}"


def offset_string(offset: int) -> str:
    """FormatUTCOffsetNanoseconds"""
    text = time_string(abs(offset), None if offset % NS_PER_MINUTE else "minute")
    return f"{'-' if offset < 0 else '+'}{text}"


def rounded_offset_string(offset: int) -> str:
    return offset_string(round_to_increment(offset, NS_PER_MINUTE, "halfExpand"))


def calendar_annotation(calendar: Calendar, show: str = "auto") -> str:
    if show == "never" or (show == "auto" and calendar is ISO):
        return ""
    return f"[{'!' * (show == 'critical')}u-ca={calendar.id}]"


def dated_string(value: Dated, show_calendar: str = "auto") -> str:
    """A part of a date is written whole wherever its calendar may be named."""
    text = date_string(value.date)
    if value.calendar is ISO and show_calendar in ("auto", "never"):
        if isinstance(value, PlainYearMonth):
            return text[: -len("-01")]
        if isinstance(value, PlainMonthDay):
            return text[-len("01-01") :]
    return text + calendar_annotation(value.calendar, show_calendar)


def zoned_string(
    value: ZonedDateTime,
    digits: Digits = None,
    show_offset: str = "auto",
    show_zone: str = "auto",
    show_calendar: str = "auto",
) -> str:
    offset = "" if show_offset == "never" else rounded_offset_string(value.offset)
    zone = "" if show_zone == "never" else f"[{'!' * (show_zone == 'critical')}{value.zone.key}]"
    calendar = calendar_annotation(value.calendar, show_calendar)
    return wall_string(value.wall, digits) + offset + zone + calendar


def duration_string(duration: Duration, digits: int | None = None) -> str:
    """TemporalDurationToString"""
    counts = [abs(each) for each in duration.fields]
    date = "".join(f"{n}{letter}" for n, letter in zip(counts, "YMWD", strict=False) if n)
    time = "".join(f"{n}{letter}" for n, letter in zip(counts[4:], "HM", strict=False) if n)
    rest = abs(duration.internal.time) - (counts[4] * 60 + counts[5]) * NS_PER_MINUTE
    if rest or digits is not None or duration.largest_unit <= Unit.SECOND:
        time += f"{rest // NS_PER_SECOND}{_fraction(rest % NS_PER_SECOND, digits)}S"
    return f"{'-' * (duration.sign < 0)}P{date}{time and 'T'}{time}"


def _fraction(nanoseconds: int, digits: int | None) -> str:
    text = f"{nanoseconds:09}"
    text = text.rstrip("0") if digits is None else text[:digits]
    return text and f".{text}"
