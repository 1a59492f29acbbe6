"""https://unicode.org/reports/tr15/, from Python's data."""

import unicodedata
from itertools import groupby
from typing import Final, Literal

from .utf16 import from_utf16, to_utf16

__stops__ = "anywhere"

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

_CHUNK_LENGTH: Final = 1024


def normalize(form: Form, text: str) -> str:
    """CPython orders a run of marks in quadratic time, so long text is put in order first."""
    if len(text) > _CHUNK_LENGTH and not text.isascii():
        decomposed: Form = "NFKD" if "K" in form else "NFD"
        chunks: list[str] = []
        for start in range(0, len(text), _CHUNK_LENGTH):
            chunks.append(unicodedata.normalize(decomposed, text[start : start + _CHUNK_LENGTH]))
        text = "".join(chunks)
        if not unicodedata.is_normalized(decomposed, text):
            runs = groupby(text, lambda char: unicodedata.combining(char) > 0)
            text = "".join(["".join(sorted(run, key=unicodedata.combining)) for _, run in runs])
    return unicodedata.normalize(form, text)


def normalize_units(form: Form, units: str) -> str:
    return to_utf16(normalize(form, from_utf16(units)))
