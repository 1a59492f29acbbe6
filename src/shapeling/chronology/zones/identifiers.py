"""The names of time zones, and which of them mean the same zone."""

import re
from functools import cache, lru_cache
from typing import Final, NamedTuple

from shapeling.cldr.tables import supplemental

from ..gregorian import MS_PER_MINUTE
from .database import zone_with_key
from .zone import UTC_ZONE, FixedZone, TimeZone, keeps_time_with, split_offset

__stops__ = "anywhere"

_LONGEST_NAME: Final = 64
_OFFSET: Final = re.compile(r"([+-])([01][0-9]|2[0-3])(?::?([0-5][0-9]))?")
_PLACE: Final = re.compile(r"(?:[A-Z][\w-]*/){1,2}[A-Z][\w-]*", re.ASCII)


class ZoneRecord(NamedTuple):
    primary: str  # IANA's name for it today.
    cldr_name: str  # What CLDR files its names under, which never changes.
    region: str  # Empty if it is no country's.


@cache
def zone_records() -> dict[str, ZoneRecord]:
    """Under each name and alias."""
    records: dict[str, ZoneRecord] = {}
    for primary, region, names in supplemental("zones"):
        records |= dict.fromkeys(names, ZoneRecord(primary, names[0], region))
    return records


@cache
def zones_by_region() -> dict[str, list[str]]:
    """Their primary identifiers, in order."""
    zones: dict[str, list[str]] = {}
    for record in sorted(set(zone_records().values())):
        zones.setdefault(record.region, []).append(record.primary)
    return zones


@cache
def _spellings() -> dict[str, str]:
    return {name.lower(): name for name in zone_records()}


def find_zone(name: str) -> TimeZone | None:
    """The zone with an IANA name in any case, or with an offset such as `+05:30` for a name."""
    return _find_zone(name) if len(name) <= _LONGEST_NAME and name.isascii() else None


@lru_cache(maxsize=1024)
def _find_zone(name: str) -> TimeZone | None:
    if name.upper() == "UTC":
        return UTC_ZONE
    if match := _OFFSET.fullmatch(name):
        offset = (int(match[2]) * 60 + int(match[3] or 0)) * MS_PER_MINUTE
        return offset_zone(offset if match[1] == "+" else -offset)
    if key := _spellings().get(name.lower()):
        # Some systems give an old alias a history of its own.
        return zone_with_key(primary_identifier(key), key) or zone_with_key(key)
    return zone_with_key(name) if _PLACE.fullmatch(name) else None  # It may be newer than CLDR.


def offset_zone(offset: int) -> TimeZone:
    return FixedZone(offset, "{}{:02}:{:02}".format(*split_offset(offset)))


def primary_identifier(key: str) -> str:
    record = None if key == "UTC" else zone_records().get(key)
    return key if record is None else record.primary


def identified(zone: TimeZone, time: int) -> TimeZone:
    """The system's zone under its primary name, or for want of one, its offset at the time."""
    return find_zone(primary_identifier(known_key(zone))) or offset_zone(
        round(zone.offset_at(time) / MS_PER_MINUTE) * MS_PER_MINUTE
    )


@lru_cache(maxsize=8)
def known_key(zone: TimeZone) -> str:
    """Its name. A rule or a bare file has that of a well-known zone that keeps the same time."""
    if zone.key:
        return zone.key
    others = (
        key for name, key in supplemental("metazones")["golden"].items() if name.endswith("001")
    )
    return next((key for key in ("UTC", *others) if keeps_time_with(zone, _find_zone(key))), "")
