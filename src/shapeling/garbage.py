"""Helps CPython's collector, which counts objects and not their bytes.

Its settings are the host's. As in V8, large allocations also lead to a collection, and a parse,
which makes many objects and no garbage, does without any if nobody else could need one.
"""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from typing import Any, Final, TypeVar

from .threads import is_alone

__stops__ = "in calls"

T = TypeVar("T")

_MIN_BUDGET: Final = 32 << 20
# Allocating this many bytes takes a few seconds, which pay for one second of collecting.
_BYTES_PER_SECOND: Final = 5 << 30


class _Pressure:
    """Threads that race here only move a collection a little."""

    def __init__(self) -> None:
        self._allocated = 0  # Since the last look.
        self._budget = _MIN_BUDGET
        self._size = 0  # Of the process, after the last collection.
        self._was_worthwhile = False

    def add(self, size: int) -> None:
        self._allocated += size
        if self._allocated > self._budget and gc.isenabled() and gc.get_threshold()[0]:
            self._allocated = 0
            self._relieve()

    def _relieve(self) -> None:
        from .process_size import process_size

        # What a collection has freed is filled again with no growth to see.
        if self._was_worthwhile or process_size() > self._size + _MIN_BUDGET // 2:
            started = time.monotonic()
            self._was_worthwhile = gc.collect() > 0
            self._budget = max(_MIN_BUDGET, int((time.monotonic() - started) * _BYTES_PER_SECOND))
            self._size = process_size()


note_allocation: Final = _Pressure().add


def without_collections(function: Callable[..., T], *arguments: Any) -> T:
    """For work that calls no host code. With another thread about, it is just called."""
    if not gc.isenabled() or not is_alone():
        return function(*arguments)
    try:
        gc.disable()
        return function(*arguments)
    finally:
        gc.enable()
