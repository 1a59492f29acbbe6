"""Time zones: the host's own, and those named in options."""

from __future__ import annotations

import os
import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from shapeling.limits.cpython.signals import raise_if_from_handler

from .calendar import DAYS_PER_CYCLE, MS_PER_DAY, MS_PER_MINUTE, days_from_civil

__stops__ = "anywhere"

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)
_CYCLE = DAYS_PER_CYCLE * MS_PER_DAY
_EARLIEST = days_from_civil(2, 0, 1) * MS_PER_DAY
_LATEST = days_from_civil(9000, 0, 1) * MS_PER_DAY


class TimeZone:
    """Converts between UTC and wall-clock time values."""

    __slots__ = ("_fixed_offset", "_rules", "key")

    def __init__(self, rules: tzinfo, key: str) -> None:
        self._rules = rules
        self.key = key
        offset = rules.utcoffset(None)
        self._fixed_offset = None if offset is None else offset // _MILLISECOND

    def offset_at(self, time: int) -> int:
        """How many milliseconds the wall clock is ahead of UTC."""
        if self._fixed_offset is not None:
            return self._fixed_offset
        return self._offset_of(self._wall_clock(time))

    def to_local(self, time: int) -> int:
        """https://tc39.es/ecma262/#sec-localtime"""
        return time + self.offset_at(time)

    def to_utc(self, local_time: int) -> int:
        """https://tc39.es/ecma262/#sec-utc-t"""
        if self._fixed_offset is not None:
            return local_time - self._fixed_offset
        # A skipped or repeated time takes the offset from before the change, as fold=0 does.
        return local_time - self._offset_of(_stand_in(local_time))

    def abbreviation_at(self, time: int) -> str:
        """The time zone database's name for the offset in force, such as `CEST` or `-03`."""
        return self._wall_clock(time).tzname() or ""

    def _offset_of(self, wall_clock: datetime) -> int:
        return (self._rules.utcoffset(wall_clock) or timedelta()) // _MILLISECOND

    def _wall_clock(self, time: int) -> datetime:
        return self._rules.fromutc(_stand_in(time).replace(tzinfo=self._rules))


UTC_ZONE = TimeZone(UTC, "UTC")


def local_zone() -> TimeZone:
    """The zone that `TZ` names, or else the system's."""
    return _zone_for_setting(os.environ.get("TZ"))


@lru_cache(maxsize=64)
def find_zone(name: str) -> TimeZone | None:
    """The zone with an IANA name in any case, or with an offset such as `+05:30` for a name."""
    if name.upper() == "UTC":
        return UTC_ZONE
    if match := re.fullmatch(r"([+-])([01][0-9]|2[0-3])(?::?([0-5][0-9]))?", name):
        return _fixed_zone(match[1] == "+", match[2], match[3])
    import zoneinfo

    try:
        return TimeZone(zoneinfo.ZoneInfo(name), name)
    except (KeyError, ValueError, OSError) as error:
        raise_if_from_handler(error)
        for key in zoneinfo.available_timezones():
            if key.lower() == name.lower():
                return TimeZone(zoneinfo.ZoneInfo(key), key)
    return None


def split_offset(offset: int) -> tuple[str, int, int]:
    """The sign, hours and minutes of an offset from UTC."""
    return "-" if offset < 0 else "+", *divmod(abs(offset) // MS_PER_MINUTE, 60)


@lru_cache(maxsize=8)
def _zone_for_setting(setting: str | None) -> TimeZone:
    name = (setting or "").removeprefix(":")
    if setting is None or name == "/etc/localtime":
        if os.name == "posix" and not os.path.exists("/etc/localtime"):
            return UTC_ZONE  # As for the C library. `tzlocal` would warn in a bare container.
        import tzlocal

        rules = tzlocal.get_localzone()
        return TimeZone(rules, str(rules))
    if zone := find_zone(name.rpartition("zoneinfo/")[2] or "UTC"):
        return zone
    # POSIX counts westwards: JST-9 is nine hours ahead.
    if match := re.fullmatch(r"[A-Za-z]{3,}([+-]?)([01]?[0-9]|2[0-3])(?::([0-5][0-9]))?", name):
        return _fixed_zone(match[1] == "-", match[2], match[3])
    return UTC_ZONE  # What the C library and Node make of an unknown name.


def _fixed_zone(ahead: bool, hours: str, minutes: str | None) -> TimeZone:
    offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
    return TimeZone(timezone(offset if ahead else -offset), "")


def _stand_in(time: int) -> datetime:
    """A moment in `datetime`'s range that every zone treats as it does `time`."""
    if time > _LATEST:
        time = _LATEST + (time - _LATEST) % _CYCLE
    return _EPOCH + _MILLISECOND * max(time, _EARLIEST)
