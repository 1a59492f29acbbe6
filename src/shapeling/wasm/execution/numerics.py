"""The scalar operations that no Python operator does. Generated code calls them by these names.

https://webassembly.github.io/spec/core/exec/numerics.html
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable
from struct import Struct
from typing import Final, NoReturn

from ..errors import Trap

__stops__ = "anywhere"

FAILED: Final = 0xFFFF_FFFF  # -1, as an i32.

_F32, _U32, _F64, _U64 = map(Struct, ("<f", "<I", "<d", "<Q"))
_F32_SIGN: Final = 1 << 31
_F32_INFINITY: Final = 0xFF << 23
_F32_FRACTION: Final = (1 << 23) - 1
_F64_INFINITY: Final = 0x7FF << 52
_EXTRA_BITS: Final = 52 - 23
_DOUBLE_PRECISION: Final = 53
_ALL_WHOLE: Final = 2.0**52  # No larger double has a fraction.

bit_count: Final = int.bit_count
bit_length: Final = int.bit_length
fabs: Final = math.fabs
fcopysign: Final = math.copysign


# Integers


def to_signed(value: int, modulus: int) -> int:
    return value if value < modulus >> 1 else value - modulus


def div_by_zero() -> NoReturn:
    raise Trap("divide by zero")


def rem_by_zero() -> NoReturn:
    raise Trap("remainder by zero")


def div_s(a: int, b: int, modulus: int) -> int:
    half = modulus >> 1
    quotient = (a if a < half else modulus - a) // (
        (b if b < half else modulus - b) or div_by_zero()
    )
    if (a < half) != (b < half):
        return -quotient % modulus
    if quotient == half:
        raise Trap("divide result unrepresentable")
    return quotient


def rem_s(a: int, b: int, modulus: int) -> int:
    half = modulus >> 1
    divisor = (b if b < half else modulus - b) or rem_by_zero()
    return a % divisor if a < half else -((modulus - a) % divisor) % modulus


# Floats. One that is not a number comes out quiet, by way of any arithmetic.


def fdiv(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def fsqrt(a: float) -> float:
    return math.sqrt(a) if a >= 0 else math.nan


def fmin(a: float, b: float) -> float:
    if a == b:
        return a if math.copysign(1, a) < 0 else b
    return a if a < b else b if b < a else a + b


def fmax(a: float, b: float) -> float:
    if a == b:
        return b if math.copysign(1, a) < 0 else a
    return a if a > b else b if b > a else a + b


def _rounding(to_integer: Callable[[float], int]) -> Callable[[float], float]:
    return lambda a: math.copysign(to_integer(a), a) if -_ALL_WHOLE < a < _ALL_WHOLE else a * 1.0


fceil: Final = _rounding(math.ceil)
ffloor: Final = _rounding(math.floor)
ftrunc: Final = _rounding(math.trunc)
fnearest: Final = _rounding(round)


# Conversions


def to_f32(a: float) -> float:
    return array("f", (a,))[0]


def truncate(a: float, low: int, high: int) -> int:
    if low - 1 < a < high + 1:
        return int(a)
    raise Trap("float unrepresentable in integer range")


def saturate(a: float, low: int, high: int) -> int:
    return int(a) if low < a < high else low if a <= low else high if a >= high else 0


def round_to_odd(a: int) -> float:
    """A double that rounds to the same f32 as the integer: what is cut off sets its last bit."""
    cut = max(a.bit_length() - _DOUBLE_PRECISION, 0)
    return float((a >> cut | bool(a & (1 << cut) - 1)) << cut)


def f64_bits(a: float) -> int:
    return _U64.unpack(_F64.pack(a))[0]  # type: ignore[no-any-return]


def f64_from_bits(bits: int) -> float:
    return _F64.unpack(_U64.pack(bits))[0]  # type: ignore[no-any-return]


def f32_bits(a: float) -> int:
    """A NaN's bits are moved by hand, since the processor would make it quiet."""
    if a == a:
        return _U32.unpack(_F32.pack(a))[0]  # type: ignore[no-any-return]
    bits = f64_bits(a)
    return bits >> 32 & _F32_SIGN | _F32_INFINITY | bits >> _EXTRA_BITS & _F32_FRACTION


def f32_from_bits(bits: int) -> float:
    if bits & ~_F32_SIGN <= _F32_INFINITY:
        return _F32.unpack(_U32.pack(bits))[0]  # type: ignore[no-any-return]
    fraction = (bits & _F32_FRACTION) << _EXTRA_BITS
    return f64_from_bits((bits & _F32_SIGN) << 32 | _F64_INFINITY | fraction)
