"""https://tc39.es/ecma402/#locale-objects"""

from typing import Any, Final

from shapeling.chronology.calendars import CALENDAR_IDS
from shapeling.cldr import likely
from shapeling.cldr.canonical import canonicalize
from shapeling.cldr.locales import HOUR_CYCLES, best_available, data_locale, preference
from shapeling.cldr.tables import supplemental
from shapeling.cldr.tags import (
    LANGUAGE,
    REGION,
    SCRIPT,
    VARIANT,
    Tag,
    are_distinct,
    matches,
)
from shapeling.intl.collation.tables import named_collations
from shapeling.intl.numbers.systems import default_numbering_system
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.realm import Realm

from ..classes import BuiltinClass, slots_of
from ..options import Options
from .negotiation import Locale, check_type, read_type, to_tag

__stops__ = "anywhere"

_WEEKDAYS: Final = ("sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun")
_KEYWORDS: Final = {
    "calendar": "ca", "caseFirst": "kf", "collation": "co", "firstDayOfWeek": "fw",
    "hourCycle": "hc", "numberingSystem": "nu",
}  # fmt: skip

locale = BuiltinClass(Locale, 1)
locale.method("toString", 0)(lambda realm, this: str(this.tag))
locale.method("maximize", 0)(lambda realm, this: Locale(likely.maximize(this.tag)))
locale.method("minimize", 0)(lambda realm, this: Locale(likely.minimize(this.tag)))
locale.getter("language")(lambda realm, this: this.tag.language)
locale.getter("script")(lambda realm, this: this.tag.script or None)
locale.getter("region")(lambda realm, this: this.tag.region or None)
locale.getter("variants")(lambda realm, this: "-".join(this.tag.variants) or None)
locale.getter("baseName")(lambda realm, this: this.tag.base_name)
locale.getter("numeric")(lambda realm, this: this.tag.keyword("kn") == "")


def _declare_keyword(name: str) -> None:
    locale.getter(name)(lambda realm, this: this.tag.keyword(_KEYWORDS[name]))


for _name in _KEYWORDS:
    _declare_keyword(_name)


@locale.constructor.construct
def construct(
    callee: Builtin,
    new_target: JSCallable,
    name: Value = undefined,
    given: Value = undefined,
    *_: Value,
) -> JSObject:
    created = locale.allocate(new_target)
    if not isinstance(name, str | ConsString | JSObject):
        raise type_error("First argument to Intl.Locale constructor can't be empty or missing")
    name = name if isinstance(slots_of(name), Locale) else to_string(name)
    options = Options.coerce(callee.realm, given, Locale.constructor)
    tag = _update_language_id(to_tag(name), options)
    keywords = dict(tag.keywords) | _read_keywords(options)
    created.slots = Locale(canonicalize(tag._replace(keywords=tuple(keywords.items()))))
    return created


def _update_language_id(tag: Tag, options: Options) -> Tag:
    """https://tc39.es/ecma402/#sec-updatelanguageid"""

    def read(name: str, form: str, default: str) -> str:
        value = options.string(name)
        if value is not None and not (
            matches(form, value) and are_distinct(value.lower().split("-"))
        ):
            raise range_error(f"Invalid {name} : {value}")
        return default if value is None else value.lower()

    language = read("language", LANGUAGE, tag.language)
    script = read("script", SCRIPT, tag.script).title()
    region = read("region", REGION, tag.region).upper()
    joined = read("variants", f"(?:{VARIANT})(?:-(?:{VARIANT}))*", "-".join(tag.variants))
    variants = tuple(joined.split("-")) if joined else ()
    return tag._replace(language=language, script=script, region=region, variants=variants)


def _read_keywords(options: Options) -> dict[str, str]:
    found = {"ca": read_type(options, "calendar"), "co": read_type(options, "collation")}
    day = options.string("firstDayOfWeek")
    found["fw"] = check_type(
        "firstDayOfWeek", _WEEKDAYS[int(day)] if day in tuple("01234567") else day
    )
    found["hc"] = options.choice("hourCycle", HOUR_CYCLES.values(), None)
    found["kf"] = options.choice("caseFirst", ("upper", "lower", "false"), None)
    numeric = options.boolean("numeric")
    found["kn"] = None if numeric is None else to_string(numeric)
    found["nu"] = read_type(options, "numberingSystem")
    return {key: value for key, value in found.items() if value is not None}


def _unless_chosen(this: Locale, key: str, usual: list[str]) -> list[str]:
    chosen = this.tag.keyword(key)
    return usual if chosen is None else [chosen]


def _data_locale(this: Locale) -> str:
    available = best_available(this.tag)
    return data_locale(available) if available else "root"


@locale.method("getCalendars", length=0)
def get_calendars(realm: Realm, this: Locale) -> list[str]:
    usual = preference(this.tag, "calendars").split()
    return _unless_chosen(this, "ca", [each for each in usual if each in CALENDAR_IDS])


@locale.method("getCollations", length=0)
def get_collations(realm: Realm, this: Locale) -> list[str]:
    return _unless_chosen(this, "co", named_collations(_data_locale(this)))


@locale.method("getHourCycles", length=0)
def get_hour_cycles(realm: Realm, this: Locale) -> list[str]:
    return _unless_chosen(this, "hc", [HOUR_CYCLES[preference(this.tag, "hour")]])


@locale.method("getNumberingSystems", length=0)
def get_numbering_systems(realm: Realm, this: Locale) -> list[str]:
    return _unless_chosen(this, "nu", [default_numbering_system(_data_locale(this))])


@locale.method("getTimeZones", length=0)
def get_time_zones(realm: Realm, this: Locale) -> list[str] | None:
    from shapeling.chronology.zones.identifiers import zones_by_region

    return zones_by_region().get(this.tag.region, []) if this.tag.region else None


@locale.method("getTextInfo", length=0)
def get_text_info(realm: Realm, this: Locale) -> dict[str, Any]:
    is_reversed = supplemental("rightToLeft").get(likely.maximize(this.tag).script)
    return {"direction": undefined if is_reversed is None else "rtl" if is_reversed else "ltr"}


@locale.method("getWeekInfo", length=0)
def get_week_info(realm: Realm, this: Locale) -> dict[str, Any]:
    chosen = this.tag.keyword("fw") or ""
    first = _WEEKDAYS.index(chosen, 1) if chosen in _WEEKDAYS else preference(this.tag, "firstDay")
    weekend = {preference(this.tag, "weekendStart"), preference(this.tag, "weekendEnd")}
    return {"firstDay": first, "weekend": sorted(weekend)}
