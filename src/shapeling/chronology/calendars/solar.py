"""The calendars whose years follow the sun and whose months ignore the moon."""

from typing import Final

from ..gregorian import MS_PER_DAY, days_from_civil, split_time
from .calendar import Calendar, CalendarDate, Era

__stops__ = "anywhere"


class Gregorian(Calendar):
    """The months and days of ISO 8601, with years that may be numbered from another start."""

    def __init__(self, id: str, *eras: Era, year_zero: int = 0) -> None:
        super().__init__(id, *eras)
        self._year_zero = year_zero

    def month_start(self, month_index: int) -> int:
        return days_from_civil(self._year_zero, month_index, 1)

    def year_of_month(self, month_index: int) -> int:
        return month_index // 12

    def split(self, date: int) -> CalendarDate:
        year, month, day = split_time(date * MS_PER_DAY)[:3]
        year -= self._year_zero
        return CalendarDate(year, month + 1, day, 12 * year + month)


class Alexandrian(Calendar):
    """Twelve months of 30 days, and one of 5, or of 6 in every fourth year."""

    mean_month = 365.25 / 13
    mean_year = common_months = 13
    longest_month = 30

    def __init__(self, id: str, epoch: int, *eras: Era) -> None:
        super().__init__(id, *eras)
        self._epoch = epoch

    def month_start(self, month_index: int) -> int:
        year, month = divmod(month_index, 13)
        return self._epoch + 365 * (year - 1) + year // 4 + 30 * month


class Indian(Calendar):
    """A year starts on 22 March, or in a Gregorian leap year a day sooner, with a longer month."""

    def month_start(self, month_index: int) -> int:
        year, month = divmod(month_index, 12)
        if not month:
            return days_from_civil(year + 78, 0, 81)
        return days_from_civil(year + 78, 3, 21) + 30 * (month - 1) + min(month - 1, 5)


class Persian(Calendar):
    """Eight leap years in 33, which gives the official years from 1178 to 1501."""

    mean_month = (365 + 8 / 33) / 12

    def month_start(self, month_index: int) -> int:
        year, month = divmod(month_index, 12)
        new_year = _PERSIAN_EPOCH + 365 * (year - 1) + (8 * year + 21) // 33
        return new_year + 30 * month + min(month, 6)


def _reign(name: str, year: int, month: int, day: int) -> Era:
    return Era(name, year, start=days_from_civil(year, month - 1, day))


_PERSIAN_EPOCH: Final = days_from_civil(622, 2, 21)
_ETHIOPIC_EPOCH: Final = days_from_civil(8, 7, 27)
_COMMON_ERAS: Final = Era("ce", alias="ad"), Era("bce", 0, -1, alias="bc")

ISO: Final = Gregorian("iso8601")
GREGORY: Final = Gregorian("gregory", *_COMMON_ERAS)
CALENDARS: Final = (
    ISO,
    GREGORY,
    Gregorian("buddhist", Era("be"), year_zero=-543),
    Gregorian("roc", Era("roc"), Era("broc", 0, -1), year_zero=1911),
    Gregorian(
        "japanese",
        _reign("reiwa", 2019, 5, 1),
        _reign("heisei", 1989, 1, 8),
        _reign("showa", 1926, 12, 25),
        _reign("taisho", 1912, 7, 30),
        Era("meiji", 1868, start=days_from_civil(1873, 0, 1)),  # When Japan took these months.
        *_COMMON_ERAS,
    ),
    Alexandrian("coptic", days_from_civil(284, 7, 29), Era("am")),
    Alexandrian("ethiopic", _ETHIOPIC_EPOCH, Era("am"), Era("aa", -5499)),
    Alexandrian("ethioaa", _ETHIOPIC_EPOCH - 5500 * 1461 // 4, Era("aa")),
    Indian("indian", Era("shaka")),
    Persian("persian", Era("ap")),
)
