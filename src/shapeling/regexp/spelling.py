"""Sets of characters, as code for `re` over a subject of code units."""

from functools import lru_cache
from itertools import pairwise

from shapeling.limits.cpython import sre_code as sre
from shapeling.limits.cpython.sre_code import Code
from shapeling.unicode.ranges import (
    CODE_POINT_LIMIT,
    Ranges,
    clip,
    complement,
    from_spans,
    size,
)

__stops__ = "anywhere"

ASCII_LIMIT = 0x80
UNIT_LIMIT = 0x10000

_LEAD, _TRAIL = sre.one_of((0xD800, 0xDC00)), sre.one_of((0xDC00, 0xE000))
NOT_INSIDE_PAIR = sre.look(sre.look(_LEAD, back=1) + _TRAIL, negated=True)


def involves_surrogates(ranges: Ranges) -> bool:
    """Whether matching the set by code point differs from matching it by code unit."""
    if not ranges or ranges[-1] <= 0xD800:
        return False
    return ranges[-1] > UNIT_LIMIT or bool(clip(ranges, 0xD800, 0xE000))


def has_every_surrogate(ranges: Ranges) -> bool:
    """Whether the set has all lone surrogates and all pairs."""
    return not involves_surrogates(complement(ranges))


@lru_cache(maxsize=1024)
def spell_units(ranges: Ranges, limit: int) -> Code:
    """One code unit of the set, in a subject whose units are all below `limit`."""
    inside = clip(ranges, 0, limit)
    count = size(inside)
    if count == limit:
        return sre.ANY
    if count == 1:
        return sre.character(inside[0])
    if count == limit - 1:
        return sre.character(complement(inside)[0], negated=True)
    return sre.one_of(inside)


@lru_cache(maxsize=256)
def spell_code_points(ranges: Ranges, run: int = 1) -> tuple[tuple[int, Code], ...]:
    """Alternatives for one code point of the set, of which at most one matches, with widths.

    The commonest ones take a `run` of up to so many code points without branching.
    """
    options = []
    if plain := clip(ranges, 0, 0xD800) + clip(ranges, 0xE000, UNIT_LIMIT):
        unit = spell_units(plain, UNIT_LIMIT)
        options.append((1, unit if run == 1 else sre.repeat(unit, 1, run)))
    if astral := clip(ranges, UNIT_LIMIT, CODE_POINT_LIMIT):
        options.append((2, _spell_pairs(astral, run)))
    if leads := clip(ranges, 0xD800, 0xDC00):
        options.append((1, spell_units(leads, UNIT_LIMIT) + sre.look(_TRAIL, negated=True)))
    if trails := clip(ranges, 0xDC00, 0xE000):
        options.append((1, sre.look(_LEAD, 1, negated=True) + spell_units(trails, UNIT_LIMIT)))
    return tuple(options)


def _spell_pairs(astral: Ranges, run: int) -> Code:
    leads_by_trails: dict[Ranges, list[tuple[int, int]]] = {}
    # From one of these leads up to the next, all have the same trails.
    changes = sorted({0xD7C0 + (bound >> 10) + step for bound in astral for step in (0, 1)})
    for lead, end in pairwise(changes):
        base = (lead - 0xD7C0) << 10
        if members := clip(astral, base, base + 0x400):
            trails = tuple([bound - base + 0xDC00 for bound in members])
            leads_by_trails.setdefault(trails, []).append((lead, end))
    sets = [(from_spans(leads), trails) for trails, leads in leads_by_trails.items()]
    sets.sort(key=lambda each: -size(each[0]) * size(each[1]))
    pairs = [
        spell_units(leads, UNIT_LIMIT) + spell_units(trails, UNIT_LIMIT) for leads, trails in sets
    ]
    if run > 1:
        pairs[0] = sre.atomic(sre.repeat(pairs[0], 1, run))
    return pairs[0] if len(pairs) == 1 else sre.look(_LEAD) + sre.either(pairs)
