"""Raises an exception at a chosen one of the points where CPython could deliver it."""

from __future__ import annotations

import dis
import sys
from collections.abc import Callable
from functools import cache
from inspect import CO_GENERATOR
from types import CodeType, FrameType
from typing import Any, Final

_CALLS: Final = ("CALL", "CALL_KW", "CALL_FUNCTION_EX")
# A point counts for little after its first time, or most stops would come in a few hot helpers.
_REPEAT_WEIGHT: Final = 0.05


@cache
def _points(code: CodeType) -> dict[int, str]:
    """The instructions just after a call or at a back edge, if the same handler covers both."""
    bytecode: Any = dis.Bytecode(code)
    handlers = {
        offset: entry.target
        for entry in bytecode.exception_entries
        for offset in range(entry.start, entry.end, 2)
    }
    points, last = {}, None
    for each in bytecode:
        if "BACKWARD" in each.opname and not each.opname.endswith("NO_INTERRUPT"):
            points[each.offset] = "loop"
        elif last and last.opname in _CALLS and not each.is_jump_target:
            if handlers.get(last.offset) == handlers.get(each.offset):
                points[each.offset] = "call"
        last = each
    return points


class Injection:
    """Lets `calls` calls go by, and then `points` points. From there on, `deliver` may raise.

    Calls are cheap to count, and points are not. `may_count` says whether a script is running.
    """

    def __init__(
        self,
        calls: int,
        points: float,
        may_count: Callable[[], bool],
        deliver: Callable[[FrameType], None],
    ) -> None:
        self._calls, self._points = calls, points
        self._may_count, self._deliver = may_count, deliver
        self._returned_to: FrameType | None = None
        self._passed: set[tuple[int, int]] = set()

    def __enter__(self) -> None:
        sys._getframe().f_trace_opcodes = True  # 3.12 wants to see this before `settrace`.
        sys.settrace(self._count_call)

    def __exit__(self, *_: object) -> None:
        sys.settrace(None)

    def _count_call(self, frame: FrameType, event: str, _: object) -> Any:
        self._calls -= self._may_count()
        if self._calls >= 0:
            return None
        sys.settrace(self._step)
        outer = frame.f_back
        while outer is not None and "__stops__" in outer.f_globals:
            outer.f_trace, outer.f_trace_opcodes = self._step, True
            outer = outer.f_back
        return self._step(frame, event, None)

    def _step(self, frame: FrameType, event: str, _: object) -> Any:
        code, is_point = frame.f_code, False
        if event == "call":
            frame.f_trace, frame.f_trace_lines, frame.f_trace_opcodes = self._step, False, True
            is_point = not code.co_flags & CO_GENERATOR  # It may be resumed to take a throw.
        elif event == "return":
            # A plain call of a Python function never leaves the interpreter, so none looks.
            if not code.co_flags & CO_GENERATOR and code.co_name != "__init__":
                self._returned_to = frame.f_back
        elif event == "opcode":
            kind = _points(code).get(frame.f_lasti)
            is_point = kind == "loop" or (kind == "call" and self._returned_to is not frame)
            self._returned_to = None
        if is_point and self._may_count():
            point = id(code), frame.f_lasti
            self._points -= _REPEAT_WEIGHT if point in self._passed else 1
            self._passed.add(point)
            if self._points < 0:
                self._deliver(frame)
        return self._step
