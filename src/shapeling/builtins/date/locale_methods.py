"""How `toLocaleString` and its two kin read their options."""

from collections.abc import Sequence
from typing import Final

from shapeling.objects.values import Value
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.realm import Realm

from ..locale_options import LocaleOptions
from . import locale
from .zones import local_zone
from .zones.database import find_zone

__stops__ = "anywhere"

# Each shows its defaults unless the options ask for a style or one of its fields.
_FIELDS_AND_DEFAULTS: Final = {
    "toLocaleString": (
        locale.DATE_FIELDS + locale.TIME_FIELDS,
        locale.DEFAULT_DATE | locale.DEFAULT_TIME,
    ),
    "toLocaleDateString": (locale.DATE_FIELDS, locale.DEFAULT_DATE),
    "toLocaleTimeString": (locale.TIME_FIELDS, locale.DEFAULT_TIME),
}


def format_time(realm: Realm, name: str, time: int, locales: Value, options: Value) -> str:
    """What the method with this name gives."""
    required, defaults = _FIELDS_AND_DEFAULTS[name]
    reader = LocaleOptions(realm, f"Date.prototype.{name}", locales, options)
    hour12 = reader.boolean("hour12")
    zone_name = reader.string("timeZone")
    zone = local_zone() if zone_name is None else find_zone(zone_name)
    if zone is None:
        raise range_error(f"Invalid time zone specified: {zone_name}")
    chosen = reader.choices(locale.OPTION_VALUES)
    _check_styles(chosen, required)
    if chosen.keys().isdisjoint(required):
        chosen |= defaults
    if hour12 is not None:
        chosen["hourCycle"] = "h12" if hour12 else "h23"
    return locale.locale_string(time, zone, chosen)


def _check_styles(chosen: dict[str, str], required: Sequence[str]) -> None:
    styles = [name for name in chosen if name.endswith("Style")]
    fields = [name for name in chosen if name not in (*styles, "hourCycle")]
    for style in styles:
        if fields:
            raise type_error(f"Can't set option {fields[0]} when {style} is used")
        if style not in required:
            raise type_error(f"Invalid option : {style}")
