"""How much memory the whole process has, from the best source that the platform offers."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import Any, Final

__stops__ = "never"

_STATM: Final = b"/proc/self/statm"
_TYPICAL_BLOCK_SIZE: Final = 64
_MACH_TASK_BASIC_INFO: Final = 20


class _Linux:
    def __init__(self) -> None:
        import resource

        self._resource = resource
        self._last = (0, 0)  # The number of page faults, and the size then.
        try:
            import ctypes
        except ImportError:
            self._libc = None
        else:
            self._libc, self._text = ctypes.PyDLL(None), ctypes.c_char * 128

    def page_faults(self) -> int:
        return self._resource.getrusage(self._resource.RUSAGE_SELF).ru_minflt

    def __call__(self) -> int:
        faults = self.page_faults()
        if (not faults or faults != self._last[0]) and (fields := self._read().split()):
            self._last = faults, int(fields[1]) * self._resource.getpagesize()
        return self._last[1]

    def _read(self) -> bytes:
        """`os` would give up the GIL three times, and each time the script could allocate more."""
        if (libc := self._libc) is None:
            with open(_STATM, "rb") as file:
                return file.read()
        descriptor = libc.open(_STATM, os.O_RDONLY | os.O_CLOEXEC)
        buffer = self._text()
        libc.read(descriptor, buffer, len(buffer) - 1)
        libc.close(descriptor)
        return bytes(buffer.value)


def _macos() -> Callable[[], int]:
    import ctypes

    libc = ctypes.PyDLL(None)

    def resident_size() -> int:
        # mach_task_basic_info: virtual size, resident size, its peak, and 24 bytes more.
        info = (ctypes.c_uint64 * 6)()
        words = ctypes.c_uint32(ctypes.sizeof(info) // 4)
        libc.task_info(libc.mach_task_self(), _MACH_TASK_BASIC_INFO, info, ctypes.byref(words))
        return int(info[1])

    return resident_size


def _windows() -> Callable[[], int]:
    import ctypes

    class Counters(ctypes.Structure):  # PROCESS_MEMORY_COUNTERS
        _fields_ = (("head", ctypes.c_uint32 * 2), ("sizes", ctypes.c_size_t * 8))

    windows: Any = ctypes
    read = windows.WinDLL("kernel32").K32GetProcessMemoryInfo
    this_process = ctypes.c_void_p(-1)

    def committed_size() -> int:
        counters = Counters()
        read(this_process, ctypes.byref(counters), ctypes.sizeof(counters))
        return int(counters.sizes[6])  # PagefileUsage

    return committed_size


def _estimate() -> Callable[[], int]:
    """The peak shows all growth but that below it, and CPython's small blocks show much of that."""
    try:
        import resource
    except ImportError:
        return lambda: sys.getallocatedblocks() * _TYPICAL_BLOCK_SIZE
    unit = 1 if sys.platform == "darwin" else 1024
    return lambda: (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
        + sys.getallocatedblocks() * _TYPICAL_BLOCK_SIZE
    )


def _exact_source() -> Callable[[], int] | None:
    sources = {"darwin": _macos, "win32": _windows}
    choose = _Linux if os.path.exists(_STATM) else sources.get(sys.platform)
    try:
        source = choose and choose()
        return source if source and source() else None
    except (ImportError, AttributeError, OSError):  # There is no ctypes, or no such function.
        return None


_exact: Final = _exact_source()
IS_EXACT: Final = _exact is not None
process_size: Final = _exact or _estimate()
# The process has not grown while this stays the same. It is 0 if none are counted, as on gVisor.
page_faults: Final[Callable[[], int]] = getattr(_exact, "page_faults", int)
