"""The ways to run a pattern, and what they find."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar

from shapeling.unicode.utf16 import splits_pair

__stops__ = "anywhere"

T = TypeVar("T")


class Spans:
    """The part of `re.Match` that callers use, for a match that `re` did not make."""

    __slots__ = ("regs", "string")

    def __init__(self, string: str, regs: tuple[tuple[int, int], ...]) -> None:
        self.string = string
        self.regs = regs

    def span(self, group: int = 0, /) -> tuple[int, int]:
        return self.regs[group]

    def start(self, group: int = 0, /) -> int:
        return self.regs[group][0]

    def end(self, group: int = 0, /) -> int:
        return self.regs[group][1]

    def __getitem__(self, group: int, /) -> str | None:
        start, end = self.regs[group]
        return None if start < 0 else self.string[start:end]

    def groups(self, default: T) -> tuple[str | T, ...]:
        return tuple([default if i < 0 else self.string[i:j] for i, j in self.regs[1:]])


Match = re.Match[str] | Spans
Matcher = Callable[[str, int], Match | None]
"""Takes a subject and a position, which must not be past its end."""


class Engine:
    """The ways to run a program on one kind of subject."""

    __slots__ = ("execute", "guard", "is_tame", "match", "native", "safe_length", "search")

    def __init__(
        self, match: Matcher, search: Matcher, native: re.Pattern[str] | None, sticky: bool
    ) -> None:
        self.match = match
        self.execute = match if sticky else search
        """What `exec` does: match at the position if the pattern is sticky, else search."""
        self.search = search
        """Find the first match from the position on, sticky or not."""
        self.native = native
        """A pattern whose `finditer`, `sub` and `split` agree with repeating `search`, if any."""
        self.safe_length = -1
        """Up to this length, a subject is known to be safe with it under a limit."""
        self.is_tame = False
        """Whether it is known to serve for any subject if there is no limit."""
        self.guard: Any = None
        """Its `Guard`, once a script could be stopped."""


def from_whole_character(matcher: Matcher) -> Matcher:
    """A position inside a surrogate pair stands for the start of the pair."""

    def aligned(subject: str, position: int) -> Match | None:
        return matcher(subject, position and position - splits_pair(subject, position))

    return aligned


def near_the_end(search: Matcher, reach: int) -> Matcher:
    def skipping(subject: str, position: int) -> Match | None:
        start = len(subject) - reach
        return search(subject, start if start > position else position)

    return skipping
