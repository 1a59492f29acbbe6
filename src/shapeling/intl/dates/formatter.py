"""A moment by a pattern."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Final, NamedTuple

from shapeling.chronology.calendars import ISO, Calendar, CalendarDate
from shapeling.chronology.calendars.solar import GREGORY
from shapeling.chronology.gregorian import MS_PER_DAY, MS_PER_HOUR, MS_PER_MINUTE, MS_PER_SECOND
from shapeling.chronology.zones import TimeZone
from shapeling.cldr.tables import supplemental

from ..numbers.systems import digit_table, numbering_systems
from ..parts import LITERAL, Part
from .patterns import KINDS, Kind, skeleton_of, tokens
from .symbols import Symbols, cldr_calendar

__stops__ = "anywhere"

_PART_TYPES: Final = {
    Kind.ERA: "era", Kind.YEAR: "year", Kind.MONTH: "month", Kind.WEEKDAY: "weekday",
    Kind.DAY: "day", Kind.DAY_PERIOD: "dayPeriod", Kind.HOUR: "hour", Kind.MINUTE: "minute",
    Kind.SECOND: "second", Kind.FRACTION: "fractionalSecond", Kind.ZONE: "timeZoneName",
}  # fmt: skip
_YEAR_TYPES: Final = {"r": "relatedYear", "U": "yearName"}
_HEBREW_MILLENNIUM: Final = 5000  # It goes without saying in Hebrew numerals.


class Conventions(NamedTuple):
    """What a pattern's meaning depends on."""

    locale: str
    calendar: Calendar
    numbering_system: str

    @property
    def symbols(self) -> Symbols:
        return Symbols(self.locale, cldr_calendar(self.calendar.id))


class Moment:
    """A time value as the clock and the calendar show it in a zone."""

    __slots__ = ("calendar", "clock", "date", "parts", "time", "zone")

    def __init__(self, time: int, zone: TimeZone, calendar: Calendar) -> None:
        self.time, self.zone = time, zone
        self.calendar = GREGORY if calendar is ISO else calendar
        self.date, self.clock = divmod(time + zone.offset_at(time), MS_PER_DAY)
        self.parts: CalendarDate = calendar.split(self.date)

    @property
    def hour(self) -> int:
        return self.clock // MS_PER_HOUR

    @property
    def era(self) -> tuple[str, int]:
        """With the year in it. A calendar with no eras counts its years in cycles of sixty."""
        if self.calendar.eras:
            return self.calendar.era_of(self.date, self.parts.year)
        return "", (self.parts.year - 4) % 60 + 1


Writer = Callable[[Moment], str]


