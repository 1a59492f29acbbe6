"""Unicode's default case conversion, on strings of UTF-16 code units."""

from collections.abc import Iterable
from functools import cache

from shapeling.limits.quota import reserve

from .properties import binary_property
from .ranges import contains
from .tables import decode_sequences, load_table
from .utf16 import from_utf16, to_utf16

__stops__ = "anywhere"

_CONVERSION_SIZE = 6  # Bytes for each unit, in the copies that are alive at once.


@cache
def case_map(name: str) -> dict[int, str]:
    """What full "upper", full "lower" or simple "fold" makes of each code point that it changes."""
    entries = decode_sequences(load_table("case")[name])
    return {source: "".join(map(chr, target)) for source, *target in entries}


def to_upper(units: str) -> str:
    if units.isascii():
        return units.upper()
    reserve(_CONVERSION_SIZE * len(units))
    return to_utf16(from_utf16(units).translate(case_map("upper")))


def to_lower(units: str) -> str:
    if units.isascii():
        return units.lower()
    reserve(_CONVERSION_SIZE * len(units))
    text = from_utf16(units)
    if "Σ" in text:
        text = "".join(
            "ς" if char == "Σ" and _ends_word(text, index) else char
            for index, char in enumerate(text)
        )
    return to_utf16(text.translate(case_map("lower")))


def _ends_word(text: str, index: int) -> bool:
    """The Final_Sigma condition."""
    before, after = range(index - 1, -1, -1), range(index + 1, len(text))
    return _reaches_cased(text, before) and not _reaches_cased(text, after)


def _reaches_cased(text: str, indices: Iterable[int]) -> bool:
    ignorable = binary_property("Case_Ignorable")
    for index in indices:
        code_point = ord(text[index])
        if not contains(ignorable, code_point):
            return contains(binary_property("Cased"), code_point)
    return False
