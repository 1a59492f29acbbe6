"""https://webassembly.github.io/spec/core/exec/runtime.html#exception-instances"""

from __future__ import annotations

from typing import Any

from ..binary.types import FunctionType
from ..errors import Trap

__stops__ = "anywhere"


class Tag:
    __slots__ = ("type", "wrapper")

    def __init__(self, type: FunctionType) -> None:
        self.type = type
        self.wrapper: Any = None


class Thrown(Exception):
    """The only exception that generated code catches. It is an `exnref` too."""

    def __init__(self, tag: Tag, payload: tuple[Any, ...]) -> None:
        self.tag = tag
        self.payload = payload
        self.stack: str | None = None  # If JavaScript has made it, and asked for one.
        self.wrapper: Any = None


def non_null(exception: Thrown | None) -> Thrown:
    if exception is None:
        raise Trap("rethrowing null value")
    return exception
