"""Formatted text as typed pieces, which is what `formatToParts` shows."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

__stops__ = "anywhere"

Part = tuple[str, str]  # A type, such as "integer", and its text.
RangePart = tuple[str, str, str]  # The third is "startRange", "endRange" or "shared".

LITERAL: Final = "literal"
# Spaces and marks of direction, which belong to no part.
PADDING: Final = " \t\xa0\u2009\u202f\u3000\u061c\u200e\u200f\u202a\u202b\u202c"


def join(parts: Iterable[Sequence[str]]) -> str:
    return "".join([part[1] for part in parts])


def padded(kind: str, text: str) -> list[Part]:
    """One part, with the padding at its ends as literals."""
    before, core, after = text.partition(text.strip(PADDING) or text or " ")
    pieces = (LITERAL, before), (kind if core.strip(PADDING) else LITERAL, core), (LITERAL, after)
    return [each for each in pieces if each[1]]


def fill(pattern: str, *arguments: Sequence[Part], kind: str = LITERAL) -> list[Part]:
    """The arguments in place of {0} and {1}. The pattern's own words get the type `kind`."""
    parts: list[Part] = []
    for index, piece in enumerate(re.split(r"\{(\d)\}", pattern)):
        parts += arguments[int(piece)] if index % 2 else padded(kind, piece)
    return parts


def substitute(pattern: str, *arguments: str) -> str:
    return re.sub(r"\{(\d)\}", lambda match: arguments[int(match[1])], pattern)


def merged(parts: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """With each run of literals that are alike in all else made into one."""
    result: list[tuple[str, ...]] = []
    for part in parts:
        if result and part[0] == result[-1][0] == LITERAL and part[2:] == result[-1][2:]:
            part = (LITERAL, result.pop()[1] + part[1], *part[2:])
        if part[1] or part[0] != LITERAL:
            result.append(part)
    return result
