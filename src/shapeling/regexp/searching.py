"""A search that is made of many short calls, so that a limit can end it."""

from __future__ import annotations

from shapeling.limits.cpython import sre_code as sre
from shapeling.unicode.utf16 import splits_pair

from .engines import Match, Matcher

__stops__ = "anywhere"


def searching_with(
    attempt: Matcher,
    first: int | None,
    unicode: bool,
    locate: Matcher | None = None,
    stride: int = 1,
) -> Matcher:
    """Make an attempt at each position where a match could start.

    `first` is the pattern's `first_mask`, or None if it can be empty. `locate` looks at the next
    `stride` positions, and its match ends at the first of them that is worth an attempt.
    """
    finder = None if first is None else sre.load(sre.program(sre.ANY, first))

    def search(subject: str, position: int) -> Match | None:
        while position <= len(subject):
            if finder is not None:
                if (start := finder.search(subject, position)) is None:
                    break
                position = start.start()
            if locate is not None:
                if (located := locate(subject, position)) is None:
                    position += stride
                    continue
                position = located.end()
            if not (unicode and splits_pair(subject, position)):
                if match := attempt(subject, position):
                    return match
            position += 1
        return None

    return search
