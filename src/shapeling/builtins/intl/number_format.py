"""https://tc39.es/ecma402/#numberformat-objects"""

from typing import Any, Final

from shapeling.cldr.tags import matches
from shapeling.intl.numbers.formatter import NumberOptions, currency_digits, number_formatter
from shapeling.intl.numbers.ranges import format_range
from shapeling.intl.parts import join
from shapeling.intl.units import is_well_formed_unit
from shapeling.objects.function import CallBehavior
from shapeling.objects.values import BigInt, Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.operations.conversions import to_boolean, to_string
from shapeling.runtime.realm import Realm
from shapeling.unicode.utf16 import to_utf16

from ..options import Options
from .digit_options import (
    NOTATIONS,
    read_digit_options,
    resolved_digits,
    resolved_rounding,
    to_decimal,
    to_decimal_range,
)
from .negotiation import negotiate, read_type
from .reuse import reuse
from .services import Service, ServiceClass, to_parts

__stops__ = "anywhere"

_SIGN_DISPLAYS: Final = ("auto", "never", "always", "exceptZero", "negative")


class NumberFormat(Service):
    constructor = "Intl.NumberFormat"

    def __init__(
        self, realm: Realm, locales: Value, given: Value, owner: str = constructor
    ) -> None:
        negotiation, options = negotiate(realm, locales, given, owner, coerces=True)
        system = negotiation.numbering_system(read_type(options, "numberingSystem"))
        style = options.choice("style", ("decimal", "percent", "currency", "unit"), "decimal")
        currency, unit = _read_currency(options, style), _read_unit(options, style)
        notation = options.choice("notation", NOTATIONS, "standard")
        usual = 0, 0 if style == "percent" else 3
        if currency[0] and notation == "standard":
            usual = currency_digits(currency[0]), currency_digits(currency[0])
        digits = read_digit_options(options, usual, notation)
        compact_display = options.choice("compactDisplay", ("short", "long"), "short")
        grouping = _read_grouping(options, "min2" if notation == "compact" else "auto")
        sign_display = options.choice("signDisplay", _SIGN_DISPLAYS, "auto")
        compact = compact_display if notation == "compact" else None
        self.locale = negotiation.resolved
        self.formatter = number_formatter(
            NumberOptions(
                *(self.locale.data, system, style, *currency, *unit),
                *(digits, grouping, notation, compact, sign_display),
            )
        )

    def format(self, value: Value) -> str:
        return to_utf16(join(self.formatter.format(to_decimal(value))))

    def resolved_options(self) -> dict[str, Any]:
        options = self.formatter.options
        return {
            "locale": self.locale.name,
            "numberingSystem": options.numbering_system,
            "style": options.style,
            "currency": options.currency,
            "currencyDisplay": options.currency_display,
            "currencySign": options.currency_sign,
            "unit": options.unit,
            "unitDisplay": options.unit_display,
            **resolved_digits(options.digits),
            "useGrouping": options.use_grouping,
            "notation": options.notation,
            "compactDisplay": options.compact_display,
            "signDisplay": options.sign_display,
            **resolved_rounding(options.digits),
        }


def _read_currency(options: Options, style: str) -> tuple[str | None, str | None, str | None]:
    code = options.string("currency")
    if code is None and style == "currency":
        raise type_error("Currency code is required with currency style.")
    if code is not None and not matches("[a-z]{3}", code):
        raise range_error(f"Invalid currency code : {code}")
    display = options.choice(
        "currencyDisplay", ("code", "symbol", "narrowSymbol", "name"), "symbol"
    )
    sign = options.choice("currencySign", ("standard", "accounting"), "standard")
    return (code.upper(), display, sign) if code and style == "currency" else (None, None, None)


def _read_unit(options: Options, style: str) -> tuple[str | None, str | None]:
    unit = options.string("unit")
    if unit is None and style == "unit":
        raise type_error("Unit is required with unit style.")
    if unit is not None and not is_well_formed_unit(unit):
        raise range_error(f"Invalid unit argument for {options.owner}() '{unit}'")
    display = options.choice("unitDisplay", ("short", "narrow", "long"), "short")
    return (unit, display) if style == "unit" else (None, None)


def _read_grouping(options: Options, default: str) -> str | bool:
    """https://tc39.es/ecma402/#sec-getbooleanorstringnumberformatoption"""
    value = options.get("useGrouping")
    if value is undefined or value is True:
        return default if value is undefined else "always"
    if not to_boolean(value):
        return False
    text = to_string(value)
    if text not in ("min2", "auto", "always", "true", "false"):
        raise options.out_of_range("useGrouping", text)
    return default if text in ("true", "false") else text


def number_to_locale_string(realm: Realm, number: Value, locales: Value, options: Value) -> str:
    owner = f"{'BigInt' if isinstance(number, BigInt) else 'Number'}.prototype.toLocaleString"
    return reuse(realm, NumberFormat, locales, options, owner).format(number)


def _bind_format(this: NumberFormat) -> CallBehavior:
    return lambda callee, receiver, value=undefined, *_: this.format(value)


number_format = ServiceClass(NumberFormat, is_legacy=True)
number_format.bound_getter("format", 1, _bind_format)


@number_format.method("formatToParts", length=1)
def format_to_parts(realm: Realm, this: NumberFormat, value: Value) -> object:
    return to_parts(this.formatter.format(to_decimal(value)))


@number_format.method("formatRange", length=2)
def format_range_(realm: Realm, this: NumberFormat, start: Value, end: Value) -> str:
    return join(format_range(this.formatter, *to_decimal_range(start, end)))


@number_format.method("formatRangeToParts", length=2)
def format_range_to_parts(realm: Realm, this: NumberFormat, start: Value, end: Value) -> object:
    return to_parts(format_range(this.formatter, *to_decimal_range(start, end)), "source")
