"""The files that the command line names."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager

from shapeling.host.sources import decode_source
from shapeling.syntax.source import Source

from .status import UsageError

__stops__ = "in calls"


def read_source(path: str) -> Source:
    return decode(read_bytes(path), name_of(path))


def name_of(path: str) -> str:
    return "[stdin]" if path == "-" else as_text(path)


def read_bytes(path: str) -> bytes:
    """`-` is standard input."""
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            return file.read()
    except OSError as error:
        raise UsageError(f"cannot read {name_of(path)}: {error.strerror}") from None


def decode(data: bytes, name: str) -> Source:
    try:
        return decode_source(data, name)
    except UnicodeError as error:
        raise UsageError(str(error)) from None


@contextmanager
def writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def as_text(argument: str) -> str:
    """An argument is UTF-8 too, whatever the locale says."""
    return os.fsencode(argument).decode(errors="replace")
