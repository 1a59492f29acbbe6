"""Work that is checked against the limits on the script's thread, and then done on any thread."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from typing import Final

from shapeling.limits.quota import is_limited, reserve, running

from ....bindings import Binding
from ....workers import end_if_abandoned, wait_for

__stops__ = "anywhere"

STEP: Final = 1 << 18  # The most bytes for one call into C.
_BRIEF: Final = 0.02  # In seconds.

binding = Binding()


class Job:
    """`seconds` is how long the work is expected to take, and `memory` how much it allocates."""

    def __init__(self, work: Callable[[], object], *, seconds: float = 0, memory: int = 0) -> None:
        reserve(memory)
        afford(seconds)
        self.work = work
        self.seconds = seconds
        # Pages that are never touched, by which the memory limit counts jobs that are under way.
        self.claim = bytes(memory if is_limited() else 0)


@binding.threaded
def run(job: Job) -> object:
    try:
        return wait_for(job.work) if job.seconds > _BRIEF else job.work()
    finally:
        job.claim = b""


def afford(seconds: float) -> None:
    """End the script now, if a call that nothing can stop would outlast its time limit."""
    limits = running.limits
    if limits is not None and seconds > _BRIEF and time.monotonic() + seconds > limits.deadline:
        limits.time_out()


def in_steps(data: bytes | memoryview) -> Iterator[memoryview]:
    whole = memoryview(data)
    for start in range(0, len(whole), STEP):
        end_if_abandoned()
        yield whole[start : start + STEP]
