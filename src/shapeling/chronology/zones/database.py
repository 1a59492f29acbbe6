"""The zones of the IANA database, which `zoneinfo` finds in the system's files or in `tzdata`."""

from datetime import datetime, timedelta, tzinfo

from shapeling.limits.cpython.signals import raise_if_from_handler

from ..gregorian import in_four_digit_year
from .zone import TimeZone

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

    @property
    def is_fixed(self) -> bool:
        return self._fixed_offset is not None

    def offset_at(self, time: int) -> int:
        if self._fixed_offset is not None:
            return self._fixed_offset
        return self._offset_of(self._wall_clock(time))

    def abbreviation_at(self, time: int) -> str:
        return self._wall_clock(time).tzname() or ""

    def is_daylight_at(self, time: int) -> bool:
        return (self._wall_clock(time).dst() or timedelta()) > timedelta()

    def to_utc(self, local_time: int, fold: int = 0) -> int:
        if self._fixed_offset is not None:
            return local_time - self._fixed_offset
        wall_clock = _EPOCH + _MILLISECOND * in_four_digit_year(local_time)
        return local_time - self._offset_of(wall_clock.replace(fold=1) if fold else wall_clock)

    def _offset_of(self, wall_clock: datetime) -> int:
        return (self._rules.utcoffset(wall_clock) or timedelta()) // _MILLISECOND

    def _wall_clock(self, time: int) -> datetime:
        return self._rules.fromutc(self._epoch + _MILLISECOND * in_four_digit_year(time))


def zone_with_key(key: str, alias: str = "") -> TimeZone | None:
    """The zone with exactly this IANA name, which may be made to go by another."""
    from zoneinfo import ZoneInfo

    try:
        return DatabaseZone(ZoneInfo(key), alias or key)
    except Exception as error:  # What an odd name raises depends on the system and the release.
        raise_if_from_handler(error)
        return None
