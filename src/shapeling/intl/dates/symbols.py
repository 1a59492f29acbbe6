"""The names of eras, months, days and the parts of a day."""

from typing import Final, NamedTuple

from shapeling.chronology.calendars import MonthCode
from shapeling.cldr.tables import by_language, find, supplemental, text

__stops__ = "anywhere"

_CLDR_CALENDARS: Final = {"gregory": "gregorian", "ethioaa": "ethiopic-amete-alem"}
_WEEKDAYS: Final = ("thu", "fri", "sat", "sun", "mon", "tue", "wed")  # From 1 January 1970.
_WIDTHS: Final = {4: "wide", 5: "narrow", 6: "short"}
_ERA_WIDTHS: Final = {4: "eraNames", 5: "eraNarrow"}


def cldr_calendar(identifier: str) -> str:
    return _CLDR_CALENDARS.get(identifier, identifier)


def _form(field: str) -> tuple[str, str]:
    return "stand-alone" if field[0] in "Lc" else "format", _WIDTHS.get(len(field), "abbreviated")


class Symbols(NamedTuple):
    """Each method takes the field of a pattern, whose letter and length say which form is meant."""

    locale: str
    calendar: str  # As CLDR names it.

    def era(self, field: str, name: str) -> str:
        calendar = "gregorian" if name in ("ce", "bce") else self.calendar
        width = _ERA_WIDTHS.get(len(field), "eraAbbr")
        return (
            find(self.locale, calendar, "eras", width, supplemental("eras")[calendar][name]) or name
        )

    def month(self, field: str, code: MonthCode, is_leap_year: bool) -> str:
        key = str(code.number)
        if self.calendar == "hebrew":  # Its months are numbered as in a leap year.
            number = code.number + (code.is_leap or code.number > 5)
            key = "7-leap" if number == 7 and is_leap_year else str(number)
        name = text(self.locale, self.calendar, "months", *_form(field), key)
        return self.leap_month(name, *_form(field)) if code.is_leap else name

    def leap_month(self, name: str, context: str = "numeric", width: str = "all") -> str:
        pattern = find(self.locale, self.calendar, "monthPatterns", context, width, "leap")
        return (pattern or "{0}").replace("{0}", name)

    def year_name(self, position: int) -> str:
        """In the cycle of sixty."""
        path = "cyclicNameSets", "years", "format", "abbreviated", str(position)
        return find(self.locale, self.calendar, *path) or str(position)

    def weekday(self, field: str, date: int) -> str:
        return text(self.locale, self.calendar, "days", *_form(field), _WEEKDAYS[date % 7])

    def day_period(self, field: str, hour: int, is_on_the_hour: bool) -> str:
        path = self.calendar, "dayPeriods", *_form(field)
        periods = []
        if field[0] != "a" and (rules := by_language(supplemental("dayPeriods"), self.locale)):
            hours, has_noon = rules
            periods = ["noon"] * (has_noon and hour == 12 and is_on_the_hour)
            periods += [hours.split(" ")[hour]] * (field[0] == "B")
        names = (find(self.locale, *path, each) for each in (*periods, "am" if hour < 12 else "pm"))
        return next(filter(None, names))
