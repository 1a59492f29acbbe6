"""The calendars of https://tc39.es/proposal-intl-era-monthcode/#table-calendar-types"""

from typing import Final

from shapeling.limits.lazy import import_whole

from .calendar import Calendar, CalendarDate, MonthCode
from .solar import ISO

__stops__ = "anywhere"

__all__ = ["ISO", "Calendar", "CalendarDate", "MonthCode", "find_calendar"]

_MODULES: Final = {
    "solar": "buddhist coptic ethioaa ethiopic gregory indian iso8601 japanese persian roc",
    "hijri": "islamic-civil islamic-tbla islamic-umalqura",
    "hebrew": "hebrew",
    "chinese": "chinese dangi",
}
_HOMES: Final = {name: module for module, names in _MODULES.items() for name in names.split()}
_ALIASES: Final = {"ethiopic-amete-alem": "ethioaa", "islamicc": "islamic-civil"}

CALENDAR_IDS: Final = tuple(sorted(_HOMES))


def find_calendar(name: str) -> Calendar | None:
    """The calendar with an identifier or an alias, in any case."""
    name = _ALIASES.get(name.lower(), name.lower()) if name.isascii() else ""
    if name not in _HOMES:
        return None
    calendars: tuple[Calendar, ...] = import_whole(f"{__name__}.{_HOMES[name]}").CALENDARS
    return next(each for each in calendars if each.id == name)
