"""Temporal's values as those of Python's `datetime`, and back."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Final
from zoneinfo import ZoneInfo

from shapeling.chronology.zones.identifiers import find_zone

from ..classes import Slots
from .units import Unit
from .values import (
    Dated,
    Duration,
    Instant,
    InternalDuration,
    PlainDate,
    PlainDateTime,
    PlainTime,
    ZonedDateTime,
)

__stops__ = "anywhere"

_EPOCH: Final = datetime(1970, 1, 1)
_MICROSECOND: Final = timedelta(microseconds=1)


class _DoesNotFitError(Exception):
    pass


def to_python(value: Slots) -> date | time | timedelta | None:
    """None if something would be lost: nanoseconds, months, a calendar, or a year past 9999."""
    if isinstance(value, Dated) and value.calendar.id not in ("iso8601", "gregory"):
        return None
    try:
        match value:
            case Instant():
                return _EPOCH.replace(tzinfo=UTC) + _timedelta(value.epoch_ns)
            case ZonedDateTime():
                fixed = timezone(_timedelta(value.offset))
                return in_zone(
                    _EPOCH.replace(tzinfo=fixed) + _timedelta(value.wall), value.zone.key
                )
            case PlainDateTime():
                return _EPOCH + _timedelta(value.wall)
            case PlainDate():
                return _EPOCH.date() + timedelta(value.date)
            case PlainTime():
                return (_EPOCH + _timedelta(value.time)).time()
            case Duration(internal=InternalDuration(years=0, months=0) as internal):
                return timedelta(weeks=internal.weeks) + _timedelta(internal.fixed_part)
    except (OverflowError, _DoesNotFitError):
        pass
    return None


def _timedelta(nanoseconds: int) -> timedelta:
    if nanoseconds % 1000:
        raise _DoesNotFitError
    return nanoseconds // 1000 * _MICROSECOND


def in_zone(moment: datetime, key: str) -> datetime:
    """With a zone's rules in place of its fixed offset, if that zone has that offset then."""
    zone = find_zone(key)
    if zone is None or zone.key == "UTC" or zone.key[0] in "+-":
        return moment
    rules: tzinfo = ZoneInfo(zone.key)
    candidates = (moment.replace(tzinfo=rules, fold=fold) for fold in (0, 1))
    return next((each for each in candidates if each.utcoffset() == moment.utcoffset()), moment)


def from_python(value: date | time | timedelta) -> Slots | None:
    """None for a time that has a zone, since Temporal has no such thing."""
    if isinstance(value, date):
        return PlainDate(value.toordinal() - _EPOCH.toordinal())
    if isinstance(value, timedelta):
        return InternalDuration(time=_nanoseconds(value)).balanced(Unit.DAY)
    return (
        None if value.tzinfo else PlainTime(_nanoseconds(datetime.combine(_EPOCH, value) - _EPOCH))
    )


def _nanoseconds(span: timedelta) -> int:
    return timedelta.__floordiv__(span, _MICROSECOND) * 1000
