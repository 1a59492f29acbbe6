"""What is made on first use, so that no thread, fork or stop finds it half made."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Hashable
from functools import lru_cache
from importlib import import_module
from types import FrameType, ModuleType
from typing import Any, Final, Generic, TypeVar, cast

from .cpython.frames import frames_from, innermost_frames
from .cpython.threads import at_fork, pause, thread_id
from .declarations import is_the_engines
from .stops import require_stack

__stops__ = "anywhere"

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_IMPORT_DEPTH: Final = 250  # In frames, for a chain of imports.
_LONGEST_IMPORT: Final = 2.0  # In seconds.


class lazy_attribute(Generic[T]):
    """`cached_property`, without the lock that on CPython 3.11 a fork can leave held."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make
        self.__doc__ = make.__doc__

    def __get__(self, instance: object, _: type | None = None) -> T:
        made = self._make(instance)
        return vars(instance).setdefault(self._make.__name__, made)  # type: ignore[no-any-return]


def unique(make: F) -> F:
    """`cache`, for results whose identity matters: threads that race all get the same one."""
    made: dict[Hashable, object] = {}
    return cast(F, lru_cache(None)(lambda *key: made.setdefault(key, make(*key))))


def import_whole(name: str) -> ModuleType:
    """Import a module of the engine's from under a running script.

    Waits if another thread is importing the module, and does not begin with too little stack.
    """
    if name not in sys.modules:
        require_stack(_IMPORT_DEPTH)
    return import_module(name)


def _is_importing(innermost: FrameType) -> bool:
    """Whether the engine is the one that is."""
    in_import = False
    for frame in frames_from(innermost):
        in_import = in_import or frame.f_code.co_filename.startswith("<frozen importlib")
        if in_import and is_the_engines(frame.f_globals):
            return True
    return False


def _finish_imports() -> None:
    """A child would wait for ever for a module that another thread was importing."""
    give_up_at = time.monotonic() + _LONGEST_IMPORT
    while time.monotonic() < give_up_at and any(
        _is_importing(frame) for each, frame in innermost_frames().items() if each != thread_id()
    ):
        pause(0.001)


at_fork(before=_finish_imports)
