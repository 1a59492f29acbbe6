"""Enforces limits from a trace function, where there are no threads or no way to raise in one."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, Final

from ..limits import Limits, TimeLimitExceeded, Watcher
from ..quota import running
from ..stops import is_safepoint
from .threads import ThreadLocal

__stops__ = "never"

_LINES_PER_POLL: Final = 200


class _Tracer(ThreadLocal):
    def __init__(self) -> None:
        self._watched: set[Limits] = set()
        self._outer: Any = None
        self._lines = 0
        self._due = 0.0
        self._last_line = (0, 0)  # Of a call that is to stop: a frame's `id`, and its instruction.

    def watch(self, limits: Limits) -> Watcher:
        if not self._watched:
            self._outer = sys.gettrace()
            sys.settrace(self._trace)
        self._watched.add(limits)
        self._due = 0.0
        return self

    def unwatch(self, limits: Limits) -> None:
        self._watched.discard(limits)
        # An exception from a trace function has also removed it.
        sys.settrace(self._trace if self._watched else self._outer)

    def _trace(self, frame: FrameType, event: str, _: object) -> Callable[..., Any]:
        self._lines += 1
        limits = running.limits
        if limits is None:
            pass
        elif limits.reason is not None:
            if is_safepoint(limits, frame) and self._could_be_delivered(frame, event):
                raise limits.reason
        elif not self._lines % _LINES_PER_POLL and (now := time.monotonic()) >= self._due:
            if now >= limits.deadline:
                limits.stop(TimeLimitExceeded)
            elif limits.memory_limit is not None and is_safepoint(limits, frame):
                limits.meter.poll()
            self._due = limits.next_visit()
        return self._trace

    def _could_be_delivered(self, frame: FrameType, event: str) -> bool:
        """Modules count on a stop coming only where CPython itself would deliver one."""
        if event != "line":
            return event == "call"
        (last_frame, last), self._last_line = self._last_line, (id(frame), frame.f_lasti)
        return last_frame == id(frame) and frame.f_lasti <= last


tracer: Final = _Tracer()
