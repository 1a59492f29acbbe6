"""Generated Python as a tree of lines, which is printed once, when it is whole."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from .code import Code

__stops__ = "anywhere"

Line: TypeAlias = tuple[Code, int]  # With the position in the source that it came from.
# A list within the list is spliced in, so it can be filled later.
Lines: TypeAlias = list["Line | Lines | Suite"]


class Suite:
    """Lines that are indented under the one before."""

    __slots__ = ("lines",)

    def __init__(self, lines: Lines) -> None:
        self.lines = lines


class Uses(NamedTuple):
    """The locals that some lines may read, and those that they may assign."""

    reads: set[str]
    writes: set[str]

    @property
    def all(self) -> set[str]:
        return self.reads | self.writes


def _codes(lines: Lines) -> Iterator[Code]:
    pending = [lines]
    while pending:
        for item in pending.pop():
            if isinstance(item, tuple):
                yield item[0]
            else:
                pending.append(item if isinstance(item, list) else item.lines)


def uses(lines: Lines) -> Uses:
    reads: list[str] = []
    writes: list[str] = []
    for code in _codes(lines):
        reads += code.reads
        writes += code.writes
    return Uses(set(reads), set(writes))


def render(lines: Lines) -> tuple[str, list[int]]:
    """The text, and the source position of each line of it."""
    texts: list[str] = []
    positions: list[int] = []

    def walk(items: Lines, indent: str) -> None:
        for item in items:
            if isinstance(item, tuple):
                texts.append(indent + item[0].text)
                positions.append(item[1])
            elif isinstance(item, list):
                walk(item, indent)
            else:
                count = len(texts)
                walk(item.lines, indent + "    ")
                if len(texts) == count:
                    texts[-1] += " pass"

    walk(lines, "")
    return "\n".join(texts) + "\n", positions
