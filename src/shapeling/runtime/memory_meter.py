"""When to measure an agent's heap, and what follows from the result.

Measuring is slow, and the size of the process is quick to read but counts everybody's memory. So
the growth of the process only says when it is worth measuring.
"""

from __future__ import annotations

import gc
import os
import sys
import threading
import time
from typing import Final

from .heap_size import heap_size, stack_roots
from .limits import Limits, MemoryLimitExceeded

# Close to the limit, the heap is measured again whenever the process has grown by this part of it.
_STEP: Final = 1 / 8
# Memory that the process already had can be used unseen, so time alone also leads to a measurement:
# after this many seconds of running, or this multiple of the time that the last one took.
_MIN_PERIOD: Final = 0.25
_PERIOD_FACTOR: Final = 40
# No measurement sees what a C function is still building. Growth that can only be the script's ends
# the call once it passes this multiple of the limit, plus room for the engine's own modules.
_UNSEEN_FACTOR: Final = 1.5
_UNSEEN_ALLOWANCE: Final = 32 << 20
_TYPICAL_BLOCK_SIZE: Final = 64
_HAS_RESIDENT_SIZE: Final = os.path.exists("/proc/self/statm")


def process_size() -> int:
    if not _HAS_RESIDENT_SIZE:
        return sys.getallocatedblocks() * _TYPICAL_BLOCK_SIZE
    descriptor = os.open("/proc/self/statm", os.O_RDONLY)
    try:
        return int(os.read(descriptor, 100).split()[1]) * os.sysconf("SC_PAGE_SIZE")
    finally:
        os.close(descriptor)


class MemoryMeter:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.size = 0  # At the last measurement.
        self._growth = 0  # Of the process since then, while this agent ran.
        self._run_time = 0.0  # Likewise.
        self._period = _MIN_PERIOD
        self._own_growth = 0  # In this call, while no callback and no other thread ran.
        self._measuring = threading.Lock()
        self._sampling = threading.RLock()
        self._clock: int | None = None
        self._last = (0, 0.0, 0.0, 0)

    def resume(self) -> None:
        self._own_growth = 0
        if _HAS_RESIDENT_SIZE:
            self._clock = time.pthread_getcpuclockid(self._limits.thread_id)
        self._last = self._read()

    def pause(self, may_measure: bool) -> None:
        self._sample()
        with self._measuring:  # One that is under way has the last word.
            if may_measure and self._is_due():
                self._judge()

    def poll(self) -> None:
        self._sample()
        if self._is_due() and self._measuring.acquire(blocking=False):
            self._judge_and_release()

    def poll_from_watchdog(self) -> None:
        """The watchdog has other deadlines to keep, so another thread does the measuring."""
        self._sample()
        if self._is_due() and self._measuring.acquire(blocking=False):
            threading.Thread(target=self._judge_and_release, name="shapeling meter").start()

    def admits(self, size: int) -> bool:
        """Whether the script may allocate this much more."""
        if size > self._ceiling():
            return False
        self._sample()
        if size > self._room() - self._growth:
            with self._measuring:
                self._judge(size)
        if not _HAS_RESIDENT_SIZE:
            self._growth += size
        return self._limits.reason is None

    def _ceiling(self) -> int:
        """A context that was stopped may still hold too much. It can run, so that it can let go."""
        limit = self._limits.memory_limit or 0
        return limit if self.size <= limit else self.size + int(limit * _STEP)

    def _room(self) -> int:
        return max(self._ceiling() - self.size, int((self._limits.memory_limit or 0) * _STEP))

    def _is_due(self) -> bool:
        return self._growth > self._room() or self._run_time > self._period

    def _read(self) -> tuple[int, float, float, int]:
        """The size, the time, the CPU time of other threads, and the number of callbacks."""
        others = time.process_time()
        if self._clock is not None:
            others -= time.clock_gettime(self._clock)
        return process_size(), time.monotonic(), others, self._limits.host_calls

    def _sample(self) -> None:
        limits = self._limits
        with self._sampling:
            try:
                now = self._read()
            except OSError:  # The call's thread has ended, or the process has no descriptor free.
                return
            before, self._last = self._last, now
            grown, elapsed, others, host_calls = (a - b for a, b in zip(now, before, strict=True))
            self._growth = max(0, self._growth + int(grown))
            self._run_time += elapsed
            if limits.in_host:
                self._last = (*now[:3], -1)  # The next interval starts in the callback too.
            was_alone = not (host_calls or limits.in_host) and (
                others < elapsed / 10 or self._measuring.locked()
            )
            if was_alone or grown < 0:
                self._own_growth = max(0, self._own_growth + int(grown))
        if self._own_growth > (limits.memory_limit or 0) * _UNSEEN_FACTOR + _UNSEEN_ALLOWANCE:
            limits.stop(MemoryLimitExceeded)

    def _judge_and_release(self) -> None:
        gc.callbacks.append(self._hold_script)
        try:
            self._judge()
        finally:
            self._measuring.release()
            gc.callbacks.remove(self._hold_script)

    def _hold_script(self, phase: str, _: object) -> None:
        """A script that keeps allocating soon starts a collection, and waits here."""
        if phase == "start" and threading.get_ident() == self._limits.thread_id != self._judge_id:
            with self._measuring:
                pass

    _judge_id = 0

    def _judge(self, wanted: int = 0) -> None:
        limits, ceiling, started = self._limits, self._ceiling(), time.monotonic()
        self._judge_id = threading.get_ident()
        has_grown = self._growth + wanted > self._room()
        roots = [*limits.roots, *stack_roots(limits)]
        size = heap_size(roots, ceiling * 2, lambda: _must_end(limits))
        del roots
        if size is None:
            return
        self._period = max(_MIN_PERIOD, (time.monotonic() - started) * _PERIOD_FACTOR)
        if size + wanted > ceiling:
            limits.stop(MemoryLimitExceeded)
        elif has_grown and self._growth > 2 * max(0, size - self.size):
            gc.collect()  # Most of the growth may be cycles of garbage.
        self._sample()
        self.size, self._growth, self._run_time = size, 0, 0.0


def _must_end(limits: Limits) -> bool:
    return limits.reason is not None or time.monotonic() >= limits.deadline
