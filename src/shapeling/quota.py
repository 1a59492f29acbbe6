"""What code at any layer may ask of the limits that its thread is running under."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from .runtime.limits import Limits

# Smaller allocations are left to the meter. A hot path tests a length against this before it calls.
LARGE: Final = 1 << 16
POINTER_SIZE: Final = 8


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


def is_timed() -> bool:
    """Whether a long call into C, which nothing can stop, has to be avoided."""
    limits = running.limits
    return limits is not None and limits.time_limit is not None
