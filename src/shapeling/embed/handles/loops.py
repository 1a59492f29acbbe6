"""Python's `for` and `async for` over a script's iterable.

A loop tells its iterator nothing when it is left early: it only drops it. So that is what closes
the script's iterator.
"""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING, Any

from shapeling.limits.cpython.threads import current_stack
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.async_iteration import AsyncIteratorRecord, find_async_iterator
from shapeling.runtime.coroutines.promises import to_native_promise
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.operations.conversions import to_boolean
from shapeling.runtime.operations.iteration import (
    IteratorRecord,
    get_iterator,
    require_iterator_result,
)

from ..errors import JSError, LimitError
from ..tracebacks import trimmed_async
from .iteration import next_item

if TYPE_CHECKING:
    from ..bridge import Bridge
    from .promises import JSPromise

__stops__ = "in calls"


class _ClosedOnDrop:
    _record: IteratorRecord | AsyncIteratorRecord | None = None

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._stack = current_stack()

    def _open(self, record: IteratorRecord | AsyncIteratorRecord) -> None:
        # If the collector took a generator along with this, it would end it with no `finally` run.
        self._bridge.iterators.add(record)
        self._record = record

    def _call_return(self) -> Value:
        raise NotImplementedError

    def __del__(self) -> None:
        self._bridge.iterators.discard(self._record)
        if self._record is not None and not self._record.done:
            self._bridge.run_soon(self._call_return, self._stack)


class Loop(_ClosedOnDrop, Iterator[Any]):
    _record: IteratorRecord

    def __init__(self, bridge: Bridge, iterable: Value) -> None:
        super().__init__(bridge)
        self._open(bridge.run(get_iterator, bridge.realm, iterable))

    def __next__(self) -> Any:
        return next_item(self._bridge, self._record)

    def close(self) -> None:
        self._bridge.run(self._call_return)

    def _call_return(self) -> Value:
        self._record.close()
        return undefined


class AsyncLoop(_ClosedOnDrop, AsyncIterator[Any]):
    _record: AsyncIteratorRecord | None

    def __init__(self, bridge: Bridge, iterable: Value) -> None:
        super().__init__(bridge)
        self._iterable = iterable

    @trimmed_async
    async def __anext__(self) -> Any:
        record = self._record or await self._bridge.run_async(self._start)
        try:
            items = [] if record.done else await self._step(record)
        except (JSError, LimitError):  # After a throw or a stop there is nothing to close.
            record.done = True
            raise
        if not items:
            record.done = True
            raise StopAsyncIteration
        return items[0]

    def _start(self) -> AsyncIteratorRecord:
        start = find_async_iterator(self._bridge.realm, self._iterable)
        if start is None:
            raise type_error(f"{describe(self._iterable)} is not async iterable")
        self._open(record := start())
        return record

    async def _step(self, record: AsyncIteratorRecord) -> list[Any]:
        promise = await self._bridge.run_async(lambda: self._promise_of(record.next()))
        await promise
        return await self._bridge.run_async(self._unpack, promise._target.result)

    async def aclose(self) -> None:
        """Close it now, and wait until it has cleaned up."""
        await (await self._bridge.run_async(lambda: self._promise_of(self._call_return())))

    def _call_return(self) -> Value:
        record = self._record
        if record is None or record.done:
            return undefined
        record.done = True
        method = record.method("return")
        return undefined if method is None else method()

    def _promise_of(self, value: Value) -> JSPromise:
        promise: JSPromise = self._bridge.to_python(to_native_promise(self._bridge.realm, value))
        return promise

    def _unpack(self, result: Value) -> list[Any]:
        checked = require_iterator_result(result)
        is_done = to_boolean(checked.get("done"))
        return [] if is_done else [self._bridge.to_python(checked.get("value"))]
