"""https://unicode.org/reports/tr35/tr35-dates.html#Using_Time_Zone_Names"""

from time import time_ns
from typing import Final, NamedTuple

from shapeling.chronology.gregorian import MS_PER_DAY, MS_PER_SECOND
from shapeling.chronology.zones import TimeZone
from shapeling.chronology.zones.identifiers import (
    ZoneRecord,
    find_zone,
    known_key,
    zone_records,
    zones_by_region,
)
from shapeling.cldr.canonical import canonical_tag
from shapeling.cldr.locales import DEFAULT_LOCALE, best_available, data_locale, region_of
from shapeling.cldr.tables import find, supplemental, text
from shapeling.cldr.tags import Tag, parse_tag

from ..numbers.systems import digit_table
from ..parts import substitute

__stops__ = "anywhere"

_NO_NAME: Final = "∅∅∅"  # A locale's way of not inheriting one.
_UTC: Final = ZoneRecord("UTC", "Etc/UTC", "")
_HALF_YEAR: Final = 184 * MS_PER_DAY


class Metazone(NamedTuple):
    """The zones that share a name, such as "Europe_Central", and when one zone was among them."""

    name: str
    start: int = 0
    end: int = 0
    summer_offset: int | None = None  # Where the database has winter as the exception.

    def is_daylight(self, zone: TimeZone, time: int) -> bool:
        if self.summer_offset is None:
            return zone.is_daylight_at(time)
        return zone.offset_at(time) == self.summer_offset


def _record(zone: TimeZone) -> ZoneRecord | None:
    key = zone.key or known_key(zone)
    return _UTC if key == "UTC" else zone_records().get("Etc/GMT" if key == "+00:00" else key)


def _metazone(record: ZoneRecord, time: int) -> Metazone:
    periods = (
        () if record is _UTC else supplemental("metazones")["periods"].get(record.cldr_name, ())
    )
    return next((Metazone(*each) for each in periods if each[1] <= time < each[2]), Metazone(""))


class ZoneNames(NamedTuple):
    locale: str
    numbering_system: str

    def format(self, field: str, zone: TimeZone, time: int) -> str:
        """For the pattern letters z, v and O."""
        width = "long" if len(field) > 3 else "short"
        name = None
        if field[0] == "z":
            name = self.specific(width, zone, time, time)
        elif field[0] == "v" and (record := _record(zone)):
            name = self._generic(width, zone, record, time) or self._location(record)
        return name or self.offset(width, zone.offset_at(time))

    def specific(self, width: str, zone: TimeZone, time: int, era: int) -> str | None:
        """Such as "Pacific Daylight Time". The zone has the names that it had at the time `era`."""
        record = _record(zone)
        if record is None:
            return None
        metazone = _metazone(record, era)
        is_daylight = metazone.is_daylight(zone, time)
        return self._name(
            width, "daylight" if is_daylight else "standard", record.cldr_name, metazone.name
        )

    def offset(self, width: str, offset: int) -> str:
        """Such as "GMT+05:30"."""
        pattern = self._text("hourFormat").split(";")[offset < 0].replace("HH", "H")
        minutes, seconds = divmod(abs(offset) // MS_PER_SECOND, 60)
        hours, minutes = divmod(minutes, 60)
        before, _, rest = pattern.partition("H")
        separator, _, after = rest.partition("mm")
        clock = f"{hours:02}" if width == "long" else str(hours)
        if width == "long" or minutes or seconds:
            clock += f"{separator}{minutes:02}{f'{separator}{seconds:02}' * bool(seconds)}{after}"
        digits = clock.translate(digit_table(self.numbering_system))
        return substitute(self._text("gmtFormat"), before + digits)

    def _text(self, name: str) -> str:
        return text(self.locale, "timeZoneNames", name)

    def _name(self, width: str, kind: str, *owners: str) -> str | None:
        names = (find(self.locale, "timeZoneNames", each, width, kind) for each in owners if each)
        return next((each for each in names if each and each != _NO_NAME), None)

    def _generic(self, width: str, zone: TimeZone, record: ZoneRecord, time: int) -> str | None:
        """Such as "Pacific Time"."""
        own, metazone = self._name(width, "generic", record.cldr_name), _metazone(record, time)
        if own or not metazone.name:
            return own
        name = self._name(width, "generic", metazone.name)
        nearby = range(time - _HALF_YEAR, time + _HALF_YEAR + 1, _HALF_YEAR // 8)
        if not any(metazone.is_daylight(zone, each) for each in nearby):
            if standard := self._name(width, "standard", record.cldr_name, metazone.name):
                return standard
        golden = _golden_zone(metazone.name, region_of(parse_tag(self.locale) or Tag("und")))
        usual = find_zone(golden)
        if not name or not usual or usual.offset_at(time) == zone.offset_at(time):
            return name
        is_countrys = _golden_zone(metazone.name, record.region) == record.cldr_name
        place = self._country(record) if is_countrys else self._city(record)
        return substitute(self._text("fallbackFormat"), place, name)

    def _location(self, record: ZoneRecord) -> str | None:
        """Such as "Italy Time"."""
        if not record.region:
            return None
        is_primary = record.cldr_name in supplemental("metazones")["primary"]
        is_countrys = is_primary or len(zones_by_region()[record.region]) == 1
        place = self._country(record) if is_countrys else self._city(record)
        return substitute(self._text("regionFormat"), place)

    def _country(self, record: ZoneRecord) -> str:
        return (
            find(self.locale, "localeDisplayNames", "territories", record.region) or record.region
        )

    def _city(self, record: ZoneRecord) -> str:
        name = find(self.locale, "timeZoneNames", record.cldr_name, "exemplarCity")
        return name or record.cldr_name.rpartition("/")[2].replace("_", " ")


def name_of_today(tag: str, zone: TimeZone, time: int) -> str:
    """The long name that a zone has now for the season of some time, in a context's locale."""
    locale = data_locale(best_available(canonical_tag(tag) or Tag("und")) or DEFAULT_LOCALE)
    names = ZoneNames(locale, "latn")
    name = names.specific("long", zone, time, time_ns() // 1_000_000)
    return name or names.offset("long", zone.offset_at(time))


def _golden_zone(metazone: str, region: str) -> str:
    zones: dict[str, str] = supplemental("metazones")["golden"]
    return zones.get(f"{metazone} {region}") or zones[f"{metazone} 001"]
