"""What `Intl.supportedValuesOf` lists."""

from collections.abc import Callable, Iterable
from typing import Final

from shapeling.chronology.calendars import CALENDAR_IDS
from shapeling.chronology.zones.identifiers import zone_records
from shapeling.cldr.tables import supplemental, table
from shapeling.intl.units import SANCTIONED_UNITS
from shapeling.runtime.errors.exceptions import range_error

__stops__ = "anywhere"

_SOURCES: Final[dict[str, Callable[[], Iterable[str]]]] = {
    "calendar": lambda: CALENDAR_IDS,
    "collation": lambda: supplemental("collationTypes"),
    "currency": lambda: (
        code for code, names in table("en", "currencies").items() if "displayName" in names
    ),
    "numberingSystem": lambda: supplemental("digits"),
    "timeZone": lambda: {record.primary for record in zone_records().values()},
    "unit": lambda: SANCTIONED_UNITS,
}


def supported_values(key: str) -> list[str]:
    if key not in _SOURCES:
        raise range_error(f"Invalid key : {key}")
    return sorted(_SOURCES[key]())
