"""The languages that change case in their own way, by SpecialCasing.txt and as ICU adds to it."""

import re
from collections.abc import Callable
from functools import cache
from typing import Final

from shapeling.limits.quota import reserve

from .case import to_lower, to_upper
from .normalization import combining_class, normalize
from .properties import binary_property, property_value
from .ranges import contains
from .utf16 import from_utf16, to_utf16

__stops__ = "anywhere"

_CONVERSION_SIZE: Final = 24  # Bytes for each unit, in a list of characters and its copies.
_DOT: Final = "\u0307"
_ABOVE: Final = 230
_GREEK_ACCENTS: Final = "\u0300\u0301\u0302\u0303\u0311\u0342"
_GREEK_BREATHINGS: Final = "\u0304\u0306\u0313\u0314\u0343"
_DIALYTIKA: Final = "\u0308"


def to_locale_lower(language: str, units: str) -> str:
    return to_lower(_prepare(_BEFORE_LOWER.get(language), units))


def to_locale_upper(language: str, units: str) -> str:
    return to_upper(_prepare(_BEFORE_UPPER.get(language), units))


def _prepare(change: Callable[[str], str] | None, units: str) -> str:
    if change is None:
        return units
    reserve(_CONVERSION_SIZE * len(units))
    return to_utf16(change(from_utf16(units)))


def _next_above(text: str, index: int) -> int | None:
    """Where the first mark above this character is, if there is one."""
    for position in range(index + 1, len(text)):
        if (found := combining_class(text[position])) in (0, _ABOVE):
            return position if found else None
    return None


def _dot_above(text: str, index: int) -> int | None:
    position = _next_above(text, index)
    return position if position is not None and text[position] == _DOT else None


def _turkic_lower(text: str) -> str:
    chars = list(text.replace("İ", "i"))
    for match in re.finditer("I", text):
        if (dot := _dot_above(text, match.start())) is None:
            chars[match.start()] = "ı"
        else:
            chars[dot] = ""
    return "".join(chars)


def _lithuanian_lower(text: str) -> str:
    """An i keeps its dot under an accent."""

    def dotted(match: re.Match[str]) -> str:
        if match[0] in "ÌÍĨ":
            return f"I{_DOT}{normalize('NFD', match[0])[1]}"
        return match[0] + _DOT * (_next_above(text, match.start()) is not None)

    return re.sub("[IJĮÌÍĨ]", dotted, text)


def _lithuanian_upper(text: str) -> str:
    soft = binary_property("Soft_Dotted")
    dots = {_dot_above(text, index) for index, char in enumerate(text) if contains(soft, ord(char))}
    return "".join([char for index, char in enumerate(text) if index not in dots])


def _greek_upper(text: str) -> str:
    """Capitals have no accents, but for the word ή. A dialytika shows what a lost accent did."""
    pieces = []
    is_after_accented_vowel = False
    for match in re.finditer("(?s).[\u0300-\u036f]*+", text):
        if not _is_greek(match[0][0]):
            pieces.append(match[0])
            is_after_accented_vowel = False
            continue
        decomposed = normalize("NFD", match[0])
        letter, marks = decomposed[0].upper(), decomposed[1:]
        has_accent = any(each in marks for each in _GREEK_ACCENTS)
        marks = re.sub(f"[{_GREEK_ACCENTS}{_GREEK_BREATHINGS}]", "", marks)
        if is_after_accented_vowel and letter in "ΙΥ" and _DIALYTIKA not in marks:
            marks, is_after_accented_vowel = _DIALYTIKA + marks, False
        else:
            is_after_accented_vowel = has_accent and letter in "ΑΕΗΙΟΥΩ" and _DIALYTIKA not in marks
        around = (
            text[max(match.start() - 1, 0) : match.start()] + text[match.end() : match.end() + 1]
        )
        if letter == "Η" and has_accent and not marks and not any(map(str.isalpha, around)):
            marks = "\u0301"
        pieces.append(normalize("NFC", letter + marks.replace("\u0345", "Ι")))
    return "".join(pieces)


@cache
def _greek_letters() -> frozenset[str]:
    greek = property_value("Script", "Greek")
    blocks = (*range(0x370, 0x400), *range(0x1F00, 0x2000))
    return frozenset(chr(each) for each in blocks if contains(greek, each) and chr(each).isalpha())


def _is_greek(char: str) -> bool:
    return char in _greek_letters()


_BEFORE_LOWER: Final = {"az": _turkic_lower, "tr": _turkic_lower, "lt": _lithuanian_lower}
_BEFORE_UPPER: Final[dict[str, Callable[[str], str]]] = {
    "az": lambda text: text.replace("i", "İ"),
    "tr": lambda text: text.replace("i", "İ"),
    "el": _greek_upper,
    "lt": _lithuanian_upper,
}
