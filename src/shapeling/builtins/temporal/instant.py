"""https://tc39.es/proposal-temporal/#sec-temporal-instant-objects"""

from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.operations.conversions import to_bigint, to_number
from shapeling.runtime.realm import Realm

from .conversions import to_instant
from .identifiers import to_time_zone
from .members import TemporalClass
from .options import TemporalOptions, shorthand_options, uneven_increment
from .printing import rounded_offset_string, wall_string
from .units import NS_PER_DAY, NS_PER_MS, TIME_UNITS, Unit
from .values import Duration, Instant, InternalDuration, ZonedDateTime, offset_at

__stops__ = "anywhere"

instant = TemporalClass(Instant, 1, to_instant)
instant.epoch_getters()
instant.ordered_by(lambda this: this.epoch_ns)
instant.equal_by(lambda this: this.epoch_ns)


@instant.construct
@instant.static("fromEpochNanoseconds", length=1)
def from_epoch_nanoseconds(realm: Realm, epoch_ns: Value) -> Instant:
    return Instant(to_bigint(epoch_ns))


@instant.static("fromEpochMilliseconds", length=1)
def from_epoch_milliseconds(realm: Realm, milliseconds: Value) -> Instant:
    number = to_number(milliseconds)
    if not float(number).is_integer():
        raise range_error(f"epochMilliseconds must be an integer, not {describe(number)}")
    return Instant(int(number) * NS_PER_MS)


@instant.adds
def add(this: Instant, duration: Duration, options: Value) -> Instant:
    if duration.largest_unit >= Unit.DAY:
        raise range_error("Days and larger units need a time zone: use a Temporal.ZonedDateTime")
    return Instant(this.epoch_ns + duration.internal.time)


@instant.differs
def until(this: Instant, other: Instant, options: Value, sign: int) -> Duration:
    largest, rounding = TemporalOptions(options).difference_settings(sign, TIME_UNITS, Unit.SECOND)
    time = rounding.of_duration(other.epoch_ns - this.epoch_ns)
    return InternalDuration(time=time).balanced(largest)


@instant.method("round", length=1)
def round_(realm: Realm, this: Instant, round_to: Value) -> Instant:
    rounding = shorthand_options(realm, round_to, "smallestUnit").rounding(TIME_UNITS)
    if NS_PER_DAY % rounding.step:
        raise uneven_increment(rounding, Unit.DAY)
    return Instant(rounding.of_instant(this.epoch_ns))


@instant.method("toString", length=0)
def to_string(realm: Realm, this: Instant, options_value: Value) -> str:
    options = TemporalOptions(options_value)
    digits, mode = options.fractional_second_digits(), options.rounding_mode("trunc")
    unit, zone = options.unit("smallestUnit"), options.get("timeZone")
    precision = options.to_precision(digits, mode, unit)
    epoch_ns = precision.rounding.of_instant(this.epoch_ns)
    if zone is undefined:
        return wall_string(epoch_ns, precision.digits) + "Z"
    offset = offset_at(to_time_zone(zone), epoch_ns)
    return wall_string(epoch_ns + offset, precision.digits) + rounded_offset_string(offset)


@instant.method("toZonedDateTimeISO", length=1)
def to_zoned_date_time_iso(realm: Realm, this: Instant, zone: Value) -> ZonedDateTime:
    return ZonedDateTime(this.epoch_ns, to_time_zone(zone))
