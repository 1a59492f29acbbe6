"""Whether anything else refers to an object that cannot have a weak reference, such as a `str`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

__stops__ = "anywhere"


class Holder(Protocol):
    @property
    def held(self) -> object: ...


H = TypeVar("H", bound=Holder)


class _Lone:
    def __init__(self) -> None:
        self.held = object()


def still_shared(holders: Iterable[H]) -> Iterator[H]:
    """The holders that are not alone in referring to what they hold."""
    lone = _Lone()
    alone = sys.getrefcount(lone.held)
    return (each for each in holders if sys.getrefcount(each.held) > alone)
