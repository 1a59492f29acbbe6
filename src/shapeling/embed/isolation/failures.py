"""Exceptions as plain data. Only the classes that are listed here can be rebuilt."""

from __future__ import annotations

from typing import Any, Final, cast

from ..errors import (
    ExitError,
    InterruptError,
    JSError,
    JSSyntaxError,
    MemoryLimitError,
    TimeLimitError,
    exit_error,
)
from .wire import ProtocolError

__stops__ = "in calls"

_SIMPLE: Final[dict[str, type[Exception]]] = {
    kind.__name__: kind
    for kind in (
        *(TimeLimitError, MemoryLimitError, InterruptError),
        *(KeyError, NotADirectoryError, TypeError, ValueError, RuntimeError),
    )
}


def describe_failure(error: Exception, value: Any = None) -> list[Any]:
    if isinstance(error, JSSyntaxError):
        place = [error.filename, error.line, error.column]
        return ["JSSyntaxError", error.name, error.message, error.stack, value, *place]
    if isinstance(error, ExitError):
        return ["ExitError", error.code]
    if isinstance(error, JSError):
        return ["JSError", error.name, error.message, error.stack, value]
    for name, kind in _SIMPLE.items():
        if isinstance(error, kind):
            return [name, str(error.args[0] if len(error.args) == 1 else error)]
    return ["RuntimeError", f"{type(error).__name__}: {error}"]


def rebuild_failure(description: Any) -> Exception:
    match description:
        case ["JSError", str(name), str(message), str(stack), value]:
            return JSError(name, message, stack, value)
        case ["JSSyntaxError", str(name), str(message), str(stack), value, str(), int(), int()]:
            error = JSSyntaxError(name, message, stack, value)
            error.filename, error.line, error.column = cast("Any", description)[5:]
            return error
        case ["ExitError", int(code)]:
            return exit_error(code)
        case [str(kind), str(message)] if kind in _SIMPLE:
            return _SIMPLE[kind](message)
    raise ProtocolError("a malformed error")
