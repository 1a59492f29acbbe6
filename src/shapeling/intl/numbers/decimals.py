"""Exact decimal numbers, and rounding them for show.

They are kept as text, so that the cost is linear in their length, however large a BigInt is.
"""

from __future__ import annotations

import math
from typing import Final, NamedTuple

from shapeling.numeric.printing import bigint_to_string
from shapeling.numeric.rounding import divide_as_if_positive, negate_rounding_mode

__stops__ = "anywhere"

_TAIL_LENGTH: Final = 6  # A million is an even multiple of every rounding increment.


class Decimal(NamedTuple):
    digits: str  # With no zero at either end, so zero has none.
    point: int = 0  # How many places come before the decimal point.
    is_negative: bool = False
    special: str = ""  # "nan" or "infinity".

    @staticmethod
    def of(number: int | float) -> Decimal:
        if type(number) is int:
            return Decimal.parse(bigint_to_string(number))
        if math.isfinite(number):
            return Decimal.parse(repr(number))
        return Decimal("", 0, number < 0, "nan" if number != number else "infinity")

    @staticmethod
    def parse(literal: str) -> Decimal:
        """From a decimal literal whose exponent is of a modest size."""
        mantissa, _, exponent = literal.lower().lstrip("+-").partition("e")
        whole, _, fraction = mantissa.partition(".")
        digits = (whole + fraction).lstrip("0")
        point = len(digits) - len(fraction)
        if exponent and digits:
            point += int(exponent.lstrip("+-0") or 0) * (-1 if exponent[0] == "-" else 1)
        return Decimal(digits.rstrip("0"), point if digits else 0, literal[0] == "-")

    @property
    def magnitude(self) -> int:
        """The power of ten of the first digit."""
        return self.point - 1 if self.digits else 0

    def scaled(self, power: int) -> Decimal:
        return Decimal(self.digits, self.point + power, self.is_negative) if self.digits else self

    def rounded(self, places: int, mode: str, increment: int = 1) -> Decimal:
        """To a multiple of the increment in the last of so many places after the point."""
        digits, kept = self.digits, self.point + places
        if not digits or (kept >= len(digits) and increment == 1):
            return self
        if kept < 0:
            digits, kept = "01", 0  # All that matters is that it is above 0 and below a half.
        whole, rest = digits[:kept].ljust(kept, "0"), digits[kept:]
        head, tail = whole[:-_TAIL_LENGTH], whole[-_TAIL_LENGTH:]
        hundredths = int(tail + (rest[:1] or "0")) * 10 + (len(rest) > 1)
        mode = negate_rounding_mode(mode) if self.is_negative else mode
        count = divide_as_if_positive(hundredths, 100 * increment, mode) * increment
        carry, count = divmod(count, 10**_TAIL_LENGTH)
        digits = f"{_incremented(head) if carry else head}{count:0{_TAIL_LENGTH}}".lstrip("0")
        return Decimal(digits.rstrip("0"), len(digits) - places if digits else 0, self.is_negative)


def _incremented(digits: str) -> str:
    stem = f"0{digits}".rstrip("9")
    return f"{stem[:-1]}{int(stem[-1]) + 1}".ljust(len(digits) + 1, "0")


class Shown(NamedTuple):
    """A number as it will appear, in ASCII digits."""

    value: Decimal
    whole: str
    fraction: str


class DigitOptions(NamedTuple):
    """https://tc39.es/ecma402/#sec-setnumberformatdigitoptions. Each pair is a least and a most."""

    integer_digits: int = 1
    fraction_digits: tuple[int, int] | None = (0, 3)
    significant_digits: tuple[int, int] | None = None
    increment: int = 1
    mode: str = "halfExpand"
    priority: str = "auto"
    trailing_zeros: str = "auto"

    def show(self, number: Decimal) -> Shown:
        """https://tc39.es/ecma402/#sec-formatnumberstring"""
        fixed, significant = self.fraction_digits, self.significant_digits
        if significant:
            value = number.rounded(significant[1] - 1 - number.magnitude, self.mode)
            least, most = (count - 1 - value.magnitude for count in significant)
        if fixed and (not significant or (fixed[1] > most) == (self.priority == "morePrecision")):
            value, least = number.rounded(fixed[1], self.mode, self.increment), fixed[0]
        digits, point = value.digits, value.point
        whole = digits[:point].ljust(point, "0") if point > 0 else ""
        fraction = digits[point:] if point >= 0 else "0" * -point + digits
        if fraction or self.trailing_zeros == "auto":
            fraction = fraction.ljust(least, "0")
        return Shown(value, whole.rjust(self.integer_digits, "0"), fraction)
