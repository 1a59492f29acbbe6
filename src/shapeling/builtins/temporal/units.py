"""https://tc39.es/proposal-temporal/#table-temporal-units"""

from enum import IntEnum
from typing import Final, NamedTuple

from shapeling.numeric.rounding import divide_as_if_positive, round_to_increment

__stops__ = "anywhere"

NS_PER_MS: Final = 10**6
NS_PER_SECOND: Final = 10**9
NS_PER_MINUTE: Final = 60 * NS_PER_SECOND
NS_PER_HOUR: Final = 60 * NS_PER_MINUTE
NS_PER_DAY: Final = 24 * NS_PER_HOUR

_LENGTHS: Final = (1, 1000, NS_PER_MS, NS_PER_SECOND, NS_PER_MINUTE, NS_PER_HOUR, NS_PER_DAY)


class Unit(IntEnum):
    """A larger unit is greater."""

    NANOSECOND = 0
    MICROSECOND = 1
    MILLISECOND = 2
    SECOND = 3
    MINUTE = 4
    HOUR = 5
    DAY = 6
    WEEK = 7
    MONTH = 8
    YEAR = 9

    @property
    def length(self) -> int:
        """In nanoseconds, for a day or less."""
        return _LENGTHS[self]

    @property
    def singular(self) -> str:
        return self.name.lower()


# Each has the largest first.
UNITS: Final = tuple(reversed(Unit))
DATE_UNITS: Final = UNITS[:4]
TIME_UNITS: Final = UNITS[4:]


class Rounding(NamedTuple):
    unit: Unit
    increment: int
    mode: str

    @property
    def step(self) -> int:
        return self.unit.length * self.increment

    def of_duration(self, nanoseconds: int) -> int:
        return round_to_increment(nanoseconds, self.step, self.mode)

    def of_instant(self, epoch_ns: int) -> int:
        """Down is towards the past, even before 1970."""
        return divide_as_if_positive(epoch_ns, self.step, self.mode) * self.step

    def of_clock(self, nanoseconds: int) -> int:
        """RoundTime, for a time or a wall clock. What is even counts from the next unit up."""
        rest = nanoseconds % _LENGTHS[min(self.unit + 1, Unit.DAY)]
        return nanoseconds - rest + self.of_duration(rest)


def split_nanoseconds(nanoseconds: int, largest: Unit = Unit.HOUR) -> list[int]:
    """So many of each unit, from the largest down. The total is not negative."""
    parts = []
    for length in _LENGTHS[largest::-1]:
        part, nanoseconds = divmod(nanoseconds, length)
        parts.append(part)
    return parts


def sign_of(number: int) -> int:
    return (number > 0) - (number < 0)
