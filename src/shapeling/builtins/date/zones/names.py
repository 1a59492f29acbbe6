"""English names for the widely used time zones. The others go by their offset, as in ICU."""

from ..calendar import MS_PER_HOUR, in_modern_year
from .zone import TimeZone, split_offset

__stops__ = "anywhere"

# By abbreviation and hours from UTC, because IST, CST and PST each mean several things.
_NORTH_AMERICAN_NAMES = {
    ("HST", -10): "Hawaii-Aleutian Standard Time",
    ("HDT", -9): "Hawaii-Aleutian Daylight Time",
    ("AKST", -9): "Alaska Standard Time",
    ("AKDT", -8): "Alaska Daylight Time",
    ("PST", -8): "Pacific Standard Time",
    ("PDT", -7): "Pacific Daylight Time",
    ("MST", -7): "Mountain Standard Time",
    ("MDT", -6): "Mountain Daylight Time",
    ("CST", -6): "Central Standard Time",
    ("CDT", -5): "Central Daylight Time",
    ("EST", -5): "Eastern Standard Time",
    ("EDT", -4): "Eastern Daylight Time",
    ("AST", -4): "Atlantic Standard Time",
    ("ADT", -3): "Atlantic Daylight Time",
}
_NAMES: dict[tuple[str, float], str] = {
    ("NST", -3.5): "Newfoundland Standard Time",
    ("NDT", -2.5): "Newfoundland Daylight Time",
    ("UTC", 0): "Coordinated Universal Time",
    ("GMT", 0): "Greenwich Mean Time",
    ("WET", 0): "Western European Standard Time",
    ("WEST", 1): "Western European Summer Time",
    ("BST", 1): "British Summer Time",
    ("IST", 1): "Irish Standard Time",
    ("WAT", 1): "West Africa Time",
    ("CET", 1): "Central European Standard Time",
    ("CEST", 2): "Central European Summer Time",
    ("CAT", 2): "Central Africa Time",
    ("SAST", 2): "South Africa Standard Time",
    ("IST", 2): "Israel Standard Time",
    ("IDT", 3): "Israel Daylight Time",
    ("EET", 2): "Eastern European Standard Time",
    ("EEST", 3): "Eastern European Summer Time",
    ("EAT", 3): "East Africa Time",
    ("MSK", 3): "Moscow Standard Time",
    ("PKT", 5): "Pakistan Standard Time",
    ("IST", 5.5): "India Standard Time",
    ("WIB", 7): "Western Indonesia Time",
    ("WITA", 8): "Central Indonesia Time",
    ("CST", 8): "China Standard Time",
    ("HKT", 8): "Hong Kong Standard Time",
    ("PST", 8): "Philippine Standard Time",
    ("AWST", 8): "Australian Western Standard Time",
    ("WIT", 9): "Eastern Indonesia Time",
    ("JST", 9): "Japan Standard Time",
    ("KST", 9): "Korean Standard Time",
    ("ACST", 9.5): "Australian Central Standard Time",
    ("ACDT", 10.5): "Australian Central Daylight Time",
    ("AEST", 10): "Australian Eastern Standard Time",
    ("AEDT", 11): "Australian Eastern Daylight Time",
    ("NZST", 12): "New Zealand Standard Time",
    ("NZDT", 13): "New Zealand Daylight Time",
    # The database has no telling abbreviation for these, so they go by the zone's own name.
    ("America/Bogota", -5): "Colombia Standard Time",
    ("America/Lima", -5): "Peru Standard Time",
    ("America/Caracas", -4): "Venezuela Time",
    ("America/Santiago", -4): "Chile Standard Time",
    ("America/Santiago", -3): "Chile Summer Time",
    ("America/Argentina/Buenos_Aires", -3): "Argentina Standard Time",
    ("America/Sao_Paulo", -3): "Brasilia Standard Time",
    ("America/Sao_Paulo", -2): "Brasilia Summer Time",
    ("Europe/Istanbul", 3): "Türkiye Standard Time",
    ("Asia/Riyadh", 3): "Arabian Standard Time",
    ("Asia/Tehran", 3.5): "Iran Standard Time",
    ("Asia/Dubai", 4): "Gulf Standard Time",
    ("Asia/Kathmandu", 5.75): "Nepal Time",
    ("Asia/Dhaka", 6): "Bangladesh Standard Time",
    ("Asia/Bangkok", 7): "Indochina Time",
    ("Asia/Ho_Chi_Minh", 7): "Indochina Time",
    ("Asia/Kuala_Lumpur", 8): "Malaysia Time",
    ("Asia/Singapore", 8): "Singapore Standard Time",
    ("Asia/Taipei", 8): "Taiwan Standard Time",
}
_NAMES.update(_NORTH_AMERICAN_NAMES.items())


def long_name(zone: TimeZone, time: int) -> str:
    """Such as `Central European Summer Time` or `GMT+05:00`."""
    offset = zone.offset_at(time)
    hours = offset / MS_PER_HOUR
    return (
        _NAMES.get((zone.key, hours))
        or _NAMES.get((zone.abbreviation_at(time), hours))
        or long_offset_name(offset)
    )


def modern_long_name(zone: TimeZone, time: int) -> str:
    """The name in `toString`, where V8 gives dates before 1970 the names of today."""
    return long_name(zone, in_modern_year(time) if time < 0 else time)


def short_name(zone: TimeZone, time: int) -> str:
    """Such as `PDT` or `GMT+2`: en-US abbreviates only the zones that its readers know."""
    abbreviation, offset = zone.abbreviation_at(time), zone.offset_at(time)
    if abbreviation in ("UTC", "GMT") and not offset:
        return abbreviation
    if (abbreviation, offset / MS_PER_HOUR) in _NORTH_AMERICAN_NAMES:
        return abbreviation
    return short_offset_name(offset)


def long_offset_name(offset: int) -> str:
    return "GMT{}{:02}:{:02}".format(*split_offset(offset))


def short_offset_name(offset: int) -> str:
    return "GMT{}{}:{:02}".format(*split_offset(offset)).removesuffix(":00")
