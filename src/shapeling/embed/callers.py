"""Context variables: a callback sees those of the call that its part of the script began in."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import Context, copy_context
from typing import TypeVar

from shapeling.runtime.agent import AsyncFrame

__stops__ = "in calls"

T = TypeVar("T")


class Caller:
    """One call from Python. Its timers and promise reactions may run later, in anybody's call."""

    __slots__ = ("_variables",)

    def __init__(self) -> None:
        self._variables: Context | None = None  # None while they are the current ones.

    def leave(self) -> None:
        self._variables = copy_context()

    def run(self, function: Callable[[], T]) -> T:
        variables = self._variables
        if variables is None:
            return function()
        try:
            self._variables = None
            return variables.run(function)
        finally:
            self._variables = variables


def run_for(caller: Caller | AsyncFrame | None, function: Callable[[], T]) -> T:
    """Work that is nobody's, such as a finalization, sees no variables at all."""
    origin = caller.origin if isinstance(caller, AsyncFrame) else caller
    return Context().run(function) if origin is None else origin.run(function)
