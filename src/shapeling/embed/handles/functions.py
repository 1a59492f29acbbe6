"""A function as a callable."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from shapeling.objects.values import Value, undefined
from shapeling.runtime.operations.objects import call, construct

from .base import Handle
from .objects import JSObject

if TYPE_CHECKING:
    from ..bridge import Bridge

__stops__ = "anywhere"


class JSFunction(Handle):
    """A function. It remembers the object that it was read from as `this`."""

    __slots__ = ("_receiver",)

    def __init__(self, bridge: Bridge, target: Any, receiver: Value = undefined) -> None:
        super().__init__(bridge, target)
        self._receiver = receiver

    def __call__(
        self, *arguments: Any, time_limit: float | None = None, memory_limit: int | None = None
    ) -> Any:
        limits = self._bridge.limits(time_limit, memory_limit)
        return self._bridge.call(partial(call, self._target, self._receiver), arguments, limits)

    def call(
        self,
        this: Any,
        /,
        *arguments: Any,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Any:
        """Call it with another `this`."""
        limits = self._bridge.limits(time_limit, memory_limit)
        return self._bridge.call(partial(call, self._target), (this, *arguments), limits, _subject)

    def new(
        self, *arguments: Any, time_limit: float | None = None, memory_limit: int | None = None
    ) -> Any:
        """Call it as a constructor."""
        limits = self._bridge.limits(time_limit, memory_limit)
        return self._bridge.call(partial(construct, self._target), arguments, limits)

    get = JSObject.get

    def __bool__(self) -> bool:
        return True


class JSFunctionMapping(JSFunction, JSObject):
    """A function that lists properties, as many a module's exports do."""

    __slots__ = ()


def _subject(number: int) -> str:
    return f"argument {number}" if number else "this"
