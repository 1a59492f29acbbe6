"""The members that several of Temporal's classes have."""

from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar

from shapeling.chronology.calendars import ISO, Calendar, CalendarDate
from shapeling.objects.values import BigInt, Value
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.realm import Realm

from ..classes import BuiltinClass, Slots
from .conversions import to_duration
from .options import TemporalOptions
from .printing import dated_string, to_iso_string
from .units import NS_PER_MS, TIME_UNITS, Unit, sign_of
from .values import Dated, Duration

__stops__ = "anywhere"

S = TypeVar("S", bound=Slots)


def _iso_week(date: int) -> tuple[int, int]:
    """A week is in the year that has its Thursday."""
    thursday = date + 3 - (date + 3) % 7
    year = ISO.split(thursday).year
    return year, (thursday - ISO.year_start(year)) // 7 + 1


# Each takes the calendar, the date, and the date's parts.
_CALENDAR_GETTERS: Final[dict[str, Callable[[Calendar, int, CalendarDate], object]]] = {
    "calendarId": lambda calendar, date, parts: calendar.id,
    "era": lambda calendar, date, parts: (
        calendar.era_of(date, parts.year)[0] if calendar.eras else None
    ),
    "eraYear": lambda calendar, date, parts: (
        calendar.era_of(date, parts.year)[1] if calendar.eras else None
    ),
    "year": lambda calendar, date, parts: parts.year,
    "month": lambda calendar, date, parts: parts.month,
    "monthCode": lambda calendar, date, parts: str(calendar.month_code(parts.year, parts.month)),
    "day": lambda calendar, date, parts: parts.day,
    "dayOfWeek": lambda calendar, date, parts: (date + 3) % 7 + 1,
    "dayOfYear": lambda calendar, date, parts: date - calendar.year_start(parts.year) + 1,
    "weekOfYear": lambda calendar, date, parts: _iso_week(date)[1] if calendar is ISO else None,
    "yearOfWeek": lambda calendar, date, parts: _iso_week(date)[0] if calendar is ISO else None,
    "daysInWeek": lambda calendar, date, parts: 7,
    "daysInMonth": lambda calendar, date, parts: calendar.days_in_month(parts.month_index),
    "daysInYear": lambda calendar, date, parts: calendar.days_in_year(parts.year),
    "monthsInYear": lambda calendar, date, parts: calendar.months_in_year(parts.year),
    "inLeapYear": lambda calendar, date, parts: calendar.is_leap_year(parts.year),
}


class TemporalClass(BuiltinClass[S]):
    def __init__(self, kind: type[S], length: int, convert: Callable[..., S]) -> None:
        """`convert` is what `from` does, and what methods do to an argument of this class."""
        super().__init__(kind, length)
        self._convert = convert
        takes_options = convert.__code__.co_argcount > 1

        @self.static("from", length=1)
        def from_(realm: Realm, item: Value, options: Value) -> S:
            return convert(item, options) if takes_options else convert(item)

        @self.method("toJSON", length=0)
        def to_json(realm: Realm, this: Any) -> str:
            return to_iso_string(this)

        @self.method("toLocaleString", length=0)
        def to_locale_string(realm: Realm, this: Any, locales: Value, options: Value) -> str:
            if isinstance(this, Duration):
                from ..intl.duration_format import duration_to_locale_string

                return duration_to_locale_string(realm, this, locales, options)
            from ..intl.date_time_format import temporal_to_locale_string

            return temporal_to_locale_string(realm, this, locales, options)

        @self.prototype.method("valueOf", length=0)
        def value_of(callee: Builtin, this: Value, *_: Value) -> Value:
            raise type_error(f"A {kind.constructor} has no primitive value: use compare or equals")

    def calendar_getters(self, names: Iterable[str] = _CALENDAR_GETTERS) -> None:
        def declare(name: str) -> None:
            read = _CALENDAR_GETTERS[name]

            @self.getter(name)
            def get(realm: Realm, this: Dated) -> object:
                return read(this.calendar, this.date, this.calendar.split(this.date))

        for name in names:
            declare(name)

    def time_getters(self) -> None:
        def declare(unit: Unit) -> None:
            length, whole = unit.length, Unit(unit + 1).length
            self.getter(unit.singular)(lambda realm, this: this.time % whole // length)

        for unit in TIME_UNITS:
            declare(unit)

    def epoch_getters(self) -> None:
        self.getter("epochMilliseconds")(lambda realm, this: this.epoch_ns // NS_PER_MS)
        self.getter("epochNanoseconds")(lambda realm, this: BigInt(this.epoch_ns))

    def ordered_by(self, position: Callable[[S], int]) -> None:
        @self.static("compare", length=2)
        def compare(realm: Realm, one: Value, two: Value) -> int:
            return sign_of(position(self._convert(one)) - position(self._convert(two)))

    def equal_by(self, key: Callable[[S], object]) -> None:
        @self.method("equals", length=1)
        def equals(realm: Realm, this: S, other: Value) -> bool:
            return key(this) == key(self._convert(other))

    def date_to_string(self) -> None:
        @self.method("toString", length=0)
        def to_string(realm: Realm, this: Dated, options: Value) -> str:
            return dated_string(this, TemporalOptions(options).calendar_name())

    def adds(self, add: Callable[[S, Duration, Value], S]) -> None:
        """Declares `add` and `subtract`, from a function of `this`, a duration and options."""

        def declare(name: str, sign: int) -> None:
            @self.method(name, length=1)
            def behavior(realm: Realm, this: S, duration: Value, options: Value) -> S:
                return add(this, to_duration(duration).times(sign), options)

        declare("add", 1)
        declare("subtract", -1)

    def differs(self, until: Callable[[S, S, Value, int], Duration]) -> None:
        """Declares `until` and `since`. The function is also given a sign, for its rounding."""

        def declare(name: str, sign: int) -> None:
            @self.method(name, length=1)
            def behavior(realm: Realm, this: S, other: Value, options: Value) -> Duration:
                return until(this, self._convert(other), options, sign).times(sign)

        declare("until", 1)
        declare("since", -1)
