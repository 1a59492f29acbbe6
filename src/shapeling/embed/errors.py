"""The exceptions that script code raises in Python."""

from __future__ import annotations

from typing import Any


class JSError(Exception):
    """A value that a script threw and did not catch.

    `value` is that value, converted like any result. `name` and `stack` are empty if it has none.
    In a pickle, `value` becomes plain data, or None if it holds something like a function.
    """

    __module__ = "shapeling"

    def __init__(self, name: str, message: str, stack: str = "", value: Any = None) -> None:
        super().__init__(name, message)
        self.name = name
        self.message = message
        self.stack = stack
        self.value = value

    def __str__(self) -> str:
        # A script may change the message after the stack was taken, or the stack itself.
        header = ": ".join(part for part in (self.name, self.message) if part)
        _, separator, frames = self.stack.removeprefix(header).partition("\n    at ")
        return header + separator + frames

    def __reduce__(self) -> tuple[Any, ...]:
        state = {**vars(self), "value": _picklable(self.value)}
        return type(self), (self.name, self.message), state


class JSSyntaxError(JSError):
    """Source text that does not parse. `line` and `column` count from 1."""

    __module__ = "shapeling"

    filename: str
    line: int
    column: int

    def __str__(self) -> str:
        return self.stack or super().__str__()


def _picklable(value: Any) -> Any:
    import pickle

    try:
        plain = value.to_python() if hasattr(value, "to_python") else value
        pickle.dumps(plain)
    except (JSError, TypeError, RecursionError):
        return None
    return plain
