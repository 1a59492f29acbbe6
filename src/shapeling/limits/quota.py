"""What code at any layer may ask of the limits that its thread is running under."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast

from .cpython.garbage import note_allocation
from .cpython.threads import ThreadLocal, is_alone

if TYPE_CHECKING:
    from .limits import Limits

__stops__ = "anywhere"

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# The collector is told of a longer string or list, which it would count as one small object.
# A hot path tests a length against this before it calls.
SIZABLE: Final = 1 << 9
LARGE: Final = 1 << 16  # Smaller allocations are left to the meter.
# A shortcut whose result has a size that is costly to tell is taken if it cannot be above this.
MAX_UNCHECKED: Final = 1 << 22
POINTER_SIZE: Final = 8
# What a number, and a short string, take besides the pointer to them.
NUMBER_SIZE: Final = 32
STRING_SIZE: Final = 64


class _Thread(ThreadLocal):
    limits: Limits | None = None  # None while a callback runs, too.
    is_atomic = False  # See `stops.atomic`.


running: Final = _Thread()


def reserve(size: int) -> None:
    """Call before one step allocates `size` bytes. It ends the script if they do not fit."""
    if size > SIZABLE and (limits := running.limits) is not None:
        note_allocation(size)
        if size > LARGE:
            limits.reserve(size)


def reserve_list(length: int, item_size: int = 0) -> None:
    """`reserve` for a list. `item_size` is for items that are themselves new."""
    reserve(length * (POINTER_SIZE + item_size))


def reserve_text(length: int, parts: Iterable[str]) -> None:
    """`reserve` for a string of the characters in `parts`, the widest of which sets its width."""
    is_wide = length > LARGE and is_limited() and not all(map(str.isascii, parts))
    reserve(2 * length if is_wide else length)


def counted(copy: T) -> T:
    """Count a sizable copy that has just been made towards the memory limit, and return it.

    A loop makes several before the watchdog gets its turn.
    """
    if (limits := running.limits) is not None:
        note_allocation(size := sys.getsizeof(copy))
        if size > LARGE:
            limits.count(size)
    return copy


def collect(values: Iterable[T]) -> list[T]:
    """`list(values)`, but in a local, where the memory limit sees it grow."""
    collected: list[T] = []
    collected += values
    return counted(collected) if len(collected) > SIZABLE else collected


def is_limited() -> bool:
    """Whether a long call into C, which nothing can stop or measure, has to be avoided."""
    limits = running.limits
    return limits is not None and limits.is_set


def may_be_interrupted() -> bool:
    """Whether there is another thread, which a long call into C would keep from asking for it."""
    limits = running.limits
    if limits is None:
        return False
    limits.may_be_stopped = not is_alone()  # Only a callback can start one.
    return limits.may_be_stopped


def cache_if_short(maxsize: int, max_length: int) -> Callable[[F], F]:
    """`lru_cache` for a function of a script's string, which no limit would count in the cache."""

    def decorate(function: F) -> F:
        cached = lru_cache(maxsize)(function)

        @wraps(function)
        def choose(text: str, *arguments: Any) -> Any:
            return (cached if len(text) <= max_length else function)(text, *arguments)

        return cast(F, choose)

    return decorate
