"""Notices that a limit has passed, and raises its exception in the thread that is running."""

from __future__ import annotations

import math
import os
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from itertools import starmap
from types import FrameType
from typing import Any, Final, Protocol

from shapeling.quota import running

from .limits import Limits, TimeLimitExceeded
from .safepoints import is_safepoint

# Seconds, all but the last.
_SAMPLE_INTERVAL: Final = 0.01
_RETRY_INTERVAL: Final = 0.0001
_HURRIED_SWITCH_INTERVAL: Final = 0.001  # Any less, and a look at a thread is itself cut short.
_REPEAT_INTERVAL: Final = 0.05
_IDLE_LIFETIME: Final = 1.0
_LINES_PER_POLL: Final = 200


class Watcher(Protocol):
    def unwatch(self, limits: Limits) -> None: ...


def watch(limits: Limits) -> Watcher | None:
    """Watch a call from now on, or look at it again since it has been asked to stop."""
    if _async_raiser() is not None:
        try:
            return _watchdog.watch(limits)
        except RuntimeError:  # There are no threads, as in Pyodide.
            _watchdog.unwatch(limits)
    if limits.thread_id != threading.get_ident():
        return limits._watcher
    return limits._watcher or _Tracer(limits)


@cache
def _async_raiser() -> Callable[[int, type[BaseException]], int] | None:
    if not getattr(sys, "_is_gil_enabled", lambda: True)():
        return None  # A thread would not stand still while its stack is looked at.
    try:
        import ctypes

        prototype = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)
        return prototype(("PyThreadState_SetAsyncExc", ctypes.pythonapi))
    except (ImportError, AttributeError):
        return None


class _Watchdog:
    """One thread for the process. It sleeps until a deadline, and ends when it has no work."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # A signal handler may ask for an interrupt.
        self._alarm = threading.Lock()  # Released to wake the thread.
        self._visits: dict[Limits, float] = {}  # When each call next needs a look.
        self._wake_time = math.inf
        self._is_alive = False
        self._switch_interval: float | None = None

    def watch(self, limits: Limits) -> Watcher:
        due = 0.0 if limits.reason else _next_visit(limits)
        with self._lock:
            self._visits[limits] = due
            if not self._is_alive:
                self._start()
            elif due < self._wake_time and self._alarm.locked():
                self._alarm.release()
        return self

    def _start(self) -> None:
        threading.Thread(target=self._run, name="shapeling watchdog", daemon=True).start()
        self._is_alive = True

    def unwatch(self, limits: Limits) -> None:
        with self._lock:
            self._visits.pop(limits, None)
            if self._switch_interval is not None:
                self._hurry(False)

    def restart_after_fork(self) -> None:
        self._hurry(False)
        _Watchdog.__init__(self)
        if (limits := running.limits) is not None:
            limits.thread_id = threading.get_ident()
            self.watch(limits)

    def _run(self) -> None:
        was_idle = False
        while True:
            with self._lock:
                if was_idle and not self._visits:
                    self._is_alive = False
                    return
                was_idle = not self._visits
                delay = self._visit_all()
            if self._alarm.acquire(timeout=delay):
                was_idle = False

    def _visit_all(self) -> float:
        now = time.monotonic()
        for limits, due in list(self._visits.items()):
            if not limits.entries:
                del self._visits[limits]
            elif due <= now:
                self._visits[limits] = _visit(limits, now)
        self._hurry(any(each.reason and _is_on_top(each) for each in self._visits))
        self._wake_time = min([now + _IDLE_LIFETIME, *self._visits.values()])
        return max(self._wake_time - now, _RETRY_INTERVAL)

    def _hurry(self, is_stopping: bool) -> None:
        """Each look at a thread waits out CPython's switch interval, and a stop may need many."""
        if is_stopping and self._switch_interval is None:
            self._switch_interval = sys.getswitchinterval()
            sys.setswitchinterval(_HURRIED_SWITCH_INTERVAL)
        elif not is_stopping and self._switch_interval is not None:
            # CPython truncates to microseconds.
            sys.setswitchinterval(self._switch_interval + 1e-7)
            self._switch_interval = None


def _next_visit(limits: Limits) -> float:
    if limits.memory_limit is None:
        return limits.deadline
    return min(limits.deadline, time.monotonic() + _SAMPLE_INTERVAL)


def _is_on_top(limits: Limits) -> bool:
    return not limits.in_host


def _visit(limits: Limits, now: float) -> float:
    """Returns the time of the next visit."""
    if now >= limits.deadline:
        limits.stop(TimeLimitExceeded)
    if limits.reason is None and limits.memory_limit is not None:
        limits.meter.poll_from_watchdog()
    if limits.reason is None:
        return _next_visit(limits)
    if not _is_on_top(limits):
        return now + _SAMPLE_INTERVAL
    # A finalizer may swallow the exception, so it is raised again for as long as the call lasts.
    return now + _REPEAT_INTERVAL if raise_at_safepoint(limits) else now


def raise_at_safepoint(limits: Limits) -> bool:
    """The thread has given up the GIL, and will see the exception as soon as it takes it back."""
    raise_in, thread_id, reason = _async_raiser(), limits.thread_id, limits.reason
    frame = sys._current_frames().get(thread_id)
    if raise_in is None or reason is None or frame is None:
        return False
    instruction = frame.f_lasti
    if not is_safepoint(limits, frame):
        return False
    # It may have run on meanwhile. CPython switches threads only at calls and back edges, and
    # unpacking an iterator is neither, so nothing can come between this second look and the raise.
    (frames,) = starmap(sys._current_frames, [()])
    if thread_id in frames and frames[thread_id] is frame and frame.f_lasti == instruction:
        return bool(raise_in(thread_id, reason))
    return False


class _Tracer:
    """Does the watchdog's work from a trace function, where there can be no watchdog."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._lines = 0
        self._due = 0.0
        self._outer = sys.gettrace()
        sys.settrace(self._trace)

    def unwatch(self, limits: Limits) -> None:
        sys.settrace(self._outer)

    def _trace(self, frame: FrameType, event: str, _: object) -> Callable[..., Any]:
        self._lines += 1
        limits = self._limits
        if limits.reason is not None:
            if event == "line" and is_safepoint(limits, frame):
                raise limits.reason
        elif not self._lines % _LINES_PER_POLL and (now := time.monotonic()) >= self._due:
            if now >= limits.deadline:
                limits.stop(TimeLimitExceeded)
            elif limits.memory_limit is not None:
                limits.meter.poll()
            self._due = _next_visit(limits)
        return self._trace


_watchdog: Final = _Watchdog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_watchdog.restart_after_fork)
