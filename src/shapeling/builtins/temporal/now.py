"""https://tc39.es/proposal-temporal/#sec-temporal-now-object"""

from time import time_ns

from shapeling.chronology.zones import local_zone
from shapeling.chronology.zones.identifiers import identified
from shapeling.objects.values import Value, undefined
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.realm import Realm

from ..classes import declare_function
from .identifiers import to_time_zone
from .units import NS_PER_MS
from .values import Instant, PlainDate, PlainDateTime, PlainTime, ZonedDateTime

__stops__ = "anywhere"

now_object = Intrinsic("Temporal.Now")
now_object.to_string_tag("Temporal.Now")


@declare_function(now_object, "instant", length=0)
def instant(realm: Realm) -> Instant:
    """To the microsecond, so that it fits a `datetime`."""
    return Instant(time_ns() // 1000 * 1000)


@declare_function(now_object, "timeZoneId", length=0)
def time_zone_id(realm: Realm) -> str:
    return zoned_date_time_iso(realm, undefined).zone.key


@declare_function(now_object, "zonedDateTimeISO", length=0)
def zoned_date_time_iso(realm: Realm, zone: Value) -> ZonedDateTime:
    now = instant(realm).epoch_ns
    if zone is undefined:
        return ZonedDateTime(now, identified(local_zone(realm.agent.time_zone), now // NS_PER_MS))
    return ZonedDateTime(now, to_time_zone(zone))


@declare_function(now_object, "plainDateTimeISO", length=0)
def plain_date_time_iso(realm: Realm, zone: Value) -> PlainDateTime:
    return PlainDateTime(zoned_date_time_iso(realm, zone).wall)


@declare_function(now_object, "plainDateISO", length=0)
def plain_date_iso(realm: Realm, zone: Value) -> PlainDate:
    return PlainDate(zoned_date_time_iso(realm, zone).date)


@declare_function(now_object, "plainTimeISO", length=0)
def plain_time_iso(realm: Realm, zone: Value) -> PlainTime:
    return PlainTime(zoned_date_time_iso(realm, zone).time)
