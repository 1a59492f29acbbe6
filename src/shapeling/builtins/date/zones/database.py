"""The zones of the IANA database, which `zoneinfo` finds in the system's files or in `tzdata`."""

import re
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache

from shapeling.limits.cpython.signals import raise_if_from_handler

from ..calendar import MS_PER_MINUTE, in_four_digit_year
from .zone import UTC_ZONE, FixedZone, TimeZone

__stops__ = "anywhere"

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)


class DatabaseZone(TimeZone):
    __slots__ = ("_epoch", "_fixed_offset", "_key", "_rules")

    def __init__(self, rules: tzinfo, key: str) -> None:
        self._rules = rules
        self._key = key
        self._epoch = _EPOCH.replace(tzinfo=rules)
        offset = rules.utcoffset(None)
        self._fixed_offset = None if offset is None else offset // _MILLISECOND

    @property
    def key(self) -> str:
        return self._key

    def offset_at(self, time: int) -> int:
        if self._fixed_offset is not None:
            return self._fixed_offset
        return self._offset_of(self._wall_clock(time))

    def abbreviation_at(self, time: int) -> str:
        return self._wall_clock(time).tzname() or ""

    def to_utc(self, local_time: int, fold: int = 0) -> int:
        if self._fixed_offset is not None:
            return local_time - self._fixed_offset
        wall_clock = _EPOCH + _MILLISECOND * in_four_digit_year(local_time)
        return local_time - self._offset_of(wall_clock.replace(fold=1) if fold else wall_clock)

    def _offset_of(self, wall_clock: datetime) -> int:
        return (self._rules.utcoffset(wall_clock) or timedelta()) // _MILLISECOND

    def _wall_clock(self, time: int) -> datetime:
        return self._rules.fromutc(self._epoch + _MILLISECOND * in_four_digit_year(time))


def zone_with_key(key: str) -> TimeZone | None:
    """The zone with exactly this IANA name."""
    from zoneinfo import ZoneInfo

    try:
        return DatabaseZone(ZoneInfo(key), key)
    except Exception as error:  # What an odd name raises depends on the system and the release.
        raise_if_from_handler(error)
        return None


@lru_cache(maxsize=64)
def find_zone(name: str) -> TimeZone | None:
    """The zone with an IANA name in any case, or with an offset such as `+05:30` for a name."""
    if name.upper() == "UTC":
        return UTC_ZONE
    if match := re.fullmatch(r"([+-])([01][0-9]|2[0-3])(?::?([0-5][0-9]))?", name):
        offset = (int(match[2]) * 60 + int(match[3] or 0)) * MS_PER_MINUTE
        return FixedZone(offset if match[1] == "+" else -offset)
    return zone_with_key(name) or _zone_in_another_case(name.lower())


def _zone_in_another_case(name: str) -> TimeZone | None:
    from zoneinfo import available_timezones

    return next((zone_with_key(key) for key in available_timezones() if key.lower() == name), None)
