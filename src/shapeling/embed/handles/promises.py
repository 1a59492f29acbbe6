"""A promise as an awaitable."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from ..tracebacks import trimmed, trimmed_async
from .base import Handle

if TYPE_CHECKING:
    from ..bridge import Bridge
    from ..turns import CallLimits
    from ..unhandled import Claim

__stops__ = "anywhere"


class JSPromise(Handle):
    """A promise, which can be awaited."""

    __slots__ = ("_claim",)

    def __init__(self, bridge: Bridge, target: Any, claim: Claim | None) -> None:
        super().__init__(bridge, target)
        self._claim = claim

    def done(self) -> bool:
        """Whether it has settled. Nothing runs."""
        return bool(self._target.state != "pending")

    def result(self, *, time_limit: float | None = None, memory_limit: int | None = None) -> Any:
        """Run what is pending until it settles. Return its value, or raise its reason as JSError.

        Raises RuntimeError if nothing that could settle it is left to run.
        """
        return self._wait(self._bridge.limits(time_limit, memory_limit))

    @trimmed
    def _wait(self, limits: CallLimits) -> Any:
        if not self.done():
            self._bridge.loop.wait(self._target, limits)
        return self._bridge.run(self._outcome, limits=limits._replace(time_left=None))

    @trimmed_async
    async def result_async(
        self, *, time_limit: float | None = None, memory_limit: int | None = None
    ) -> Any:
        """What `await` does, for a wait that has limits of its own."""
        limits = self._bridge.limits(time_limit, memory_limit)
        if not self.done():
            await self._bridge.loop.wait_async(self._target, limits)
        return await self._bridge.run_async(self._outcome, limits=limits)

    def __await__(self) -> Generator[Any, None, Any]:
        return self.result_async().__await__()

    def _outcome(self) -> Any:
        if (error := self._bridge.unhandled.take_rejection(self._target)) is not None:
            raise error
        return self._bridge.to_python(self._target.result)