class DateFormatter:
    def __init__(self, conventions: Conventions, pattern: str) -> None:
        """After a tab, the pattern may have numbering systems, such as "hebr" or "d=hanidays"."""
        self._conventions = conventions
        self._symbols = conventions.symbols
        pattern, _, systems = pattern.partition("\t")
        if not systems and conventions.calendar.id == "japanese" and "年" in pattern:
            is_in_japanese = conventions.locale.partition("-")[0] == "ja"
            systems = "y=jpanyear" if is_in_japanese else ""  # A reign's first year has a name.
        self._systems = dict(each.rpartition("=")[::2] for each in systems.split(";") if each)
        self._kinds = skeleton_of(pattern).keys()
        self._steps = [self._step(*token) for token in tokens(pattern)]

    def format(self, moment: Moment) -> list[Part]:
        return [(kind, write(moment)) for kind, write in self._steps]

    def _step(self, field: str, literal: str) -> tuple[str, Writer]:
        if not field:
            literal = _with_plain_spaces(literal)
            return LITERAL, lambda moment: literal
        kind = KINDS[field[0]]
        return _YEAR_TYPES.get(field[0], _PART_TYPES[kind]), self._writer(field, kind)

    def _writer(self, field: str, kind: Kind) -> Writer:
        symbols, number = self._symbols, self._numerals(field)
        match kind:
            case Kind.ERA:
                return lambda moment: (
                    moment.era[0] and _with_plain_spaces(symbols.era(field, moment.era[0]))
                )
            case Kind.YEAR:
                return self._year_writer(field)
            case Kind.MONTH:
                return self._month_writer(field)
            case Kind.WEEKDAY:
                return lambda moment: symbols.weekday(field, moment.date)
            case Kind.DAY:
                return lambda moment: number(moment.parts.day)
            case Kind.DAY_PERIOD:
                return self._day_period_writer(field)
            case Kind.HOUR:
                cycle, zero = 12 if field[0] in "hK" else 24, {"h": 12, "k": 24}.get(field[0], 0)
                return lambda moment: number(moment.hour % cycle or zero)
            case Kind.MINUTE:
                return lambda moment: number(moment.clock // MS_PER_MINUTE % 60)
            case Kind.SECOND:
                return lambda moment: number(moment.clock // MS_PER_SECOND % 60)
            case Kind.FRACTION:
                return lambda moment: number(moment.clock % MS_PER_SECOND // 10 ** (3 - len(field)))
        from .zone_names import ZoneNames

        names = ZoneNames(self._conventions.locale, self._conventions.numbering_system)
        return lambda moment: _with_plain_spaces(names.format(field, moment.zone, moment.time))

    def _year_writer(self, field: str) -> Writer:
        number = self._numerals(field)
        if field[0] == "U":
            return lambda moment: self._symbols.year_name(moment.era[1])
        if field[0] == "r":
            return lambda moment: number(
                ISO.split(moment.calendar.year_start(moment.parts.year)).year
            )
        if len(field) == 2:
            return lambda moment: number(moment.era[1] % 100)
        return lambda moment: number(moment.era[1])

    def _month_writer(self, field: str) -> Writer:
        symbols, number = self._symbols, self._numerals(field)
        calendar = self._conventions.calendar

        def write(moment: Moment) -> str:
            year, month = moment.parts[:2]
            code = calendar.month_code(year, month)
            if len(field) > 2:
                return _with_plain_spaces(symbols.month(field, code, calendar.leap_month(year) > 0))
            if calendar.id == "hebrew":
                return number(month)
            return symbols.leap_month(number(code.number)) if code.is_leap else number(code.number)

        return write

    def _day_period_writer(self, field: str) -> Writer:
        """It is noon for as long as the time that is shown stays 12:00."""
        has_seconds, has_minutes = Kind.SECOND in self._kinds, Kind.MINUTE in self._kinds
        precision = MS_PER_SECOND if has_seconds else MS_PER_MINUTE if has_minutes else MS_PER_HOUR
        symbols = self._symbols
        return lambda moment: _with_plain_spaces(
            symbols.day_period(field, moment.hour, moment.clock % MS_PER_HOUR < precision)
        )

    def _numerals(self, field: str) -> Callable[[int], str]:
        is_date = KINDS[field[0]] <= Kind.DAY
        system = self._systems.get(field[0]) or self._systems.get("") if is_date else None
        if system and system not in numbering_systems():
            return partial(_spell, system)
        digits, width = digit_table(system or self._conventions.numbering_system), len(field)
        if digits:
            return lambda value: str(value).zfill(width).translate(digits)
        return lambda value: str(value).zfill(width)


date_formatter = lru_cache(maxsize=128)(DateFormatter)


def _spell(system: str, value: int) -> str:
    """In a numbering system that has words or letters for numbers, and no digits."""
    spelled: list[str] = supplemental("numerals")[system]
    is_abbreviated = system == "hebr" and value > _HEBREW_MILLENNIUM
    index = value - _HEBREW_MILLENNIUM if is_abbreviated else value
    return spelled[index] if 0 < index < len(spelled) else str(value)


def _with_plain_spaces(text: str) -> str:
    """As in V8, since so much code expects "1:00 PM" to have an ordinary space."""
    return text.replace("\u202f", " ")
