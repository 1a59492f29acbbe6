"""Helps CPython's collector, which counts objects and not their bytes.

As in V8, allocating many bytes also leads to a collection. The host's code always runs under the
host's settings. While there is no other thread, a parse, which makes many objects and no garbage,
does without collections, and a script has fewer of the costly ones.
"""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Callable
from typing import Any, Final, TypeVar

from .threads import is_alone

__stops__ = "in calls"

T = TypeVar("T")

_MIN_BUDGET: Final = 32 << 20
# Allocating this many bytes takes a few seconds, which pay for one second of collecting.
_BYTES_PER_SECOND: Final = 5 << 30
# New objects from one collection of the middle generation to the next: CPython's default from 3.13
# on, and three times that of earlier releases.
_MIDDLE_INTERVAL: Final = 22_000
_MAX_SPACING: Final = 3  # Over a threshold that the host has chosen.
_MAX_RESUMES: Final = 100  # In one call. Each takes about as long as the callback before it.
# New objects between collections. At CPython's default those take up to a quarter of a first run.
_OWN_INTERVAL: Final = 10_000


def tune_for_own_process() -> None:
    """For the command line, where there is no host whose settings count."""
    gc.set_threshold(_OWN_INTERVAL)


class _Pressure:
    """Counts the bytes that scripts allocate, and starts a collection when they add up.

    Threads that race here only move a collection a little.
    """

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
        from ..process_size import process_size

        # What a collection has freed is filled again with no growth to see.
        if self._was_worthwhile or process_size() > self._size + _MIN_BUDGET // 2:
            started = time.monotonic()
            self._was_worthwhile = gc.collect() > 0
            self._budget = max(_MIN_BUDGET, int((time.monotonic() - started) * _BYTES_PER_SECOND))
            self._size = process_size()


note_allocation: Final = _Pressure().add


class _Spacing:
    """Makes CPython's costly collections rarer while a script runs, and then puts that back.

    Full collections take most of the time of a script that builds a large heap.

    They are counted in middle ones, so spacing those spaces both. Most garbage dies young, and is
    collected as soon as ever.
    """

    def __init__(self) -> None:
        self._host_threshold = self._threshold = 0  # Ours is 0 while the host's is in force.
        self._resumes = 0

    def begin(self) -> None:
        self._resumes = 0
        self.resume()

    def resume(self) -> None:
        self._resumes += 1
        young, middle, _ = gc.get_threshold()
        # `Hurry` may be changing the thresholds of a host that has callbacks.
        if young and not self._threshold and not gc.callbacks and self._resumes <= _MAX_RESUMES:
            wanted = min(_MIDDLE_INTERVAL // young - 1, _MAX_SPACING * middle)
            if wanted > middle and is_alone():
                self._host_threshold, self._threshold = middle, wanted
                gc.set_threshold(young, wanted)

    def end(self) -> bool:
        """Put the host's threshold back. Returns whether ours was in force."""
        if not self._threshold:
            return False
        young, middle, _ = gc.get_threshold()
        if middle == self._threshold:  # Or a signal handler has set another.
            gc.set_threshold(young, self._host_threshold)
        self._threshold = 0
        return True


spacing: Final = _Spacing()


def without_collections(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function with the collector paused.

    For work that calls no host code. With another thread about, it is just called.
    """
    if not gc.isenabled() or not is_alone():
        return function(*arguments)
    try:
        gc.disable()
        result = function(*arguments)
        if _is_much_of_the_heap(gc.get_count()[0]) and gc.get_threshold()[0]:
            gc.collect()  # One pass over a large tree, and not one for each generation.
        return result
    finally:
        gc.enable()


def _is_much_of_the_heap(objects: int) -> bool:
    """Enough for CPython to start a full collection soon in any case."""
    return objects > _MIDDLE_INTERVAL and objects > sys.getallocatedblocks() // 4
