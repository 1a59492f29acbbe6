"""Parsing what is typed, and telling an unfinished entry from a wrong one."""

from __future__ import annotations

from typing import Final

from shapeling.syntax.nodes import Program
from shapeling.syntax.parse import parse_repl
from shapeling.syntax.source import ParseError, Source
from shapeling.syntax.tokens import INVALID_TOKEN
from shapeling.unicode.utf16 import to_utf16

__stops__ = "in calls"

# Errors that may only mean that the text stops early, and the endings that would then mend them.
_ENDINGS: Final = {
    "missing ) after argument list": (")",),
    "missing ) after formal parameters": (")",),
    "Missing } in template expression": ("}",),
    "Missing catch or finally after try": ("finally {}",),
    INVALID_TOKEN: ("*/", "'", '"'),
}


def is_command(text: str) -> bool:
    """Such as `.help`, and unlike `.5`."""
    return text.lstrip().startswith(".") and text.lstrip()[1:2].isalpha()


def parse_entry(text: str, name: str, natives: bool) -> Program:
    """Braces around the whole entry are an object literal if they can be, and else a block."""
    text = to_utf16(text)
    if text.lstrip().startswith("{") and text.rstrip().endswith("}"):
        try:
            return parse_repl(Source(f"({text})", name), natives)
        except ParseError:
            pass
    return parse_repl(Source(text, name), natives)


def is_unfinished(text: str) -> bool:
    """Whether more lines could make a program of text that is not one yet."""
    if is_command(text) or (error := _find_error(text)) is None:
        return False
    if _stops_early(text, error):
        return True
    # The start of an object literal is seldom the start of a block as well.
    literal = _find_error(f"({text}") if text.lstrip().startswith("{") else None
    return (
        literal is not None
        and _stops_early(f"({text}", literal)
        and _find_error(f"({text}\n)") is not None
    )


def _stops_early(text: str, error: ParseError) -> bool:
    if error.message == "Unexpected end of input":
        return True
    for ending in _ENDINGS.get(error.message, ()):
        later = _find_error(f"{text}\n{ending}")
        if later is None or (later.message, later.offset) != (error.message, error.offset):
            return True
    return False


def _find_error(text: str) -> ParseError | None:
    try:
        parse_entry(text, "", natives=True)
    except ParseError as error:
        return error
    except RecursionError:
        pass  # Running it will report that.
    return None
