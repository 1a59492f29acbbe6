"""Matching against a slice in the string that it was cut from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from shapeling.objects.values import ConsString
from shapeling.regexp.engines import Match, Spans
from shapeling.unicode.utf16 import splits_pair

if TYPE_CHECKING:
    from shapeling.regexp.program import Program

__stops__ = "anywhere"

# A pattern has this many characters copied for it before it is compiled again, for slices.
MAX_COPIED = 1 << 20

T = TypeVar("T")


class SlicedMatch(Spans):
    """A match in the parent, as a match in the slice."""

    __slots__ = ("_match",)

    def __init__(self, match: Match, subject: Any, offset: int) -> None:
        self._match = match
        self.string = subject
        self.regs = tuple([(i, j) if i < 0 else (i - offset, j - offset) for i, j in match.regs])

    def __getitem__(self, group: int, /) -> str | None:
        return self._match[group]

    def groups(self, default: T) -> tuple[str | T, ...]:
        return self._match.groups(default)


def execute_on_slice(program: Program, subject: ConsString, position: int) -> Match | None:
    """`Engine.execute`, with no copy of a slice that reaches the end of its parent."""
    text, offset = subject.view()
    is_suffix = offset + subject.length == len(text)
    can_share = offset and is_suffix and not (program.unicode and splits_pair(text, offset))
    if can_share and program.copied < MAX_COPIED:
        program.copied += subject.length
        can_share = False
    if not can_share or (for_start := program.for_start) is None:
        text = subject.flatten()
        return program.engine(text).execute(text, position)
    position += offset
    if program.unicode:
        position -= splits_pair(text, position)
    if position > offset or for_start is program:
        match = program.engine(text).execute(text, position)
    else:
        match = for_start.engine(text).match(text, offset)
        if not program.is_checked:
            program.check()
        if match is None and not program.sticky and not program.is_anchored:
            position += 2 if program.unicode and splits_pair(text, position + 1) else 1
            match = program.engine(text).search(text, position)
    return match and SlicedMatch(match, subject, offset)
