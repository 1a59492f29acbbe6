"""https://tc39.es/proposal-temporal/#sec-temporal-zoneddatetime-objects"""

from shapeling.chronology.zones.identifiers import primary_identifier
from shapeling.chronology.zones.transitions import next_transition, previous_transition
from shapeling.numeric.parsing import narrow
from shapeling.numeric.rounding import round_to_increment
from shapeling.objects.values import Value, null, undefined
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.operations.conversions import to_bigint
from shapeling.runtime.realm import Realm

from .arithmetic import zoned_add
from .conversions import (
    rejects_overflow,
    to_plain_time,
    to_zoned_date_time,
    zoned_from_fields,
    zoned_options,
)
from .fields import DATE_TIME_FIELDS, changed_fields, date_fields, time_fields
from .identifiers import (
    calendar_argument,
    require_same_calendar,
    require_string,
    to_calendar,
    to_time_zone,
    zone_named,
)
from .members import TemporalClass
from .options import TemporalOptions, shorthand_options
from .printing import offset_string, zoned_string
from .relative import ZonedOrigin
from .units import NS_PER_DAY, NS_PER_HOUR, NS_PER_MS, TIME_UNITS, UNITS, Unit
from .values import (
    MAX_EPOCH_NS,
    ZERO,
    Duration,
    Instant,
    PlainDate,
    PlainDateTime,
    PlainTime,
    ZonedDateTime,
    check_epoch_ns,
)
from .wall_clocks import instant_for, interpret_offset, start_of_day

__stops__ = "anywhere"

zoned = TemporalClass(ZonedDateTime, 2, to_zoned_date_time)
zoned.calendar_getters()
zoned.time_getters()
zoned.epoch_getters()
zoned.getter("timeZoneId")(lambda realm, this: this.zone.key)
zoned.getter("offsetNanoseconds")(lambda realm, this: this.offset)
zoned.getter("offset")(lambda realm, this: offset_string(this.offset))
zoned.ordered_by(lambda this: this.epoch_ns)
zoned.equal_by(lambda this: (this.epoch_ns, primary_identifier(this.zone.key), this.calendar))
zoned.method("toInstant", 0)(lambda realm, this: Instant(this.epoch_ns))
zoned.method("toPlainDate", 0)(lambda realm, this: PlainDate(this.date, this.calendar))
zoned.method("toPlainTime", 0)(lambda realm, this: PlainTime(this.time))
zoned.method("toPlainDateTime", 0)(lambda realm, this: PlainDateTime(this.wall, this.calendar))
zoned.method("startOfDay", 0)(lambda realm, this: this.at(start_of_day(this.zone, this.date)))


@zoned.construct
def construct(realm: Realm, nanoseconds: Value, zone_id: Value, calendar: Value) -> ZonedDateTime:
    epoch_ns = check_epoch_ns(to_bigint(nanoseconds))
    zone = zone_named(require_string(zone_id, "a time zone"))
    return ZonedDateTime(epoch_ns, zone, calendar_argument(calendar))


def _day_bounds(this: ZonedDateTime) -> tuple[int, int]:
    return start_of_day(this.zone, this.date), start_of_day(this.zone, this.date + 1)


@zoned.getter("hoursInDay")
def hours_in_day(realm: Realm, this: ZonedDateTime) -> Value:
    start, end = _day_bounds(this)
    return narrow((end - start) / NS_PER_HOUR)


@zoned.adds
def add(this: ZonedDateTime, duration: Duration, options: Value) -> ZonedDateTime:
    return this.at(zoned_add(this, duration.internal, rejects_overflow(options)))


@zoned.differs
def until(this: ZonedDateTime, other: ZonedDateTime, options: Value, sign: int) -> Duration:
    require_same_calendar(this, other)
    settings = TemporalOptions(options).difference_settings(sign, UNITS, Unit.HOUR)
    keys = this.zone.key, other.zone.key
    if settings.largest >= Unit.DAY and primary_identifier(keys[0]) != primary_identifier(keys[1]):
        raise range_error("Days cannot be counted between two time zones: {} and {}".format(*keys))
    if this.epoch_ns == other.epoch_ns:
        return ZERO
    difference = ZonedOrigin(this).difference(other.epoch_ns, settings)
    return difference.balanced(min(settings.largest, Unit.HOUR))


@zoned.method("with", length=1)
def with_(realm: Realm, this: ZonedDateTime, item: Value, options: Value) -> ZonedDateTime:
    place = {"offset": this.offset, "timeZone": this.zone}
    fields = date_fields(this) | time_fields(this.time) | place
    fields = changed_fields(this, fields, item, (*DATE_TIME_FIELDS, "offset"))
    return zoned_from_fields(this.calendar, fields, *zoned_options(options, "prefer"))


@zoned.method("withPlainTime", length=0)
def with_plain_time(realm: Realm, this: ZonedDateTime, time: Value) -> ZonedDateTime:
    if time is undefined:
        return this.at(start_of_day(this.zone, this.date))
    return this.at(instant_for(this.zone, this.date * NS_PER_DAY + to_plain_time(time).time))


@zoned.method("withTimeZone", length=1)
def with_time_zone(realm: Realm, this: ZonedDateTime, zone: Value) -> ZonedDateTime:
    return ZonedDateTime(this.epoch_ns, to_time_zone(zone), this.calendar)


@zoned.method("withCalendar", length=1)
def with_calendar(realm: Realm, this: ZonedDateTime, calendar: Value) -> ZonedDateTime:
    return ZonedDateTime(this.epoch_ns, this.zone, to_calendar(calendar))


@zoned.method("round", length=1)
def round_(realm: Realm, this: ZonedDateTime, round_to: Value) -> ZonedDateTime:
    options = shorthand_options(realm, round_to, "smallestUnit")
    rounding = options.clock_rounding((Unit.DAY, *TIME_UNITS))
    if rounding.step == 1:
        return this
    if rounding.unit is not Unit.DAY:
        wall = rounding.of_clock(this.wall)
        return this.at(interpret_offset(this.zone, wall, this.offset, option="prefer"))
    start, end = _day_bounds(this)
    # Clocks that go back over midnight bring a date again after the next has started.
    elapsed = min(this.epoch_ns, end - 1) - start
    return this.at(start + round_to_increment(elapsed, end - start, rounding.mode))


@zoned.method("getTimeZoneTransition", length=1)
def get_time_zone_transition(realm: Realm, this: ZonedDateTime, options: Value) -> object:
    reader = shorthand_options(realm, options, "direction")
    direction = reader.choice("direction", ("next", "previous"), None)
    if direction is None:
        raise range_error("The option direction is required")
    if direction == "next":
        time = next_transition(this.zone, this.epoch_ns // NS_PER_MS)
    else:
        time = previous_transition(this.zone, (this.epoch_ns - 1) // NS_PER_MS)
    return null if time is None or time * NS_PER_MS > MAX_EPOCH_NS else this.at(time * NS_PER_MS)


@zoned.method("toString", length=0)
def to_string(realm: Realm, this: ZonedDateTime, options_value: Value) -> str:
    options = TemporalOptions(options_value)
    show_calendar, digits = options.calendar_name(), options.fractional_second_digits()
    show_offset = options.choice("offset", ("auto", "never"), "auto")
    mode, unit = options.rounding_mode("trunc"), options.unit("smallestUnit")
    show_zone = options.choice("timeZoneName", ("auto", "never", "critical"), "auto")
    precision = options.to_precision(digits, mode, unit)
    rounded = this.at(precision.rounding.of_instant(this.epoch_ns))
    return zoned_string(rounded, precision.digits, show_offset, show_zone, show_calendar)
