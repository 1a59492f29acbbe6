"""Puts formatted entries into lines, columns and tables."""

import math
import unicodedata
from collections.abc import Sequence

from shapeling.limits.quota import reserve
from shapeling.unicode.utf16 import from_utf16

__stops__ = "anywhere"

BREAK_LENGTH = 80
MAX_COLUMNS = 12
_MARGIN = 12  # What Node leaves free for a key and the closing bracket.
_SEPARATOR = len(", ")
_CHARACTER_ASPECT = 2.5  # Height over width, to make a grid look square.


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def display_width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii() and text.isprintable():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in unicodedata.normalize("NFC", from_utf16(text))
        if unicodedata.category(character) not in ("Cc", "Cf", "Me", "Mn")
    )


def enclose(
    heading: str,
    opening: str,
    entries: Sequence[str],
    closing: str,
    indentation: int,
    may_join: bool,
) -> str:
    """On one line if that is allowed and they fit, and else an entry to a line."""
    reserve(sum(map(len, entries)))
    room = BREAK_LENGTH - _MARGIN - indentation - len(heading) - len(opening)
    if heading:
        opening = f"{heading} {opening}"
    if may_join:
        joined = ", ".join(entries)
        if len(joined) <= room and "\n" not in opening + joined:
            return f"{opening} {joined} {closing}"
    newline = "\n" + " " * indentation
    return f"{opening}{newline}  {f',{newline}  '.join(entries)}{newline}{closing}"


def group_in_rows(
    entries: list[str], has_tail: bool, indentation: int, align_right: bool
) -> list[str]:
    """Short entries of like width, as the rows of a grid. A tail stays on a row of its own."""
    cells = entries[:-1] if has_tail else entries
    widths = [display_width(cell) for cell in cells]
    widest = max(widths) + _SEPARATOR
    total = sum(widths) + _SEPARATOR * len(cells)
    if widest * 3 + indentation >= BREAK_LENGTH or (total / widest <= 5 and max(widths) > 6):
        return entries
    typical = max(widest - 3 - math.sqrt(widest - total / len(entries)), 1)
    square = int(math.sqrt(_CHARACTER_ASPECT * typical * len(cells)) / typical + 0.5)
    columns = min(square, (BREAK_LENGTH - indentation) // widest, MAX_COLUMNS)
    if columns <= 1:
        return entries
    column_widths = [max(widths[column::columns], default=0) for column in range(columns)]
    rows = []
    for start in range(0, len(cells), columns):
        row = ""
        for column, cell in enumerate(cells[start : start + columns]):
            padding = " " * (column_widths[column] - widths[start + column])
            row += f"{padding}{cell}, " if align_right else f"{cell}, {padding}"
        rows.append(row.rstrip(" ").removesuffix(","))
    return rows + entries[len(cells) :]


def draw_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the heading."""
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    reserve(2 * sum(widths) * len(rows))

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join("─" * (width + 2) for width in widths) + right

    def line(row: Sequence[str]) -> str:
        pairs = zip(row, widths, strict=True)
        return f"│ {' │ '.join(cell + ' ' * (n - display_width(cell)) for cell, n in pairs)} │"

    heading, *body = map(line, rows)
    return "\n".join([rule(*"┌┬┐"), heading, rule(*"├┼┤"), *body, rule(*"└┴┘")])
