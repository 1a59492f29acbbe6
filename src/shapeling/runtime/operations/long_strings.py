"""Making a long string: the checks, and when it need not be copied."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Final

from shapeling.limits.quota import LARGE, SIZABLE, counted, reserve_text
from shapeling.objects.values import MAX_STRING_LENGTH, ConsString, String
from shapeling.unicode.utf16 import splits_pair

from ..errors.messages import invalid_string_length

__stops__ = "anywhere"

_MAX_PARENTS: Final = 16
_copied: Final[dict[int, int]] = {}  # Characters, by the `id` of the string that they came from.


def require_string_length(length: int, parts: Iterable[str] = ()) -> None:
    """It has to fit the language's limit and the memory limit. `parts` hold its characters."""
    if length > MAX_STRING_LENGTH:
        raise invalid_string_length()
    reserve_text(length, parts)


def string_index_of(string: String, search: str, start: int) -> int:
    """https://tc39.es/ecma262/#sec-stringindexof"""
    if isinstance(string, str):
        return string.find(search, start)
    text, offset = string.view()
    found = text.find(search, offset + start, offset + string.length)
    return found if found < 0 else found - offset


def substring(string: String, start: int, end: int) -> String:
    """The characters from `start`, which is not negative, up to `end`. Either may be too large."""
    whole = len(string)
    length = (end if end < whole else whole) - start
    if length < ConsString.MIN_SLICE_LENGTH:
        part = string[start:end] if isinstance(string, str) else string.read(start, end)
    elif length == whole:
        return string
    else:
        parent, offset = (string, 0) if isinstance(string, str) else string.view()
        if _may_keep(parent, length):
            return ConsString(parent, "", length, offset + start)
        part = parent[offset + start : offset + start + length]
    return part if length <= SIZABLE else counted(part)


def _may_keep(parent: str, length: int) -> bool:
    """Whether a slice may keep its parent alive.

    One that is less than half of it is copied, until such copies have cost twice the parent's
    length. A script that cuts again and again is using the parent anyway.
    """
    if 2 * length >= len(parent):
        return True
    copied = _copied.get(id(parent), 0)
    if len(_copied) >= _MAX_PARENTS:
        _copied.clear()
    _copied[id(parent)] = copied + length
    return copied >= 2 * len(parent)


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
