"""A number in a locale's own way.

It is built from the inside out: the digits and any exponent, then the affixes of a pattern, such as
a sign or a currency's symbol, and then any words for a unit or a currency.
"""

import unicodedata
from functools import lru_cache
from typing import Final, NamedTuple

from shapeling.cldr.tables import find, supplemental, table, text
from shapeling.limits.quota import reserve

from ..parts import LITERAL, Part, fill, padded
from ..units import unit_pattern
from .decimals import Decimal, DigitOptions, Shown
from .notations import compact_patterns, exponent_rule, show_scaled
from .patterns import Affixes, NumberPattern, parse_pattern
from .plurals import plural_rules
from .systems import digit_table, symbols_of

__stops__ = "anywhere"

_SYMBOL_KEYS: Final = {"symbol": ("symbol",), "narrowSymbol": ("symbol-narrow", "symbol")}
_PART_SIZE: Final = 80  # Bytes for each digit of a long number, in the parts that it is cut into.


class NumberOptions(NamedTuple):
    """The options of `Intl.NumberFormat`."""

    locale: str
    numbering_system: str
    style: str = "decimal"
    currency: str | None = None
    currency_display: str | None = None
    currency_sign: str | None = None
    unit: str | None = None
    unit_display: str | None = None
    digits: DigitOptions = DigitOptions()
    use_grouping: str | bool = "auto"
    notation: str = "standard"
    compact_display: str | None = None
    sign_display: str = "auto"


class Layout(NamedTuple):
    """All but the words, which a range has only once."""

    body: list[Part]
    affixes: Affixes
    shown: Shown
    exponent: int


def currency_digits(currency: str) -> int:
    return supplemental("currencyDigits").get(currency, 2)  # type: ignore[no-any-return]


