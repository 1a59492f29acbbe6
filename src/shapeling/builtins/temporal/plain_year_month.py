"""https://tc39.es/proposal-temporal/#sec-temporal-plainyearmonth-objects"""

from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.realm import Realm

from .arithmetic import date_add
from .conversions import rejects_overflow, to_plain_year_month
from .fields import YEAR_MONTH_FIELDS, changed_fields, completed_fields, date_fields
from .identifiers import calendar_argument, require_same_calendar
from .members import TemporalClass
from .options import TemporalOptions, to_integer_with_truncation
from .relative import date_difference
from .resolution import date_from_fields, iso_date, year_month_from_fields
from .units import Unit
from .values import ZERO, Duration, PlainDate, PlainYearMonth, check_date

__stops__ = "anywhere"

plain_year_month = TemporalClass(PlainYearMonth, 2, to_plain_year_month)
plain_year_month.calendar_getters(("calendarId", "era", "eraYear", "year", "month", "monthCode"))
plain_year_month.calendar_getters(("daysInYear", "daysInMonth", "monthsInYear", "inLeapYear"))
plain_year_month.ordered_by(lambda this: this.date)
plain_year_month.equal_by(lambda this: (this.date, this.calendar))
plain_year_month.date_to_string()


@plain_year_month.construct
def construct(
    realm: Realm, year: Value, month: Value, calendar_id: Value, reference_day: Value
) -> PlainYearMonth:
    numbers = to_integer_with_truncation(year), to_integer_with_truncation(month)
    calendar = calendar_argument(calendar_id)
    day = 1 if reference_day is undefined else to_integer_with_truncation(reference_day)
    return PlainYearMonth(iso_date(*numbers, day), calendar)


def _first_day(this: PlainYearMonth) -> int:
    return check_date(this.date - this.calendar.split(this.date).day + 1)


@plain_year_month.adds
def add(this: PlainYearMonth, duration: Duration, options: Value) -> PlainYearMonth:
    reject = rejects_overflow(options)
    if any(duration.internal[2:]):
        raise range_error("Only years and months can be added to a Temporal.PlainYearMonth")
    date = date_add(this.calendar, _first_day(this), duration.internal, reject)
    return PlainYearMonth(date, this.calendar)


@plain_year_month.differs
def until(this: PlainYearMonth, other: PlainYearMonth, options: Value, sign: int) -> Duration:
    require_same_calendar(this, other)
    settings = TemporalOptions(options).difference_settings(
        sign, (Unit.YEAR, Unit.MONTH), Unit.YEAR
    )
    if this.date == other.date:
        return ZERO
    return date_difference(this.calendar, _first_day(this), _first_day(other), settings, Unit.MONTH)


@plain_year_month.method("with", length=1)
def with_(realm: Realm, this: PlainYearMonth, item: Value, options: Value) -> PlainYearMonth:
    fields = changed_fields(this, date_fields(this), item, YEAR_MONTH_FIELDS)
    return year_month_from_fields(this.calendar, fields, rejects_overflow(options))


@plain_year_month.method("toPlainDate", length=1)
def to_plain_date(realm: Realm, this: PlainYearMonth, item: Value) -> PlainDate:
    fields = completed_fields(this, item, "day")
    return PlainDate(date_from_fields(this.calendar, fields, False), this.calendar)
