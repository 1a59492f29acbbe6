"""What all calendars have in common.

A date is a count of days from 1970. Months are counted too, straight through the years, and a
month's place in that count is its index. So a calendar has only to say which month starts each
year and which day starts each month, and adding months takes no loop, even with leap months.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

__stops__ = "anywhere"


class MonthCode(NamedTuple):
    """A month's name in any year. A leap month has the number of the month before it."""

    number: int
    is_leap: bool = False

    def __str__(self) -> str:
        return f"M{self.number:02}{'L' * self.is_leap}"


class CalendarDate(NamedTuple):
    year: int
    month: int  # From 1, with any leap month counted.
    day: int
    month_index: int


class Era(NamedTuple):
    name: str
    first_year: int = 1  # The calendar's own number for the era's year 1.
    step: int = 1  # -1 for an era that counts backwards.
    start: int | None = None  # Its first day, if that is not the first of its year 1.
    alias: str | None = None

    def to_year(self, era_year: int) -> int:
        return self.first_year + self.step * (era_year - 1)


class Calendar(ABC):
    mean_month = 365.2425 / 12  # In days.
    mean_year: float = 12  # In months.
    longest_month = 31
    common_months = 12
    common_days = 365  # A year with more is a leap year.
    leap_month_numbers: tuple[int, ...] = ()
    # What stands for a leap month in a year without it: the month before it, or with 1 the next.
    leap_month_shift = 0

    def __init__(self, id: str, *eras: Era) -> None:
        """The latest era comes first."""
        self.id = id
        self.eras = eras

    @abstractmethod
    def month_start(self, month_index: int) -> int: ...

    def first_month(self, year: int) -> int:
        return year * self.common_months

    def leap_month(self, year: int) -> int:
        """Its place in the year, or 0 if there is none."""
        return 0

    def year_of_month(self, month_index: int) -> int:
        return _last_up_to(month_index, self.first_month, self.mean_year)

    def split(self, date: int) -> CalendarDate:
        index = _last_up_to(date, self.month_start, self.mean_month)
        year = self.year_of_month(index)
        month, day = index - self.first_month(year), date - self.month_start(index)
        return CalendarDate(year, month + 1, day + 1, index)

    def year_start(self, year: int) -> int:
        return self.month_start(self.first_month(year))

    def days_in_month(self, month_index: int) -> int:
        return self.month_start(month_index + 1) - self.month_start(month_index)

    def days_in_year(self, year: int) -> int:
        return self.year_start(year + 1) - self.year_start(year)

    def months_in_year(self, year: int) -> int:
        return self.first_month(year + 1) - self.first_month(year)

    def is_leap_year(self, year: int) -> bool:
        if self.leap_month_numbers:
            return self.leap_month(year) > 0
        return self.days_in_year(year) > self.common_days

    def month_code(self, year: int, month: int) -> MonthCode:
        leap = self.leap_month(year)
        return MonthCode(month - (0 < leap <= month), month == leap)

    def has_month_code(self, code: MonthCode) -> bool:
        """Whether any year has it."""
        if code.is_leap:
            return code.number in self.leap_month_numbers
        return code.number <= self.common_months

    def month_with_code(self, year: int, code: MonthCode) -> int:
        """Its place in the year, or that of its stand-in if the year lacks it."""
        leap = self.leap_month(year)
        if code.is_leap and leap == code.number + 1:
            return leap
        number = code.number + code.is_leap * self.leap_month_shift
        return number + (0 < leap <= number)

    def find_era(self, name: str) -> Era | None:
        return next((era for era in self.eras if name in (era.name, era.alias)), None)

    def era_of(self, date: int, year: int) -> tuple[str, int]:
        """The era and the year in it, in a calendar that has eras."""
        for era in self.eras:
            if year >= era.first_year if era.start is None else date >= era.start:
                break
        return era.name, (year - era.first_year) * era.step + 1


def _last_up_to(target: int, start_of: Callable[[int], int], mean_length: float) -> int:
    """The last period that starts at or before the target."""
    found = int((target - start_of(0)) / mean_length)
    while start_of(found) > target:
        found -= 1
    while start_of(found + 1) <= target:
        found += 1
    return found
