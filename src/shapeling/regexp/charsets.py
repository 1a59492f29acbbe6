"""The built-in character classes, and what ignoring case adds to a set."""

from bisect import bisect_left, bisect_right
from functools import cache, lru_cache

from shapeling.unicode.ranges import (
    Ranges,
    clip,
    complement,
    contains,
    from_code_points,
    from_spans,
    spans,
    union,
)

__stops__ = "anywhere"

EVERYTHING = complement(())
DIGITS = (0x30, 0x3A)
WORD = from_spans([DIGITS, (0x41, 0x5B), (0x5F, 0x60), (0x61, 0x7B)])
LINE_TERMINATORS = from_code_points(map(ord, "\n\r\u2028\u2029"))
NOT_LINE_TERMINATORS = complement(LINE_TERMINATORS)
WHITE_SPACE = union(
    LINE_TERMINATORS,
    (0x2000, 0x200B),
    from_code_points(map(ord, "\t\v\f \xa0\u1680\u202f\u205f\u3000\ufeff")),
)

_MANY_BOUNDS = 100
# The only characters outside ASCII that fold into it: the Kelvin sign and the long s.
_FOLDS_TO_ASCII = {0x212A: ord("k"), 0x17F: ord("s")}


def united(*sets: Ranges) -> Ranges:
    """Patterns join the same few properties, of hundreds of ranges each, again and again."""
    large = [ranges for ranges in sets if len(ranges) > _MANY_BOUNDS]
    if not large:
        return union(*sets)
    bounds = [*(_cached_union if len(large) <= 8 else union)(*large)]
    for start, end in spans(union(*[ranges for ranges in sets if len(ranges) <= _MANY_BOUNDS])):
        low, high = bisect_left(bounds, start), bisect_right(bounds, end)
        bounds[low:high] = [start] * (~low & 1) + [end] * (~high & 1)
    return tuple(bounds)


_cached_union = lru_cache(maxsize=64)(union)


@cache
def canonical_forms(unicode: bool) -> dict[int, int]:
    """https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch, where it is no identity."""
    from shapeling.unicode.case import case_map

    if unicode:
        return {source: ord(target) for source, target in case_map("fold").items()}
    return {
        source: ord(target)
        for source, target in case_map("upper").items()
        if len(target) == 1 and target <= "\uffff" and (source < 0x80 or not target.isascii())
    }


@cache
def _case_variants(unicode: bool) -> tuple[list[int], list[list[int]]]:
    """The characters that have case variants, in order, and the variants of each."""
    forms = canonical_forms(unicode)
    classes = {form: [] if form in forms else [form] for form in forms.values()}
    for source, form in forms.items():
        classes[form].append(source)
    variants = {member: members for members in classes.values() for member in members}
    cased = sorted(variants)
    return cased, [variants[member] for member in cased]


@lru_cache(maxsize=1024)
def with_case_variants(ranges: Ranges, unicode: bool) -> Ranges:
    """Add every character with the same canonical form as a member."""
    if not ranges or ranges[-1] <= 0x80:
        letters = clip(ranges, 0x41, 0x5B) + clip(ranges, 0x61, 0x7B)
        swapped = [(start ^ 0x20, end ^ 0x20) for start, end in spans(letters)]
        ranges = from_spans([*spans(ranges), *swapped])
        extra = [c for c, folded in _FOLDS_TO_ASCII.items() if unicode and contains(ranges, folded)]
    else:
        cased, variants = _case_variants(unicode)
        extra = [
            member
            for start, end in spans(ranges)
            for members in variants[bisect_left(cased, start) : bisect_left(cased, end)]
            for member in members
            if not start <= member < end
        ]
    return united(ranges, from_code_points(extra))
