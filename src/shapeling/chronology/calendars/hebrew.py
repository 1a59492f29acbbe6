"""The Hebrew calendar: 235 lunar months in 19 years, from the mean new moon of Tishri."""

from typing import Final

from ..gregorian import days_from_civil
from .calendar import Calendar, Era

__stops__ = "anywhere"

_EPOCH: Final = days_from_civil(-3760, 8, 7)
_PARTS_PER_DAY: Final = 24 * 1080
_PARTS_PER_MONTH: Final = 29 * _PARTS_PER_DAY + 13753
# The first new moon, and six hours more, since one at noon or later belongs to the next day.
_FIRST_MOLAD: Final = 12084
_ADAR_I: Final = 6


class Hebrew(Calendar):
    mean_month = _PARTS_PER_MONTH / _PARTS_PER_DAY
    mean_year = 235 / 19
    longest_month = 30
    leap_month_numbers = (_ADAR_I - 1,)
    leap_month_shift = 1

    def first_month(self, year: int) -> int:
        return (235 * year - 234) // 19

    def year_of_month(self, month_index: int) -> int:
        return (19 * month_index + 252) // 235

    def leap_month(self, year: int) -> int:
        return _ADAR_I if self.months_in_year(year) == 13 else 0

    def month_start(self, month_index: int) -> int:
        year = self.year_of_month(month_index)
        start = self._new_year(year)
        # Heshvan and Kislev make up the year's length, which ends in 3, 4 or 5.
        kind = (self._new_year(year + 1) - start) % 10
        adar_i = [30] if self.leap_month(year) else []
        lengths = [30, 29 + (kind == 5), 30 - (kind == 3), 29, 30, *adar_i, *[29, 30] * 3]
        return start + sum(lengths[: month_index - self.first_month(year)])

    def _new_year(self, year: int) -> int:
        """It is put off further if this year would be too long, or the last one too short."""
        last, this, following = map(self._earliest_new_year, (year - 1, year, year + 1))
        return _EPOCH + this + (2 if following - this == 356 else this - last == 382)

    def _earliest_new_year(self, year: int) -> int:
        """The day of the new moon, unless that is a Sunday, Wednesday or Friday."""
        day = (_FIRST_MOLAD + _PARTS_PER_MONTH * self.first_month(year)) // _PARTS_PER_DAY
        return day + ((day + 1) % 7 in (0, 3, 5))


CALENDARS: Final = (Hebrew("hebrew", Era("am")),)
