"""https://unicode.org/reports/tr15/

A character's normalization never changes once it is assigned. So Python's own data serves for all
that its oldest supported release knows, which is Unicode 14, and a table has the newer ones.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import Final, Literal, NamedTuple

from .tables import decode_sequences, load_table
from .utf16 import from_utf16, to_utf16

__stops__ = "anywhere"

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

_CHUNK_LENGTH: Final = 1024
_FIRST_NEWER: Final = "\u0897"


class _Newer(NamedTuple):
    classes: dict[str, int]
    canonical: dict[int, str]  # Each is decomposed fully.
    compatible: dict[int, str]
    composites: dict[str, str]
    concerned: set[str]
    pattern: re.Pattern[str]  # Finds those, and some others: `re` is slow on many astral ranges.

    def is_needed(self, text: str) -> bool:
        return any(match[0] in self.concerned for match in self.pattern.finditer(text))


@cache
def _newer() -> _Newer:
    rows = {name: decode_sequences(row) for name, row in load_table("normalization").items()}
    classes = {chr(code_point): value for code_point, value in rows["class"]}
    canonical, compatible = (
        {source: "".join(map(chr, target)) for source, *target in rows[name]}
        for name in ("canonical", "compatible")
    )
    composites = {
        chr(first) + chr(second): chr(whole) for whole, first, second in rows["composite"]
    }
    concerned = {*classes, *map(chr, canonical | compatible), *(pair[0] for pair in composites)}
    basic = [char for char in concerned if char <= "\uffff"]
    pattern = re.compile(f"[{''.join(basic)}\U00010000-{max(concerned)}]")
    return _Newer(classes, canonical, canonical | compatible, composites, concerned, pattern)


def combining_class(char: str) -> int:
    return unicodedata.combining(char) or (char >= _FIRST_NEWER and _newer().classes.get(char, 0))


def normalize(form: Form, text: str) -> str:
    """Long text goes piece by piece, so that a limit can come between."""
    if text.isascii():
        return text
    if len(text) <= _CHUNK_LENGTH:
        return _normalize_piece(form, text)
    pieces, unsettled, start = [], "", 0
    while start < len(text):
        end = start + max(_CHUNK_LENGTH, len(unsettled))
        piece = _normalize_piece(form, unsettled + text[start:end])
        # What follows can change it only from its last starter on.
        cut = next((at for at in reversed(range(len(piece))) if not combining_class(piece[at])), 0)
        pieces.append(piece[:cut])
        unsettled, start = piece[cut:], end
    return "".join([*pieces, unsettled])


def _normalize_piece(form: Form, text: str) -> str:
    """A long piece is a run of marks, which CPython would take quadratic time to put in order."""
    if len(text) <= 2 * _CHUNK_LENGTH and not _newer().is_needed(text):
        return unicodedata.normalize(form, text)
    newer = _newer().compatible if "K" in form else _newer().canonical
    text = _in_order(_decompose(form, text.translate(newer)))
    return _compose(text) if "C" in form else text


def normalize_units(form: Form, units: str) -> str:
    return to_utf16(normalize(form, from_utf16(units)))


def _decompose(form: Form, text: str) -> str:
    decomposed: Form = "NFKD" if "K" in form else "NFD"
    starts = range(0, len(text), _CHUNK_LENGTH)
    return "".join(
        [unicodedata.normalize(decomposed, text[at : at + _CHUNK_LENGTH]) for at in starts]
    )


def _in_order(text: str) -> str:
    runs = groupby(text, lambda char: combining_class(char) > 0)
    return "".join(["".join(sorted(run, key=combining_class)) for _, run in runs])


def _compose(text: str) -> str:
    """The Canonical Composition Algorithm, for text that is decomposed and in order."""
    result: list[str] = []
    starter, last_class = -1, 0
    for char in text:
        char_class = combining_class(char)
        if starter >= 0 and (starter == len(result) - 1 or last_class < char_class):
            pair = result[starter] + char
            composite = _newer().composites.get(pair) or unicodedata.normalize("NFC", pair)
            if len(composite) == 1:
                result[starter] = composite
                continue
        if not char_class:
            starter = len(result)
        last_class = char_class
        result.append(char)
    return "".join(result)
