"""https://tc39.es/ecma402/#datetimeformat-objects"""

from collections.abc import Hashable
from functools import lru_cache
from time import time_ns
from typing import Any, Final, NamedTuple

from shapeling.chronology.calendars import CALENDAR_IDS, ISO, find_calendar
from shapeling.chronology.gregorian import time_clip
from shapeling.chronology.zones import UTC_ZONE, TimeZone, local_zone
from shapeling.chronology.zones.identifiers import find_zone, identified
from shapeling.cldr.locales import HOUR_CYCLES, preference
from shapeling.cldr.tags import Tag, parse_tag
from shapeling.intl.dates.formatter import Conventions, Moment, date_formatter
from shapeling.intl.dates.generator import STYLES
from shapeling.intl.dates.selection import COMPONENTS, PatternChooser, components_of
from shapeling.intl.parts import Part, RangePart, join
from shapeling.objects.function import CallBehavior
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.operations.conversions import to_number, to_string
from shapeling.runtime.realm import Realm
from shapeling.unicode.utf16 import to_utf16

from ..classes import Slots, slots_of
from ..options import Options
from .date_time_options import ANY, DATE_SUBJECTS, TEMPORAL_SUBJECTS, Request, Subject, pattern_for
from .negotiation import Negotiation, negotiate, read_type
from .reuse import reuse
from .services import Service, ServiceClass, to_parts

__stops__ = "anywhere"

Formattable = Slots | int | float

_HOUR_LETTERS: Final = {cycle: letter for letter, cycle in HOUR_CYCLES.items()}


class Habits(NamedTuple):
    """What a locale does unless it is told otherwise."""

    calendar: str
    hour_letter: str
    twelve_hour_letter: str


@lru_cache(maxsize=64)
def _habits(locale: str) -> Habits:
    tag = parse_tag(locale) or Tag("und")
    calendar = next(each for each in preference(tag, "calendars").split() if each in CALENDAR_IDS)
    allowed = [each[0] for each in preference(tag, "allowedHours").split()]
    twelve = next((letter for letter in allowed if letter in "hK"), "h")
    return Habits(calendar, preference(tag, "hour"), twelve)


class DateTimeFormat(Service):
    constructor = "Intl.DateTimeFormat"

    def __init__(
        self,
        realm: Realm,
        locales: Value,
        given: Value,
        owner: str = constructor,
        subject: Subject = ANY,
        own_zone: TimeZone | None = None,
    ) -> None:
        """https://tc39.es/proposal-temporal/#sec-createdatetimeformat"""
        negotiation, options = negotiate(realm, locales, given, owner, coerces=True)
        chooser = _read_conventions(negotiation, options)
        self.locale = negotiation.resolved
        chosen_zone = _read_zone(options, own_zone)
        self.has_local_zone = chosen_zone is None
        self.zone = chosen_zone or local_zone(realm.agent.time_zone)
        components = tuple(
            [(name, value) for name in COMPONENTS if (value := _read_component(options, name))]
        )
        options.choice("formatMatcher", ("basic", "best fit"), None)
        styles = (
            options.choice("dateStyle", STYLES, None),
            options.choice("timeStyle", STYLES, None),
        )
        self.request = Request(chooser, components, *styles)
        self.subject = subject
        if components and any(styles):
            style = "dateStyle" if styles[0] else "timeStyle"
            raise type_error(f"Can't set option {components[0][0]} when {style} is used")
        if unfit := self.request.has_style_against(subject):
            raise type_error(f"Invalid option : {unfit}")

    def format(self, value: Formattable) -> str:
        return to_utf16(join(self.partition(value)))

    def partition(self, value: Formattable) -> list[Part]:
        pattern, moment = self._prepare(value)
        return date_formatter(self.request.chooser.conventions, pattern).format(moment)

    def partition_range(self, start_value: Value, end_value: Value) -> list[RangePart]:
        from shapeling.intl.dates.intervals import interval_formatter

        if start_value is undefined or end_value is undefined:
            raise type_error(
                f"Invalid {'startDate' if start_value is undefined else 'endDate'} : undefined"
            )
        start, end = to_formattable(start_value), to_formattable(end_value)
        if type(start) is not type(end) and (isinstance(start, Slots) or isinstance(end, Slots)):
            raise type_error("The two ends of a range must be of the same type")
        (pattern, first), (_, second) = self._prepare(start), self._prepare(end)
        parts = interval_formatter(self.request.chooser, pattern).format(first, second)
        return parts or [(*part, "shared") for part in self.partition(start)]

    def _prepare(self, value: Formattable) -> tuple[str, Moment]:
        """https://tc39.es/proposal-temporal/#sec-temporal-handledatetimevalue"""
        calendar = self.request.chooser.conventions.calendar
        subject, zone = self.subject, self.zone
        if isinstance(value, Slots):
            from ..temporal.localizing import time_to_format

            subject = TEMPORAL_SUBJECTS[value.constructor]
            if value.constructor == "Temporal.ZonedDateTime" and subject is not self.subject:
                raise type_error(
                    "A Temporal.ZonedDateTime has its own zone: use its toLocaleString"
                )
            time: int | None = time_to_format(value, calendar)
            zone = zone if subject.others is None else UTC_ZONE
        else:
            time = time_clip(value)
        if time is None:
            raise range_error("Invalid time value")
        pattern = pattern_for(self.request, subject)
        if pattern is None:
            raise type_error("The options ask only for fields that this value does not have")
        return pattern, Moment(time, zone, calendar)

    def resolved_options(self) -> dict[str, Any]:
        (conventions, hour_letter), _, date_style, time_style = self.request
        shown: dict[str, Any] = components_of(pattern_for(self.request, self.subject) or "")
        if "fractionalSecondDigits" in shown:
            shown["fractionalSecondDigits"] = int(shown["fractionalSecondDigits"])
        zone = identified(self.zone, _now()) if self.has_local_zone else self.zone
        return {
            "locale": self.locale.name,
            "calendar": conventions.calendar.id,
            "numberingSystem": conventions.numbering_system,
            "timeZone": zone.key,
            "hourCycle": HOUR_CYCLES[hour_letter] if "hour" in shown else None,
            "hour12": hour_letter in "hK" if "hour" in shown else None,
            **({} if date_style or time_style else shown),
            "dateStyle": date_style,
            "timeStyle": time_style,
        }


