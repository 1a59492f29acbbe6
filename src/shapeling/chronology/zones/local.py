"""Which zone local time is in.

Python has the C library's, which reads `TZ` at start-up and on `time.tzset()`. Scripts follow `TZ`
at once, and a guest may not call `tzset`. So `TZ` is read here in the way that the library would.
"""

import os
import sys
import time
from typing import Final

from shapeling.limits.cpython.environment import variable_watcher
from shapeling.limits.cpython.signals import raise_if_from_handler

from ..gregorian import MS_PER_SECOND
from .system import SystemZone
from .zone import UTC_ZONE, TimeZone

__stops__ = "anywhere"

_DEFAULT_FOLDER: Final = "/usr/share/zoneinfo"

_watch_setting: Final = variable_watcher("TZ")
# One tuple, so that another thread sees all of a change or none of it.
_latest: tuple[object, object, TimeZone] = (None, None, UTC_ZONE)


def local_zone(chosen: TimeZone | None = None) -> TimeZone:
    """A context's own, if it has one, or else the process's.

    That is the same object until `TZ` changes or the host calls `time.tzset()`.
    """
    global _latest
    if chosen is not None:
        return chosen
    setting, names, zone = _latest
    if setting != _watch_setting() or names is not time.tzname:  # `tzset` makes a new tuple.
        setting, names = _watch_setting(), time.tzname
        zone = _zone_for(os.environ.get("TZ"))
        _latest = setting, names, zone
    return zone


def _zone_for(setting: str | None) -> TimeZone:
    if setting is None:
        return (_windows_zone() if sys.platform == "win32" else None) or SystemZone()
    name = setting.removeprefix(":")
    if name in ("", "UTC"):
        return UTC_ZONE

    from .database import zone_with_key

    return _from_file(name) or _from_rule(name) or zone_with_key(name) or UTC_ZONE


def _from_file(name: str) -> TimeZone | None:
    from .files import key_of_file, zone_in_file

    path = os.path.join(os.environ.get("TZDIR") or _DEFAULT_FOLDER, name)
    return zone_in_file(path, key_of_file(path) or ("" if os.path.isabs(name) else name))


def _from_rule(text: str) -> TimeZone | None:
    from .posix import RuleZone, zone_with_rule

    zone = zone_with_rule(text)
    if not isinstance(zone, RuleZone):
        return zone
    # Libraries differ over rules without days, and over years before 1970. One that has read this
    # rule is left to answer, so that scripts agree with Python there too.
    offsets = -time.timezone * MS_PER_SECOND, -time.altzone * MS_PER_SECOND
    seasons = {(season.abbreviation, season.offset) for season in zone.seasons}
    is_read = sys.platform != "win32" and seasons == set(zip(time.tzname, offsets, strict=True))
    return SystemZone() if is_read else zone


def _windows_zone() -> TimeZone | None:
    """The C library there knows only this year's rules, and no IANA name."""
    import tzlocal

    from .database import zone_with_key

    try:
        return zone_with_key(tzlocal.get_localzone_name())
    except (LookupError, OSError) as error:
        raise_if_from_handler(error)
        return None
