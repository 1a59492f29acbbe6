"""https://tc39.es/proposal-temporal/#sec-temporal-plaindatetime-objects"""

from shapeling.objects.values import Value, undefined
from shapeling.runtime.realm import Realm

from .arithmetic import wall_add
from .conversions import rejects_overflow, to_plain_date_time, to_plain_time
from .fields import DATE_TIME_FIELDS, changed_fields, date_fields, time_arguments, time_fields
from .identifiers import calendar_argument, require_same_calendar, to_calendar, to_time_zone
from .members import TemporalClass
from .options import TemporalOptions, shorthand_options, to_integer_with_truncation
from .printing import calendar_annotation, wall_string
from .relative import Origin
from .resolution import iso_date, time_from_fields, wall_from_fields
from .units import NS_PER_DAY, TIME_UNITS, UNITS, Unit
from .values import Duration, PlainDate, PlainDateTime, PlainTime, ZonedDateTime, check_wall
from .wall_clocks import instant_for

__stops__ = "anywhere"

plain_date_time = TemporalClass(PlainDateTime, 3, to_plain_date_time)
plain_date_time.calendar_getters()
plain_date_time.time_getters()
plain_date_time.ordered_by(lambda this: this.wall)
plain_date_time.equal_by(lambda this: (this.wall, this.calendar))
plain_date_time.method("toPlainDate", 0)(lambda realm, this: PlainDate(this.date, this.calendar))
plain_date_time.method("toPlainTime", 0)(lambda realm, this: PlainTime(this.time))


@plain_date_time.construct
def construct(realm: Realm, year: Value, month: Value, day: Value, *rest: Value) -> PlainDateTime:
    numbers = [to_integer_with_truncation(each) for each in (year, month, day)]
    time = time_arguments(rest)
    calendar = calendar_argument(rest[6] if len(rest) > 6 else undefined)
    return PlainDateTime(iso_date(*numbers) * NS_PER_DAY + time_from_fields(time, True), calendar)


@plain_date_time.adds
def add(this: PlainDateTime, duration: Duration, options: Value) -> PlainDateTime:
    wall = wall_add(this.calendar, this.wall, duration.internal, rejects_overflow(options))
    return PlainDateTime(wall, this.calendar)


@plain_date_time.differs
def until(this: PlainDateTime, other: PlainDateTime, options: Value, sign: int) -> Duration:
    require_same_calendar(this, other)
    settings = TemporalOptions(options).difference_settings(sign, UNITS, Unit.DAY)
    difference = Origin(this.wall, this.calendar).difference(other.wall, settings)
    return difference.balanced(settings.largest)


@plain_date_time.method("with", length=1)
def with_(realm: Realm, this: PlainDateTime, item: Value, options: Value) -> PlainDateTime:
    fields = changed_fields(
        this, date_fields(this) | time_fields(this.time), item, DATE_TIME_FIELDS
    )
    wall = wall_from_fields(this.calendar, fields, rejects_overflow(options))
    return PlainDateTime(wall, this.calendar)


@plain_date_time.method("withPlainTime", length=0)
def with_plain_time(realm: Realm, this: PlainDateTime, time_like: Value) -> PlainDateTime:
    time = 0 if time_like is undefined else to_plain_time(time_like).time
    return PlainDateTime(this.date * NS_PER_DAY + time, this.calendar)


@plain_date_time.method("withCalendar", length=1)
def with_calendar(realm: Realm, this: PlainDateTime, calendar: Value) -> PlainDateTime:
    return PlainDateTime(this.wall, to_calendar(calendar))


@plain_date_time.method("round", length=1)
def round_(realm: Realm, this: PlainDateTime, round_to: Value) -> PlainDateTime:
    options = shorthand_options(realm, round_to, "smallestUnit")
    rounding = options.clock_rounding((Unit.DAY, *TIME_UNITS))
    return PlainDateTime(rounding.of_clock(this.wall), this.calendar)


@plain_date_time.method("toString", length=0)
def to_string(realm: Realm, this: PlainDateTime, options_value: Value) -> str:
    options = TemporalOptions(options_value)
    annotation = calendar_annotation(this.calendar, options.calendar_name())
    digits, rounding = options.precision()
    return wall_string(check_wall(rounding.of_clock(this.wall)), digits) + annotation


@plain_date_time.method("toZonedDateTime", length=1)
def to_zoned_date_time(
    realm: Realm, this: PlainDateTime, zone_like: Value, options: Value
) -> ZonedDateTime:
    zone = to_time_zone(zone_like)
    epoch_ns = instant_for(zone, this.wall, TemporalOptions(options).disambiguation())
    return ZonedDateTime(epoch_ns, zone, this.calendar)