def _read_conventions(negotiation: Negotiation, options: Options) -> PatternChooser:
    calendar_id, system = read_type(options, "calendar"), read_type(options, "numberingSystem")
    hour12 = options.boolean("hour12")
    cycle = options.choice("hourCycle", HOUR_CYCLES.values(), None)
    habits = _habits(negotiation.data)
    calendar_id = negotiation.choose("ca", calendar_id, (*CALENDAR_IDS, "islamic"))
    if calendar_id == "islamic":  # It goes by sighting the moon, which cannot be computed.
        calendar_id = "islamic-tbla"
    calendar = find_calendar(calendar_id or habits.calendar) or ISO
    if hour12 is None:
        cycle = negotiation.choose("hc", cycle, HOUR_CYCLES.values())
        letter = _HOUR_LETTERS[cycle] if cycle else habits.hour_letter
    else:
        letter = habits.twelve_hour_letter if hour12 else "H"
    conventions = Conventions(negotiation.data, calendar, negotiation.numbering_system(system))
    return PatternChooser(conventions, letter)


def _read_zone(options: Options, own_zone: TimeZone | None) -> TimeZone | None:
    value = options.get("timeZone")
    if value is undefined:
        return own_zone
    if own_zone is not None:
        raise type_error("A Temporal.ZonedDateTime has its own zone, so timeZone cannot be set")
    name = to_string(value)
    zone = find_zone(name)
    if zone is None:
        raise range_error(f"Invalid time zone specified: {name}")
    return zone


def _read_component(options: Options, name: str) -> str | None:
    if name == "fractionalSecondDigits":
        return str(options.integer(name, 1, 3, ""))
    return options.choice(name, COMPONENTS[name], None)


def _now() -> int:
    return time_ns() // 1_000_000


def to_formattable(value: Value) -> Formattable:
    """https://tc39.es/proposal-temporal/#sec-temporal-todatetimeformattable"""
    if value is undefined:
        return _now()
    slots = slots_of(value)
    return slots if slots and slots.constructor in TEMPORAL_SUBJECTS else to_number(value)


def date_to_locale_string(
    realm: Realm, method: str, time: int, locales: Value, options: Value
) -> str:
    owner, subject = f"Date.prototype.{method}", DATE_SUBJECTS[method]
    return _reused(realm, locales, options, owner, subject, None).format(time)


def temporal_to_locale_string(realm: Realm, value: Slots, locales: Value, options: Value) -> str:
    owner = f"{value.constructor}.prototype.toLocaleString"
    subject, zone = TEMPORAL_SUBJECTS[value.constructor], getattr(value, "zone", None)
    return _reused(realm, locales, options, owner, subject, zone).format(value)


def _reused(realm: Realm, locales: Value, options: Value, *arguments: Hashable) -> DateTimeFormat:
    format = reuse(realm, DateTimeFormat, locales, options, *arguments)
    if format.has_local_zone:
        format.zone = local_zone(realm.agent.time_zone)  # `TZ` may have changed.
    return format


def _bind_format(this: DateTimeFormat) -> CallBehavior:
    return lambda callee, receiver, date=undefined, *_: this.format(to_formattable(date))


date_time_format = ServiceClass(DateTimeFormat, is_legacy=True)
date_time_format.bound_getter("format", 1, _bind_format)


@date_time_format.method("formatToParts", length=1)
def format_to_parts(realm: Realm, this: DateTimeFormat, date: Value) -> object:
    return to_parts(this.partition(to_formattable(date)))


@date_time_format.method("formatRange", length=2)
def format_range(realm: Realm, this: DateTimeFormat, start: Value, end: Value) -> str:
    return join(this.partition_range(start, end))


@date_time_format.method("formatRangeToParts", length=2)
def format_range_to_parts(realm: Realm, this: DateTimeFormat, start: Value, end: Value) -> object:
    return to_parts(this.partition_range(start, end), "source")
