"""The Chinese and Korean calendars, by the rules of GB/T 33661-2017.

A month starts on the day of a new moon, and the eleventh has the December solstice. If thirteen
months lie between two such, the first of them with no major solar term is a leap month.
"""

from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise
from math import floor
from typing import Final

from ..gregorian import days_from_civil
from .astronomy import MEAN_MONTH, MEAN_YEAR, new_moon, solar_term
from .calendar import Calendar

__stops__ = "anywhere"


class Lunisolar(Calendar):
    mean_month = MEAN_MONTH
    mean_year = MEAN_YEAR / MEAN_MONTH
    longest_month = 30
    leap_month_numbers = tuple(range(1, 13))

    def __init__(self, id: str, hours_ahead: float, changes: dict[int, float]) -> None:
        """Days are reckoned so many hours ahead of UT, and otherwise from each day in `changes`."""
        super().__init__(id)
        self._changes = tuple(changes)
        self._hours_ahead = (hours_ahead, *changes.values())

    def month_start(self, month_index: int) -> int:
        return _month_start(self, month_index)

    def first_month(self, year: int) -> int:
        eleventh, leap = _solstice_year(self, year - 1)
        return eleventh + 2 + (leap is not None and leap <= eleventh + 2)

    def leap_month(self, year: int) -> int:
        months = range(self.first_month(year), self.first_month(year + 1))
        for _, leap in (_solstice_year(self, year - 1), _solstice_year(self, year)):
            if leap is not None and leap in months:
                return months.index(leap) + 1
        return 0

    def day_of(self, moment: float) -> int:
        return floor(moment + self._hours_ahead[bisect_right(self._changes, moment)] / 24)


@lru_cache(maxsize=4096)
def _month_start(calendar: Lunisolar, lunation: int) -> int:
    return calendar.day_of(new_moon(lunation))


@lru_cache(maxsize=512)
def _solstice_year(calendar: Lunisolar, year: int) -> tuple[int, int | None]:
    """The month with a year's December solstice, and any leap month before the next one."""
    first, last = _eleventh_month(calendar, year), _eleventh_month(calendar, year + 1)
    if last - first == 12:
        return first, None
    terms = [calendar.day_of(solar_term(year, count)) for count in range(12)]
    starts = map(calendar.month_start, range(first, last + 1))
    has_term = [any(start <= term < end for term in terms) for start, end in pairwise(starts)]
    return first, first + has_term.index(False)


def _eleventh_month(calendar: Lunisolar, year: int) -> int:
    solstice = calendar.day_of(solar_term(year, 0))
    lunation = round((solstice - new_moon(0)) / MEAN_MONTH)
    return lunation - (calendar.month_start(lunation) > solstice)


_BEIJING: Final = (116 + 25 / 60) / 15

CALENDARS: Final = (
    Lunisolar(
        "chinese", 8, {days_from_civil(1912, 0, 1): _BEIJING, days_from_civil(1929, 0, 1): 8}
    ),
    Lunisolar(
        "dangi",
        8,
        {
            days_from_civil(1912, 0, 1): 9,
            days_from_civil(1954, 2, 21): 8.5,
            days_from_civil(1961, 7, 10): 9,
        },
    ),
)
