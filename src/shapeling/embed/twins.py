"""One Python function is one JavaScript function, however often it crosses."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from types import BuiltinMethodType, MethodType, MethodWrapperType
from typing import Final
from weakref import ref

from shapeling.objects.object import JSObject

__stops__ = "anywhere"

_MIN_SWEEP_SIZE: Final = 64


class Twins:
    """The objects that stand for Python's, for as long as a script or a handle holds them.

    A twin must hold its original, so that no other object gets that `id` meanwhile.
    """

    def __init__(self) -> None:
        # No callback clears an entry: CPython would lose a signal handler's exception in one.
        self._twins: dict[Hashable, ref[JSObject]] = {}
        self._sweep_size = _MIN_SWEEP_SIZE

    def find_or_create(self, original: object, create: Callable[[], JSObject]) -> JSObject:
        key = identity(original)
        twin = self._twins[key]() if key in self._twins else None
        if twin is None:
            if len(self._twins) > self._sweep_size:
                self._twins = {key: each for key, each in self._twins.items() if each() is not None}
                self._sweep_size = max(2 * len(self._twins), _MIN_SWEEP_SIZE)
            self._twins[key] = ref(twin := create())
        return twin


def identity(original: object) -> Hashable:
    """Python makes a bound method anew each time that it is read, but it is the same function."""
    if isinstance(original, MethodType):
        return id(original.__self__), id(original.__func__)
    if isinstance(original, BuiltinMethodType | MethodWrapperType):
        return id(original.__self__), hash(original), original.__name__
    return id(original)
