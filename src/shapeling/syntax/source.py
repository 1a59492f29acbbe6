"""Source text, positions in it, and the error that points at one."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Literal, TypeAlias

__stops__ = "anywhere"

# What a text is parsed as.
Goal: TypeAlias = Literal["script", "module", "commonjs", "eval", "function"]

LINE_BREAK = re.compile("\r\n?|[\n\u2028\u2029]")

EXCERPT_WIDTH = 120


class Source:
    """A named text, in UTF-16 code units."""

    __slots__ = ("_line_starts", "filename", "text")

    def __init__(self, text: str, filename: str) -> None:
        self.text = text
        self.filename = filename
        self._line_starts: list[int] = []

    def _lines(self) -> list[int]:
        if not self._line_starts:
            is_mixed = any(each in self.text for each in "\r\u2028\u2029")
            pattern = LINE_BREAK if is_mixed else "\n"  # `re` finds a literal far sooner.
            self._line_starts = [0, *(match.end() for match in re.finditer(pattern, self.text))]
        return self._line_starts

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        starts = self._lines()
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    def line_text(self, line: int) -> str:
        """A line without its terminator."""
        starts = self._lines()
        end = starts[line] if line < len(starts) else len(self.text)
        return self.text[starts[line - 1] : end].rstrip("\r\n\u2028\u2029")

    def offset_of(self, line: int, column: int) -> int | None:
        """None if the text has no such place."""
        starts = self._lines()
        is_there = line <= len(starts) and column <= len(self.line_text(line)) + 1
        return starts[line - 1] + column - 1 if is_there else None

    def excerpt(self, offset: int) -> str:
        """The position, its line and a caret under the column, as printable text."""
        line, column = self.locate(offset)
        text = self.line_text(line)
        index = column - 1
        first = max(0, min(index - EXCERPT_WIDTH // 2, len(text) - EXCERPT_WIDTH))
        last = first + EXCERPT_WIDTH
        before = ("..." if first else "") + _printable(text[first:index])
        after = _printable(text[index:last]) + ("..." if last < len(text) else "")
        indent = "".join(map(_blank, before))
        return f"{self.filename}:{line}:{column}\n{before}{after}\n{indent}^"


def _printable(units: str) -> str:
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _blank(character: str) -> str:
    """White space as wide as a terminal draws the character."""
    from unicodedata import combining, east_asian_width

    if character == "\t":
        return character
    if combining(character):
        return ""
    return "  " if east_asian_width(character) in ("W", "F") else " "


class ParseError(Exception):
    """An early error, worded as V8 words it."""

    def __init__(self, message: str, source: Source, offset: int) -> None:
        super().__init__(message, source, offset)
        self.message = message
        self.source = source
        self.offset = offset

    def __str__(self) -> str:
        return self.message

    def excerpt(self) -> str:
        return self.source.excerpt(self.offset)
