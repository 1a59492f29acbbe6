"""When to measure an agent's heap, and what follows from the result.

Measuring is slow, and the size of the process is quick to read but counts everybody's memory. So
the growth of the process only says when it is worth measuring.
"""

from __future__ import annotations

import gc
import math
import time
from collections.abc import Callable
from typing import Final

from .cpython import threads
from .cpython.async_exceptions import raise_at_safepoint
from .cpython.frames import depth, innermost_frames
from .cpython.heap_size import heap_size, stack_roots
from .cpython.signals import raise_if_from_handler
from .limits import SAMPLE_INTERVAL, Interrupted, Limits, MemoryLimitExceeded
from .process_size import IS_EXACT, page_faults, process_size
from .quota import running

__stops__ = "never"
__holds__ = "nothing"

# Close to the limit, the heap is measured again whenever the process has grown by this part of it.
_STEP: Final = 1 / 8
# A heap that stays over the limit for this many stops gets no further calls: each may add a step.
_MAX_STOPS: Final = 8
# Memory that the process already had can be used unseen, so time alone also leads to a measurement:
# after this many seconds of running, or this multiple of the time that the last one took.
_MIN_PERIOD: Final = 0.25
_PERIOD_FACTOR: Final = 40
# No measurement sees what a C function is still building. Growth that can only be the script's ends
# the call once it passes this multiple of the limit, plus room for the engine's own modules.
_UNSEEN_FACTOR: Final = 1.5
_UNSEEN_ALLOWANCE: Final = 32 << 20
_LITTLE_GARBAGE: Final = 100  # Objects.
# Calls that take no new memory share one reading for this many seconds, in which the host can add
# little to it.
_READING_LIFETIME: Final = 0.002
# The watchdog has other deadlines to keep, and leaves a longer measurement to another thread.
_MAX_WATCHDOG_TIME: Final = 0.004
# A deeper script may be at the end of its stack, where CPython fails to call back and prints that.
_MAX_HELD_DEPTH: Final = 2000


