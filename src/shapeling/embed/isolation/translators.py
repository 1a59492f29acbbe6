"""What each side sends for a value that is not plain data."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Iterator, Set
from itertools import chain
from typing import Any, Final, TypeVar

from shapeling.objects.values import Symbol

from ..arguments import DefaultHook
from ..copying.substitutes import Refusal, Substitutes
from ..exposure import Exposed
from ..handles import Handle
from .wire import Callback

__stops__ = "in calls"

T = TypeVar("T", bound=Iterable[Any])

_OF_THIS_PROCESS: Final = (Handle, Exposed, Symbol, Awaitable)


class ToChild(Substitutes):
    """As a `Context` would take it, with a callback for each function."""

    advice = "convert it in a default= hook"

    def __init__(self, default: DefaultHook | None, lend: Callable[[Any], Callback]) -> None:
        super().__init__(default)
        self._lend = lend

    def candidates(self, value: object, depth: int = 0) -> Iterator[object]:
        for each in chain((value,), super().candidates(value, depth)):
            if isinstance(each, _OF_THIS_PROCESS):
                raise Refusal(each, TypeError("it cannot go to an IsolatedContext's process"))
            yield self._lend(each) if callable(each) else each

    def members(self, members: Set[Any]) -> Set[Any]:
        return members  # The child refuses those that would be one.


class ToParent:
    """A function, a symbol or anything else that has no plain form is None."""

    def candidates(self, value: object) -> Iterable[object]:
        return (None,)

    def entries(self, mapping: dict[Any, Any]) -> dict[Any, Any]:
        return _with_plain_keys(mapping)

    def members(self, members: Set[Any]) -> Set[Any]:
        return _with_plain_keys(members)


def _with_plain_keys(keyed: T) -> T:
    if any(isinstance(key, Handle | Symbol) for key in keyed):
        raise ValueError(
            "a Map's key or a Set's member that is an object or a symbol"
            " cannot leave an IsolatedContext: spread it into an array"
        )
    return keyed
