"""The check before a long string is made."""

from __future__ import annotations

from collections.abc import Iterable

from shapeling.objects.values import MAX_STRING_LENGTH
from shapeling.quota import reserve_text

from .messages import invalid_string_length


def require_string_length(length: int, parts: Iterable[str] = ()) -> None:
    """It has to fit the language's limit and the memory limit. `parts` hold its characters."""
    if length > MAX_STRING_LENGTH:
        raise invalid_string_length()
    reserve_text(length, parts)
