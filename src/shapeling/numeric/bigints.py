"""Arithmetic on integers of any size, in steps that a limit can come between.

CPython does each operator in one call, which for millions of digits lasts minutes.
"""

from typing import Final

from shapeling.limits.quota import reserve

__stops__ = "anywhere"

# Each of these takes CPython a few hundredths of a second.
_MAX_FACTOR_BITS: Final = 1 << 19
_MAX_SCHOOLBOOK_WORK: Final = 1 << 35  # One operand's bits times the other's.
_WORD_BITS: Final = 64


def reserve_bits(bits: float) -> None:
    reserve(int(bits / 7.5))  # CPython keeps 30 bits in 4 bytes.


def multiply(x: int, y: int) -> int:
    if x.bit_length() < y.bit_length():
        x, y = y, x
    long, short = x.bit_length(), y.bit_length()
    if long <= _MAX_FACTOR_BITS or short <= _WORD_BITS or long * short <= _MAX_SCHOOLBOOK_WORK:
        return x * y
    half = long // 2
    mask = (1 << half) - 1
    x_high, x_low = x >> half, x & mask
    if short <= half:
        return (multiply(x_high, y) << half) + multiply(x_low, y)
    # Karatsuba's three products.
    y_high, y_low = y >> half, y & mask
    high, low = multiply(x_high, y_high), multiply(x_low, y_low)
    middle = multiply(x_high + x_low, y_high + y_low) - high - low
    return (((high << half) + middle) << half) + low


def divide(x: int, y: int) -> tuple[int, int]:
    """`divmod`, for x >= 0 and y > 0."""
    divisor_bits = y.bit_length()
    quotient_bits = x.bit_length() - divisor_bits
    if min(divisor_bits, quotient_bits) <= _WORD_BITS or (
        divisor_bits * quotient_bits <= _MAX_SCHOOLBOOK_WORK
    ):
        return divmod(x, y)
    unneeded = divisor_bits - quotient_bits - _WORD_BITS
    if unneeded > 0:
        # The leading bits give a quotient that is at most one too large.
        quotient = divide(x >> unneeded, y >> unneeded)[0]
        rest = x - multiply(quotient, y)
        return (quotient, rest) if rest >= 0 else (quotient - 1, rest + y)
    half = quotient_bits // 2
    high, rest = divide(x >> half, y)
    low, rest = divide(rest << half | x & (1 << half) - 1, y)
    return high << half | low, rest


def power(x: int, exponent: int) -> int:
    """For an exponent that is not negative."""
    if x.bit_length() <= 1:
        return x if exponent & 1 else int(x != 0 or not exponent)
    if x.bit_length() * exponent <= _MAX_FACTOR_BITS:
        return x**exponent  # type: ignore[no-any-return]
    zeros = (x & -x).bit_length() - 1
    if zeros:
        return power(x >> zeros, exponent) << zeros * exponent
    root = power(x, exponent // 2)
    square = multiply(root, root)
    return multiply(square, x) if exponent & 1 else square
