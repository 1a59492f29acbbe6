"""Awkward numbers, as their bits."""

from __future__ import annotations

import struct
from random import Random
from typing import Final

from shapeling.wasm.binary.types import F32, F64, I32, I64, V128, ValueType

_BITS: Final = {I32: 32, I64: 64, F32: 32, F64: 64}
_EXPONENT_BITS: Final = {F32: 8, F64: 11}
_EDGES: Final = (7, 8, 15, 16, 22, 24, 30, 31, 31, 32, 32, 53, 63, 63, 64)  # As powers of two.
_FRACTIONS: Final = (0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 1 / 3, 0.9999999, 1e-30, 1e30)


def awkward(rng: Random, type: ValueType) -> int:
    if type == V128:
        lane = rng.choice(tuple(_BITS))
        return sum(awkward(rng, lane) << shift for shift in range(0, 128, _BITS[lane]))
    if type in _EXPONENT_BITS:
        return _float(rng, type) | rng.getrandbits(1) << _BITS[type] - 1
    return _integer(rng) % (1 << _BITS.get(type, 0))


def _integer(rng: Random) -> int:
    roll = rng.random()
    if roll < 0.25:
        return rng.randint(-1, 2)
    if roll < 0.5:
        return rng.randint(-9, 65)
    if roll < 0.85:
        power = rng.choice(_EDGES) if roll < 0.75 else rng.randrange(64)
        return rng.choice((1, 1, -1)) * (1 << power) + rng.choice((-1, -1, 0, 0, 1))
    return rng.getrandbits(64)


def _float(rng: Random, type: ValueType) -> int:
    roll, fraction_bits = rng.random(), _BITS[type] - 1 - _EXPONENT_BITS[type]
    if roll < 0.25:  # Zeros, denormals, the largest numbers, infinities and both kinds of NaN.
        top = (1 << _EXPONENT_BITS[type]) - 1
        fraction = rng.choice((0, 0, 1, 1 << fraction_bits - 1, (1 << fraction_bits) - 1))
        return rng.choice((0, top - 1, top, top)) << fraction_bits | fraction
    if roll < 0.35:
        return rng.getrandbits(_BITS[type])
    number = rng.choice(_FRACTIONS) if roll < 0.6 else abs(_integer(rng)) + rng.choice((0, 0.5))
    return int.from_bytes(struct.pack("<f" if type == F32 else "<d", number), "little")
