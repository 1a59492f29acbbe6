"""Gives one thread more Python frames than the host's recursion limit, or fewer.

`sys.setrecursionlimit` is for all threads. On CPython 3.11, raising it lets a small one overrun its
stack, and lowering it aborts the process if one is deep. But each thread counts down the frames
that it has left in its own PyThreadState, and greenlets save and restore that count.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, Final, TypeVar

from .frames import depth, innermost_frames
from .threads import ThreadLocal, is_alone

__stops__ = "in calls"

T = TypeVar("T")

# The count is followed by the limit, and both are this near the start of the structure.
_HEAD_LENGTH: Final = 24


def _find_counts() -> Any:
    """The calling thread's remaining frames and its limit, as a C array; None without ctypes.

    Their place differs between releases. It is the one at which a call takes away one.
    """
    try:
        import ctypes

        address = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))()
    except (ImportError, AttributeError):
        return None
    head = (ctypes.c_int * _HEAD_LENGTH).from_address(address)
    outer, inner = head[:], (lambda: head[:])()
    for index in range(_HEAD_LENGTH - 1):
        if outer[index] - inner[index] == 1 and outer[index + 1] == inner[index + 1] > 0:
            return (ctypes.c_int * 2).from_buffer(head, index * ctypes.sizeof(ctypes.c_int))
    return None


class _Thread(ThreadLocal):
    def __init__(self) -> None:
        self.counts = _find_counts()


_thread: Final = _Thread()


def call_with_depth(frames: int, host_share: int, function: Callable[..., T], *arguments: Any) -> T:
    """Call with room for `frames`, less those in use, of which at most `host_share` are counted."""
    counts = _thread.counts
    if counts is None:
        return _call_with_limit(frames, function, arguments)
    remaining, limit = counts[0], counts[1]
    extra = frames - min(max(limit - remaining, 0), host_share) - remaining
    try:
        counts[0] += extra
        return function(*arguments)
    finally:
        counts[0] -= extra


def _call_with_limit(frames: int, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    """The limit for all threads is raised only when there is no other."""
    limit = sys.getrecursionlimit()
    if limit >= frames or not is_alone():
        return function(*arguments)
    try:
        sys.setrecursionlimit(frames)
        return function(*arguments)
    finally:
        # A callback may have set a limit of its own, or started a thread that is now deep.
        deepest = max(map(depth, innermost_frames().values()))
        if sys.getrecursionlimit() == frames and deepest < limit:
            sys.setrecursionlimit(limit)
