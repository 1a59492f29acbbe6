"""Waiting for timers and for Python's awaitables, with or without asyncio.

A wait runs one task at a time, and sleeps outside the context, which others may use meanwhile.
"""

from __future__ import annotations

import time
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Final

from shapeling.runtime.coroutines.promises import JSPromise

from .errors import ExitError, LimitError, exit_error, interrupt_error, time_limit_error
from .tracebacks import trimmed, trimmed_async
from .turns import NO_LIMITS, CallLimits
from .waits import Wait, Waits

if TYPE_CHECKING:
    from .awaitables import Awaitables
    from .bridge import Bridge

__stops__ = "in calls"

# Another event loop may stop unannounced.
_LONGEST_SLEEP: Final = 0.25


class EventLoop:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._agent = bridge.realm.agent
        self._awaitables: Awaitables | None = None
        self.waits = Waits(self._agent)
        self._agent.on_tasks_changed = self.waits.wake_leaders
        self._is_interrupted = False

    def adopt(self, awaitable: object) -> JSPromise:
        """A promise of a Python awaitable's result."""
        if self._awaitables is None:
            from .awaitables import Awaitables

            self._awaitables = Awaitables(self._bridge)
        self.waits.wake_leaders()
        return self._awaitables.add(awaitable)

    @trimmed
    def wait(self, promise: JSPromise | None, limits: CallLimits) -> None:
        self._refuse_in_callback()
        wait = Wait(promise, limits, is_blocking=True)
        try:
            self._begin(wait)
            turns, advance = self._bridge.turns, partial(self._advance, wait)
            while (delay := turns.take(advance, wait.limits_left())) is not None:
                awaitables = self._awaitables
                if wait.loop or awaitables is None or not awaitables.run_own_loop(wait, delay):
                    wait.sleep(delay)
        finally:
            self.waits.remove(wait)

    @trimmed_async
    async def wait_async(self, promise: JSPromise | None, limits: CallLimits) -> None:
        self._refuse_in_callback()
        wait = Wait(promise, limits, is_blocking=False)
        try:
            self._begin(wait)
            turns, advance = self._bridge.turns, partial(self._advance, wait)
            while (delay := await turns.take_async(advance, wait.limits_left())) is not None:
                await wait.sleep_async(delay)
        finally:
            self.waits.remove(wait)

    @trimmed
    def run_pending(self, limits: CallLimits | None = None) -> float | None:
        """Run the tasks that are due, but not those that fall due meanwhile."""
        self._refuse_in_callback()
        return self._bridge.in_turn(self._run_pending, limits)

    def _run_pending(self, limits: CallLimits) -> float | None:
        self._bridge.run(self._run_due_tasks, time.monotonic(), limits=limits)
        return self._agent.next_delay()

    def _run_due_tasks(self, now: float) -> None:
        while self._agent.next_time() <= now:
            self._bridge.unhandled.run_task()

    def interrupt(self) -> None:
        """Another thread may have the context, so the work is dropped by whoever next wakes."""
        self._is_interrupted = bool(self.waits)
        self._stop_waits(interrupt_error())

    def stop(self, error: LimitError | ExitError) -> None:
        """What scripts had yet to do is dropped, and nobody is left waiting for it."""
        self._abandon()
        self._stop_waits(error)

    def _stop_waits(self, error: LimitError | ExitError) -> None:
        for wait in self.waits.all():
            wait.stopped_by = error
            wait.wake()

    def _abandon(self) -> None:
        self._is_interrupted = False
        self._agent.kept_alive.clear()
        self._agent.drop_jobs()
        self._agent.drop_tasks()
        if self._awaitables is not None:
            self._awaitables.cancel_all()

    def close(self) -> None:
        turns = self._bridge.turns
        if not turns.is_lost:
            turns.take(lambda _: self._shut_down(), NO_LIMITS)
        awaitables, self._awaitables = self._awaitables, None
        if awaitables is not None:
            awaitables.close()

    def _shut_down(self) -> None:
        self._abandon()
        while self._agent.resources:
            self._agent.resources.pop().close()

    def _refuse_in_callback(self) -> None:
        if self._bridge.is_running:
            raise RuntimeError(
                "cannot wait for a promise in a callback: the script is mid-call"
                " (make the callback async, and await it)"
            )

    def _begin(self, wait: Wait) -> None:
        self.waits.forget_lost()
        if not self.waits:
            self._is_interrupted = False  # It came as the last wait was ending.
        self.waits.add(wait)

    def _advance(self, wait: Wait, limits: CallLimits) -> float | None:
        """Run a task if one is due. Gives the seconds to sleep, or None if the wait is over."""
        bridge = self._bridge
        wait.rearm()
        if self._is_interrupted:
            self._abandon()
        if wait.is_settled:
            return None
        time_left = wait.deadline - time.monotonic()
        if time_left <= 0 and wait.stopped_by is None:
            self.stop(time_limit_error(wait.limits.time_limit))
        if isinstance(wait.stopped_by, ExitError):
            raise exit_error(wait.stopped_by.code)
        if wait.stopped_by is not None:
            raise type(wait.stopped_by)(*wait.stopped_by.args)
        awaitables = self._awaitables
        if awaitables is not None:
            awaitables.notice_fork()
            if not wait.is_blocking:
                awaitables.start_all()
        # Whoever waits for a promise keeps the loop turning, also for timers that would not.
        is_over = wait.promise is None and self._agent.is_idle
        delay = None if is_over else self._agent.next_delay()
        if delay == 0 or bridge.unhandled.is_checkpoint_due:
            bridge.run(bridge.unhandled.run_task, wait.promise, limits=limits)
            return None if wait.is_settled else 0
        if delay is None and not (awaitables and awaitables.are_pending(self.waits.leaders())):
            if wait.promise is None:
                return None
            raise RuntimeError("the promise is pending, and nothing is left that could settle it")
        return min(delay or inf, time_left, _LONGEST_SLEEP) if self.waits.leads(wait) else inf
