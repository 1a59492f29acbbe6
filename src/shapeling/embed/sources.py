"""Script files, which are UTF-8."""

from __future__ import annotations

import os

from shapeling.host.sources import decode_source
from shapeling.syntax.source import Source

__stops__ = "anywhere"


def read_source(path: str | os.PathLike[str]) -> Source:
    filename = os.fsdecode(path)
    with open(filename, "rb") as file:
        return decode_source(file.read(), filename)
