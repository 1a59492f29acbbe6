"""Exceptions as plain data. Only the classes that are listed here can be rebuilt."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from ..errors import (
    ExitError,
    InterruptError,
    JSError,
    JSSyntaxError,
    LimitError,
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
_THROWN: Final = {kind.__name__: kind for kind in (JSError, JSSyntaxError)}
_MAX_NESTING: Final = 32


def describe_failure(
    error: Exception, data_of: Callable[[JSError], Any] = lambda _: None
) -> list[Any]:
    if isinstance(error, ExitError):
        return ["ExitError", error.code]
    if isinstance(error, JSError):
        causes = [] if error.cause is None else [error.cause]
        return [
            "JSSyntaxError" if isinstance(error, JSSyntaxError) else "JSError",
            [error.name, error.message, error.stack, data_of(error)],
            [error.filename, error.line, error.column],
            [describe_failure(each, data_of) for each in causes],
            [describe_failure(each, data_of) for each in error.errors],
        ]
    for name, kind in _SIMPLE.items():
        if isinstance(error, kind):
            frames = error._frames if isinstance(error, LimitError) else ""
            return [name, str(error.args[0] if len(error.args) == 1 else error), frames]
    return ["RuntimeError", f"{type(error).__name__}: {error}", ""]


def rebuild_failure(description: Any) -> Exception:
    match description:
        case ["ExitError", int(code)]:
            return exit_error(code)
        case [str(kind), str(message), str(frames)] if kind in _SIMPLE:
            error = _SIMPLE[kind](message)
            return error._stopped_at(frames) if isinstance(error, LimitError) else error
    return _rebuild_thrown(description, set(), 0)


def _rebuild_thrown(description: Any, seen: set[int], depth: int) -> JSError:
    """A message can refer to a list twice, but no error that the child describes does."""
    is_tree = id(description) not in seen and depth < _MAX_NESTING
    seen.add(id(description))
    match description:
        case [
            str(kind),
            [str(name), str(message), str(stack), value],
            [str() | None as filename, int() | None as line, int() | None as column],
            [] | [_] as causes,
            [*errors],
        ] if kind in _THROWN and is_tree:
            error = _THROWN[kind](name, message, stack, value)
            error.filename, error.line, error.column = filename, line, column
            for cause in causes:
                error.cause = _rebuild_thrown(cause, seen, depth + 1)
            if errors:
                error.errors = [_rebuild_thrown(each, seen, depth + 1) for each in errors]
            return error
    raise ProtocolError("a malformed error")
