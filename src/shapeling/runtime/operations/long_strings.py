"""The checks around making a long string."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from shapeling.limits.quota import LARGE, reserve_text
from shapeling.objects.values import MAX_STRING_LENGTH
from shapeling.unicode.utf16 import splits_pair

from ..errors.messages import invalid_string_length

__stops__ = "anywhere"


def require_string_length(length: int, parts: Iterable[str] = ()) -> None:
    """It has to fit the language's limit and the memory limit. `parts` hold its characters."""
    if length > MAX_STRING_LENGTH:
        raise invalid_string_length()
    reserve_text(length, parts)


def convert_in_chunks(convert: Callable[[str], str], text: str) -> str:
    """For a conversion of each character that is slow or lengthens, so that a limit can end it."""
    if len(text) <= LARGE:
        return convert(text)
    chunks = []
    start = length = 0
    while start < len(text) and length <= MAX_STRING_LENGTH:
        end = start + LARGE + splits_pair(text, start + LARGE)
        chunks.append(convert(text[start:end]))
        start, length = end, length + len(chunks[-1])
    require_string_length(length, chunks)
    return "".join(chunks)
