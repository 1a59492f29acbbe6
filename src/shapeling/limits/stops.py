"""Where a limit or an interrupt may stop the engine's code.

A stop is an exception that the watchdog raises in the running thread. Each module says where it can
take one, in `__stops__`, and a module that says nothing is never stopped:

    "anywhere"  Its lasting structures are whole wherever CPython can deliver an exception.
    "in calls"  Not in its own lines, which set things up and put them back, but in what they call.
    "never"     Nor in what it calls.

CPython delivers an exception only as a Python function starts, as a C function returns and as a
loop goes round. So prepare first, and then store with no call in between. That is one step, even
for Ctrl-C or a stack overflow:

    length = array.length + len(items)
    array.elements += items
    array.length = length

A change that cannot be put like that goes in an `atomic` function.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from itertools import filterfalse
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, Final, Literal, TypeVar, cast

from .cpython.frames import frames_from
from .quota import running

if TYPE_CHECKING:
    from .limits import Limits

__stops__ = "in calls"

F = TypeVar("F", bound=Callable[..., Any])
Rule = Literal["anywhere", "in calls", "never"]

SCRIPT_PATH: Final = "<javascript"  # How the file name of generated code starts.
# More frames than the calls inside any atomic function take.
_ATOMIC_DEPTH: Final = 24
# Libraries that only compute, and may take long over it for the engine.
_PURE_MODULES: Final = frozenset(
    ("_pydecimal", "_pylong", "encodings", "heapq", "json", "pywhatwgurl", "re")
)

_rules: Final[dict[int, Rule]] = {}  # By the `id` of a code object: hashing one is slow.


def stops(rule: Rule) -> Callable[[F], F]:
    """Gives a method or a top-level function another rule than its module's, at no cost."""

    def declare(function: F) -> F:
        _rules.update((id(code), rule) for code in _nested(function.__code__))
        return function

    return declare


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def atomic(function: F) -> F:
    """Makes a function that no stop can land in.

    Once the function has begun, neither a stop nor a stack overflow cuts it short.

    Both come before it instead, so a loop that does nothing else can still be stopped. That costs a
    microsecond a call. It must not run script code.
    """

    def run(*arguments: Any) -> Any:
        if running.is_atomic:
            return function(*arguments)
        limits = running.limits
        if limits and limits.reason and is_safepoint(limits, sys._getframe(1)):
            raise limits.reason
        require_stack(_ATOMIC_DEPTH)
        try:
            running.is_atomic = True
            return function(*arguments)
        finally:
            running.is_atomic = False

    _rules[id(run.__code__)] = "never"
    run.__doc__ = function.__doc__
    return cast(F, run)


def require_stack(frames: int) -> None:
    """Raise RecursionError now, unless there is room for this many more calls."""
    if frames > 1:
        require_stack(frames - 1)


def is_safepoint(limits: Limits, innermost: FrameType) -> bool:
    """Whether the call under `limits` may be stopped while this is its innermost frame."""
    entries = limits.entries
    if not entries or limits.host_frame is not None:
        return False
    for height, frame in enumerate(filterfalse(_is_pure, frames_from(innermost))):
        rule = _rule(frame)
        if rule == "never" or (rule == "in calls" and not height):
            return False
        # Whatever has called a script is ready for it to throw, so the search ends at one.
        if "__shared__" in frame.f_globals or frame is entries[-1]:
            return True
    return False


def _rule(frame: FrameType) -> Rule:
    return _rules.get(id(frame.f_code)) or frame.f_globals.get("__stops__", "never")


def _is_pure(frame: FrameType) -> bool:
    name = frame.f_globals.get("__name__")
    return isinstance(name, str) and name.partition(".")[0] in _PURE_MODULES
