"""What every kind of time zone can do, and the simplest kind."""

from abc import ABC, abstractmethod
from time import time_ns

from ..gregorian import MS_PER_DAY, MS_PER_MINUTE

__stops__ = "anywhere"


class TimeZone(ABC):
    """Converts between UTC and wall-clock time values."""

    __slots__ = ()

    @property
    def key(self) -> str:
        """The IANA name, or "" if none is known."""
        return ""

    @property
    def is_fixed(self) -> bool:
        """Whether it is known to have only ever had one offset."""
        return False

    @abstractmethod
    def offset_at(self, time: int) -> int:
        """How many milliseconds the wall clock is ahead of UTC."""

    @abstractmethod
    def abbreviation_at(self, time: int) -> str:
        """The zone's own name for the offset in force, such as `CEST` or `-03`."""

    @abstractmethod
    def is_daylight_at(self, time: int) -> bool:
        """Whether the clocks have been put forward for the summer."""

    def to_local(self, time: int) -> int:
        """https://tc39.es/ecma262/#sec-localtime"""
        return time + self.offset_at(time)

    def to_utc(self, local_time: int, fold: int = 0) -> int:
        """https://tc39.es/ecma262/#sec-utc-t

        A skipped or repeated time takes the offset from before the change, or with a `fold` of 1
        that from after it, as a `datetime` does.
        """
        reach = -MS_PER_DAY if fold else MS_PER_DAY
        preferred = self.offset_at(local_time - reach)
        found = self.offset_at(local_time - preferred)
        if found != preferred and self.offset_at(local_time - found) == found:
            return local_time - found
        return local_time - preferred


class FixedZone(TimeZone):
    __slots__ = ("_abbreviation", "_key", "_offset")

    def __init__(self, offset: int, key: str = "", abbreviation: str = "") -> None:
        self._offset = offset
        self._abbreviation = abbreviation or key
        self._key = key

    @property
    def key(self) -> str:
        return self._key

    @property
    def is_fixed(self) -> bool:
        return True

    def offset_at(self, time: int) -> int:
        return self._offset

    def is_daylight_at(self, time: int) -> bool:
        return False

    def abbreviation_at(self, time: int) -> str:
        return self._abbreviation

    def to_utc(self, local_time: int, fold: int = 0) -> int:
        return local_time - self._offset


UTC_ZONE = FixedZone(0, "UTC")


def keeps_time_with(zone: TimeZone, other: TimeZone | None) -> bool:
    """Whether the two have had the same offsets and abbreviations lately."""
    now = time_ns() // 1_000_000
    return other is not None and all(
        zone.offset_at(time) == other.offset_at(time)
        and zone.abbreviation_at(time) == other.abbreviation_at(time)
        for time in range(now - 1000 * MS_PER_DAY, now, 50 * MS_PER_DAY)
    )


def split_offset(offset: int) -> tuple[str, int, int]:
    """The sign, hours and minutes of an offset from UTC."""
    return "-" if offset < 0 else "+", *divmod(abs(offset) // MS_PER_MINUTE, 60)
