"""Notices that a limit has passed, and raises its exception in the thread that is running."""

from __future__ import annotations

import gc
import math
import time
from typing import Final

from .cpython.async_exceptions import CAN_RAISE_IN_THREAD, raise_at_safepoint
from .cpython.hurry import Hurry, host_watches_collections
from .cpython.signals import raise_if_from_handler
from .cpython.threads import at_fork, native_lock, native_rlock, pause, start_helper, thread_id
from .cpython.tracer import tracer
from .limits import SAMPLE_INTERVAL, Limits, Watcher

__stops__ = "never"

# In seconds.
_RETRY_INTERVAL: Final = 0.0001
_REPEAT_INTERVAL: Final = 0.05
_HANDOVER_TIME: Final = 0.001  # For a waiting thread to wake and take the GIL.
_IDLE_LIFETIME: Final = 1.0


def watch(limits: Limits) -> Watcher | None:
    """Watch a call from now on, or look at it again since it has been asked to stop."""
    if CAN_RAISE_IN_THREAD:
        try:
            return _watchdog.watch(limits)
        except RuntimeError as error:  # There are no threads, as in Pyodide.
            _watchdog.unwatch(limits)
            raise_if_from_handler(error)
    if limits.thread_id != thread_id():
        return limits.watcher
    return tracer.watch(limits)


class _Watchdog:
    """One thread for the process. It sleeps until a deadline, and ends when it has no work."""

    def __init__(self) -> None:
        self._lock = native_rlock()  # A signal handler may ask for an interrupt.
        self._alarm = native_lock()  # Released to wake the thread.
        self._visits: dict[Limits, float] = {}  # When each call next needs a look.
        self._wake_time = math.inf
        self._is_alive = False
        self._was_idle = False
        self._hurry = Hurry()

    def watch(self, limits: Limits) -> Watcher:
        due = 0.0 if limits.reason else limits.next_visit()
        with self._lock:
            self._visits[limits] = due
            self._was_idle = False
            if not self._is_alive:
                start_helper(self._run)
                self._is_alive = True
            elif due < self._wake_time:
                self._wake()
            if due < self._wake_time:
                self._wake_time = due
            if gc.callbacks and host_watches_collections() and self._give_way not in gc.callbacks:
                gc.callbacks.append(self._give_way)
        return self

    def _give_way(self, phase: str, _: object) -> None:
        """CPython never asks for the GIL from a thread that keeps dropping it for an instant.

        A script that allocates fast is one, if the host's `gc.callbacks` do any I/O.
        """
        if time.monotonic() > self._wake_time + SAMPLE_INTERVAL:
            pause(_HANDOVER_TIME)

    def _put_back(self) -> None:
        self._hurry.note(False)
        if not self._visits and self._give_way in gc.callbacks:
            gc.callbacks.remove(self._give_way)

    def _wake(self) -> None:
        if self._alarm.locked():
            self._alarm.release()

    def unwatch(self, limits: Limits) -> None:
        with self._lock:
            self._visits.pop(limits, None)
            if gc.callbacks or self._hurry.is_in_force:
                self._put_back()

    def retire_before_fork(self) -> None:
        """End the thread if it is idle.

        From 3.12 on, CPython warns a process that forks while it has another thread.
        """
        with self._lock:
            if not self._is_alive or self._visits:
                return
            self._was_idle = True
            self._wake()
        while self._is_alive and self._was_idle:
            pause(_RETRY_INTERVAL)
        pause(_HANDOVER_TIME)  # For the system to see the thread end.

    def restart_after_fork(self) -> None:
        inherited = [each for each in self._visits if each.thread_id == thread_id()]
        self._visits.clear()
        self._put_back()
        _Watchdog.__init__(self)
        for limits in inherited:
            if limits.memory_limit is not None:
                limits.meter.notice_fork()
            self.watch(limits)

    def _run(self) -> None:
        while True:
            with self._lock:
                if self._was_idle and not self._visits:
                    self._put_back()
                    self._is_alive, self._wake_time = False, math.inf
                    return
                self._was_idle = not self._visits
                try:
                    delay = self._visit_all()
                except Exception:  # Such as MemoryError. Every limit in the process depends on it.
                    start_helper(self._run)
                    raise
            self._alarm.acquire(timeout=delay)

    def _visit_all(self) -> float:
        now = time.monotonic()
        for limits, due in self._visits.copy().items():
            if not limits.entries:
                del self._visits[limits]
            elif due <= now:
                self._visits[limits] = now + SAMPLE_INTERVAL  # If the visit fails.
                self._visits[limits] = _visit(limits, now)
        self._wake_time = min([now + _IDLE_LIFETIME, *self._visits.values()])
        self._hurry.note(self._wake_time <= now)
        return max(self._wake_time - now, _RETRY_INTERVAL)


def _visit(limits: Limits, now: float) -> float:
    """Returns the time of the next visit."""
    if now < limits.deadline and limits.reason is None and limits.memory_limit is not None:
        limits.meter.poll_from_watchdog()
    limits.stop_if_late()  # The script may have had a long turn since `now`.
    if limits.reason is None:
        return limits.next_visit()
    if limits.host_frame is not None:
        return now + SAMPLE_INTERVAL
    # A finalizer may swallow the exception, so it is raised again for as long as the call lasts.
    return now + _REPEAT_INTERVAL if raise_at_safepoint(limits) else now


_watchdog: Final = _Watchdog()
at_fork(before=_watchdog.retire_before_fork, after_in_child=_watchdog.restart_after_fork)
