"""The way into script code: it gives the calling thread, and no other, room for deep recursion."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any, Final, TypeVar

from .machine_stack import BYTES_PER_FRAME, SpareStack, stack_size
from .recursion_limit import call_with_depth
from .threads import ThreadLocal, at_fork, current_stack

__stops__ = "in calls"

T = TypeVar("T")

# In Python frames. A plain JavaScript call takes one.
STACK_DEPTH: Final = 10_500
HOST_DEPTH: Final = 1000
# WebAssembly's call stack is its host's, which CPython cannot see. Node's holds about 900 frames.
_WASM_DEPTH: Final = 700
FULL_DEPTH: Final = _WASM_DEPTH if sys.platform == "emscripten" else STACK_DEPTH + HOST_DEPTH
_FRAME_CHUNK_SLOTS: Final = 1 << 16


class _Thread(ThreadLocal):
    """How deep the thread may go, and on which stack."""

    def __init__(self) -> None:
        self.inside: dict[object, None] = {}  # Those of its stacks that are in script code.
        self.frames = FULL_DEPTH  # That fit on its own stack.
        self.spare_stack = None
        size = stack_size()
        if size is not None and size < FULL_DEPTH * BYTES_PER_FRAME:
            self.frames = size // BYTES_PER_FRAME
            self.spare_stack = SpareStack.create()


def _trampoline(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return function(*arguments)


# CPython allocates frames in chunks, and a hot call across the end of one maps and unmaps memory
# each time. A frame that asks for just over half a large chunk leaves the rest to those above it.
_roomy_trampoline: Callable[..., Any] = FunctionType(
    _trampoline.__code__.replace(co_stacksize=_FRAME_CHUNK_SLOTS), globals()
)
_thread: Final = _Thread()
# In the child, a thread that has forked could not tell that it is not on the first one's stack.
at_fork(before=lambda: _thread.frames)


def has_small_stack() -> bool:
    return _thread.frames < FULL_DEPTH


def enter(function: Callable[..., T], *arguments: Any) -> T:
    """Call a function that parses or runs script code."""
    thread, stack = _thread, current_stack()
    inside, frames, call = thread.inside, thread.frames, (_roomy_trampoline, function, arguments)
    if stack in inside:  # A callback is using another context, out of the same allowance.
        return function(*arguments)
    # Greenlets copy their part of the stack about, and know of only one.
    if thread.spare_stack is not None and "greenlet" not in sys.modules:
        frames, call = FULL_DEPTH, (thread.spare_stack.run, *call)  # type: ignore[assignment]
    try:
        inside[stack] = None
        return call_with_depth(frames, HOST_DEPTH, *call)  # type: ignore[no-any-return]
    finally:
        del inside[stack]
