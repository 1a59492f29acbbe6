"""From a wall clock to an instant, where a zone may skip a time or have it twice."""

from shapeling.chronology.zones import TimeZone
from shapeling.chronology.zones.transitions import transition_between
from shapeling.numeric.rounding import round_to_increment
from shapeling.runtime.errors.exceptions import range_error

from .printing import offset_string, wall_string
from .units import NS_PER_DAY, NS_PER_MINUTE, NS_PER_MS
from .values import MAX_DAYS, check_epoch_ns, offset_at, out_of_range

__stops__ = "anywhere"


def _offsets_around(zone: TimeZone, wall: int) -> tuple[int, int]:
    return offset_at(zone, wall - NS_PER_DAY), offset_at(zone, wall + NS_PER_DAY)


def possible_instants(zone: TimeZone, wall: int) -> list[int]:
    """GetPossibleEpochNanoseconds"""
    before, after = _offsets_around(zone, wall)
    if before == after:
        return [check_epoch_ns(wall - before)]
    offsets = sorted((before, after), reverse=True)
    return [check_epoch_ns(wall - each) for each in offsets if offset_at(zone, wall - each) == each]


def instant_for(zone: TimeZone, wall: int, disambiguation: str = "compatible") -> int:
    """GetEpochNanosecondsFor"""
    instants = possible_instants(zone, wall)
    if len(instants) != 1 and disambiguation == "reject":
        problem = "occurs twice" if instants else "does not exist"
        raise range_error(f"{wall_string(wall)} {problem} in {zone.key}")
    if instants:
        return instants[-1 if disambiguation == "later" else 0]
    before, after = _offsets_around(zone, wall)
    return check_epoch_ns(wall - (after if disambiguation == "earlier" else before))


def start_of_day(zone: TimeZone, date: int) -> int:
    """GetStartOfDay"""
    midnight = date * NS_PER_DAY
    if instants := possible_instants(zone, midnight):
        return instants[0]
    before, after = ((midnight + day) // NS_PER_MS for day in (-NS_PER_DAY, NS_PER_DAY))
    return transition_between(zone, before, after) * NS_PER_MS


def interpret_offset(
    zone: TimeZone,
    wall: int,
    offset: int | None,
    disambiguation: str = "compatible",
    option: str = "reject",
    match_minutes: bool = False,
) -> int:
    """InterpretISODateTimeOffset. The option says what to do if the zone has another offset."""
    if offset is None or option == "ignore":
        return instant_for(zone, wall, disambiguation)
    if option == "use":
        return check_epoch_ns(wall - offset)
    if abs(wall // NS_PER_DAY) > MAX_DAYS:
        raise out_of_range()
    for instant in possible_instants(zone, wall):
        actual = wall - instant
        if match_minutes:
            actual = round_to_increment(actual, NS_PER_MINUTE, "halfExpand")
        if actual == offset:
            return instant
    if option == "reject":
        place = f"{wall_string(wall)} in {zone.key}"
        raise range_error(f"The offset {offset_string(offset)} is not that of {place}")
    return instant_for(zone, wall, disambiguation)
