"""What `NumberFormat` and `PluralRules` share: how to round, and what to take as a number."""

from math import isinf
from typing import Any, Final

from shapeling.intl.numbers.decimals import Decimal, DigitOptions
from shapeling.numeric.parsing import WHITESPACE, string_to_bigint, string_to_number
from shapeling.numeric.rounding import ROUNDING_MODES
from shapeling.objects.values import BigInt, ConsString, Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.operations.conversions import to_number, to_primitive, to_string

from ..options import Options, default_number_option

__stops__ = "anywhere"

NOTATIONS: Final = ("standard", "scientific", "engineering", "compact")

_INCREMENTS: Final = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000)
_PRIORITIES: Final = ("auto", "morePrecision", "lessPrecision")
_FRACTION_NAMES: Final = "minimumFractionDigits", "maximumFractionDigits"
_SIGNIFICANT_NAMES: Final = "minimumSignificantDigits", "maximumSignificantDigits"


def to_decimal(value: Value) -> Decimal:
    """https://tc39.es/ecma402/#sec-tointlmathematicalvalue: a string keeps all its digits."""
    if type(value) is int or type(value) is float:
        return Decimal.of(value)
    primitive = to_primitive(value, "number")
    if isinstance(primitive, BigInt):
        return Decimal.of(primitive.value)
    if not isinstance(primitive, str | ConsString):
        return Decimal.of(to_number(primitive))
    text = to_string(primitive).strip(WHITESPACE)
    number = string_to_number(text)
    if not number or number != number or isinf(number):
        return Decimal.of(number)
    has_radix = text[:2].lower() in ("0x", "0o", "0b")
    return Decimal.of(string_to_bigint(text) or 0) if has_radix else Decimal.parse(text)


def to_decimal_range(start: Value, end: Value) -> tuple[Decimal, Decimal]:
    for name, value in (("start", start), ("end", end)):
        if value is undefined:
            raise type_error(f"Invalid {name} : undefined")
    ends = to_decimal(start), to_decimal(end)
    for name, number in zip(("start", "end"), ends, strict=True):
        if number.special == "nan":
            raise range_error(f"Invalid {name} : NaN")
    return ends


def read_digit_options(options: Options, usual: tuple[int, int], notation: str) -> DigitOptions:
    """https://tc39.es/ecma402/#sec-setnumberformatdigitoptions. `usual` is for the fraction."""
    integer_digits = options.integer("minimumIntegerDigits", 1, 21, 1)
    fraction = options.get(_FRACTION_NAMES[0]), options.get(_FRACTION_NAMES[1])
    significant = options.get(_SIGNIFICANT_NAMES[0]), options.get(_SIGNIFICANT_NAMES[1])
    increment = options.integer("roundingIncrement", 1, 5000, 1)
    if increment not in _INCREMENTS:
        raise range_error("roundingIncrement value is out of range.")
    mode = options.choice("roundingMode", ROUNDING_MODES, "halfExpand")
    priority = options.choice("roundingPriority", _PRIORITIES, "auto")
    zeros = options.choice("trailingZeroDisplay", ("auto", "stripIfInteger"), "auto")

    has_fraction = fraction[0] is not undefined or fraction[1] is not undefined
    has_significant = significant[0] is not undefined or significant[1] is not undefined
    significant_digits = fraction_digits = None
    if priority == "auto" and notation == "compact" and not has_fraction and not has_significant:
        fraction_digits, significant_digits, priority = (0, 0), (1, 2), "morePrecision"
    else:
        if priority != "auto" or has_significant:
            least = default_number_option(_SIGNIFICANT_NAMES[0], significant[0], 1, 21, 1)
            most = default_number_option(_SIGNIFICANT_NAMES[1], significant[1], least, 21, 21)
            significant_digits = least, most
        if priority != "auto" or not has_significant:
            default = usual if increment == 1 else (usual[0], usual[0])
            fraction_digits = _fraction_digits(*fraction, default)
    if increment != 1:
        if significant_digits or not fraction_digits:
            raise type_error("RoundingType is not fractionDigits")
        if fraction_digits[0] != fraction_digits[1]:
            raise range_error("maximumFractionDigits value is out of range.")
    return DigitOptions(
        integer_digits, fraction_digits, significant_digits, increment, mode, priority, zeros
    )


def _fraction_digits(minimum: Value, maximum: Value, usual: tuple[int, int]) -> tuple[int, int]:
    least = default_number_option(_FRACTION_NAMES[0], minimum, 0, 100, None)
    most = default_number_option(_FRACTION_NAMES[1], maximum, least or 0, 100, None)
    if most is None:
        return usual if least is None else (least, max(least, usual[1]))
    return min(usual[0], most) if least is None else least, most


def resolved_digits(digits: DigitOptions) -> dict[str, Any]:
    return {
        "minimumIntegerDigits": digits.integer_digits,
        **dict(zip(_FRACTION_NAMES, digits.fraction_digits or (), strict=False)),
        **dict(zip(_SIGNIFICANT_NAMES, digits.significant_digits or (), strict=False)),
    }


def resolved_rounding(digits: DigitOptions) -> dict[str, Any]:
    return {
        "roundingIncrement": digits.increment,
        "roundingMode": digits.mode,
        "roundingPriority": digits.priority,
        "trailingZeroDisplay": digits.trailing_zeros,
    }
