"""Reads the frames of other threads.

CPython 3.11 may start a collection in the middle of such a read. If a finalizer then lets that
thread run on, the process crashes or hangs.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterator
from functools import partial
from operator import call
from types import FrameType
from typing import Any, Final, TypeVar

__stops__ = "never"

T = TypeVar("T")

# Later releases collect only between instructions.
_PAUSE: Final[Any] = (gc.isenabled, gc.disable) if sys.version_info < (3, 12) else (bool, bool)


def _in_one_step(read: Callable[[], T]) -> T:
    """No other thread runs from the read until the caller's next call, or sees the pause.

    CPython switches threads at calls and back edges, and unpacking an iterator is neither.
    """
    pause, look, resume = map(call, _PAUSE), map(call, (read,)), map(call, (gc.enable,))
    was_enabled, _ = pause
    try:
        return [*look][0]  # noqa: RUF015 (`next` is a call, and a local could hold this very frame)
    finally:
        if was_enabled:
            (_,) = resume


def innermost_frames() -> dict[int, FrameType]:
    """The frame that each thread is running, by the thread's number."""
    return _in_one_step(sys._current_frames)


def frames_from(frame: FrameType | None) -> Iterator[FrameType]:
    """A frame, its caller, and so on down the stack."""
    while frame is not None:
        yield frame
        frame = _in_one_step(partial(getattr, frame, "f_back"))


def locals_of(frame: FrameType) -> Any:
    return _in_one_step(partial(getattr, frame, "f_locals"))


def depth(frame: FrameType | None) -> int:
    return sum(1 for _ in frames_from(frame))
