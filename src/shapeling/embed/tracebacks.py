"""Keeps the engine's own frames out of the tracebacks that the host sees."""

from __future__ import annotations

import sys
from collections.abc import Callable, Coroutine
from functools import wraps
from types import TracebackType
from typing import Any, TypeVar, cast

from shapeling.limits.declarations import is_the_engines

__stops__ = "in calls"

F = TypeVar("F", bound=Callable[..., Any])
A = TypeVar("A", bound=Callable[..., Coroutine[Any, Any, Any]])


def trim(error: BaseException) -> None:
    """Python's development mode leaves them in, for finding faults of the engine."""
    if sys.flags.dev_mode:
        return
    entries = []
    entry = error.__traceback__
    while entry is not None:
        if not is_the_engines(entry.tb_frame.f_globals):
            entries.append(entry)
        entry = entry.tb_next
    for each in reversed(entries):
        # A signal can come at an instruction that has no line, such as a loop's jump.
        line = each.tb_lineno or each.tb_frame.f_code.co_firstlineno
        entry = TracebackType(entry, each.tb_frame, each.tb_lasti, line)
    error.__traceback__ = entry


def trimmed(function: F) -> F:
    """An exception that comes out of the function has no frames of the engine's."""

    @wraps(function)
    def run(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except Exception as error:
            trim(error)
            raise  # A bare `raise` does not add this frame again.

    return cast(F, run)


def trimmed_async(function: A) -> A:
    @wraps(function)
    async def run(*arguments: Any, **options: Any) -> Any:
        try:
            return await function(*arguments, **options)
        except Exception as error:
            trim(error)
            raise

    return cast(A, run)
