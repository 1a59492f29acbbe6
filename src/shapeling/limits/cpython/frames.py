"""Reads the frames of other threads.

CPython 3.11 may start a collection in the middle of such a read. If a finalizer then lets that
thread run on, the process crashes or hangs.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress
from operator import call
from types import FrameType
from typing import Any, Final, TypeVar

__stops__ = "never"

T = TypeVar("T")

# Later releases collect only between instructions.
_PAUSE: Final[Any] = (gc.isenabled, gc.disable) if sys.version_info < (3, 12) else (bool, bool)
# Who holds a copy that nobody is reading: its frame, our tuple, `compress` and `getrefcount`.
_UNREAD_COUNT: Final = 4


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


def drop_copy_of_locals(frame: FrameType) -> None:
    """Before 3.13 `f_locals` is a copy that stays with the frame, and keeps garbage alive.

    Every reader gets the same one, so it is emptied only if none has it, and in the same step.
    """
    copies = (locals_of(frame),)
    if type(copies[0]) is dict:
        are_unread = map(_UNREAD_COUNT.__eq__, map(sys.getrefcount, copies))
        _in_one_step(partial(list, map(dict.clear, compress(copies, are_unread))))


def depth(frame: FrameType | None) -> int:
    return sum(1 for _ in frames_from(frame))
