"""Python's `datetime` as a time value."""

from datetime import datetime, timedelta

from shapeling.chronology.zones import TimeZone, local_zone

__stops__ = "anywhere"

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)


def time_value_of(moment: datetime, zone: TimeZone | None = None) -> float:
    """A naive moment is in the scripts' local time: that of the zone, or else the process's.

    `timestamp()` and `astimezone()` would round, and fail near `datetime.min` and `datetime.max`.
    """
    wall_clock = datetime.combine(moment.date(), moment.time()) - _EPOCH
    offset = moment.utcoffset()
    if offset is None:
        return local_zone(zone).to_utc(wall_clock // _MILLISECOND, moment.fold)
    return (wall_clock - offset) // _MILLISECOND
