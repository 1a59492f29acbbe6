"""Sets of characters, spelled in the syntax of Python's `re` for a subject of code units."""

import re
from functools import lru_cache

from shapeling.unicode.ranges import (
    CODE_POINT_LIMIT,
    Ranges,
    clip,
    complement,
    from_code_points,
    from_spans,
    size,
    spans,
)

__stops__ = "anywhere"

ASCII_LIMIT = 0x80
UNIT_LIMIT = 0x10000
NEVER = r"[^\s\S]"

_LEAD, _TRAIL = "[\ud800-\udbff]", "[\udc00-\udfff]"
NOT_INSIDE_PAIR = f"(?!(?<={_LEAD}){_TRAIL})"


def involves_surrogates(ranges: Ranges) -> bool:
    """Whether matching the set by code point differs from matching it by code unit."""
    return bool(ranges) and (ranges[-1] > UNIT_LIMIT or bool(clip(ranges, 0xD800, 0xE000)))


def has_every_surrogate(ranges: Ranges) -> bool:
    """Whether the set has all lone surrogates and all pairs."""
    return not involves_surrogates(complement(ranges))


@lru_cache(maxsize=2048)
def spell_units(ranges: Ranges, limit: int) -> str:
    """An atom for one code unit of the set, in a subject whose units are all below `limit`."""
    inside, outside = clip(ranges, 0, limit), clip(complement(ranges), 0, limit)
    if not inside:
        return NEVER
    if not outside:
        return "."
    if size(inside) == 1:
        return re.escape(chr(inside[0]))
    # `re` compiles a class by visiting every member, so list the smaller side.
    negated = size(outside) < size(inside)
    items = [
        re.escape(chr(start)) + ("-" + re.escape(chr(end - 1)) if end - start > 1 else "")
        for start, end in spans(outside if negated else inside)
    ]
    return f"[{'^' * negated}{''.join(items)}]"


@lru_cache(maxsize=256)
def spell_code_points(ranges: Ranges, repeat: str = "") -> tuple[tuple[int, str], ...]:
    """Alternatives for one code point of the set, of which at most one matches, with widths.

    The quantifier `repeat` goes on the commonest ones, which then take a run without branching.
    """
    options = []
    if plain := clip(ranges, 0, 0xD800) + clip(ranges, 0xE000, UNIT_LIMIT):
        options.append((1, spell_units(plain, UNIT_LIMIT) + repeat))
    if astral := clip(ranges, UNIT_LIMIT, CODE_POINT_LIMIT):
        options.append((2, _spell_pairs(astral, repeat)))
    if leads := clip(ranges, 0xD800, 0xDC00):
        options.append((1, f"{spell_units(leads, UNIT_LIMIT)}(?!{_TRAIL})"))
    if trails := clip(ranges, 0xDC00, 0xE000):
        options.append((1, f"(?<!{_LEAD}){spell_units(trails, UNIT_LIMIT)}"))
    return tuple(options)


def _spell_pairs(astral: Ranges, repeat: str) -> str:
    leads_by_trails: dict[Ranges, list[int]] = {}
    for lead in range(0xD800, 0xDC00):
        base = (lead - 0xD7C0) << 10
        if members := clip(astral, base, base + 0x400):
            trails = tuple(bound - base + 0xDC00 for bound in members)
            leads_by_trails.setdefault(trails, []).append(lead)
    commonest_first = sorted(
        leads_by_trails.items(), key=lambda item: -size(item[0]) * len(item[1])
    )
    pairs = [
        spell_units(from_code_points(leads), UNIT_LIMIT) + spell_units(trails, UNIT_LIMIT)
        for trails, leads in commonest_first
    ]
    if repeat:
        pairs[0] = f"(?>(?:{pairs[0]}){repeat})"
    return pairs[0] if len(pairs) == 1 else f"(?={_LEAD})(?:{'|'.join(pairs)})"


def first_units(ranges: Ranges) -> Ranges:
    """The code units that members of the set begin with."""
    leads = [
        (0xD7C0 + (start >> 10), 0xD7C1 + (end - 1 >> 10))
        for start, end in spans(clip(ranges, UNIT_LIMIT, CODE_POINT_LIMIT))
    ]
    return from_spans([*spans(clip(ranges, 0, UNIT_LIMIT)), *leads])
