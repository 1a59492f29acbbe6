"""https://tc39.es/proposal-temporal/#sec-temporal-plaindate-objects"""

from shapeling.numeric.rounding import divide
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.realm import Realm

from .arithmetic import date_add
from .conversions import rejects_overflow, to_plain_date, to_plain_time
from .fields import DATE_FIELDS, changed_fields, date_fields
from .identifiers import calendar_argument, require_same_calendar, to_calendar, to_time_zone
from .members import TemporalClass
from .options import TemporalOptions, to_integer_with_truncation
from .relative import date_difference
from .resolution import date_from_fields, iso_date, month_day_from_fields, year_month_from_fields
from .units import DATE_UNITS, NS_PER_DAY, Unit
from .values import Duration, PlainDate, PlainDateTime, PlainMonthDay, PlainYearMonth, ZonedDateTime
from .wall_clocks import instant_for, start_of_day

__stops__ = "anywhere"

plain_date = TemporalClass(PlainDate, 3, to_plain_date)
plain_date.calendar_getters()
plain_date.ordered_by(lambda this: this.date)
plain_date.equal_by(lambda this: (this.date, this.calendar))
plain_date.date_to_string()


@plain_date.construct
def construct(realm: Realm, year: Value, month: Value, day: Value, calendar_id: Value) -> PlainDate:
    numbers = [to_integer_with_truncation(each) for each in (year, month, day)]
    calendar = calendar_argument(calendar_id)
    return PlainDate(iso_date(*numbers), calendar)


@plain_date.adds
def add(this: PlainDate, duration: Duration, options: Value) -> PlainDate:
    days = divide(duration.internal.fixed_part, NS_PER_DAY, "trunc")
    whole = duration.internal._replace(days=days)
    return PlainDate(
        date_add(this.calendar, this.date, whole, rejects_overflow(options)), this.calendar
    )


@plain_date.differs
def until(this: PlainDate, other: PlainDate, options: Value, sign: int) -> Duration:
    require_same_calendar(this, other)
    settings = TemporalOptions(options).difference_settings(sign, DATE_UNITS, Unit.DAY)
    return date_difference(this.calendar, this.date, other.date, settings, Unit.DAY)


@plain_date.method("with", length=1)
def with_(realm: Realm, this: PlainDate, item: Value, options: Value) -> PlainDate:
    fields = changed_fields(this, date_fields(this), item, DATE_FIELDS)
    return PlainDate(
        date_from_fields(this.calendar, fields, rejects_overflow(options)), this.calendar
    )


@plain_date.method("withCalendar", length=1)
def with_calendar(realm: Realm, this: PlainDate, calendar: Value) -> PlainDate:
    return PlainDate(this.date, to_calendar(calendar))


@plain_date.method("toPlainYearMonth", length=0)
def to_plain_year_month(realm: Realm, this: PlainDate) -> PlainYearMonth:
    return year_month_from_fields(this.calendar, date_fields(this), False)


@plain_date.method("toPlainMonthDay", length=0)
def to_plain_month_day(realm: Realm, this: PlainDate) -> PlainMonthDay:
    return month_day_from_fields(this.calendar, date_fields(this), False)


@plain_date.method("toPlainDateTime", length=0)
def to_plain_date_time(realm: Realm, this: PlainDate, time_like: Value) -> PlainDateTime:
    time = 0 if time_like is undefined else to_plain_time(time_like).time
    return PlainDateTime(this.date * NS_PER_DAY + time, this.calendar)


@plain_date.method("toZonedDateTime", length=1)
def to_zoned_date_time(realm: Realm, this: PlainDate, item: Value) -> ZonedDateTime:
    if isinstance(item, JSObject) and (zone_like := item.get("timeZone")) is not undefined:
        zone, time_like = to_time_zone(zone_like), item.get("plainTime")
    else:
        zone, time_like = to_time_zone(item), undefined
    if time_like is undefined:
        return ZonedDateTime(start_of_day(zone, this.date), zone, this.calendar)
    wall = to_plain_date_time(realm, this, time_like).wall
    return ZonedDateTime(instant_for(zone, wall), zone, this.calendar)
