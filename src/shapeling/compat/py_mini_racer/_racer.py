"""`MiniRacer`."""

from __future__ import annotations

import gc
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, ClassVar, Self

from ._exc import JSOOMException, WrongReturnTypeException, translate_errors
from ._objects import RacerScope

__stops__ = "in calls"


class MiniRacer:
    """A global scope. A `timeout` is in milliseconds, and `max_memory` stays for later calls."""

    json_impl: ClassVar[Any] = json

    def __init__(self) -> None:
        self._scope = RacerScope()
        self._context = self._scope.context
        self._ran_out_of_memory = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._context.close()

    def eval(
        self,
        code: str,
        timeout: float | None = None,
        timeout_sec: float | None = None,
        max_memory: int | None = None,
    ) -> Any:
        """Run a script, after any timers that have come due."""
        if max_memory is not None:
            self.set_hard_memory_limit(max_memory)
        seconds = timeout / 1000 if timeout else timeout_sec or None
        try:
            with translate_errors():
                self._context.run_pending(time_limit=seconds)
                value = self._context.eval(code, filename="<anonymous>", time_limit=seconds)
                return self._scope.wrap(value, seconds)
        except JSOOMException:
            self._ran_out_of_memory = True
            raise

    def execute(
        self,
        expr: str,
        timeout: float | None = None,
        timeout_sec: float | None = None,
        max_memory: int | None = None,
    ) -> Any:
        """The value of an expression, by way of JSON."""
        text = self.eval(f"JSON.stringify(({expr}\n))", timeout, timeout_sec, max_memory)
        if not isinstance(text, str):
            raise WrongReturnTypeException("Unexpected return value type: it has no JSON form")
        return self.json_impl.loads(text)

    def call(
        self,
        expr: str,
        *args: Any,
        encoder: type[json.JSONEncoder] | None = None,
        timeout: float | None = None,
        timeout_sec: float | None = None,
        max_memory: int | None = None,
    ) -> Any:
        """Call the function that `expr` names. The arguments and the result cross as JSON."""
        arguments = self.json_impl.dumps(args, cls=encoder)
        return self.execute(f"{expr}.apply(this, {arguments})", timeout, timeout_sec, max_memory)

    @asynccontextmanager
    async def wrap_py_function(self, func: Callable[..., Awaitable[Any]]) -> AsyncIterator[Any]:
        """A function for scripts, which gives them a promise of what `func` returns."""
        yield self._scope.wrap(self._scope.apply("f => f", self._scope.adapt(func)))

    def set_hard_memory_limit(self, limit: int) -> None:
        """Bytes, or 0 for no limit."""
        self._context.memory_limit = limit or None

    def was_hard_memory_limit_reached(self) -> bool:
        return self._ran_out_of_memory

    def set_soft_memory_limit(self, limit: int) -> None:
        """Has no effect. It asks V8 to collect garbage sooner, and Python frees most at once."""

    def was_soft_memory_limit_reached(self) -> bool:
        return False

    def low_memory_notification(self) -> None:
        gc.collect()


def mini_racer(event_loop: object = None) -> MiniRacer:
    """For a `with` statement. Coroutines run on whichever loop awaits their promises."""
    return MiniRacer()


def init_mini_racer(*, flags: object = (), ignore_duplicate_init: bool = False) -> None:
    """Has nothing to do: there is no native library to load."""
