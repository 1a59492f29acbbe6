"""https://tc39.es/proposal-temporal/#sec-temporal-plainmonthday-objects"""

from shapeling.objects.values import Value, undefined
from shapeling.runtime.realm import Realm

from .conversions import rejects_overflow, to_plain_month_day
from .fields import DATE_FIELDS, changed_fields, completed_fields, date_fields
from .identifiers import calendar_argument
from .members import TemporalClass
from .options import to_integer_with_truncation
from .parsing import REFERENCE_YEAR
from .resolution import date_from_fields, iso_date, month_day_from_fields
from .values import PlainDate, PlainMonthDay

__stops__ = "anywhere"

plain_month_day = TemporalClass(PlainMonthDay, 2, to_plain_month_day)
plain_month_day.calendar_getters(("calendarId", "monthCode", "day"))
plain_month_day.equal_by(lambda this: (this.date, this.calendar))
plain_month_day.date_to_string()


@plain_month_day.construct
def construct(
    realm: Realm, month: Value, day: Value, calendar_id: Value, reference_year: Value
) -> PlainMonthDay:
    numbers = to_integer_with_truncation(month), to_integer_with_truncation(day)
    calendar = calendar_argument(calendar_id)
    year = (
        REFERENCE_YEAR
        if reference_year is undefined
        else to_integer_with_truncation(reference_year)
    )
    return PlainMonthDay(iso_date(year, *numbers), calendar)


@plain_month_day.method("with", length=1)
def with_(realm: Realm, this: PlainMonthDay, item: Value, options: Value) -> PlainMonthDay:
    fields = changed_fields(this, date_fields(this, ("monthCode", "day")), item, DATE_FIELDS)
    return month_day_from_fields(this.calendar, fields, rejects_overflow(options))


@plain_month_day.method("toPlainDate", length=1)
def to_plain_date(realm: Realm, this: PlainMonthDay, item: Value) -> PlainDate:
    fields = completed_fields(this, item, "year")
    return PlainDate(date_from_fields(this.calendar, fields, False), this.calendar)
