"""Zeroed memory that the system gives a page at a time, as it is first written."""

from __future__ import annotations

import mmap
from typing import Final

from .cpython.signals import raise_if_from_handler
from .quota import running

__stops__ = "anywhere"
__holds__ = "support"

# By default, a forked child would share it.
_PRIVATE: Final = mmap.ACCESS_COPY if hasattr(mmap, "MAP_PRIVATE") else mmap.ACCESS_DEFAULT


class _Counted(mmap.mmap):
    def __sizeof__(self) -> int:
        return len(self)


def map_pages(size: int, is_counted: bool) -> memoryview:
    """`is_counted`: whether all of it counts towards the memory limit. Raises `MemoryError`."""
    if is_counted and (limits := running.limits) is not None:
        limits.received += size  # The process does not grow, so the meter has to be told.
        limits.count(limits.received)
    kind = _Counted if is_counted else mmap.mmap
    try:
        return memoryview(kind(-1, size or 1, access=_PRIVATE))[:size]
    except (OSError, OverflowError) as error:
        raise_if_from_handler(error)
        raise MemoryError from None
