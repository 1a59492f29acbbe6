"""Mangles the bytes of generated modules."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import Final

from shapeling.wasm.binary.opcodes import OPCODES
from shapeling.wasm.binary.types import TYPE_NAMES
from tools.wasm_binary import Section, Sections, assemble, leb, signed_leb

from .generator import generate
from .instructions import op

_MUTANTS_OF_EACH: Final = 50
_COUNTS: Final = (1000, 1001, 50_000, 50_001, 65_536, 65_537, 10**6, 10**7, 2**31, 2**32 - 1, 2**32)
_NUMBERS: Final = [
    *map(leb, _COUNTS),
    *map(signed_leb, (-(2**31), -(2**31) - 1, 2**63, -(2**63))),
    *(b"\x80" * length + last for length in (1, 4, 5, 9, 10) for last in (b"\0", b"\1", b"\x7f")),
    b"\xff" * 100,
]
_SMALL: Final = [bytes([each]) for each in (*range(16), 0x40, 0x60, *TYPE_NAMES)]
_OPCODES: Final = [op(each.name) for each in OPCODES.values()]


def mutant(seed: int) -> bytes:
    """Mostly one entry of a section is changed, so that the sizes around it are still right."""
    rng, sections = Random(seed), _original(seed // _MUTANTS_OF_EACH)
    whole = assemble(sections)
    if rng.random() < 0.2:
        return _mutated(rng, whole, whole)
    section = Section.CODE if rng.random() < 0.5 else rng.choice(list(sections))
    entries = list(sections[section])
    [index] = rng.choices(range(len(entries)), [len(entry) + 1 for entry in entries])
    if rng.random() < 0.1:
        entries[index : index + 1] = [entries[index]] * rng.choice((0, 2))
    else:
        entries[index] = _mutated(rng, entries[index], whole)
    return assemble({**sections, section: entries})


@lru_cache(maxsize=1)
def _original(seed: int) -> Sections:
    return generate(seed, share_of_nests=0.02)


def _mutated(rng: Random, original: bytes, donor: bytes) -> bytes:
    data = bytearray(original)
    for _ in range(rng.choice((1, 1, 1, 1, 2, 4))):
        start = rng.randrange(len(data) or 1)
        end = start + rng.choice((0, 1, 1, 1, 1, 2, 4, len(data)))
        data[start:end] = _replacement(rng, bytes(data[start:end]), donor)
    return bytes(data)


def _replacement(rng: Random, old: bytes, donor: bytes) -> bytes:
    roll = rng.random()
    if roll < 0.1:
        return b""
    if roll < 0.15:
        return old * 2
    if roll < 0.35 and old:
        return bytes([old[0] ^ 1 << rng.randrange(8)]) + old[1:]
    if roll < 0.85:
        return rng.choice(rng.choice((_NUMBERS, _SMALL, _SMALL, _OPCODES)))
    start = rng.randrange(len(donor))
    return donor[start : start + rng.randint(1, 16)]
