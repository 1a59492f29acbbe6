"""The time and memory that one call into an agent may take.

Neither generated code nor a built-in polls. A watchdog notices that a limit has passed, and raises
an exception in the running thread that no script can catch. `stops.py` says where it may.
"""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import TYPE_CHECKING, Any, Final, Protocol, TypeVar

from .cpython.garbage import spacing
from .cpython.threads import thread_id
from .lazy import lazy_attribute
from .quota import running

if TYPE_CHECKING:
    from .memory_meter import MemoryMeter

__stops__ = "in calls"
__holds__ = "nothing"

T = TypeVar("T")

SAMPLE_INTERVAL: Final = 0.01  # In seconds, between two looks at a call's memory.
_WAKE_INTERVAL: Final = 0.01


class Termination(BaseException):
    """Ends a call from the host. No `catch`, `finally` or iterator's `return` runs for it."""


class TimeLimitExceeded(Termination):
    pass


class MemoryLimitExceeded(Termination):
    pass


class Interrupted(Termination):
    pass


class Watcher(Protocol):
    """What is to stop a call once its limit passes: the watchdog, or the tracer."""

    def unwatch(self, limits: Limits) -> None: ...


_waiting: Final[list[Limits]] = []  # For the watchdog to be imported.


class Limits:
    """An agent's time limit and memory limit, and the state of the call that is under them.

    Make each call into script code through `run`, on one thread at a time. The outermost one starts
    the clock. After a `Termination`, drop the agent's jobs and tasks.
    """

    def __init__(self, time_limit: float | None = None, memory_limit: int | None = None) -> None:
        self.time_limit = time_limit
        self.memory_limit = memory_limit
        self.roots: list[object] = []  # What the memory limit counts from, such as realms.
        self.entries: tuple[FrameType, ...] = ()  # The frame of each `run` that is under way.
        self.is_set = False  # Whether the latest call has either limit.
        self.may_be_stopped = False  # If not, it is known that nobody is there to interrupt it.
        self.thread_id = 0
        self.deadline = math.inf
        self.reason: type[Termination] | None = None
        self.host_exception: BaseException | None = None  # To raise in place of the reason.
        # Where the call has left for the host's code, in which nothing may be raised.
        self.host_frame: FrameType | None = None
        self.host_calls = 0
        self.received = 0  # About how many bytes the host has passed in since the last measurement.
        self.is_traced = False  # Whether a debugger or a profiler may be looking at its frames.
        self.watcher: Watcher | None = None
        self._host_trace: Any = None
        self._was_interrupted = False

    @lazy_attribute
    def meter(self) -> MemoryMeter:
        from .memory_meter import MemoryMeter

        return MemoryMeter(self)

    @lazy_attribute
    def _find_watcher(self) -> Callable[[Limits], Watcher | None]:
        from .watchdog import watch

        return watch

    def run(self, function: Callable[[], T]) -> T:
        entries, host_frame, outer = self.entries, self.host_frame, running.limits
        if entries:
            self.check()
        else:
            self._begin()
        try:
            self.entries += (sys._getframe(),)
            if outer is not None:  # A signal handler or a finalizer has broken into a script.
                outer.host_frame = self.entries[-1]
            running.limits, self.host_frame = self, None
            spacing.begin()
            result = self._run_watched(function) if self.is_set and not entries else function()
        except BaseException as error:
            if self.reason is None or not isinstance(error, Exception | Termination):
                raise
        finally:
            self.entries, running.limits, self.host_frame = entries, outer, host_frame
            if outer is not None:
                outer.host_frame = None
            if not entries and (watcher := self.watcher) is not None:
                self.watcher = None
                watcher.unwatch(self)
            spacing.end()
        if self.reason is not None:
            # From 3.13 on, a stop can land as a trace function starts, and CPython then drops it.
            if self._host_trace is not None and sys.gettrace() is None:
                sys.settrace(self._host_trace)
            raise self.host_exception or self.reason
        return result

    def _begin(self) -> None:
        limit = self.time_limit
        self.reason = self.host_exception = None
        self._was_interrupted = False
        self.thread_id, self._host_trace = thread_id(), sys.gettrace()
        self.is_set = limit is not None or self.memory_limit is not None
        self.may_be_stopped = True
        self.deadline = math.inf if limit is None else time.monotonic() + limit

    def _run_watched(self, function: Callable[[], T]) -> T:
        if self.memory_limit is None:
            self._watch()
            return function()
        self.meter.resume()
        try:
            self._watch()
            self.is_traced = _is_traced()
            return function()
        finally:
            self.meter.pause(may_measure=self.reason is None)

    def run_briefly(self, seconds: float, function: Callable[[], T]) -> T | None:
        """Run part of a call under a shorter time limit. None if just that one has passed."""
        outer, was_set = self.deadline, self.is_set
        result = None
        try:
            self.deadline, self.is_set = min(outer, time.monotonic() + seconds), True
            self._watch()
            result = function()
        except (Exception, Termination):
            if self.reason is None:
                raise
        finally:
            if self.watcher is not None:
                self.watcher.unwatch(self)
            self.deadline, self.is_set = outer, was_set
            if self.reason is TimeLimitExceeded and self.host_exception is None:
                self.reason = None
            if self._was_interrupted:
                self.stop(Interrupted)
            if was_set or self.reason is not None:
                self._watch()
        self.check()
        return result

    def _watch(self) -> None:
        try:
            find = self._find_watcher
        except ImportError:
            if f"{__package__}.watchdog" not in sys.modules:
                raise
            _waiting.append(self)  # A signal handler has broken into that module's import.
            return
        self.watcher = find(self)
        while _waiting:
            if (other := _waiting.pop()).entries:
                other.watcher = find(other)

    def next_visit(self) -> float:
        """When the call next needs a look from its watcher, by `time.monotonic`."""
        if self.memory_limit is None:
            return self.deadline
        sample = time.monotonic() + SAMPLE_INTERVAL
        return sample if sample < self.deadline else self.deadline

    def interrupt(self) -> None:
        """End the call that is running, if one is. Any thread may ask."""
        self._was_interrupted = bool(self.entries)  # Another reason may yet be taken back.
        self.stop(Interrupted)

    def stop(self, reason: type[Termination]) -> None:
        if self.entries and self.reason is None:
            self.reason = reason
            self._watch()

    def stop_if_late(self) -> None:
        if time.monotonic() >= self.deadline:
            self.stop(TimeLimitExceeded)

    def check(self) -> None:
        """Raise here and now if the call has to end."""
        self.stop_if_late()
        if self.reason is not None:
            raise self.reason

    def time_out(self) -> None:
        """End the call now, since its next step could not be stopped and would end too late."""
        self.stop(TimeLimitExceeded)
        self.check()

    def reserve(self, size: int) -> None:
        if self.memory_limit is not None and not self.meter.admits(size):
            self.stop(MemoryLimitExceeded)
            self.check()

    def count(self, size: int) -> None:
        """Like `reserve`, for what has been allocated already."""
        if self.memory_limit is not None:
            self.meter.assume_growth(size)
            self.reserve(0)

    def sleep(self, seconds: float) -> None:
        """Wait, but no longer than the call may last."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.call_host(time.sleep, min(left, _WAKE_INTERVAL))

    def call_host(self, function: Callable[..., T], /, *arguments: Any) -> T:
        """Call the host's code. It is never cut short, and what it allocates is its own.

        It may switch greenlets, so the thread is under no limits meanwhile.
        """
        if running.limits is not self:
            return function(*arguments)
        try:
            running.limits, self.host_frame = None, sys._getframe()
            self.host_calls += 1
            was_spaced = spacing.end()
            result = function(*arguments)
        except Exception:
            self.check()
            raise
        finally:
            running.limits, self.host_frame, self.may_be_stopped = self, None, True
            if self.memory_limit is not None:
                self.is_traced = _is_traced()
            if self._host_trace is not None and sys.gettrace() is None:
                self._host_trace = None  # A debugger has let go.
        self.check()
        if was_spaced:
            spacing.resume()
        return result


def _is_traced() -> bool:
    return sys.gettrace() is not None or sys.getprofile() is not None
