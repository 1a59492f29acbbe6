"""https://unicode.org/reports/tr35/tr35-numbers.html#Language_Plural_Rules"""

from functools import lru_cache
from typing import Final, NamedTuple

from shapeling.cldr.tables import by_language, supplemental

from .decimals import Shown

__stops__ = "anywhere"

_CATEGORIES: Final = ("zero", "one", "two", "few", "many")
_OPERAND_DIGITS: Final = 18  # No rule looks further from the point.


class Relation(NamedTuple):
    """Such as `n % 100 != 12..14`."""

    operand: str
    modulus: int
    is_equal: bool
    ranges: list[range]

    def holds(self, operands: dict[str, int | None]) -> bool:
        value = operands[self.operand]
        if value is None:
            return not self.is_equal
        value = value % self.modulus if self.modulus else value
        return any(value in each for each in self.ranges) == self.is_equal


class PluralRules:
    def __init__(self, locale: str, kind: str) -> None:
        rules = by_language(supplemental("plurals")[kind], locale) or {}
        self._rules = {name: _parse(rules[name]) for name in _CATEGORIES if name in rules}
        self._ranges = by_language(supplemental("plurals")["ranges"], locale) or {}
        self.categories = (*self._rules, "other")

    def select(self, number: Shown, exponent: int = 0) -> str:
        """The exponent is the power of ten that a notation has taken out."""
        if number.value.special or not self._rules:
            return "other"
        operands = _operands(number.whole, number.fraction, exponent)
        for category, alternatives in self._rules.items():
            if any(all(each.holds(operands) for each in relations) for relations in alternatives):
                return category
        return "other"

    def select_range(self, start: str, end: str) -> str:
        return self._ranges.get(f"{start} {end}", "other")  # type: ignore[no-any-return]


@lru_cache(maxsize=64)
def plural_rules(locale: str, kind: str = "cardinal") -> PluralRules:
    return PluralRules(locale, kind)


def _parse(rule: str) -> list[list[Relation]]:
    return [[_relation(each) for each in option.split(" and ")] for option in rule.split(" or ")]


def _relation(text: str) -> Relation:
    operand, *modulus, operator, values = text.split()
    bounds = [each.split("..") for each in values.split(",")]
    ranges = [range(int(each[0]), int(each[-1]) + 1) for each in bounds]
    return Relation(operand, int(modulus[1]) if modulus else 0, operator == "=", ranges)


def _operands(whole: str, fraction: str, exponent: int) -> dict[str, int | None]:
    """`n` is None unless it is an integer, since no other is in any range."""
    if exponent > 0:
        whole, fraction = whole + fraction[:exponent].ljust(exponent, "0"), fraction[exponent:]
    elif exponent < 0:
        whole, fraction = whole[:exponent], whole[exponent:].rjust(-exponent, "0") + fraction
    trimmed = fraction.rstrip("0")
    return {
        "n": None if trimmed else _to_operand(whole),
        "i": _to_operand(whole),
        "v": len(fraction),
        "w": len(trimmed),
        "f": _to_operand(fraction),
        "t": _to_operand(trimmed),
        "c": exponent,
        "e": exponent,
    }


def _to_operand(digits: str) -> int:
    digits = digits.lstrip("0")
    return int(f"{int(len(digits) > _OPERAND_DIGITS)}{digits[-_OPERAND_DIGITS:]}")
