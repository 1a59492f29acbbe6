"""The way into script code: it sets CPython up for the purpose, and then puts it back."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable
from types import FrameType, FunctionType
from typing import Any, Final, TypeVar

from .machine_stack import BYTES_PER_FRAME, SpareStack, stack_size

T = TypeVar("T")

# In Python frames. A plain JavaScript call takes one.
STACK_DEPTH: Final = 10_500
HOST_DEPTH: Final = 1000
# WebAssembly's call stack is its host's, which CPython cannot see. Node's holds about 900 frames.
_WASM_DEPTH: Final = 700
# Collecting every 700 allocations takes most of the time of a program that builds a large heap.
YOUNG_GENERATION_SIZE: Final = 100_000
_FRAME_CHUNK_SLOTS: Final = 1 << 16


class _InterpreterSettings:
    """They are interpreter-wide, so the first thread in sets them and the last out restores."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._users = 0
        self._host_limit = self._limit = 0
        self._host_threshold = self._threshold = gc.get_threshold()

    def acquire(self, frames: int) -> None:
        """Even a higher limit of the host's is replaced: it would overrun the C stack."""
        with self._lock:
            if not self._users:
                self._host_limit, self._limit = sys.getrecursionlimit(), 0
                self._host_threshold = young, middle, old = gc.get_threshold()
                self._threshold = (young and max(young, YOUNG_GENERATION_SIZE), middle, old)
                gc.set_threshold(*self._threshold)
            self._users += 1
            if self._host_limit > HOST_DEPTH:
                frames += max(0, _depth() - HOST_DEPTH)
            if frames > self._limit:
                sys.setrecursionlimit(frames)
                self._limit = frames

    def shrink_young_generation(self, size: int) -> None:
        with self._lock:
            if self._users and size < gc.get_threshold()[0] == self._threshold[0]:
                self._threshold = (size, *self._threshold[1:])
                gc.set_threshold(size)

    def release(self) -> None:
        with self._lock:
            self._users -= 1
            if self._users:
                return
            # What a callback or another thread has set since is the host's wish, and stays.
            if sys.getrecursionlimit() == self._limit:
                sys.setrecursionlimit(self._host_limit)
            if gc.get_threshold()[0] == self._threshold[0]:
                gc.set_threshold(*self._host_threshold)


def _depth() -> int:
    depth = 0
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        depth, frame = depth + 1, frame.f_back
    return depth


class _Thread(threading.local):
    """How deep the thread may go, and on which stack."""

    def __init__(self) -> None:
        self.is_inside = False
        self.frames = _WASM_DEPTH if sys.platform == "emscripten" else STACK_DEPTH + HOST_DEPTH
        self.spare_stack = None
        size = stack_size()
        if size is not None and size < self.frames * BYTES_PER_FRAME:
            self.spare_stack = SpareStack.create()
            if self.spare_stack is None:
                self.frames = size // BYTES_PER_FRAME


def _trampoline(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return function(*arguments)


# CPython allocates frames in chunks, and a hot call across the end of one maps and unmaps memory
# each time. A frame that asks for just over half a large chunk leaves the rest to those above it.
_roomy_trampoline = FunctionType(
    _trampoline.__code__.replace(co_stacksize=_FRAME_CHUNK_SLOTS), globals()
)
_settings = _InterpreterSettings()
_thread = _Thread()
shrink_young_generation: Final = _settings.shrink_young_generation


def enter(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function that parses or runs script code."""
    thread = _thread
    if thread.is_inside:  # A callback is using another context, out of the same allowance.
        return function(*arguments)
    _settings.acquire(thread.frames)
    try:
        thread.is_inside = True
        if thread.spare_stack is not None:
            return thread.spare_stack.run(_roomy_trampoline, function, arguments)  # type: ignore[no-any-return]
        return _roomy_trampoline(function, arguments)  # type: ignore[no-any-return]
    finally:
        thread.is_inside = False
        _settings.release()
