"""Taking a power of ten out of a number: https://tc39.es/ecma402/#sec-computeexponent"""

from collections.abc import Callable
from functools import lru_cache

from shapeling.cldr.tables import table

from .decimals import Decimal, DigitOptions, Shown

__stops__ = "anywhere"


class CompactPatterns:
    """Such as "00 million", by a number's magnitude and its plural category."""

    def __init__(self, locale: str, system: str, width: str) -> None:
        """The width is "short", "long" or "currency"."""
        self._patterns: dict[int, dict[str, str]] = {}
        for each in ("latn", system):
            path = f"decimalFormats-{each}", width, "decimalFormat"
            if width == "currency":
                path = f"currencyFormats-{each}", "short", "standard"
            for key, pattern in table(locale, "numbers", *path).items():
                power, plural = key.split("-")
                self._patterns.setdefault(len(power) - 1, {})[plural] = pattern
        self._largest = max(self._patterns)

    def exponent_for(self, magnitude: int) -> int:
        magnitude = min(magnitude, self._largest)
        pattern = self._patterns.get(magnitude, {}).get("other", "0")
        return 0 if pattern == "0" else magnitude + 1 - pattern.partition(";")[0].count("0")

    def pattern_for(self, number: Shown, exponent: int, plural: str) -> str | None:
        """None if the number is shown in the ordinary way."""
        forms = self._patterns.get(min(number.value.magnitude + exponent, self._largest), {})
        exact = forms.get("1") if number.value == Decimal("1", 1) and not number.fraction else None
        pattern = exact or forms.get(plural) or forms.get("other", "0")
        return None if pattern == "0" else pattern


compact_patterns = lru_cache(maxsize=32)(CompactPatterns)


def exponent_rule(notation: str, compact: CompactPatterns | None) -> Callable[[int], int] | None:
    """What gives the exponent for a magnitude, unless the notation is the standard one."""
    if compact is not None:
        return compact.exponent_for
    step = {"scientific": 1, "engineering": 3}.get(notation)
    return None if step is None else lambda magnitude: magnitude - magnitude % step


def show_scaled(
    number: Decimal, digits: DigitOptions, exponent_for: Callable[[int], int] | None
) -> tuple[Shown, int]:
    """The number as it is shown, and the exponent that goes with that."""
    if exponent_for is None or not number.digits:
        return digits.show(number), 0
    exponent = exponent_for(number.magnitude)
    shown = digits.show(number.scaled(-exponent))
    if shown.value.digits and shown.value.magnitude + exponent > number.magnitude:
        exponent = exponent_for(number.magnitude + 1)  # Rounding has made it a digit longer.
        shown = digits.show(number.scaled(-exponent))
    return shown, exponent