class NumberFormatter:
    def __init__(self, options: NumberOptions) -> None:
        self.options = options
        locale, system = options.locale, options.numbering_system
        self._digits = digit_table(system)
        self._symbols = symbols = symbols_of(locale, system)
        self._currency = table(locale, "currencies", options.currency) if options.currency else {}
        self._decimal, self._group = (
            self._currency.get(name)
            or (options.currency and symbols.get(f"currency{name.title()}"))
            or symbols[name]
            for name in ("decimal", "group")
        )
        self._compact = None
        self._has_symbol = options.style == "currency" and options.currency_display != "name"
        if options.compact_display:
            width = "currency" if self._has_symbol else options.compact_display
            self._compact = compact_patterns(locale, system, width)
        self._exponent_for = exponent_rule(options.notation, self._compact)
        # Percent has a pattern of its own, unless it is to be a word or to follow one.
        is_percent = options.style == "percent" or options.unit == "percent"
        self._is_percent = is_percent and not self._compact and options.unit_display != "long"
        self._unit = None if self._is_percent else "percent" if is_percent else options.unit
        self._pattern = parse_pattern(self._pattern_text())
        self._group_sizes = self._pattern.group_sizes
        usual = int(text(locale, "numbers", "minimumGroupingDigits"))
        least = {"always": 1, "min2": max(usual, 2), "auto": usual}.get(str(options.use_grouping))
        self._shortest_grouped = least and self._group_sizes[0] + least
        self._affixes: dict[tuple[str | None, str], Affixes] = {}

    def format(self, number: Decimal) -> list[Part]:
        layout = self.lay_out(number)
        return self.with_words(with_affixes(layout.body, layout.affixes), layout)

    def lay_out(self, number: Decimal, is_approximate: bool = False) -> Layout:
        if number.special:
            shown, exponent = Shown(number, "", ""), 0
            body = [(number.special, self._symbols[number.special])]
        else:
            number = number.scaled(2) if self.options.style == "percent" else number
            shown, exponent = show_scaled(number, self.options.digits, self._exponent_for)
            body = self._digit_parts(shown)
            if self._exponent_for and not self._compact:
                body += self._exponent_parts(exponent)
        compact = None
        if self._compact and shown.value.digits:
            plural = plural_rules(self.options.locale).select(shown)
            compact = self._compact.pattern_for(shown, exponent, plural)
            body = body if compact is None or "0" in compact else []
        key = compact, "~" * is_approximate + self._sign(shown.value)
        return Layout(body, self._affixes.get(key) or self._make_affixes(*key), shown, exponent)

    def with_words(self, parts: list[Part], *layouts: Layout) -> list[Part]:
        """The words agree with one number, or with a range of two."""
        options = self.options
        if not self._unit and options.currency_display != "name":
            return parts
        rules = plural_rules(options.locale)
        plurals = [rules.select(each.shown, each.exponent) for each in layouts]
        plural = rules.select_range(*plurals) if plurals[1:] else plurals[0]
        if self._unit:
            pattern = unit_pattern(
                options.locale, self._unit, options.unit_display or "short", plural
            )
            return fill(pattern, parts, kind="unit")
        names = (self._currency.get(key) for key in (plural, "other", "displayName"))
        name = next(filter(None, names), options.currency or "")
        forms = table(options.locale, "numbers", "currencyFormats-latn")
        pattern = forms.get(plural) or forms["other"]
        return fill(pattern, parts, [("currency", name)])

    def find(self, group: str, *path: str) -> str | None:
        """In the numbering system's data, or else in that of Latin digits."""
        locale, system = self.options[:2]
        found = find(locale, "numbers", f"{group}-{system}", *path)
        return found or find(locale, "numbers", f"{group}-latn", *path)

    def _pattern_text(self) -> str:
        if self._has_symbol:
            sign = self.options.currency_sign or "standard"
            own = self._currency.get("pattern")
            found = own or self.find("currencyFormats", "currencyFormatLength", sign, "pattern")
        else:
            kind = "percent" if self._is_percent else "decimal"
            found = self.find(f"{kind}Formats", f"{kind}FormatLength", f"{kind}Format", "pattern")
        assert found
        return found

    def _digit_parts(self, shown: Shown) -> list[Part]:
        whole = shown.whole.translate(self._digits) if self._digits else shown.whole
        parts = [("integer", whole)]
        if self._shortest_grouped and len(whole) >= self._shortest_grouped:
            reserve(_PART_SIZE * len(whole))
            last, size = self._group_sizes
            end, group = len(whole) - last, ("group", self._group)
            first = end % size or size
            parts = [("integer", whole[:first]), group]
            for start in range(first, end, size):
                parts += ("integer", whole[start : start + size]), group
            parts.append(("integer", whole[end:]))
        if shown.fraction:
            parts += (
                ("decimal", self._decimal),
                ("fraction", shown.fraction.translate(self._digits)),
            )
        return parts

    def _exponent_parts(self, exponent: int) -> list[Part]:
        minus = padded("exponentMinusSign", self._symbols["minusSign"]) if exponent < 0 else []
        digits = "exponentInteger", str(abs(exponent)).translate(self._digits)
        return [("exponentSeparator", self._symbols["exponential"]), *minus, digits]

    def _sign(self, value: Decimal) -> str:
        display = self.options.sign_display
        is_zero = not value.digits and value.special != "infinity"
        if display == "never" or (is_zero and display in ("exceptZero", "negative")):
            return ""
        return "-" if value.is_negative else "+" if display in ("always", "exceptZero") else ""

    def _make_affixes(self, compact: str | None, sign: str) -> Affixes:
        options = self.options
        names = {"-": "minusSign", "+": "plusSign", "~": "approximatelySign"}
        symbols = {key: padded(name, self._symbols[name]) for key, name in names.items()}
        symbols["%"] = padded(
            "unit" if options.unit else "percentSign", self._symbols["percentSign"]
        )
        if currency := options.currency:
            keys = _SYMBOL_KEYS.get(options.currency_display or "", ())
            symbol = next((self._currency[key] for key in keys if key in self._currency), currency)
            symbols["¤"] = padded("currency", symbol)
        pattern: NumberPattern = self._pattern if compact is None else parse_pattern(compact)
        affixes = pattern.affixes(sign, symbols, LITERAL if compact is None else "compact")
        self._affixes[compact, sign] = affixes
        return affixes


number_formatter = lru_cache(maxsize=128)(NumberFormatter)


def with_affixes(body: list[Part], affixes: Affixes) -> list[Part]:
    """A currency's letters are kept apart from a digit."""
    prefix, suffix = affixes
    if body and prefix and _needs_space(prefix[-1], body[0], -1):
        prefix = [*prefix, (LITERAL, "\xa0")]
    if body and suffix and _needs_space(suffix[0], body[-1], 0):
        suffix = [(LITERAL, "\xa0"), *suffix]
    return prefix + body + suffix


def _needs_space(affix: Part, neighbour: Part, edge: int) -> bool:
    if affix[0] != "currency" or not neighbour[1][-1 - edge].isdecimal():
        return False
    return unicodedata.category(affix[1][edge])[0] not in "SZ"
