"""Nothing can stop CPython's `compile`, so a time limit has to see its cost coming."""

from __future__ import annotations

import time
from functools import cache
from typing import Final

from shapeling.limits.quota import LARGE, running

__stops__ = "anywhere"

_SAMPLE: Final = "def f(a, s):\n" + "    t1 = s.add(a, t1)\n" * 200
# A word of a huge function takes longer than one of the sample.
_HUGE_FACTOR: Final = 1.5


def _count_words(text: str) -> int:
    return text.count(" ") - 2 * text.count("  ") + text.count("\n")


@cache
def _seconds_per_word() -> float:
    """On this machine. The cost is linear."""
    times = []
    for _ in range(3):
        started = time.perf_counter()
        compile(_SAMPLE, "<sample>", "exec", dont_inherit=True)
        times.append(time.perf_counter() - started)
    return _HUGE_FACTOR * min(times) / _count_words(_SAMPLE)


def require_time_to_compile(text: str) -> None:
    """End the call now if its limit would pass before the text was compiled."""
    limits = running.limits
    if len(text) > LARGE and limits is not None and limits.time_limit is not None:
        if time.monotonic() + _count_words(text) * _seconds_per_word() > limits.deadline:
            limits.time_out()
