"""Where `console` prints: Python's standard streams, whatever they are at the time."""

from __future__ import annotations

import sys
from typing import TextIO


def print_message(level: str, text: str) -> None:
    write_line(sys.stderr if level in ("warn", "error") else sys.stdout, text)


def write_line(stream: TextIO, text: str) -> None:
    """As in Node, a lone surrogate comes out as U+FFFD, and nothing waits in a buffer."""
    if not text.isascii():
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        encoding = getattr(stream, "encoding", None) or "utf-8"
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    print(text, file=stream, flush=True)
