"""A range of dates or times: https://unicode.org/reports/tr35/tr35-dates.html#intervalFormats

What the two ends have in common is said once, by a pattern for the greatest field that differs.
"""

from functools import lru_cache, partial
from typing import Final

from shapeling.chronology.gregorian import MS_PER_MINUTE, MS_PER_SECOND
from shapeling.cldr.tables import table, text

from ..parts import LITERAL, Part, RangePart, fill, merged
from .formatter import Moment, date_formatter
from .generator import is_numeric
from .patterns import (
    KINDS,
    Kind,
    Skeleton,
    map_fields,
    skeleton_of,
    split_at_repeat,
    with_hour_letter,
)
from .selection import PatternChooser

__stops__ = "anywhere"

_DATE_FIELDS: Final = {Kind.DAY: "d", Kind.MONTH: "M", Kind.YEAR: "y", Kind.ERA: "G"}
_DIFFERENCE_KEYS: Final = {
    Kind.ERA: "G", Kind.YEAR: "y", Kind.MONTH: "M", Kind.DAY: "d", Kind.DAY_PERIOD: "BahH",
    Kind.HOUR: "hH", Kind.MINUTE: "m",
}  # fmt: skip
_LISTED_LETTERS: Final = str.maketrans("zKkc", "vhHE")


def _fields_of(moment: Moment, fraction_digits: int) -> dict[Kind, object]:
    return {
        Kind.ERA: moment.era[0],
        Kind.YEAR: moment.parts.year,
        Kind.MONTH: moment.parts.month,
        Kind.DAY: moment.parts.day,
        Kind.DAY_PERIOD: moment.hour // 12,
        Kind.HOUR: moment.hour,
        Kind.MINUTE: moment.clock // MS_PER_MINUTE,
        Kind.SECOND: moment.clock // MS_PER_SECOND,
        Kind.FRACTION: moment.clock // 10 ** (3 - fraction_digits),
    }


def _greatest_difference(start: Moment, end: Moment, fraction_digits: int) -> Kind | None:
    first, second = _fields_of(start, fraction_digits), _fields_of(end, fraction_digits)
    return next((kind for kind in first if first[kind] != second[kind]), None)


