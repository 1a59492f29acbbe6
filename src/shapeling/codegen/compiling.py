"""Gives generated text to CPython's `compile`.

Nothing can stop that call, so a limit has to see its cost coming.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from functools import cache
from types import CodeType
from typing import Final

from shapeling.limits.quota import LARGE, reserve, running
from shapeling.limits.stops import SCRIPT_PATH

__stops__ = "anywhere"

_SAMPLE: Final = "def f(a, s):\n" + "    t1 = s.add(a, t1)\n" * 200
# A word of a huge function takes longer than one of the sample.
_HUGE_FACTOR: Final = 1.5
# What `compile` takes while it runs. As much as an ordinary function needs is the engine's own.
_BYTES_PER_WORD: Final = 700
_FREE_BYTES: Final = 32 << 20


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


def require_memory_to_compile(text: str) -> None:
    if len(text) > LARGE:
        reserve(_count_words(text) * _BYTES_PER_WORD - _FREE_BYTES)


def compile_definition(text: str, path: str) -> CodeType:
    """Code that defines a function when it is run."""
    return compile(text, path, "exec", dont_inherit=True)


def compile_function(text: str) -> CodeType:
    """The code of the one function that the text defines."""
    # The file name tells a function's versions apart, whichever process compiled them.
    module = compile_definition(text, f"{SCRIPT_PATH} {hash(text):x}>")
    return next(each for each in module.co_consts if isinstance(each, CodeType))


def names_used(code: CodeType) -> Iterator[str]:
    """The globals and attributes that a function names, with those of the functions in it."""
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from names_used(inner)
