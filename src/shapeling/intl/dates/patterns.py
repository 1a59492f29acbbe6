"""https://unicode.org/reports/tr35/tr35-dates.html#Date_Format_Patterns

A field is a run of one letter, such as "MMM". A skeleton is a pattern's fields alone, by kind.
"""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import Final

__stops__ = "anywhere"

_TOKEN: Final = re.compile(r"(([A-Za-z])\2*)|(?:'[^']*'|[^A-Za-z'])+")


class Kind(IntEnum):
    ERA = 0
    YEAR = 1
    QUARTER = 2
    MONTH = 3
    WEEKDAY = 4
    DAY = 5
    DAY_PERIOD = 6
    HOUR = 7
    MINUTE = 8
    SECOND = 9
    FRACTION = 10
    ZONE = 11


Skeleton = dict[Kind, str]

_LETTERS: Final = ("G", "yYurU", "Qq", "ML", "Eec", "d", "abB", "hHkK", "m", "s", "S", "zOvZVXx")
KINDS: Final = {
    letter: kind for kind, letters in zip(Kind, _LETTERS, strict=True) for letter in letters
}


def tokens(pattern: str) -> Iterator[tuple[str, str]]:
    """A field and "", or "" and the text between two."""
    for match in _TOKEN.finditer(pattern):
        yield (match[1], "") if match[1] else ("", _unquoted(match[0]))


def _unquoted(text: str) -> str:
    return text.replace("''", "\0").replace("'", "").replace("\0", "'")


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def map_fields(pattern: str, change: Callable[[str], str]) -> str:
    return _TOKEN.sub(lambda match: change(match[1]) if match[1] else match[0], pattern)


def skeleton_of(pattern: str) -> Skeleton:
    return {KINDS[field[0]]: field for field, _ in tokens(pattern) if field[:1] in KINDS}


def split_at_repeat(pattern: str) -> tuple[str, str]:
    """An interval's pattern, as that for its start and that for its end."""
    seen = set()
    for match in _TOKEN.finditer(pattern):
        if match[2] in seen:
            return pattern[: match.start()], pattern[match.start() :]
        if match[2]:
            seen.add(match[2])
    return pattern, ""


def with_hour_letter(pattern: str, letter: str) -> str:
    return map_fields(pattern, lambda field: letter * len(field) if field[0] in "hHkK" else field)
