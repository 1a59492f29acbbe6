"""https://tc39.es/ecma402/#sec-partitiondurationformatpattern"""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from .lists import ELEMENT, format_list
from .numbers.decimals import Decimal, DigitOptions
from .numbers.formatter import NumberOptions, number_formatter
from .numbers.systems import symbols_of
from .parts import LITERAL, join, merged

__stops__ = "anywhere"

UNITS: Final = (
    "year", "month", "week", "day", "hour", "minute", "second", "millisecond", "microsecond",
    "nanosecond",
)  # fmt: skip
HOURS, MINUTES, SECONDS = 4, 5, 6
NUMERIC_STYLES: Final = ("numeric", "2-digit")

UnitPart = tuple[str, ...]  # A type, its text, and a unit unless it is between two.


class UnitOptions(NamedTuple):
    style: str  # A width, one of the numeric styles, or "fractional".
    display: str


class DurationFormatter(NamedTuple):
    locale: str
    numbering_system: str
    style: str
    units: tuple[UnitOptions, ...]
    fractional_digits: int | None

    def format(self, counts: Sequence[int]) -> Iterator[UnitPart]:
        groups = list(self._groups(counts))
        remaining = iter(groups)
        style = "short" if self.style == "digital" else self.style
        for part in merged(
            format_list(self.locale, "unit", style, [join(each) for each in groups])
        ):
            yield from next(remaining) if part[0] == ELEMENT else [part]

    def _groups(self, counts: Sequence[int]) -> Iterator[list[UnitPart]]:
        """One for each unit that is in words, and one for all that are as on a clock."""
        shown = [index for index in range(len(UNITS)) if self._is_shown(counts, index)]
        clock = [index for index in shown if self.units[index].style in NUMERIC_STYLES]
        for index in shown[: len(shown) - len(clock)]:
            words = {"style": "unit", "unit": UNITS[index], "unit_display": self.units[index].style}
            yield self._number(counts, index, index == shown[0], words)
        parts: list[UnitPart] = []
        for index in range(clock[0], clock[-1] + 1) if clock else ():
            if parts:
                parts.append((LITERAL, symbols_of(self.locale, "latn")["timeSeparator"]))
            parts += self._number(counts, index, index == shown[0], {"use_grouping": False})
        if parts:
            yield parts

    def _fractions(self, index: int) -> range:
        """The units that are shown as this one's fraction."""
        has_fraction = index + 1 < len(UNITS) and self.units[index + 1].style == "fractional"
        return range(index + 1, len(UNITS) if has_fraction else 0)

    def _is_shown(self, counts: Sequence[int], index: int) -> bool:
        style, display = self.units[index]
        is_zero = not any(counts[each] for each in (index, *self._fractions(index)))
        return style != "fractional" and (display == "always" or not is_zero)

    def _number(
        self, counts: Sequence[int], index: int, has_sign: bool, settings: dict[str, Any]
    ) -> list[UnitPart]:
        total, fractions = abs(counts[index]), self._fractions(index)
        for smaller in fractions:
            total = 1000 * total + abs(counts[smaller])
        number = Decimal.of(total).scaled(-3 * len(fractions))
        digits = DigitOptions(2 if self.units[index].style == "2-digit" else 1)
        if fractions:
            places = self.fractional_digits
            bounds = (0, 9) if places is None else (places, places)
            digits = digits._replace(fraction_digits=bounds, mode="trunc")
        options = NumberOptions(self.locale, self.numbering_system, digits=digits, **settings)
        parts = number_formatter(options).format(
            number._replace(is_negative=has_sign and min(counts) < 0)
        )
        return [(*part, UNITS[index]) for part in merged(parts)]
