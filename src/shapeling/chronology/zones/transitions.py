"""Finding where a zone's offset changes. `zoneinfo` tells only the offset at a time."""

from typing import Final

from ..gregorian import MS_PER_DAY, days_from_civil
from .zone import TimeZone

__stops__ = "anywhere"

# No two changes in the database are closer than this, so none is stepped over.
_STEP: Final = 3 * MS_PER_DAY
_YEAR: Final = 380 * MS_PER_DAY
# Before the first, a zone keeps local mean time. After the second, it has a yearly rule or none.
_FIRST_CHANGE: Final = days_from_civil(1840, 0, 1) * MS_PER_DAY
_LAST_LISTED_CHANGE: Final = days_from_civil(2090, 0, 1) * MS_PER_DAY


def next_transition(zone: TimeZone, time: int) -> int | None:
    """The first time after this one that has a new offset."""
    if zone.is_fixed:
        return None
    start = max(time, _FIRST_CHANGE)
    return _scan(zone, start, max(start, _LAST_LISTED_CHANGE) + _YEAR, _STEP)


def previous_transition(zone: TimeZone, time: int) -> int | None:
    """The last time that had a new offset, up to and including this one."""
    if zone.is_fixed:
        return None
    recent = _scan(zone, time, time - _YEAR, -_STEP)
    if recent is not None:
        return recent
    return _scan(zone, min(time, _LAST_LISTED_CHANGE), _FIRST_CHANGE, -_STEP)


def transition_between(zone: TimeZone, before: int, after: int) -> int:
    """The one change between two times that have different offsets."""
    old = zone.offset_at(before)
    while after - before > 1:
        middle = (before + after) // 2
        before, after = (middle, after) if zone.offset_at(middle) == old else (before, middle)
    return after


def _scan(zone: TimeZone, start: int, end: int, step: int) -> int | None:
    offset = zone.offset_at(start)
    for time in range(start + step, end + step, step):
        if zone.offset_at(time) != offset:
            return transition_between(zone, *sorted((time - step, time)))
    return None
