"""How much memory the whole process has, as far as the platform tells."""

from __future__ import annotations

import os
import sys
from functools import cache
from typing import Any, Final

_STATM: Final = b"/proc/self/statm"
_TYPICAL_BLOCK_SIZE: Final = 64

IS_RESIDENT_SIZE: Final = os.path.exists(_STATM)

if IS_RESIDENT_SIZE:
    from resource import RUSAGE_SELF, getpagesize, getrusage

_last = (-1, 0)  # The number of page faults, and the size then.


def process_size() -> int:
    """The resident size, or else an estimate from CPython's count of small blocks."""
    global _last
    if not IS_RESIDENT_SIZE:
        return sys.getallocatedblocks() * _TYPICAL_BLOCK_SIZE
    faults = getrusage(RUSAGE_SELF).ru_minflt
    if faults != _last[0] and (fields := _read_statm().split()):  # Without one it has not grown.
        _last = faults, int(fields[1]) * getpagesize()
    return _last[1]


def _read_statm() -> bytes:
    """`os` would give up the GIL three times, and each time the script could allocate more."""
    try:
        libc, text = _c_library()
    except ImportError:
        with open(_STATM, "rb") as file:
            return file.read()
    descriptor = libc.open(_STATM, os.O_RDONLY | os.O_CLOEXEC)
    buffer = text()
    libc.read(descriptor, buffer, len(buffer) - 1)
    libc.close(descriptor)
    return bytes(buffer.value)


@cache
def _c_library() -> tuple[Any, Any]:
    import ctypes

    return ctypes.PyDLL(None), ctypes.c_char * 128
