"""Python awaitables as promises.

One starts on the event loop that is running. If there is none, it is left for whoever next
waits: `await` starts it on its loop, and a blocking wait runs it on a loop of the context's own.
"""

from __future__ import annotations

import asyncio
import concurrent.futures
import threading
import weakref
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from shapeling.runtime.promises import JSPromise, new_promise

from .callbacks import error_from_exception
from .event_loop import Wait, running_loop

if TYPE_CHECKING:
    from .bridge import Bridge

Future: TypeAlias = "asyncio.Future[Any] | concurrent.futures.Future[Any]"


class Awaitables:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._unstarted: dict[JSPromise, Any] = {}
        self._started: dict[JSPromise, Future] = {}
        self._own_tasks: set[JSPromise] = set()  # A future that the host made is the host's.
        self._own_loop: asyncio.AbstractEventLoop | None = None
        self._own_loop_turn = threading.Lock()
        self._close_own_loop: Callable[[], object] = lambda: None

    def add(self, awaitable: object) -> JSPromise:
        promise = new_promise(self._bridge.realm)
        if isinstance(awaitable, asyncio.Future | concurrent.futures.Future):
            self._watch(promise, awaitable)
        elif (loop := running_loop()) is not None:
            self._start(promise, awaitable, loop)
        else:
            self._unstarted[promise] = awaitable
        return promise

    def start_all(self, loop: asyncio.AbstractEventLoop | None = None) -> None:
        unstarted, self._unstarted = self._unstarted, {}
        for promise, awaitable in unstarted.items():
            self._start(promise, awaitable, loop or asyncio.get_running_loop())

    def _start(self, promise: JSPromise, awaitable: Any, loop: asyncio.AbstractEventLoop) -> None:
        self._own_tasks.add(promise)
        self._watch(promise, asyncio.ensure_future(awaitable, loop=loop))

    def _watch(self, promise: JSPromise, future: Future) -> None:
        self._started[promise] = future
        on_done = partial(_post_outcome, weakref.ref(self), weakref.ref(promise))
        if future.done():
            on_done(future)
        elif isinstance(future, asyncio.Future) and future.get_loop() is not running_loop():
            future.get_loop().call_soon_threadsafe(future.add_done_callback, on_done)
        else:
            future.add_done_callback(on_done)

    def _settle(self, promise: JSPromise) -> None:
        future = self._started.pop(promise, None)
        self._own_tasks.discard(promise)
        if future is None:
            return
        try:
            value = promise.realm.agent.limits.call_host(
                lambda: self._bridge.from_python(future.result())
            )
        except (Exception, asyncio.CancelledError) as exception:
            promise.reject(error_from_exception(self._bridge, exception))
        else:
            promise.resolve(value)

    def run_own_loop(self, wait: Wait, delay: float) -> bool:
        """Sleep in it, if it has work and no other thread is running it."""
        if not self._own_loop_turn.acquire(blocking=False):
            return False
        try:
            with self._bridge.lock:
                if self._unstarted:
                    self.start_all(self._own_loop or self._create_own_loop())
                loop = self._own_loop
                if loop is None or all(_loop_of(f) is not loop for f in self._started.values()):
                    return False
            loop.run_until_complete(wait.sleep_async(delay))
            return True
        finally:
            self._own_loop_turn.release()

    def _create_own_loop(self) -> asyncio.AbstractEventLoop:
        runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._close_own_loop = weakref.finalize(self, _close_runner, runner)
        self._own_loop = runner.get_loop()
        return self._own_loop

    def are_pending(self, waits: Collection[Wait]) -> bool:
        """Raises RuntimeError if there are some, and none of them can get any further."""
        if not self._unstarted and not self._started:
            return False
        blocked = {wait.loop for wait in waits if wait.is_blocking}
        is_own_loop_run = None in blocked
        if self._unstarted and is_own_loop_run:
            return True
        for future in self._started.values():
            loop = _loop_of(future)
            if loop is None or (loop is self._own_loop and is_own_loop_run):
                return True
            if loop.is_running() and loop not in blocked:
                return True
        if running_loop() in blocked - {None}:
            raise RuntimeError(
                "the script waits for a Python awaitable, which cannot run while this call"
                " blocks the event loop: use await"
            )
        raise RuntimeError(
            "the script waits for a Python awaitable of an event loop that is not running"
        )

    def cancel_all(self) -> None:
        for awaitable in self._unstarted.values():
            if asyncio.iscoroutine(awaitable):
                awaitable.close()
        for promise in self._own_tasks:
            task = self._started[promise]
            if (loop := _loop_of(task)) is not None and not loop.is_closed():
                loop.call_soon_threadsafe(task.cancel)
        self._unstarted.clear()
        self._started.clear()
        self._own_tasks.clear()

    def close(self) -> None:
        if not self._own_loop_turn.locked():
            self._close_own_loop()


def _loop_of(future: Future) -> asyncio.AbstractEventLoop | None:
    return future.get_loop() if isinstance(future, asyncio.Future) else None


def _post_outcome(
    owner: weakref.ref[Awaitables], promised: weakref.ref[JSPromise], future: Future
) -> None:
    """On any thread. A future that never ends does not keep the context alive."""
    awaitables, promise = owner(), promised()
    if awaitables is not None and promise is not None:
        promise.realm.agent.post_task(partial(awaitables._settle, promise))


def _close_runner(runner: asyncio.Runner) -> None:
    if running_loop() is None:
        runner.close()  # This gives what is unfinished the chance to clean up.
    else:
        runner.get_loop().close()
