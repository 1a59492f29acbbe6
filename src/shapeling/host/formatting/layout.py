"""Puts formatted entries into lines, columns and tables."""

import math
import re
import unicodedata
from collections.abc import Sequence

from shapeling.limits.quota import reserve
from shapeling.unicode.utf16 import from_utf16

from .options import Options

__stops__ = "anywhere"

_MAX_COLUMNS = 15
_COLUMNS_PER_LEVEL = 4  # For each level that `compact` lets share a line.
_MARGIN = 10  # What Node leaves free for a key and the closing bracket.
_SEPARATOR = len(", ")
_CHARACTER_ASPECT = 2.5  # Height over width, to make a grid look square.
# ECMA-48: a control string up to its terminator, or else a control sequence.
_ESCAPE_SEQUENCE = (
    r"\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)"
    r"|[\x1b\x9b][\[\]()#;?]*+(?:\d{1,4}(?:[;:]\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~]"
)


def without_escapes(text: str) -> str:
    """Without what tells a terminal to change color, move the cursor and so on."""
    return re.sub(_ESCAPE_SEQUENCE, "", text) if "\x1b" in text or "\x9b" in text else text


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def display_width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii() and text.isprintable():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in unicodedata.normalize("NFC", from_utf16(without_escapes(text)))
        if unicodedata.category(character) not in ("Cc", "Cf", "Me", "Mn")
    )


def enclose(
    heading: str,
    brackets: tuple[str, str],
    entries: Sequence[str],
    indentation: int,
    may_join: bool,
    options: Options,
) -> str:
    """On one line if that is allowed and they fit, and else an entry to a line."""
    reserve(sum(map(len, entries)) + indentation * len(entries))
    opening, closing = brackets
    newline = "\n" + " " * indentation
    separator = f",{newline}  "
    if options.compact is True:
        opening = f"{opening} {heading}".rstrip(" ")
        if "\n" not in heading and _fit(entries, options.break_length - len(entries), options):
            return f"{opening} {', '.join(entries)} {closing}"
        gap = " " if len(opening) == 1 else f"{newline}  "
        return f"{opening}{gap}{separator.join(entries)} {closing}"
    room = options.break_length - _MARGIN - indentation - len(heading) - len(opening)
    if heading:
        opening = f"{heading} {opening}"
    if may_join and _fit(entries, room - _SEPARATOR * len(entries), options):
        line = f"{opening} {', '.join(entries)} {closing}"
        if "\n" not in line:
            return line
    return f"{opening}{newline}  {separator.join(entries)}{newline}{closing}"


def _fit(entries: Sequence[str], room: float, options: Options) -> bool:
    return sum(map(len, map(without_escapes, entries) if options.colors else entries)) <= room


def group_in_rows(
    entries: list[str], indentation: int, align_right: bool, options: Options
) -> list[str]:
    """Short entries of like width, as the rows of a grid. A tail stays on a row of its own."""
    cells = entries[:-1] if len(entries) > options.max_array_length else entries
    widths = [display_width(cell) for cell in cells]
    widest = max(widths) + _SEPARATOR
    room = options.break_length - indentation
    total = sum(widths) + _SEPARATOR * len(cells)
    if not widest * 3 < room or (total / widest <= 5 and max(widths) > 6):
        return entries
    typical = max(widest - 3 - math.sqrt(widest - total / len(entries)), 1)
    square = int(math.sqrt(_CHARACTER_ASPECT * typical * len(cells)) / typical + 0.5)
    columns = int(min(square, room / widest, options.compact * _COLUMNS_PER_LEVEL, _MAX_COLUMNS))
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
