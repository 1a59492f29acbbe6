"""What code at any layer may ask of the limits that its thread is running under."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast

if TYPE_CHECKING:
    from .runtime.limits import Limits

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# Smaller allocations are left to the meter. A hot path tests a length against this before it calls.
LARGE: Final = 1 << 16
# A shortcut whose result has a size that is costly to tell is taken if it cannot be above this.
MAX_UNCHECKED: Final = 1 << 22
POINTER_SIZE: Final = 8
# What a number, and a short string, take besides the pointer to them.
NUMBER_SIZE: Final = 32
STRING_SIZE: Final = 64


class _Thread(threading.local):
    limits: Limits | None = None


running: Final = _Thread()


def reserve(size: int) -> None:
    """Call before one step allocates `size` bytes. It ends the script if they do not fit."""
    if size > LARGE and (limits := running.limits) is not None:
        limits.reserve(size)


def reserve_list(length: int, item_size: int = 0) -> None:
    """`item_size` is for items that are themselves new."""
    reserve(length * (POINTER_SIZE + item_size))


def reserve_text(length: int, parts: Iterable[str]) -> None:
    """For a string made of the characters in `parts`, the widest of which sets its width."""
    if length > LARGE and (limits := running.limits) is not None and limits.is_set:
        limits.reserve(length if all(map(str.isascii, parts)) else 2 * length)


def counted(copy: T) -> T:
    """Call on a large copy. A loop makes several before the watchdog gets its turn."""
    if (limits := running.limits) is not None:
        limits.reserve(0)
    return copy


def collect(values: Iterable[T]) -> list[T]:
    """`list(values)`, but in a local, where the memory limit sees it grow."""
    collected: list[T] = []
    collected += values
    if len(collected) > LARGE and (limits := running.limits) is not None:
        limits.count(len(collected) * POINTER_SIZE)
    return collected


def is_limited() -> bool:
    """Whether a long call into C, which nothing can stop or measure, has to be avoided."""
    limits = running.limits
    return limits is not None and limits.is_set


def cache_if_short(maxsize: int, max_length: int) -> Callable[[F], F]:
    """`lru_cache` for a function of a script's string, which no limit would count in the cache."""

    def decorate(function: F) -> F:
        cached = lru_cache(maxsize)(function)

        @wraps(function)
        def choose(text: str, *arguments: Any) -> Any:
            return (cached if len(text) <= max_length else function)(text, *arguments)

        return cast(F, choose)

    return decorate
