"""https://webassembly.github.io/spec/core/exec/runtime.html#function-instances"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from ..binary.types import FunctionType

__stops__ = "anywhere"

Behavior: TypeAlias = Callable[..., Any]


class Function:
    """`call` gives its results. `step` is the same, but may give a `TailCall` instead."""

    __slots__ = ("call", "index", "step", "type", "wrapper")

    def __init__(self, type: FunctionType, index: int, behavior: Behavior) -> None:
        self.type = type
        self.index = index  # In the module that defined it, or first imported it.
        self.call = self.step = behavior
        self.wrapper: Any = None

    def resolve(self) -> Behavior:
        """What `call` is from now on."""
        return self.call


class LazyFunction(Function):
    """One of a module's own, which is compiled at its first call."""

    __slots__ = ("_link",)

    def __init__(
        self, type: FunctionType, index: int, link: Callable[[int], tuple[Behavior, bool]]
    ) -> None:
        """`link` gives the function of an index, and whether that has tail calls."""
        super().__init__(type, index, self._first_call)
        self.step = self._first_step
        self._link: Callable[[int], tuple[Behavior, bool]] | None = link

    def resolve(self) -> Behavior:
        if self._link is not None:
            step, has_tail_calls = self._link(self.index)
            call = _with_trampoline(step) if has_tail_calls else step
            self.call, self.step, self._link = call, step, None
        return self.call

    def _first_call(self, *arguments: Any) -> Any:
        return self.resolve()(*arguments)

    def _first_step(self, *arguments: Any) -> Any:
        self.resolve()
        return self.step(*arguments)


class TailCall:
    __slots__ = ("arguments", "function")

    def __init__(self, function: Function, arguments: tuple[Any, ...]) -> None:
        self.function = function
        self.arguments = arguments


def _with_trampoline(step: Behavior) -> Behavior:
    def call(*arguments: Any) -> Any:
        result = step(*arguments)
        while type(result) is TailCall:
            result = result.function.step(*result.arguments)
        return result

    return call
