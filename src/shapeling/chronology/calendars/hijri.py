"""The Islamic calendars, of twelve lunar months."""

from functools import cache
from itertools import accumulate
from typing import Final

from shapeling.cldr.tables import supplemental

from ..gregorian import days_from_civil
from .calendar import Calendar, Era

__stops__ = "anywhere"

_CIVIL_EPOCH: Final = days_from_civil(622, 6, 19)


class Tabular(Calendar):
    """Months of 30 and 29 days in turn, with eleven leap days in 30 years."""

    mean_month = (354 + 11 / 30) / 12
    longest_month = 30
    common_days = 354

    def __init__(self, id: str, epoch: int) -> None:
        super().__init__(id, Era("ah"), Era("bh", 0, -1))
        self._epoch = epoch

    def month_start(self, month_index: int) -> int:
        year, month = divmod(month_index, 12)
        return self._epoch + 354 * (year - 1) + (11 * year + 3) // 30 + (59 * month + 1) // 2


class UmmAlQura(Tabular):
    """Saudi Arabia's published months, and the civil calendar's outside them."""

    def month_start(self, month_index: int) -> int:
        first, starts = _published_months()
        if 0 <= month_index - first < len(starts):
            return super().month_start(first) + starts[month_index - first]
        return super().month_start(month_index)


@cache
def _published_months() -> tuple[int, tuple[int, ...]]:
    """The index of the first, and how many days after it each one starts."""
    table = supplemental("ummAlQura")
    lengths = (29 + int(is_long) for is_long in table["longMonths"])
    return 12 * table["firstYear"], tuple(accumulate(lengths, initial=0))


CALENDARS: Final = (
    Tabular("islamic-civil", _CIVIL_EPOCH),
    Tabular("islamic-tbla", _CIVIL_EPOCH - 1),
    UmmAlQura("islamic-umalqura", _CIVIL_EPOCH),
)
