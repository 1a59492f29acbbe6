"""Numbers as en-US writes them, under the options of `Intl.NumberFormat`."""

import decimal
from dataclasses import dataclass
from decimal import Decimal

from .printing import bigint_to_string

__stops__ = "anywhere"

_CURRENCY_SYMBOLS = {
    "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "KRW": "₩", "ILS": "₪",
    "VND": "₫", "PHP": "₱", "AUD": "A$", "BRL": "R$", "CAD": "CA$", "CNY": "CN¥", "HKD": "HK$",
    "MXN": "MX$", "NZD": "NZ$", "TWD": "NT$",
}  # fmt: skip
_CURRENCY_DIGITS = {
    **dict.fromkeys(("JPY", "KRW", "VND", "CLP", "ISK", "PYG", "UGX"), 0),
    **dict.fromkeys(("BHD", "JOD", "KWD", "LYD", "OMR", "TND"), 3),
}
_COMPACT_SUFFIXES = {
    "short": ("", "K", "M", "B", "T"),
    "long": ("", " thousand", " million", " billion", " trillion"),
}
_ROUNDING = {
    "ceil": decimal.ROUND_CEILING,
    "floor": decimal.ROUND_FLOOR,
    "expand": decimal.ROUND_UP,
    "trunc": decimal.ROUND_DOWN,
    "halfExpand": decimal.ROUND_HALF_UP,
    "halfTrunc": decimal.ROUND_HALF_DOWN,
    "halfEven": decimal.ROUND_HALF_EVEN,
}
_EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)

OPTION_VALUES = {
    "style": ("decimal", "percent", "currency"),
    "currencyDisplay": ("symbol", "narrowSymbol", "code"),
    "currencySign": ("standard", "accounting"),
    "notation": ("standard", "scientific", "engineering", "compact"),
    "compactDisplay": tuple(_COMPACT_SUFFIXES),
    "signDisplay": ("auto", "never", "always", "exceptZero", "negative"),
    "roundingMode": tuple(_ROUNDING),
}


@dataclass(frozen=True)
class NumberFormat:
    """Options that have been checked. `None` leaves a choice to the style and notation."""

    style: str = "decimal"
    currency: str = ""
    currency_display: str = "symbol"
    currency_sign: str = "standard"
    notation: str = "standard"
    compact_display: str = "short"
    sign_display: str = "auto"
    rounding_mode: str = "halfExpand"
    use_grouping: bool | None = None
    minimum_integer_digits: int = 1
    minimum_fraction_digits: int | None = None
    maximum_fraction_digits: int | None = None
    minimum_significant_digits: int | None = None
    maximum_significant_digits: int | None = None

    def format(self, x: int | float) -> str:
        """A Number, or a BigInt's integer. As in ICU, rounding starts from the shortest digits."""
        value = Decimal(bigint_to_string(x) if isinstance(x, int) else repr(x))
        if self.style == "percent":
            value = value.scaleb(2, _EXACT)
        if value.is_finite():
            exponent = self._exponent(value)
            # Rounding may carry into the next unit: 999,999 is 1M.
            exponent = self._exponent(self._round(value, exponent).scaleb(exponent, _EXACT))
            value = self._round(value, exponent)
            text = self._digits(value.copy_abs()) + self._suffix(exponent)
        else:
            text = "NaN" if value.is_nan() else "∞"
        if self.style == "percent":
            text += "%"
        elif self.style == "currency":
            text = self._currency_prefix(text) + text
        sign = self._sign(value)
        if sign == "-" and self.style == "currency" and self.currency_sign == "accounting":
            return f"({text})"
        return sign + text

    def _exponent(self, value: Decimal) -> int:
        magnitude = value.adjusted() if value else 0
        if self.notation == "standard":
            return 0
        if self.notation == "scientific":
            return magnitude
        thousands = magnitude // 3 * 3
        return min(max(thousands, 0), 12) if self.notation == "compact" else thousands

    def _round(self, value: Decimal, exponent: int) -> Decimal:
        """`value` in units of 10**exponent, with the trailing zeros that should show."""
        value = value.scaleb(-exponent, _EXACT)
        least, most = self._fraction_digits(value)
        value = value.quantize(Decimal((0, (1,), -most)), _ROUNDING[self.rounding_mode], _EXACT)
        least = self._fraction_digits(value)[0]
        places = max(least, -int(value.normalize(_EXACT).as_tuple().exponent), 0)
        return value.quantize(Decimal((0, (1,), -places)), context=_EXACT)

    def _fraction_digits(self, value: Decimal) -> tuple[int, int]:
        """The least and most digits to show after the point. Negative counts round before it."""
        whole_digits = value.adjusted() + 1 if value else 1
        if self.minimum_significant_digits or self.maximum_significant_digits:
            return (
                (self.minimum_significant_digits or 1) - whole_digits,
                (self.maximum_significant_digits or 21) - whole_digits,
            )
        least, most = self.minimum_fraction_digits, self.maximum_fraction_digits
        if self.notation == "compact" and least is None and most is None:
            return 0, max(2 - whole_digits, 0)
        default_least, default_most = 0, 0 if self.style == "percent" else 3
        if self.style == "currency":
            default_least = default_most = _CURRENCY_DIGITS.get(self.currency, 2)
        if most is None:
            most = max(default_most, least or 0)
        return min(default_least, most) if least is None else least, most

    def _digits(self, magnitude: Decimal) -> str:
        whole, point, fraction = f"{magnitude:f}".partition(".")
        whole = whole.zfill(self.minimum_integer_digits)
        grouped = self.use_grouping
        if grouped is None:
            grouped = self.notation != "compact" or len(whole) > 4
        if grouped:
            ends = range(len(whole) % 3 or 3, len(whole) + 1, 3)
            whole = ",".join(whole[max(end - 3, 0) : end] for end in ends)
        return whole + point + fraction

    def _suffix(self, exponent: int) -> str:
        if self.notation == "compact":
            display = "short" if self.style == "currency" else self.compact_display
            return _COMPACT_SUFFIXES[display][exponent // 3]
        return "" if self.notation == "standard" else f"E{exponent}"

    def _currency_prefix(self, text: str) -> str:
        symbol = _CURRENCY_SYMBOLS.get(self.currency)
        if symbol is None or self.currency_display == "code":
            return self.currency + ("\xa0" if text[0].isdigit() else "")
        if self.currency_display == "narrowSymbol" and self.currency != "BRL":
            return symbol[-1]
        return symbol

    def _sign(self, value: Decimal) -> str:
        display = self.sign_display
        zero = value.is_zero() or value.is_nan()
        if display == "never" or (zero and display in ("exceptZero", "negative")):
            return ""
        if value.is_signed():
            return "-"
        return "+" if display in ("always", "exceptZero") else ""
