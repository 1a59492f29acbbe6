"""The zone that the C library is in, and so Python's `time` and `datetime` too."""

from collections.abc import Iterator
from time import localtime, struct_time
from typing import Final

from shapeling.limits.cpython.signals import raise_if_from_handler

from ..gregorian import MS_PER_SECOND, in_four_digit_year, in_modern_year
from .zone import TimeZone, keeps_time_with

__stops__ = "anywhere"

_ZONE_FILE: Final = "/etc/localtime"
_NAME_FILE: Final = "/etc/timezone"


class SystemZone(TimeZone):
    __slots__ = ("_key",)

    def __init__(self) -> None:
        self._key: str | None = None

    @property
    def key(self) -> str:
        if self._key is None:
            self._key = next(filter(self._is_called, _claimed_keys()), "")
        return self._key

    def offset_at(self, time: int) -> int:
        return _wall_clock(time).tm_gmtoff * MS_PER_SECOND

    def abbreviation_at(self, time: int) -> str:
        return _wall_clock(time).tm_zone

    def is_daylight_at(self, time: int) -> bool:
        return _wall_clock(time).tm_isdst > 0

    def _is_called(self, key: str) -> bool:
        """A claim may be stale, so the zone of that name must have kept the same time lately."""
        from .database import zone_with_key

        return keeps_time_with(self, zone_with_key(key) if key else None)


def _wall_clock(time: int) -> struct_time:
    try:
        return localtime(in_four_digit_year(time) // MS_PER_SECOND)
    except (OverflowError, OSError) as error:  # With a 32-bit `time_t`, or before 1970 on Windows.
        raise_if_from_handler(error)
        return localtime(in_modern_year(time) // MS_PER_SECOND)


def _claimed_keys() -> Iterator[str]:
    from .files import key_of_file, read_small_file

    yield key_of_file(_ZONE_FILE)
    yield read_small_file(_NAME_FILE).decode("ascii", "replace").strip()
