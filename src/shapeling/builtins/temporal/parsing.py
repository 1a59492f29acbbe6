"""https://tc39.es/proposal-temporal/#sec-temporal-iso8601grammar"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

from shapeling.chronology.calendars import ISO
from shapeling.chronology.gregorian import days_from_civil
from shapeling.regexp.re_patterns import any_number_of
from shapeling.runtime.errors.exceptions import range_error

from .units import NS_PER_HOUR, NS_PER_MINUTE, NS_PER_SECOND, TIME_UNITS, split_nanoseconds
from .values import Duration, too_long

__stops__ = "anywhere"

REFERENCE_YEAR: Final = 1972  # For a month and day with no year: the first leap year after 1970.

_YEAR: Final = r"(?P<year>\d{4}|(?!-000000)[+-]\d{6})"
_MONTH: Final = r"(?P<month>0[1-9]|1[0-2])"
_DAY: Final = r"(?P<day>0[1-9]|[12]\d|3[01])"
_HOUR: Final = r"(?:[01]\d|2[0-3])"
_FRACTION: Final = r"(?:[.,]\d{1,9})?"


def _clock(second: str) -> str:
    forms = (rf"{colon}[0-5]\d(?:{colon}{second}{_FRACTION})?" for colon in (":", ""))
    return f"{_HOUR}(?:{'|'.join(forms)})?"


_OFFSET: Final = "[+-]" + _clock(r"[0-5]\d")
_TIME: Final = "(?P<time>" + _clock(r"(?:[0-5]\d|60)") + f")(?P<offset>[Zz]|{_OFFSET})?"

# What may come before the annotations.
DATE_TIME: Final = f"{_YEAR}(?P<dash>-?){_MONTH}(?P=dash){_DAY}(?:[Tt ]{_TIME})?"
YEAR_MONTH: Final = f"{_YEAR}-?{_MONTH}"
MONTH_DAY: Final = f"(?:--)?{_MONTH}-?{_DAY}"
TIME: Final = f"[Tt]?{_TIME}"

_ZONE_PART: Final = r"[A-Za-z._][\w.+-]*+"
ZONE_IDENTIFIER: Final = rf"[+-]{_HOUR}(?::?[0-5]\d)?|{_ZONE_PART}{any_number_of('/' + _ZONE_PART)}"
_ZONE_ANNOTATION: Final = rf"\[!?({ZONE_IDENTIFIER})\]"
_VALUE: Final = "[A-Za-z0-9]++" + any_number_of("-[A-Za-z0-9]++")
_ANNOTATION: Final = rf"\[(!?)([a-z_][a-z0-9_-]*+)=({_VALUE})\]"

_DATE_COUNTS: Final = "".join(rf"(?:(\d++){letter})?" for letter in "YMWD")
# Only the last may have a fraction.
_TIME_COUNTS: Final = "".join(rf"(?:(\d++)(?:[.,](\d{{1,9}})(?=.\Z))?{each})?" for each in "HMS")
_DURATION: Final = rf"(?i)([+-]?)P(?=.){_DATE_COUNTS}(?:T(?=.){_TIME_COUNTS})?"
_MAX_COUNT_DIGITS: Final = 20


class Parsed(NamedTuple):
    """https://tc39.es/proposal-temporal/#sec-temporal-iso-date-time-parse-records"""

    date: int
    time: int | None
    offset: str | None  # "Z", or as it was written.
    zone: str | None
    calendar: str | None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


def invalid_string(text: str, kind: str) -> Exception:
    return range_error(f"Invalid {kind} string: {text if len(text) < 80 else text[:80] + '...'}")


def parse_iso_date_time(text: str, forms: Sequence[str]) -> Parsed | None:
    """ParseISODateTime, by the first of the forms that fits."""
    head = text.partition("[")[0]
    for form in forms:
        found = _match(form, head)
        if found is None or (annotations := _parse_annotations(text, len(head))) is None:
            continue
        if form is TIME and (_match(YEAR_MONTH, head) or _match(MONTH_DAY, head)):
            continue
        zone, calendar = annotations
        if form in (YEAR_MONTH, MONTH_DAY) and (calendar or ISO.id).lower() != ISO.id:
            raise range_error(f"A date in the {calendar} calendar needs a year, a month and a day")
        date, time, offset = found
        return Parsed(date, time, offset, zone, calendar)
    return None


def _match(form: str, head: str) -> tuple[int, int | None, str | None] | None:
    match = _compiled(form).fullmatch(head)
    if match is None:
        return None
    groups = match.groupdict()
    year, month = int(groups.get("year", REFERENCE_YEAR)), int(groups.get("month", 1))
    date = days_from_civil(year, month - 1, int(groups.get("day", 1)))
    if date >= days_from_civil(year, month, 1):
        return None
    time, offset = groups.get("time"), groups.get("offset")
    return date, _parse_clock(time) if time else None, offset and offset.upper()


def _parse_annotations(text: str, position: int) -> tuple[str | None, str | None] | None:
    """The zone and the calendar, or None if the syntax is wrong."""
    zone = calendar = None
    if match := _compiled(_ZONE_ANNOTATION).match(text, position):
        zone, position = match[1], match.end()
    is_calendar_critical = False
    while position < len(text):
        if not (match := _compiled(_ANNOTATION).match(text, position)):
            return None
        is_critical, key, value = match.groups()
        if key == "u-ca" and calendar is None:
            calendar, is_calendar_critical = value, bool(is_critical)
        elif is_critical or (key == "u-ca" and is_calendar_critical):
            raise range_error(f"The annotation {match[0]} is unknown or in conflict with another")
        position = match.end()
    return zone, calendar


def _parse_clock(text: str) -> int:
    digits = text.replace(":", "")
    hour, minute, second = int(digits[:2]), int(digits[2:4] or 0), int(digits[4:6] or 0)
    whole = hour * NS_PER_HOUR + minute * NS_PER_MINUTE + min(second, 59) * NS_PER_SECOND
    return whole + int(digits[7:].ljust(9, "0"))


def parse_offset(text: str) -> int:
    """ParseDateTimeUTCOffset"""
    if not _compiled(_OFFSET).fullmatch(text):
        raise invalid_string(text, "offset")
    return _parse_clock(text[1:]) * (-1 if text[0] == "-" else 1)


def has_seconds(offset: str) -> bool:
    return len(offset.replace(":", "")) > len("+0000")


def is_zone_identifier(text: str) -> bool:
    return _compiled(ZONE_IDENTIFIER).fullmatch(text) is not None


def parse_duration(text: str) -> Duration:
    """ParseTemporalDurationString"""
    match = _compiled(_DURATION).fullmatch(text)
    if match is None:
        raise invalid_string(text, "duration")
    sign, *groups = match.groups("")
    counts = [each.lstrip("0") for each in groups[:4] + groups[4::2]]
    if max(map(len, counts)) > _MAX_COUNT_DIGITS:
        raise too_long()
    fractions = zip(groups[5::2], TIME_UNITS, strict=False)
    rest = sum(int(digits.ljust(9, "0")) * unit.length for digits, unit in fractions) // 10**9
    wholes = [int(each or 0) for each in counts] + [0, 0, 0]
    parts = [0, 0, 0, 0, *split_nanoseconds(rest)]
    duration = Duration(map(sum, zip(wholes, parts, strict=True)))
    return duration.times(-1 if sign == "-" else 1)
