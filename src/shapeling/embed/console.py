"""Printing, to whatever Python's standard streams are at the time."""

from __future__ import annotations

import sys
from typing import TextIO

from shapeling.objects.values import Value
from shapeling.runtime.errors.error_objects import JSErrorObject, error_header
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.errors.messages import describe
from shapeling.unicode.utf16 import from_utf16

__stops__ = "in calls"


def print_message(level: str, text: str) -> None:
    print_text(level, text + "\n")


def print_text(level: str, text: str) -> None:
    write_line(sys.stderr if level in ("warn", "error") else sys.stdout, text, end="")


def write_line(stream: TextIO, text: str, end: str = "\n") -> None:
    """As in Node, a lone surrogate comes out as U+FFFD, and nothing waits in a buffer."""
    if not text.isascii():
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        encoding = getattr(stream, "encoding", None) or "utf-8"
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    print(text, end=end, file=stream, flush=True)


def show_thrown(value: Value) -> str:
    """It never throws in turn, though reading an error's stack can run a script's hook."""
    from shapeling.host.formatting import inspect_value

    try:
        return inspect_value(value)
    except ABRUPT:
        return from_utf16(
            error_header(value) if isinstance(value, JSErrorObject) else describe(value)
        )
