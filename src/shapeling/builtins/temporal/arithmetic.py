"""Adding durations to dates, and the durations between them."""

from shapeling.chronology.calendars import Calendar, CalendarDate
from shapeling.numeric.rounding import divide

from .resolution import day_in_month, month_in_year
from .units import NS_PER_DAY, Unit, sign_of
from .values import InternalDuration, ZonedDateTime, check_date, check_epoch_ns, check_wall
from .wall_clocks import instant_for

__stops__ = "anywhere"


def date_add(
    calendar: Calendar, date: int, duration: InternalDuration, reject: bool = False
) -> int:
    """CalendarDateAdd, which leaves out the duration's time."""
    if duration.years or duration.months:
        start = calendar.split(date)
        index = _years_on(calendar, start, duration.years, reject) + duration.months
        date = day_in_month(calendar, index, start.day, reject)
    return check_date(date + 7 * duration.weeks + duration.days)


def _years_on(calendar: Calendar, start: CalendarDate, years: int, reject: bool = False) -> int:
    """The index of the same month in another year."""
    code = calendar.month_code(start.year, start.month)
    return month_in_year(calendar, start.year + years, code, reject)


def date_until(calendar: Calendar, one: int, two: int, largest: Unit) -> InternalDuration:
    """CalendarDateUntil: the most of each unit that does not pass `two`."""
    if largest <= Unit.WEEK:
        weeks = divide(two - one, 7, "trunc") if largest is Unit.WEEK else 0
        return InternalDuration(0, 0, weeks, two - one - 7 * weeks)
    sign, start, end = sign_of(two - one), calendar.split(one), calendar.split(two)
    years = end.year - start.year if largest is Unit.YEAR else 0
    while years and _surpasses(calendar, start, years, end, sign):
        years -= sign
    base = _years_on(calendar, start, years)
    months = end.month_index - base
    if months and sign_of(start.day - end.day) == sign:
        months -= sign
    return InternalDuration(
        years, months, 0, two - day_in_month(calendar, base + months, start.day, False)
    )


def _surpasses(
    calendar: Calendar, start: CalendarDate, years: int, end: CalendarDate, sign: int
) -> bool:
    """Whether so many years go past the end, by the month's code or by the month that it gives."""
    codes = [calendar.month_code(each.year, each.month) for each in (start, end)]
    by_code = (start.year + years, codes[0], start.day), (end.year, codes[1], end.day)
    by_index = (_years_on(calendar, start, years), start.day), (end.month_index, end.day)
    return any(a > b if sign > 0 else a < b for a, b in (by_code, by_index))


def wall_add(
    calendar: Calendar, wall: int, duration: InternalDuration, reject: bool = False
) -> int:
    date, time = divmod(wall, NS_PER_DAY)
    days, time = divmod(time + duration.fixed_part, NS_PER_DAY)
    return date_add(calendar, date, duration._replace(days=days), reject) * NS_PER_DAY + time


def wall_until(calendar: Calendar, one: int, two: int, largest: Unit) -> InternalDuration:
    """DifferenceISODateTime"""
    if largest < Unit.DAY:
        return InternalDuration(time=two - one)
    date, days = one // NS_PER_DAY, divide(two - one, NS_PER_DAY, "trunc")
    time = two - one - days * NS_PER_DAY
    return date_until(calendar, date, date + days, largest)._replace(time=time)


def zoned_add(start: ZonedDateTime, duration: InternalDuration, reject: bool = False) -> int:
    """AddZonedDateTime: days and larger units move the wall clock, and the rest is exact."""
    epoch_ns = start.epoch_ns
    if any(duration[:4]):
        date = date_add(start.calendar, start.date, duration, reject)
        epoch_ns = instant_for(start.zone, check_wall(date * NS_PER_DAY + start.time))
    return check_epoch_ns(epoch_ns + duration.time)


def zoned_until(start: ZonedDateTime, epoch_ns: int, largest: Unit) -> InternalDuration:
    """DifferenceZonedDateTime"""
    end, sign = start.at(epoch_ns), sign_of(epoch_ns - start.epoch_ns)
    if start.date == end.date:
        return InternalDuration(time=epoch_ns - start.epoch_ns)
    # The last day on which the start's time of day is not past the end.
    date = end.date - sign * (sign_of(end.time - start.time) == -sign)
    while (
        sign_of(time := epoch_ns - instant_for(start.zone, date * NS_PER_DAY + start.time)) == -sign
    ):
        date -= sign
    return date_until(start.calendar, start.date, date, max(largest, Unit.DAY))._replace(time=time)
