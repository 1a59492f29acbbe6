"""Rules such as `CET-1CEST,M3.5.0,M10.5.0/3`.

https://pubs.opengroup.org/onlinepubs/9799919799/basedefs/V1_chap08.html#tag_08_03

`zoneinfo` knows them only as the last line of a file, and is a day out for `59` and `J59`.
"""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from ..gregorian import (
    MS_PER_DAY,
    MS_PER_HOUR,
    MS_PER_SECOND,
    days_from_civil,
    in_four_digit_year,
    split_time,
)
from .zone import FixedZone, TimeZone

__stops__ = "anywhere"

_NAME: Final = r"([A-Za-z]{3,}|<[A-Za-z0-9+-]{3,}>)"
_CLOCK: Final = r"([+-]?\d{1,3}(?::\d\d?){0,2})"
_CHANGE: Final = rf",(J?\d{{1,3}}|M\d\d?\.[1-5]\.[0-6])(?:/{_CLOCK})?"
# As in the C library, what follows the longest start that makes sense is ignored.
_RULE: Final = re.compile(rf"{_NAME}{_CLOCK}(?:{_NAME}{_CLOCK}?(?:{_CHANGE}{_CHANGE})?)?", re.ASCII)


class Season(NamedTuple):
    abbreviation: str
    offset: int
    last_day: str  # In the rule's notation.
    last_clock: int


class RuleZone(TimeZone):
    """Two seasons that take turns in the same way every year."""

    __slots__ = ("seasons",)

    def __init__(self, standard: Season, daylight: Season) -> None:
        self.seasons = standard, daylight

    def offset_at(self, time: int) -> int:
        return self._season_at(time).offset

    def abbreviation_at(self, time: int) -> str:
        return self._season_at(time).abbreviation

    def is_daylight_at(self, time: int) -> bool:
        return self._season_at(time) is self.seasons[1]

    def _season_at(self, time: int) -> Season:
        standard, daylight = self.seasons
        time = in_four_digit_year(time)
        year = split_time(time + standard.offset).year
        start, end = _end_of(standard, year), _end_of(daylight, year)
        is_daylight = start <= time < end if start <= end else not end <= time < start
        return daylight if is_daylight else standard


def zone_with_rule(text: str) -> TimeZone | None:
    match = _RULE.match(text)
    if match is None:
        return None
    name, lag, daylight_name, daylight_lag, start, start_clock, end, end_clock = match.groups()
    offset = _offset(lag)
    if daylight_name is None:
        return FixedZone(offset, abbreviation=name.strip("<>"))
    daylight_offset = _offset(daylight_lag) if daylight_lag else offset + MS_PER_HOUR
    # Without days of its own, a rule has those of the United States.
    return RuleZone(
        _season(name, offset, start or "M3.2.0", start_clock),
        _season(daylight_name, daylight_offset, end or "M11.1.0", end_clock),
    )


def _season(name: str, offset: int, last_day: str, last_clock: str | None) -> Season:
    return Season(name.strip("<>"), offset, last_day, _duration(last_clock or "2"))


def _offset(lag: str) -> int:
    """POSIX counts westwards: JST-9 is nine hours ahead."""
    return max(-MS_PER_DAY, min(-_duration(lag), MS_PER_DAY))


def _duration(clock: str) -> int:
    parts = clock.lstrip("+-").split(":")
    seconds = sum(int(part) * unit for part, unit in zip(parts, (3600, 60, 1), strict=False))
    return (-seconds if clock.startswith("-") else seconds) * MS_PER_SECOND


@lru_cache(maxsize=256)
def _end_of(season: Season, year: int) -> int:
    return _day_in(year, season.last_day) * MS_PER_DAY + season.last_clock - season.offset


def _day_in(year: int, day: str) -> int:
    """Days since 1970."""
    if day.startswith("M"):
        month, week, weekday = map(int, day[1:].split("."))
        first = days_from_civil(year, month - 1, 1)
        found = first + (weekday - split_time(first * MS_PER_DAY).weekday) % 7 + (week - 1) * 7
        return found if found < days_from_civil(year, month, 1) else found - 7  # 5 is "the last".
    if day.startswith("J"):  # From 1, and never counting 29 February.
        count = int(day[1:])
        return (
            days_from_civil(year, 0, count) if count < 60 else days_from_civil(year, 2, count - 59)
        )
    return days_from_civil(year, 0, int(day) + 1)
