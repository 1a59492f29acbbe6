"""An approximation of the Unicode Collation Algorithm's root order, which English uses.

ASCII and the accented Latin letters sort as in ICU. Other characters sort by kind (spaces and
punctuation, symbols, digits, letters), and then by the code point of their lower-case base.
"""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from shapeling.limits.quota import cache_if_short

from .normalization import normalize
from .utf16 import code_point_at, from_utf16, splits_pair

__stops__ = "anywhere"

_PUNCTUATION_ORDER = "\t\n\v\f\r\x85\u2028\u2029 _-‐‒–—,;:!¡?¿.·'‘’‚‹›\"“”„«»()[]{}§¶@*/\\&#%‰†‡•"
_SYMBOL_ORDER = "`´¨^¯°©®←→↑↓+±÷×<=>¬|¦~"
_CURRENCY_ORDER = "¤¢$£¥"
# Acute, grave, breve, circumflex, caron, ring, diaeresis, double acute, tilde, dot, stroke,
# cedilla, ogonek, macron.
_ACCENT_ORDER = (
    "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"
)
# Lower-case letters that sort as variants of others, but have no decomposition.
_VARIANTS = {
    "æ": "a\u036fe",
    "œ": "o\u036fe",
    "ß": "s\u036fs",
    "ø": "o\u0338",
    "đ": "d\u0335",
    "ð": "d\u036f",
    "ħ": "h\u0335",
    "ł": "l\u0335",
    "ς": "σ",
    "и\u0306": "й",
}
_PUNCTUATION, _SYMBOL, _CURRENCY, _DIGIT, _LETTER = (kind << 22 for kind in range(1, 6))
_FIRST_REACH = 32

SortKey = tuple[list[int], list[int], list[int]]


class Collation(NamedTuple):
    """The options of `Intl.Collator`."""

    sensitivity: str = "variant"
    numeric: bool = False
    upper_first: bool = False
    ignore_punctuation: bool = False


DEFAULT_COLLATION = Collation()


def _rank(order: str, char: str) -> int:
    return order.index(char) + 1 if char in order else len(order) + ord(char)


def _primary_weight(char: str) -> int:
    """Zero for a character that has none."""
    category = unicodedata.category(char)
    if char in _PUNCTUATION_ORDER or category[0] in "PZ":
        return _PUNCTUATION + _rank(_PUNCTUATION_ORDER, char)
    if category in ("Cc", "Cf", "Mn", "Me"):
        return 0
    if category == "Sc":
        return _CURRENCY + _rank(_CURRENCY_ORDER, char)
    if category[0] == "S":
        return _SYMBOL + _rank(_SYMBOL_ORDER, char)
    return _DIGIT + unicodedata.digit(char) if category == "Nd" else _LETTER + ord(char)


@lru_cache(maxsize=4096)
def _elements(char: str) -> list[tuple[int, int, bool, int]]:
    """For each part: its primary and secondary weights, if it is upper-case, and its variant."""
    parts = char if char in _SYMBOL_ORDER else unicodedata.normalize("NFKD", char)
    variant = 4 if char == "ς" else int(parts != unicodedata.normalize("NFD", char))
    is_upper = parts != parts.lower()
    parts = parts.lower()
    elements = []
    for part in _VARIANTS.get(parts) or "".join([_VARIANTS.get(part, part) for part in parts]):
        if primary := _primary_weight(part):
            elements.append((primary, 0, is_upper, variant))
        elif unicodedata.category(part)[0] == "M":
            elements.append((0, _rank(_ACCENT_ORDER, part), False, 0))
    return elements


@cache_if_short(4096, 200)
def sort_key(units: str, options: Collation) -> SortKey:
    """Base letters, then accents, then case: each level only breaks ties in those before it."""
    primaries: list[int] = []
    accents: list[int] = []
    cases: list[int] = []
    number = -1  # Where in `primaries` the length of the current run of digits is.
    for char in normalize("NFC", from_utf16(units)):
        for primary, secondary, is_upper, variant in _elements(char):
            if options.numeric and _DIGIT <= primary < _LETTER:
                is_new = number < 0
                if is_new:
                    number = len(primaries) + 1
                    primaries += _DIGIT, 0
                if primary != _DIGIT or primaries[number]:
                    primaries[number] += 1
                    primaries.append(primary)
                if not is_new:
                    continue
            else:
                number = -1
                if options.ignore_punctuation and _PUNCTUATION <= primary < _SYMBOL:
                    continue
                if primary:
                    primaries.append(primary)
            accents.append(secondary)
            if primary:
                variant *= options.sensitivity == "variant"
                cases.append(2 * (is_upper != options.upper_first) + variant)
    return (
        primaries,
        accents if options.sensitivity in ("accent", "variant") else [],
        cases if options.sensitivity in ("case", "variant") else [],
    )


def compare(left: str, right: str, options: Collation) -> int:
    """-1, 0 or 1. Long texts are read only until their base letters differ."""
    if left == right:
        return 0
    reach = _FIRST_REACH
    while 2 * reach < max(len(left), len(right)):
        heads = _head(left, reach), _head(right, reach)
        a, b = sort_key(heads[0], options)[0], sort_key(heads[1], options)[0]
        # Where a text goes on, it is not known what comes after its head.
        known = min(len(a) + (heads[0] == left), len(b) + (heads[1] == right))
        if a[:known] != b[:known]:
            return -1 if a[:known] < b[:known] else 1
        reach = 4 * max(reach, *map(len, heads))
    x, y = sort_key(left, options), sort_key(right, options)
    return -1 if x < y else 0 if x == y else 1


def _head(units: str, length: int) -> str:
    """At least this many units, up to where what follows cannot change their base letters."""
    for end in range(length, len(units)):
        if not splits_pair(units, end):
            char = chr(code_point_at(units, end))
            primary = elements[0][0] if (elements := _elements(char)) else 0
            if primary and not _DIGIT <= primary < _LETTER and not unicodedata.combining(char):
                return units[:end]
    return units
