"""A `console` that prints to Python's standard streams."""

from __future__ import annotations

import sys
from typing import TextIO

from shapeling.runtime.realm import Realm


def install_standard_console(realm: Realm) -> None:
    from shapeling.host.console import install_console

    install_console(realm, _print)


def _print(*parts: str) -> None:
    write_line(sys.stdout, parts[-1])


def write_line(stream: TextIO, units: str) -> None:
    """As in Node, a lone surrogate comes out as U+FFFD."""
    if not units.isascii():
        units = units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    print(units, file=stream)
