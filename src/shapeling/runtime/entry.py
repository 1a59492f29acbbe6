"""The way into script code: it sets CPython up for the purpose, and then puts it back."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any, Final, TypeVar

T = TypeVar("T")

# Python frames above the host's own limit. A plain JavaScript call takes one.
STACK_DEPTH: Final = 10_500
# Collecting every 700 allocations takes most of the time of a program that builds a large heap.
YOUNG_GENERATION_SIZE: Final = 100_000
_FRAME_CHUNK_SLOTS: Final = 1 << 16


class _InterpreterSettings:
    """They are interpreter-wide, so the first thread in sets them and the last out restores."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._recursion_limit = 0
        self._gc_threshold = gc.get_threshold()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._recursion_limit = sys.getrecursionlimit()
                self._gc_threshold = young, *older = gc.get_threshold()
                sys.setrecursionlimit(max(self._recursion_limit, STACK_DEPTH + 1000))
                gc.set_threshold(young and max(young, YOUNG_GENERATION_SIZE), *older)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._recursion_limit)
                gc.set_threshold(*self._gc_threshold)


def _trampoline(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return function(*arguments)


# CPython allocates frames in chunks, and a hot call across the end of one maps and unmaps memory
# each time. A frame that asks for just over half a large chunk leaves the rest to those above it.
_roomy_trampoline = FunctionType(
    _trampoline.__code__.replace(co_stacksize=_FRAME_CHUNK_SLOTS), globals()
)
_settings = _InterpreterSettings()


def enter(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function that parses or runs script code."""
    with _settings:
        return _roomy_trampoline(function, arguments)  # type: ignore[no-any-return]
