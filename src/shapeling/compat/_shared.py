"""What the stand-ins have in common."""

from __future__ import annotations

import json
from typing import Any

import shapeling

__stops__ = "in calls"


class JSONCodec:
    """Values by way of a context's own JSON functions, as they were before any script ran."""

    def __init__(self, context: shapeling.Context) -> None:
        self.parse = context.globals["JSON"]["parse"]
        self.stringify = context.globals["JSON"]["stringify"]

    def to_script(self, value: object) -> Any:
        return self.parse(json.dumps(value))

    def to_python(self, value: object) -> Any:
        """None for what JSON leaves out, such as a function."""
        text = self.stringify(value)
        return None if text is None else json.loads(text)


def headline(error: shapeling.JSError) -> str:
    """Such as "TypeError: x is not a function"."""
    return ": ".join(part for part in (error.name, error.message) if part)


def describe(error: shapeling.JSError) -> str:
    """The headline, and below it where the error came from. Any other value is just its text."""
    if isinstance(error, shapeling.JSSyntaxError):
        return f"{headline(error)}\n    at {error.filename}:{error.line}:{error.column}"
    return str(error) if error.name else error.message


def ignore(*_: object) -> None:
    """A sink for console output, or for unhandled rejections, that the real package drops."""
