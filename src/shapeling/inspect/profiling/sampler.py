"""A thread that looks, now and then, at the JavaScript stack of whichever thread has a context.

It changes nothing in the interpreter, and scripts run the code that they always do. So it gets
its turn only as often as CPython switches threads, which by default is every 5 ms.
"""

from __future__ import annotations

import time
from array import array
from types import FrameType
from typing import Final, NamedTuple, TypeAlias

from shapeling.compiler import Compiler
from shapeling.limits.cpython.frames import frames_from, innermost_frames, locals_of
from shapeling.limits.cpython.threads import Thread, native_lock, start_helper
from shapeling.limits.limits import Limits
from shapeling.limits.stops import SCRIPT_PATH
from shapeling.runtime.errors.stack_traces import FOREIGN_SITE, is_listed
from shapeling.runtime.functions.closures import SharedFunctionInfo

__stops__ = "never"
__holds__ = "nothing"


class WasmFunction(NamedTuple):
    name: str
    url: str


# A `str` is the name of a built-in, or of a state such as "(idle)".
Callee: TypeAlias = SharedFunctionInfo | WasmFunction | str

INTERVAL: Final = 0.001  # In seconds.
# A deep stack takes long to read, so the next wait is at least this many times as long.
_PATIENCE: Final = 25
_COMPILING: Final = {
    id(each.__code__)
    for each in (Compiler.parse, Compiler.prepare, Compiler.compile, Compiler.compile_loop)
}


class Sampler:
    """The samples form a tree of calls, whose nodes are numbered from the root's 0."""

    def __init__(self, limits: Limits) -> None:
        self.nodes: dict[tuple[int, Callee], int] = {}  # By parent and callee.
        self.samples = array("l")
        self.times = array("d", [time.monotonic()])  # The start, and when each sample was taken.
        self._limits = limits
        self._thread = Thread()
        self._stop, self._done = native_lock(), native_lock()

    def start(self) -> None:
        """Raises RuntimeError where there are no threads."""
        self._stop.acquire()
        self._done.acquire()
        start_helper(self._run)

    def stop(self) -> bool:
        """False in a child that has been forked meanwhile: the samples are its parent's."""
        if self._thread.is_lost:
            return False
        self._stop.release()
        return self._done.acquire()

    def _run(self) -> None:
        try:
            earlier = latest = 0.0
            # One sample may be slow by chance, as when this thread loses its turn in the middle.
            while not self._stop.acquire(timeout=max(INTERVAL, _PATIENCE * min(earlier, latest))):
                began = time.perf_counter()
                self._sample()
                earlier, latest = latest, time.perf_counter() - began
        finally:
            self._done.release()

    def _sample(self) -> None:
        now, node = time.monotonic(), 0
        for callee in reversed(self._stack()):
            node = self.nodes.setdefault((node, callee), len(self.nodes) + 1)
        self.samples.append(node)
        self.times.append(now)

    def _stack(self) -> list[Callee]:
        """From the innermost call out."""
        entries = self._limits.entries
        stack: list[Callee] = []
        inner = builtin = None
        for frame in frames_from(
            innermost_frames().get(self._limits.thread_id) if entries else None
        ):
            if frame is entries[0]:
                return stack or ["(program)"]
            shared = frame.f_globals.get("__shared__")
            if shared is not None:
                if _is_call(frame, inner):
                    stack.append(shared)
                builtin = None
            elif make_site := frame.f_globals.get(FOREIGN_SITE):
                site = make_site(frame.f_code, 0)
                stack.append(WasmFunction(site.function_name() or site.numbered_name, site.url()))
            elif id(frame.f_code) in _COMPILING:
                stack = ["(compile)"]
            elif frame.f_code.co_varnames[:1] == ("callee",):
                callee = locals_of(frame).get("callee")
                if callee is not builtin and is_listed(callee):  # It may hand itself to helpers.
                    builtin = callee
                    stack.append(callee.name)
            inner = frame
        return ["(idle)"]  # Or another greenlet is running.


def _is_call(frame: FrameType, inner: FrameType | None) -> bool:
    """A compiled loop or an outlined part is none, and nor is a stub that only hands a call on."""
    if frame.f_code.co_filename.startswith(SCRIPT_PATH):
        return frame.f_code.co_varnames[:1] == ("callee",)
    return inner is None or inner.f_globals is not frame.f_globals