class MemoryMeter:
    """Keeps one agent's heap within its memory limit."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.size = 0  # At the last measurement.
        self._stops = 0  # Since the heap was last within the limit.
        self._growth = 0  # Of the process since then, while this agent ran.
        self._run_time = 0.0  # Likewise.
        self._period = _MIN_PERIOD
        self._own_growth = 0  # In this call, while no callback and no other thread ran.
        self._makes_garbage = False  # In this call.
        self._fork_count = -1
        self._clock: int | None = None
        self._last = (0, 0.0, 0.0, 0)
        self._thread_id = 0  # Whose clock it is.
        self._read_at = -math.inf
        self._page_faults = 0  # As this call began.
        self._was_still = False  # Whether the last call had none.

    def notice_fork(self) -> None:
        """Start again with new locks and clocks.

        A child has neither the thread that may have held a lock, nor the parent's clocks.
        """
        self._fork_count = threads.fork_count
        self._measuring = threads.native_lock()
        self._sampling = threads.native_rlock()
        self._restart_clock()

    def _restart_clock(self) -> None:
        self._thread_id, self._read_at = self._limits.thread_id, time.monotonic()
        if IS_EXACT and hasattr(time, "pthread_getcpuclockid"):
            self._clock = time.pthread_getcpuclockid(self._limits.thread_id)
        try:
            self._last = self._read()
        except OSError as error:  # Some sandboxes have no clock for one thread.
            raise_if_from_handler(error)
            self._clock = None
            self._last = self._read()

    def resume(self) -> None:
        limits, now = self._limits, time.monotonic()
        self._own_growth, self._makes_garbage = 0, False
        is_fresh = now - self._read_at < _READING_LIFETIME and self._thread_id == limits.thread_id
        if self._fork_count != threads.fork_count:
            self.notice_fork()
        elif is_fresh and self._was_still:
            self._last = (self._last[0], now, self._last[2], limits.host_calls)
        else:
            self._restart_clock()
        self._page_faults = page_faults()
        if not self._stops:
            return
        if self._stops >= _MAX_STOPS and self.size > self._limit:
            self.size = heap_size(limits.roots, self._limit, lambda: False) or 0
            if self.size > self._limit:
                limits.reason = MemoryLimitExceeded
                raise MemoryLimitExceeded
        if self.size <= self._limit:
            self._stops = 0

    def pause(self, may_measure: bool) -> None:
        self._was_still = 0 < self._page_faults == page_faults()
        if self._was_still:
            self._run_time += time.monotonic() - self._last[1]
        else:
            self._sample()
        with self._measuring:  # One that is under way has the last word.
            if may_measure and self._is_due():
                self._judge()
        if self._limits.reason is not None:
            # The next call is not to blame for what this one has left.
            self._stops += 1
            self._start_afresh(self.size + self._growth)

    def _start_afresh(self, size: int) -> None:
        self.size, self._growth, self._run_time, self._limits.received = size, 0, 0.0, 0

    def poll(self) -> None:
        self._sample()
        if self._is_due():
            with self._measuring:
                self._judge()

    def poll_from_watchdog(self) -> None:
        if self._makes_garbage and self._limits.host_frame is None:
            gc.collect(1)
        self._sample()
        if self._limits.reason or not self._is_due() or not self._measuring.acquire(blocking=False):
            return
        try:
            is_quick = self._period == _MIN_PERIOD
            is_done = is_quick and self._judge(give_up_at=time.monotonic() + _MAX_WATCHDOG_TIME)
        except BaseException:
            self._measuring.release()
            raise
        if is_done:
            self._measuring.release()
            return
        try:  # The lock goes with the work.
            threads.start_helper(self._judge_aside)
        except RuntimeError:  # No thread is to be had.
            self._judge_aside()

    def admits(self, size: int) -> bool:
        """Whether the script may allocate this much more."""
        if size > self._limit:
            return False
        self._sample()
        if size > self._room() - self._growth:
            with self._measuring:
                self._judge(size)
        if not IS_EXACT:
            self._growth += size
        return self._limits.reason is None

    def assume_growth(self, size: int) -> None:
        """Count an allocation towards the next measurement.

        An allocation may have fitted in memory that the process had, and so gone unseen.
        """
        self._sample()
        with self._sampling:
            self._growth = max(self._growth, size)

    @property
    def _limit(self) -> int:
        return self._limits.memory_limit or 0

    def _ceiling(self) -> int:
        """A context that was stopped may still hold too much. It can run, so that it can let go."""
        limit = self._limit
        return limit if self.size <= limit else self.size + int(limit * _STEP)

    def _room(self) -> int:
        return max(self._ceiling() - self.size, int(self._limit * _STEP))

    def _is_due(self) -> bool:
        # What the host passes in was allocated outside the call, and shows as no growth.
        grown, least = self._limits.received, self._limit * _STEP
        if self._growth > grown:
            grown = self._growth
        return (grown > least and grown > self._room()) or self._run_time > self._period

    def _read(self) -> tuple[int, float, float, int]:
        """The size, the time, the CPU time of other threads, and the number of callbacks."""
        others = time.process_time()
        if self._clock is not None:
            others -= time.clock_gettime(self._clock)
        return process_size(), time.monotonic(), others, self._limits.host_calls

    def _sample(self) -> None:
        """Other threads do not wait for the script's sample, in which it may wait for them."""
        if threads.thread_id() == self._limits.thread_id:
            with self._sampling:
                self._note_growth()
        elif self._sampling.acquire(blocking=False):
            try:
                self._note_growth()
            finally:
                self._sampling.release()
        if self._own_growth and self._own_growth > self._limit * _UNSEEN_FACTOR + _UNSEEN_ALLOWANCE:
            self._limits.stop(MemoryLimitExceeded)

    def _note_growth(self) -> None:
        try:
            now = self._read()
        except OSError as error:  # The call's thread has ended, or no descriptor is free.
            raise_if_from_handler(error)
            return
        before, self._last = self._last, now
        grown, elapsed = now[0] - before[0], now[1] - before[1]
        others, host_calls = now[2] - before[2], now[3] - before[3]
        self._run_time += elapsed
        in_host = self._limits.host_frame is not None
        if in_host:
            self._last = (*now[:3], -1)  # The next interval starts in the callback too.
        if not grown:
            return
        self._growth = max(0, self._growth + grown)
        was_alone = not (host_calls or in_host) and (
            others < elapsed / 10 or self._measuring.locked()
        )
        if was_alone or grown < 0:
            self._own_growth = max(0, self._own_growth + grown)

    def _judge_aside(self) -> None:
        """Measure while the script runs. One that keeps making objects soon starts a collection,
        and is held there, so that it can neither outgrow the limit nor be chased down a list.
        """
        limits, measurer, gate = self._limits, threads.current.thread, threads.native_lock()
        gate.acquire()

        def hold_script(phase: str, _: object) -> None:
            try:
                if phase == "start" and running.limits is limits and not measurer.is_lost:
                    # It may hold the watchdog's lock, which the measurer needs to stop it.
                    while limits.reason is None and not gate.acquire(timeout=SAMPLE_INTERVAL):
                        pass
            except RecursionError:
                pass  # It goes unheld this time.
            except BaseException as error:  # A signal handler's, which the collector would drop.
                limits.host_exception = error
                limits.stop(Interrupted)

        def release_script() -> None:
            if hold_script in gc.callbacks:
                gc.callbacks.remove(hold_script)
                gate.release()
                threads.pause(_MAX_WATCHDOG_TIME)  # Until its collection ends, no other can start.

        try:
            if depth(innermost_frames().get(limits.thread_id)) < _MAX_HELD_DEPTH:
                gc.callbacks.append(hold_script)
            self._sample()
            self._judge(after_measuring=release_script)
            limits.stop_if_late()
            raise_at_safepoint(limits)  # The script might get a turn before the watchdog.
        finally:
            release_script()
            self._measuring.release()

    def _judge(
        self,
        wanted: int = 0,
        give_up_at: float = math.inf,
        after_measuring: Callable[[], None] = lambda: None,
    ) -> bool:
        """Stop the call unless the heap has room for `wanted` more. False if it did not finish."""
        limits, ceiling, started = self._limits, self._ceiling(), time.monotonic()
        give_up_at = min(give_up_at, limits.deadline)

        def must_end() -> bool:
            return limits.reason is not None or time.monotonic() >= give_up_at

        size = heap_size([*limits.roots, *stack_roots(limits)], 2 * ceiling, must_end)
        if size is None:
            return False
        self._period = max(_MIN_PERIOD, (time.monotonic() - started) * _PERIOD_FACTOR)
        if size + wanted > (ceiling if size > self._limit else self._limit):
            self._start_afresh(size)
            limits.stop(MemoryLimitExceeded)
            return True
        after_measuring()
        if self._growth > max(self._room() // 2, 2 * (size - self.size)):
            # Most of the growth may be cycles of garbage. What they free is filled again with no
            # growth to see, so the watchdog has to come for the next ones unasked.
            self._makes_garbage = gc.collect() > _LITTLE_GARBAGE
        self._sample()
        self._start_afresh(min(size, max(self.size, self._limit)))  # Or the ceiling would rise.
        return True