class IntervalFormatter:
    def __init__(self, chooser: PatternChooser, pattern: str) -> None:
        self._chooser = chooser
        self._path = *chooser.conventions.symbols, "dateTimeFormats", "intervalFormats"
        self._skeleton = skeleton = skeleton_of(pattern.partition("\t")[0])
        # The listed patterns would number such a year within its cycle of sixty.
        self._names_years = skeleton.get(Kind.YEAR, " ")[0] in "rU"
        if self._names_years:
            skeleton[Kind.YEAR] = "y"
        if Kind.HOUR in skeleton and skeleton.get(Kind.DAY_PERIOD, " ")[0] == "a":
            del skeleton[Kind.DAY_PERIOD]
        self._date = {kind: field for kind, field in skeleton.items() if kind <= Kind.DAY}
        self._time = {kind: field for kind, field in skeleton.items() if kind > Kind.DAY}
        if Kind.HOUR in skeleton:
            self._time[Kind.HOUR] = chooser.hour_letter

    def format(self, start: Moment, end: Moment) -> list[RangePart] | None:
        """None if the two would look the same."""
        difference = _greatest_difference(start, end, len(self._skeleton.get(Kind.FRACTION, "")))
        if difference is None:
            return None
        if difference <= Kind.DAY:
            parts = self._across_days(difference, start, end)
        else:
            parts = self._within_a_day(difference, start, end)
        return None if parts is None else _with_sources(parts)

    def _across_days(self, difference: Kind, start: Moment, end: Moment) -> list[Part] | None:
        if not self._time:
            if difference > self._smallest(self._date):
                return None
            pattern = self._listed(self._date, difference) or self._extended(difference)
            if pattern:
                return self._by_pattern(pattern, start, end)
            return self._one_after_another(self._skeleton, start, end)
        # A time is no use without the fields that tell the two days apart.
        smallest = min(difference, Kind.DAY if self._date else Kind.YEAR)
        added = {kind: field for kind, field in _DATE_FIELDS.items() if kind >= smallest}
        return self._one_after_another(added | self._date | self._time, start, end)

    def _within_a_day(self, difference: Kind, start: Moment, end: Moment) -> list[Part] | None:
        if difference > self._smallest(self._time):
            return None
        combine = partial(self._chooser.generator.combine, "medium")
        if pattern := self._listed(self._time, difference):
            if self._date:
                date = self._chooser.for_skeleton(self._date, True)
                pattern = combine(date, pattern, "dateTimeFormat")
            return self._by_pattern(pattern, start, end)
        if not self._date:
            return self._one_after_another(self._skeleton, start, end)
        brief = {kind: each[0] if kind is Kind.ZONE else each for kind, each in self._time.items()}
        date = self._chooser.for_skeleton(_listed_skeleton(self._date))
        before, _, after = combine(date, "\t", "dateTimeFormat").partition("\t")
        times = self._one_after_another(brief, start, end)
        return self._format(before, start) + times + self._format(after, start)

    def _smallest(self, skeleton: Skeleton) -> int:
        kinds = [
            Kind.DAY if kind is Kind.WEEKDAY else kind for kind in skeleton if kind is not Kind.ZONE
        ]
        return max(kinds, default=-1)

    def _extended(self, difference: Kind) -> str | None:
        """For a skeleton that lacks the field that differs, such as "MMMd" across two years."""
        skeleton = self._date
        if difference in skeleton:
            return None
        if difference < Kind.MONTH < self._smallest(skeleton) and Kind.MONTH not in skeleton:
            skeleton = skeleton | {Kind.MONTH: "M"}
        return self._listed(skeleton | {difference: _DATE_FIELDS[difference]}, difference)

    def _listed(self, skeleton: Skeleton, difference: Kind) -> str | None:
        """The locale's pattern for the nearest skeleton that has the same fields."""
        wanted = _listed_skeleton(skeleton)
        letters = {each[0] for each in wanted.values()}
        names = [name for name in table(*self._path) if set(name) == letters]
        is_unfit = self._names_years and Kind.YEAR in skeleton
        if is_unfit or not names or difference not in _DIFFERENCE_KEYS:
            return None
        name = min(names, key=lambda each: _distance(skeleton_of(each), wanted))
        patterns, listed = table(*self._path, name), skeleton_of(name)
        pattern = next(
            (patterns[key] for key in _DIFFERENCE_KEYS[difference] if key in patterns), None
        )

        def widened(field: str) -> str:
            kind = KINDS[field[0]]
            letter = skeleton[kind][0] if kind is Kind.ZONE and kind in skeleton else field[0]
            width = len(_as_listed(field) if kind is Kind.WEEKDAY else field)
            # A width that differs from its skeleton's is the locale's own choice, and stays.
            if field[0] in "rUa" or width != len(listed.get(kind, "")):
                return letter * len(field)
            return letter * max(len(field), len(wanted[kind]))

        return pattern and with_hour_letter(map_fields(pattern, widened), self._chooser.hour_letter)

    def _format(self, pattern: str, moment: Moment) -> list[Part]:
        return date_formatter(self._chooser.conventions, pattern).format(moment)

    def _by_pattern(self, pattern: str, start: Moment, end: Moment) -> list[Part]:
        first, second = split_at_repeat(pattern)
        return self._format(first, start) + self._format(second, end)

    def _one_after_another(self, skeleton: Skeleton, start: Moment, end: Moment) -> list[Part]:
        pattern = self._chooser.for_skeleton(skeleton, True)
        glue = text(*self._path, "intervalFormatFallback").replace("\u202f", " ")
        return fill(glue, self._format(pattern, start), self._format(pattern, end))


interval_formatter = lru_cache(maxsize=32)(IntervalFormatter)


def _as_listed(field: str) -> str:
    field = field.translate(_LISTED_LETTERS)
    is_plain = field[0] in "dhHmv" or len(field) < {"M": 3, "E": 4}.get(field[0], 0)
    return field[0] if is_plain else field


def _listed_skeleton(skeleton: Skeleton) -> Skeleton:
    return {kind: _as_listed(field) for kind, field in skeleton.items()}


def _distance(listed: Skeleton, wanted: Skeleton) -> int:
    pairs = [(listed[kind], field) for kind, field in wanted.items()]
    return sum(abs(len(a) - len(b)) if is_numeric(a) == is_numeric(b) else 256 for a, b in pairs)


def _with_sources(parts: list[Part]) -> list[RangePart] | None:
    """An end of the range spans the fields that are there twice. The rest is shared."""
    joined = merged(parts)
    places: dict[str, list[int]] = {}
    for index, (kind, _) in enumerate(joined):
        places.setdefault(kind, []).append(index)
    pairs = [each for kind, each in places.items() if kind != LITERAL and len(each) > 1]
    if not pairs:
        return None
    sources = ["shared"] * len(joined)
    for source, indices in zip(("startRange", "endRange"), zip(*pairs, strict=False), strict=False):
        sources[min(indices) : max(indices) + 1] = [source] * (max(indices) + 1 - min(indices))
    return [(kind, value, source) for (kind, value), source in zip(joined, sources, strict=True)]
