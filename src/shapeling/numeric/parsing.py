"""Numbers and BigInts from text."""

import math
import re
from functools import cache

from .bigints import multiply, power
from .printing import DIGITS, SAFE_DIGIT_COUNT

__stops__ = "anywhere"

WHITESPACE = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
"""Every WhiteSpace and LineTerminator character, ready for `str.strip`."""

MAX_SAFE_INTEGER = 2**53 - 1

_RADIX_PREFIXES = {"0x": 16, "0X": 16, "0o": 8, "0O": 8, "0b": 2, "0B": 2}
_DECIMAL_LITERAL = re.compile(
    r"[+-]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?|Infinity)"
)


def narrow(x: float) -> int | float:
    """`x` as an `int` if it is whole, safe and not -0."""
    if x.is_integer() and abs(x) <= MAX_SAFE_INTEGER and (x or math.copysign(1, x) > 0):
        return int(x)
    return x


def integer_to_number(n: int) -> int | float:
    """The Number nearest to an integer of any size."""
    if -MAX_SAFE_INTEGER <= n <= MAX_SAFE_INTEGER:
        return n
    try:
        return float(n)
    except OverflowError:
        return math.inf if n > 0 else -math.inf


def string_to_number(text: str) -> int | float:
    """https://tc39.es/ecma262/#sec-stringtonumber"""
    if text.isdigit() and len(text) < 16 and text.isascii():
        return int(text)
    text = text.strip(WHITESPACE)
    if _DECIMAL_LITERAL.fullmatch(text):
        return narrow(float(text))
    if not text:
        return 0
    radix = _RADIX_PREFIXES.get(text[:2])
    if radix and _digit_run(radix).fullmatch(text, 2):
        return integer_to_number(int(text, radix))
    return math.nan


def string_to_bigint(text: str) -> int | None:
    """https://tc39.es/ecma262/#sec-stringtobigint"""
    text = text.strip(WHITESPACE)
    if not text:
        return 0
    radix = _RADIX_PREFIXES.get(text[:2])
    if radix:
        return int(text, radix) if _digit_run(radix).fullmatch(text, 2) else None
    negative, digits = _split_sign(text)
    if not _digit_run(10).fullmatch(digits):
        return None
    n = digits_to_integer(digits)
    return -n if negative else n


def digits_to_integer(digits: str, radix: int = 10) -> int:
    """`int(digits, radix)` for bare digits, without CPython's limit on their number."""
    if len(digits) <= SAFE_DIGIT_COUNT:
        return int(digits, radix)
    half = len(digits) // 2
    high = digits_to_integer(digits[:-half], radix)
    return multiply(high, power(radix, half)) + digits_to_integer(digits[-half:], radix)


def parse_float(text: str) -> int | float:
    """https://tc39.es/ecma262/#sec-parsefloat-string"""
    match = _DECIMAL_LITERAL.match(text.lstrip(WHITESPACE))
    return narrow(float(match[0])) if match else math.nan


def parse_int(text: str, radix: int = 0) -> int | float:
    """https://tc39.es/ecma262/#sec-parseint-string-radix"""
    if radix in (0, 10) and text.isdigit() and len(text) < 16 and text.isascii():
        return int(text)
    negative, text = _split_sign(text.lstrip(WHITESPACE))
    if radix in (0, 16) and text[:2] in ("0x", "0X"):
        text, radix = text[2:], 16
    elif radix == 0:
        radix = 10
    elif not 2 <= radix <= 36:
        return math.nan
    match = _digit_run(radix).match(text)
    if not match:
        return math.nan
    digits = match[0].lstrip("0")
    if not digits:
        return -0.0 if negative else 0
    # Even in binary, 1,025 digits overflow, so the rest cannot matter.
    number = integer_to_number(digits_to_integer(digits[:1025], radix))
    return -number if negative else number


def _split_sign(text: str) -> tuple[bool, str]:
    if text[:1] in ("+", "-"):
        return text[0] == "-", text[1:]
    return False, text


@cache
def _digit_run(radix: int) -> re.Pattern[str]:
    return re.compile(f"[{DIGITS[:radix]}{DIGITS[10:radix].upper()}]++")
