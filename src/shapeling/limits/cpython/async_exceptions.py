"""Raises a stop in another thread, through the C API's `PyThreadState_SetAsyncExc`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Final

from ..limits import Limits
from ..stops import is_safepoint
from .frames import innermost_frames

__stops__ = "never"


def _find_async_raiser() -> Callable[[int, type[BaseException]], int] | None:
    if not getattr(sys, "_is_gil_enabled", lambda: True)():
        return None  # A thread would not stand still while its stack is looked at.
    try:
        import ctypes

        prototype = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)
        return prototype(("PyThreadState_SetAsyncExc", ctypes.pythonapi))
    except (ImportError, AttributeError):
        return None


_raise_in: Final = _find_async_raiser()
CAN_RAISE_IN_THREAD: Final = _raise_in is not None


def raise_at_safepoint(limits: Limits) -> bool:
    """Stop the call under `limits` if it is at a safepoint. Returns whether it was.

    The thread has given up the GIL, and will see the exception when it takes it back. From 3.13 on
    it goes on to the next place where it could have given it up.
    """
    thread, reason, entries = limits.thread_id, limits.reason, limits.entries
    frame = innermost_frames().get(thread)
    if _raise_in is None or reason is None or frame is None:
        return False
    instruction = frame.f_lasti
    if not is_safepoint(limits, frame):
        return False
    # It may have run on meanwhile. Nothing can come between this second look and the raise.
    if {thread: None, **innermost_frames()}[thread] is frame and frame.f_lasti == instruction:
        if limits.entries is entries and limits.host_frame is None:
            return bool(_raise_in(thread, reason))
    return False
