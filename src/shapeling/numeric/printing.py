"""Numbers and BigInts as text."""

import math

from shapeling.limits.quota import LARGE, reserve

from .bigints import divide, power

__stops__ = "anywhere"

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

# A host may lower CPython's limit on int/str conversion to 640 digits, but no further.
SAFE_DIGIT_COUNT = 600

_NON_FINITE = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}
_FORMAT_CODES = {2: "b", 8: "o", 16: "x"}


def number_to_string(x: int | float) -> str:
    """https://tc39.es/ecma262/#sec-numeric-types-number-tostring"""
    # repr finds the same shortest digits as JavaScript; only the layout differs.
    text = repr(x)
    if type(x) is int:
        return text
    if "e" in text:
        digits, exponent = shortest_digits(abs(x))
        layout = _positional if -7 < exponent < 21 else _scientific
        return _sign(x) + layout(digits, exponent)
    if text[-1] == "0":
        return text[:-2] if x else "0"
    return _NON_FINITE.get(text, text)


def shortest_digits(x: int | float) -> tuple[str, int]:
    """The fewest digits that identify a finite `x` >= 0, and the power of ten of the first."""
    mantissa, _, exponent = repr(x).partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    if not digits:
        return "0", 0
    return digits.rstrip("0"), int(exponent or 0) + len(digits) - len(fraction) - 1


def to_fixed(x: int | float, fraction_digits: int) -> str:
    """https://tc39.es/ecma262/#sec-number.prototype.tofixed"""
    if not -1e21 < x < 1e21:
        return number_to_string(x)
    if x and abs(x) * (2 << fraction_digits) % 2 != 1:
        return f"{x:.{fraction_digits}f}"  # It is no tie, so Python rounds as JavaScript does.
    digits = str(_scale_and_round(abs(x), fraction_digits)).zfill(fraction_digits + 1)
    return _sign(x) + _positional(digits, len(digits) - fraction_digits - 1)


def to_exponential(x: int | float, fraction_digits: int | None = None) -> str:
    """https://tc39.es/ecma262/#sec-number.prototype.toexponential"""
    if not math.isfinite(x):
        return number_to_string(x)
    if fraction_digits is None:
        return _sign(x) + _scientific(*shortest_digits(abs(x)))
    return _sign(x) + _scientific(*_significant_digits(abs(x), fraction_digits + 1))


def to_precision(x: int | float, precision: int) -> str:
    """https://tc39.es/ecma262/#sec-number.prototype.toprecision"""
    if not math.isfinite(x):
        return number_to_string(x)
    digits, exponent = _significant_digits(abs(x), precision)
    layout = _positional if -7 < exponent < precision else _scientific
    return _sign(x) + layout(digits, exponent)


def number_to_radix_string(x: int | float, radix: int) -> str:
    """`x` in a radix from 2 to 36. The specification leaves the digits open; these are V8's."""
    if radix == 10 or not math.isfinite(x):
        return number_to_string(x)
    if type(x) is int:
        return bigint_to_string(x, radix)
    fraction, carry = _radix_fraction(abs(x), radix)
    whole = abs(x) // 1 + carry
    # Digits below a double's precision print as zeros.
    zeros = 0
    while whole / radix >= 2**53:
        whole /= radix
        zeros += 1
    last = whole % radix
    leading = int((whole - last) / radix)
    text = (bigint_to_string(leading, radix) if leading else "") + DIGITS[int(last)] + "0" * zeros
    return _sign(x) + (f"{text}.{fraction}" if fraction else text)


def bigint_to_string(n: int, radix: int = 10) -> str:
    """https://tc39.es/ecma262/#sec-numeric-types-bigint-tostring"""
    if n.bit_length() > LARGE:
        reserve(int(n.bit_length() / math.log2(radix)))
    if radix in _FORMAT_CODES:
        return format(n, _FORMAT_CODES[radix])
    if n < 0:
        return "-" + bigint_to_string(-n, radix)
    digit_count = int(n.bit_length() / math.log2(radix))
    if radix == 10 and digit_count < SAFE_DIGIT_COUNT:
        return str(n)
    if digit_count > 32:
        half = digit_count // 2
        high, low = divide(n, power(radix, half))
        return bigint_to_string(high, radix) + bigint_to_string(low, radix).zfill(half)
    text = ""
    while n:
        n, digit = divmod(n, radix)
        text = DIGITS[digit] + text
    return text or "0"


def _sign(x: int | float) -> str:
    return "-" if x < 0 else ""


def _positional(digits: str, exponent: int) -> str:
    if exponent < 0:
        return "0." + "0" * (-exponent - 1) + digits
    point = exponent + 1
    if point >= len(digits):
        return digits.ljust(point, "0")
    return f"{digits[:point]}.{digits[point:]}"


def _scientific(digits: str, exponent: int) -> str:
    return f"{_positional(digits, 0)}e{exponent:+d}"


def _scale_and_round(x: int | float, power: int) -> int:
    """The integer nearest to x * 10**power. Ties go up, where Python's formatting goes to even."""
    numerator, denominator = x.as_integer_ratio()
    if power >= 0:
        numerator *= 10**power
    else:
        denominator *= 10**-power
    return (2 * numerator + denominator) // (2 * denominator)


def _significant_digits(x: int | float, count: int) -> tuple[str, int]:
    if not x:
        return "0" * count, 0
    # Twenty-five digits keep a value just under a power of ten from rounding up to it.
    exponent = int(f"{x:.24e}".partition("e")[2])
    digits = str(_scale_and_round(x, count - 1 - exponent))
    return digits[:count], exponent + len(digits) - count


def _radix_fraction(x: float, radix: int) -> tuple[str, int]:
    """The digits after the point, as far as they identify `x`, and the carry from rounding."""
    rest = x % 1
    tolerance = max(math.ulp(x) / 2, math.ulp(0))
    value = count = 0
    while rest >= tolerance:
        digit, rest = divmod(rest * radix, 1)
        tolerance *= radix
        value = value * radix + int(digit)
        count += 1
        if (rest > 0.5 or (rest == 0.5 and digit % 2)) and rest + tolerance > 1:
            value += 1
            break
    carry, value = divmod(value, radix**count)
    return bigint_to_string(value, radix).zfill(count).rstrip("0"), carry
