"""The time and memory that one call into an agent may take.

Neither generated code nor a built-in polls. A watchdog notices that a limit has passed, and raises
an exception in the running thread that no script can catch.
"""

from __future__ import annotations

import math
import sys
import threading
import time
from collections.abc import Callable
from functools import cached_property
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from shapeling.quota import running

if TYPE_CHECKING:
    from .memory_meter import MemoryMeter
    from .watchdog import Watcher

T = TypeVar("T")


class Termination(BaseException):
    """Ends a call from the host. No `catch`, `finally` or iterator's `return` runs for it."""


class TimeLimitExceeded(Termination):
    pass


class MemoryLimitExceeded(Termination):
    pass


class Interrupted(Termination):
    pass


class _Entry(NamedTuple):
    frame: FrameType  # The one with the `with` statement.
    outer: Limits | None  # What the thread was running under before.
    was_in_host: bool


class Limits:
    """Put `with limits:` around each call into script code, on one thread at a time.

    The outermost one starts the clock. After a `Termination`, drop the agent's jobs and tasks.
    """

    def __init__(self, time_limit: float | None = None, memory_limit: int | None = None) -> None:
        self.time_limit = time_limit
        self.memory_limit = memory_limit
        self.roots: list[object] = []  # What the memory limit counts from: the realms.
        self.entries: list[_Entry] = []
        self.is_set = False  # Whether the latest call has either limit.
        self.thread_id = 0
        self.deadline = math.inf
        self.reason: type[Termination] | None = None
        self.reason_time = 0.0
        self.in_host = False  # A callback is running, and nothing may be raised in it.
        self.host_calls = 0
        self._watcher: Watcher | None = None

    @cached_property
    def meter(self) -> MemoryMeter:
        from .memory_meter import MemoryMeter

        return MemoryMeter(self)

    @cached_property
    def _wakeup(self) -> threading.Event:
        return threading.Event()

    def __enter__(self) -> None:
        entry = _Entry(sys._getframe(1), running.limits, self.in_host)
        if self.entries:
            self.check()
        else:
            self.reason = None
            self.thread_id = threading.get_ident()
            limit = self.time_limit
            self.is_set = limit is not None or self.memory_limit is not None
            self.deadline = math.inf if limit is None else time.monotonic() + limit
        try:
            self.entries.append(entry)
            running.limits, self.in_host = self, False
            if len(self.entries) == 1:
                if self.memory_limit is not None:
                    self.meter.resume()
                if self.deadline < math.inf or self.memory_limit is not None:
                    self._watch()
        except BaseException:  # Such as Ctrl-C, while the watchdog's thread starts.
            self._leave()
            raise

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if self.memory_limit is not None and len(self.entries) == 1:
                self.meter.pause(may_measure=self.reason is None)
        finally:
            self._leave()
        if self.reason is not None and (kind is None or issubclass(kind, Exception)):
            raise self.reason

    def _leave(self) -> None:
        _, running.limits, self.in_host = self.entries.pop()
        if not self.entries and (watcher := self._watcher) is not None:
            self._watcher = None
            watcher.unwatch(self)

    def _watch(self) -> None:
        from .watchdog import watch

        self._watcher = watch(self)

    def interrupt(self) -> None:
        """End the call that is running, if one is. Any thread may ask."""
        self.stop(Interrupted)

    def stop(self, reason: type[Termination]) -> None:
        if self.entries and self.reason is None:
            self.reason_time, self.reason = time.monotonic(), reason
            self._wakeup.set()
            self._watch()

    def check(self) -> None:
        """Raise here and now if the call has to end."""
        if self.reason is None and time.monotonic() >= self.deadline:
            self.stop(TimeLimitExceeded)
        if self.reason is not None:
            raise self.reason

    def reserve(self, size: int) -> None:
        if self.memory_limit is not None and not self.in_host and not self.meter.admits(size):
            self.stop(MemoryLimitExceeded)
            self.check()

    def count(self, size: int) -> None:
        """Like `reserve`, for what has been allocated already."""
        if self.memory_limit is not None and not self.in_host:
            self.meter.assume_growth(size)
            self.reserve(0)

    def sleep(self, seconds: float) -> None:
        """Wait, but no longer than the call may last."""
        if not self.entries:
            time.sleep(seconds)
            return
        end = time.monotonic() + seconds
        self._wakeup.clear()
        self.check()
        while (left := min(end, self.deadline) - time.monotonic()) > 0:
            self._wakeup.wait(min(left, threading.TIMEOUT_MAX))
            self.check()
        self.check()

    def call_host(self, function: Callable[..., T], /, *arguments: Any) -> T:
        """Call the host's code. It is never cut short, and what it allocates is its own."""
        if not self.entries:
            return function(*arguments)
        was_in_host, self.in_host = self.in_host, True
        self.host_calls += 1
        try:
            result = function(*arguments)
        except Exception:
            self.check()
            raise
        finally:
            self.in_host = was_in_host
        self.check()
        return result
