"""Threads as the operating system has them, and what a fork or a greenlet library does to them.

gevent and eventlet replace the functions of `_thread` with ones about greenlets. The watchdog needs
the real ones, and whatever waits for another caller needs the replacements.
"""

from __future__ import annotations

import _thread
import os
import sys
from collections.abc import Callable
from types import BuiltinFunctionType
from typing import TYPE_CHECKING, Any, Final

from .frames import innermost_frames

__stops__ = "never"


def _unpatched() -> Any:
    if type(_thread.get_ident) is BuiltinFunctionType:
        return _thread
    from importlib.machinery import BuiltinImporter, ModuleSpec
    from importlib.util import module_from_spec

    module = module_from_spec(ModuleSpec("_thread", BuiltinImporter))  # type: ignore[arg-type]
    BuiltinImporter.exec_module(module)
    return module


_native: Final = _unpatched()
thread_id: Final[Callable[[], int]] = _native.get_ident
# Waiting for one of these blocks every greenlet of the thread.
native_lock: Final[Callable[[], _thread.LockType]] = _native.allocate_lock


class _GuardedRLock(_native.RLock):  # type: ignore[misc, name-defined]
    """From CPython 3.14 on, an exception can land between an `__enter__` in C and the block.

    It cannot after one in Python. `__exit__` stays in C, so that nothing can land before it.
    """

    def __enter__(self) -> None:
        held = self._recursion_count()
        try:
            self.acquire()
        except BaseException:
            if self._recursion_count() > held:
                self.release()
            raise


native_rlock: Final[Callable[[], _thread.RLock]] = (
    _GuardedRLock if sys.version_info >= (3, 14) else _native.RLock
)
_start_new_thread: Final = _native.start_new_thread
if TYPE_CHECKING:
    ThreadLocal = _thread._local
else:
    ThreadLocal = _native._local

fork_count = 0  # Between the first process and this one.
_helpers: Final[set[int]] = set()  # The engine's own threads.


class Thread:
    """Stands for one thread. Its number cannot: after a fork, new threads get those of the lost."""

    __slots__ = ("fork_count",)

    def __init__(self) -> None:
        self.fork_count = fork_count

    @property
    def is_lost(self) -> bool:
        """Whether another thread has forked, and this is the child."""
        return self.fork_count != fork_count


class _Current(ThreadLocal):
    def __init__(self) -> None:
        self.thread = Thread()


current: Final = _Current()


def current_stack() -> object:
    """What tells the calling stack from all others: its greenlet if it is in one, or its thread."""
    getcurrent = getattr(sys.modules.get("greenlet"), "getcurrent", None)
    if getcurrent is not None and (greenlet := getcurrent()).parent is not None:
        return greenlet
    return current.thread


def are_cooperative() -> bool:
    """Whether a wait lets the thread's other greenlets run."""
    return type(_thread.allocate_lock) is not BuiltinFunctionType


def is_alone() -> bool:
    """Whether the host has no other thread."""
    return len(innermost_frames().keys() - _helpers) <= 1


def start_helper(work: Callable[[], None]) -> None:
    """Start a thread that `threading` does not list. Raises RuntimeError if none is to be had."""

    def run() -> None:
        _helpers.add(thread_id())
        try:
            work()
        finally:
            _helpers.discard(thread_id())

    _start_new_thread(run, ())


def pause(seconds: float) -> None:
    """Let other threads run, but no other greenlet."""
    lock = native_lock()
    lock.acquire()
    lock.acquire(timeout=seconds)


class Alarm:
    """A sleep that can be cut short.

    One caller sleeps on it, and any thread, finalizer or signal handler may ring it.
    """

    __slots__ = ("_lock",)

    # Ctrl-C does not end a wait for a lock on Windows, so that no sleep may be long.
    LONGEST_SLEEP: Final = 0.25

    def __init__(self) -> None:
        self._lock = _thread.allocate_lock()
        self._lock.acquire()

    def sleep(self, seconds: float) -> None:
        """Wait until it is rung, or for at most this long. It may end early."""
        self._lock.acquire(timeout=min(seconds, self.LONGEST_SLEEP))

    def ring(self) -> None:
        try:
            self._lock.release()
        except RuntimeError:
            pass  # It has been rung already.


def at_fork(**hooks: Callable[[], object]) -> None:
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(**hooks)


def process_lock() -> _thread.RLock:
    """A lock for the life of the process, which a forked child finds free. Hold it only briefly."""
    lock: Any = native_rlock()
    at_fork(after_in_child=lambda: lock._at_fork_reinit())
    return lock  # type: ignore[no-any-return]


def _count_fork() -> None:
    global fork_count
    fork_count += 1
    current.thread.fork_count = fork_count
    _helpers.clear()


at_fork(after_in_child=_count_fork)
