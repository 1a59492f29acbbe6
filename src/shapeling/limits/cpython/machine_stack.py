"""The C stack, which CPython before 3.14 overruns without noticing.

A plain call takes none of it, but a getter, a generator or a spread call re-enters the interpreter
through C. There are too many such routes to count, so script code gets a stack that is large
enough for every frame to be one of them.
"""

from __future__ import annotations

import _thread
import os
import sys
from collections.abc import Callable
from typing import Any, Final

from .threads import thread_id

__stops__ = "in calls"

# Twice the most that one Python frame was seen to take, by any route.
BYTES_PER_FRAME: Final = 720
SPARE_STACK_SIZE: Final = 16 * 2**20


def stack_size() -> int | None:
    """The size of this thread's C stack. None if unknown, or if CPython guards it itself."""
    if sys.version_info >= (3, 14):
        return None
    if sys.platform == "win32":
        return 2_000_000 if sys.version_info < (3, 12) else None  # As python.exe is linked.
    if sys.platform not in ("linux", "darwin"):
        return None
    if (
        sys.platform == "linux" and _thread.get_native_id() == os.getpid()
    ):  # The first one's stack grows.
        import resource

        size = resource.getrlimit(resource.RLIMIT_STACK)[0]
        return None if size == resource.RLIM_INFINITY else size
    try:
        return _thread_stack_size()
    except ImportError:
        return None


def _thread_stack_size() -> int:
    import ctypes

    libc = ctypes.CDLL(None)
    thread = ctypes.c_void_p(thread_id())
    if sys.platform == "darwin":
        libc.pthread_get_stacksize_np.restype = ctypes.c_size_t
        return int(libc.pthread_get_stacksize_np(thread))
    attributes, size = (ctypes.c_long * 32)(), ctypes.c_size_t()
    libc.pthread_getattr_np(thread, attributes)
    libc.pthread_attr_getstacksize(attributes, ctypes.byref(size))
    libc.pthread_attr_destroy(attributes)
    return size.value


class SpareStack:
    """Runs functions on a larger stack without leaving the thread, through glibc's contexts."""

    @classmethod
    def create(cls) -> SpareStack | None:
        import platform

        # These two lay out the head of `ucontext_t` alike.
        if platform.machine() not in ("x86_64", "aarch64") or platform.libc_ver()[0] != "glibc":
            return None
        try:
            return cls()
        except ImportError:
            return None

    def __init__(self) -> None:
        import ctypes
        import mmap

        self._libc = ctypes.PyDLL(None)
        self._memory = mmap.mmap(-1, SPARE_STACK_SIZE, flags=mmap.MAP_PRIVATE)
        self._address = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        # Of `ucontext_t` only the head matters: flags, link, and the stack's start, flags and size.
        self._here, self._there = (ctypes.c_size_t * 1024)(), (ctypes.c_size_t * 1024)()
        self._link = ctypes.addressof(self._here)
        self._job: list[Any] = []
        self._start = ctypes.PYFUNCTYPE(None)(lambda job=self._job: _run(job))

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        libc, there, job = self._libc, self._there, self._job
        libc.getcontext(there)
        there[1], there[2], there[4] = self._link, self._address, SPARE_STACK_SIZE
        libc.makecontext(there, self._start, 0)
        try:
            # The error stands only if an asynchronous one strikes just outside `_run`'s `try`.
            job[:] = function, arguments, None, InterruptedError("the call was interrupted")
            libc.swapcontext(self._here, there)
            if job[3] is not None:
                raise job[3]
            return job[2]
        finally:
            job.clear()


def _run(job: list[Any]) -> None:
    try:
        job[2:] = job[0](*job[1]), None
    except BaseException as error:
        job[3] = error
