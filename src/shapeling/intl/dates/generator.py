"""The best pattern for a skeleton: https://unicode.org/reports/tr35/tr35-dates.html#Matching_Skeletons

Where the standard leaves a choice, this makes ICU's, so that the results are Node's.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from shapeling.cldr.tables import find, table, text

from ..parts import substitute
from .patterns import KINDS, Kind, Skeleton, map_fields, quoted, skeleton_of

__stops__ = "anywhere"

STYLES: Final = ("full", "long", "medium", "short")

_EXTRA_FIELD: Final = 0x10000
_MISSING_FIELD: Final = 0x1000
_NUMERIC: Final = 0x100
# How far each letter is from the usual one of its kind.
_VARIANTS: Final = {
    "Y": 1, "u": 2, "r": 3, "L": 1, "e": 1, "c": 2, "b": 1, "B": 3, "K": 1, "H": 10, "k": 11,
    "v": 2, "O": 1, "Z": 1, "V": 1,
}  # fmt: skip
# The name of the pattern that adds a field, and of the field itself.
_APPENDED: Final = {
    Kind.ERA: ("Era", "era"),
    Kind.YEAR: ("Year", "year"),
    Kind.MONTH: ("Month", "month"),
    Kind.WEEKDAY: ("Day-Of-Week", "weekday"),
    Kind.DAY: ("Day", "day"),
    Kind.DAY_PERIOD: ("", "dayperiod"),
    Kind.HOUR: ("Hour", "hour"),
    Kind.MINUTE: ("Minute", "minute"),
    Kind.SECOND: ("Second", "second"),
    Kind.FRACTION: ("", "second"),
    Kind.ZONE: ("Timezone", "zone"),
}
_OTHER_LETTERS: Final = frozenset("wWDF")


def is_numeric(field: str) -> bool:
    return field[0] in "yYurdhHkKmsS" or (field[0] in "MLQqec" and len(field) < 3)


def _position(field: str) -> int:
    """On a line where fields that look alike are close, and numbers are far from words."""
    variant = 16 * _VARIANTS.get(field[0], 0)
    if is_numeric(field):
        return _NUMERIC + variant + len(field)
    return -_NUMERIC - variant - {4: 4, 5: 1, 6: 2}.get(len(field), 3)


def _base_form(field: str) -> str:
    """The same for fields that differ only in their padding."""
    return field[0] if is_numeric(field) or (len(field) < 4 and field[0] not in "ML") else field


def _completed(skeleton: Skeleton) -> Skeleton:
    """A 12-hour clock has a day period, and a 24-hour one does not."""
    fields = dict(skeleton)
    if Kind.MINUTE in fields and Kind.FRACTION in fields:
        fields.setdefault(Kind.SECOND, "s")
    if fields.get(Kind.HOUR, " ")[0] in "hK":
        fields.setdefault(Kind.DAY_PERIOD, "a")
    elif Kind.HOUR in fields:
        fields.pop(Kind.DAY_PERIOD, None)
    return dict(sorted(fields.items()))


class Candidate(NamedTuple):
    pattern: str
    skeleton: Skeleton
    positions: dict[Kind, int]
    is_listed: bool  # Its skeleton is the data's own, and not just read from the pattern.

    def distance(self, wanted: dict[Kind, int]) -> tuple[int, int]:
        """Of two that are as near, the better is the one that lacks only the smaller fields."""
        distance, missing = _EXTRA_FIELD * len(self.positions.keys() - wanted.keys()), 0
        for kind, position in wanted.items():
            if kind in self.positions:
                distance += abs(self.positions[kind] - position)
            else:
                distance, missing = distance + _MISSING_FIELD, missing | 1 << kind
        return distance, -missing


class PatternGenerator:
    def __init__(self, locale: str, calendar: str) -> None:
        self._locale = locale
        self._calendar = calendar
        self._candidates = sorted(
            self._gather(), key=lambda each: next(iter(each.skeleton.values()))[0]
        )

    def style_pattern(self, kind: str, style: str) -> str:
        """The kind is "date" or "time". After a tab, it may name its own numbering systems."""
        return text(
            self._locale, self._calendar, f"{kind}Formats", style, f"{kind}Format", "pattern"
        )

    def combine(self, style: str, date: str, time: str, form: str = "atTime") -> str:
        calendar = "gregorian" if form == "atTime" else self._calendar
        glue = text(self._locale, calendar, "dateTimeFormats", style, form, "pattern")
        return substitute(glue, time, date)

    def best_pattern(self, skeleton: Skeleton, decimal: str, keeps_hour_width: bool = False) -> str:
        """The decimal separator is for fractions of a second."""
        wanted = _completed(skeleton)
        request = _Request(wanted, decimal, keeps_hour_width)
        best = self._nearest(wanted)
        if best.skeleton.keys() == wanted.keys():
            return request.adjust(best)
        date = self._appending(request, {k: v for k, v in wanted.items() if k <= Kind.DAY})
        time = self._appending(request, {k: v for k, v in wanted.items() if k > Kind.DAY})
        if not date or not time:
            return date or time
        month = len(wanted.get(Kind.MONTH, ""))
        style = {3: "medium", 4: "full" if Kind.WEEKDAY in wanted else "long"}.get(month, "short")
        return self.combine(style, date, time)

    def _gather(self) -> Iterator[Candidate]:
        """Each field alone, the patterns of the four styles, and then the listed skeletons."""
        found: dict[tuple[str, ...], tuple[str, Skeleton, bool]] = {}
        bases = set()
        styled = [self.style_pattern(kind, each) for kind in ("time", "date") for each in STYLES]
        for pattern in (*"GyMEdaHmsSv", *(each.partition("\t")[0] for each in styled)):
            skeleton = _completed(skeleton_of(pattern))
            base = tuple(map(_base_form, skeleton.values()))
            if base not in bases:
                bases.add(base)
                found[tuple(skeleton.values())] = pattern, skeleton, False
        listed = table(self._locale, self._calendar, "dateTimeFormats", "availableFormats")
        for name, pattern in listed.items():
            skeleton = _completed(skeleton_of(name))
            if _OTHER_LETTERS.isdisjoint(name):
                found[tuple(skeleton.values())] = pattern.partition("\t")[0], skeleton, True
        for pattern, skeleton, is_listed in found.values():
            positions = {kind: _position(field) for kind, field in skeleton.items()}
            yield Candidate(pattern, skeleton, positions, is_listed)

    def _nearest(self, wanted: Skeleton) -> Candidate:
        positions = {kind: _position(field) for kind, field in wanted.items()}
        return min(self._candidates, key=lambda each: each.distance(positions))

    def _appending(self, request: "_Request", wanted: Skeleton) -> str:
        """The nearest pattern, with whatever it lacks added on."""
        pattern = ""
        while wanted:
            best = self._nearest(wanted)
            piece, covered = request.adjust(best), wanted.keys() & best.skeleton.keys()
            pattern = self._append(pattern, piece, max(covered)) if pattern else piece
            if Kind.SECOND in covered:
                covered.add(Kind.FRACTION)
            wanted = {kind: field for kind, field in wanted.items() if kind not in covered}
        return pattern

    def _append(self, pattern: str, piece: str, kind: Kind) -> str:
        item, field = _APPENDED[kind]
        form = find(self._locale, self._calendar, "dateTimeFormats", "appendItems", item)
        name = quoted(text(self._locale, "fields", field, "displayName"))
        return substitute(form or "{0} ({2}: {1})", pattern, piece, name)


class _Request(NamedTuple):
    wanted: Skeleton
    decimal: str
    keeps_hour_width: bool

    def adjust(self, candidate: Candidate) -> str:
        """Its pattern, with each field as wide as was asked for."""
        return map_fields(candidate.pattern, lambda field: self._adjusted(field, candidate))

    def _adjusted(self, field: str, candidate: Candidate) -> str:
        kind = KINDS.get(field[0])
        if kind is None or kind not in self.wanted:
            return field
        if kind is Kind.SECOND and Kind.FRACTION in self.wanted.keys() - candidate.skeleton.keys():
            return field + self.decimal + self.wanted[Kind.FRACTION]
        wanted = self.wanted[kind]
        length = max(len(wanted), 3) if wanted[0] == "E" else len(wanted)
        if kind in (Kind.MINUTE, Kind.SECOND) or (kind is Kind.HOUR and self.keeps_hour_width):
            length = len(field)
        elif candidate.is_listed and wanted[0] not in "ce":
            # The locale has chosen how to show such a field.
            listed = candidate.skeleton.get(kind, "")
            if len(listed) == length or is_numeric(field) != bool(listed and is_numeric(listed)):
                length = len(field)
        is_own = kind in (Kind.YEAR, Kind.MONTH, Kind.WEEKDAY, Kind.HOUR)
        return (field if is_own else wanted)[0] * length


pattern_generator = lru_cache(maxsize=32)(PatternGenerator)
