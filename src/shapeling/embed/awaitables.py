"""Python awaitables as promises.

One starts on the event loop that is running. If there is none, it is left for whoever next
waits: `await` starts it on its loop, and a blocking wait runs it on a loop of the context's own.
"""

from __future__ import annotations

import asyncio
import concurrent.futures
import os
import selectors
import weakref
from collections.abc import Callable, Collection
from contextlib import suppress
from contextvars import Context, copy_context
from functools import partial
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from shapeling.limits.cpython import threads
from shapeling.runtime.coroutines.promises import JSPromise, new_promise

from .callbacks import error_from_exception
from .waits import Wait, running_loop

if TYPE_CHECKING:
    from .bridge import Bridge

__stops__ = "in calls"

Future: TypeAlias = "asyncio.Future[Any] | concurrent.futures.Future[Any]"

# What a forked child has of its parent's. Dropping it would run the parent's clean-up code.
_inherited: Final[list[object]] = []


class Awaitables:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._unstarted: dict[JSPromise, tuple[Any, Context]] = {}
        self._begin_in_this_process()

    def _begin_in_this_process(self) -> None:
        self._fork_count = threads.fork_count
        self._started: dict[JSPromise, Future] = {}
        self._own_tasks: set[JSPromise] = set()  # A future that the host made is the host's.
        self._own_loop: asyncio.AbstractEventLoop | None = None
        self._own_loop_turn = threads.native_lock()
        self._close_own_loop: Callable[[], object] = lambda: None

    def notice_fork(self) -> None:
        """The threads and loops that would have finished what was started are the parent's."""
        if self._fork_count == threads.fork_count:
            return
        started = self._started
        _inherited.append(started)
        self._begin_in_this_process()
        for promise, future in started.items():
            outcome: concurrent.futures.Future[Any] = concurrent.futures.Future()
            outcome.set_exception(
                RuntimeError("the process was forked before this awaitable ended")
            )
            self._watch(promise, future if future.done() else outcome)

    def add(self, awaitable: object) -> JSPromise:
        self.notice_fork()
        promise = new_promise(self._bridge.realm)
        if isinstance(awaitable, asyncio.Future | concurrent.futures.Future):
            self._watch(promise, awaitable)
        elif (loop := running_loop()) is not None:
            self._start(promise, awaitable, loop)
        else:
            self._unstarted[promise] = awaitable, copy_context()
        return promise

    def start_all(self, loop: asyncio.AbstractEventLoop | None = None) -> None:
        unstarted, self._unstarted = self._unstarted, {}
        for promise, (awaitable, variables) in unstarted.items():
            variables.run(self._start, promise, awaitable, loop or asyncio.get_running_loop())

    def _start(self, promise: JSPromise, awaitable: Any, loop: asyncio.AbstractEventLoop) -> None:
        self._own_tasks.add(promise)
        self._watch(promise, asyncio.ensure_future(awaitable, loop=loop))

    def _watch(self, promise: JSPromise, future: Future) -> None:
        self._started[promise] = future
        caller = promise.realm.agent.caller
        on_done = partial(_post_outcome, weakref.ref(self), weakref.ref(promise), caller)
        if future.done():
            on_done(future)
        elif isinstance(future, asyncio.Future) and future.get_loop() is not running_loop():
            future.get_loop().call_soon_threadsafe(future.add_done_callback, on_done)
        else:
            future.add_done_callback(on_done)

    def _settle(self, promise: JSPromise) -> None:
        self.notice_fork()
        future = self._started.pop(promise, None)
        self._own_tasks.discard(promise)
        if future is None:
            return
        try:
            value = promise.realm.agent.limits.call_host(
                lambda: self._bridge.from_python(future.result(), "an awaitable's result")
            )
        except (Exception, asyncio.CancelledError) as exception:
            promise.reject(error_from_exception(self._bridge, exception))
        else:
            promise.resolve(value)

    def run_own_loop(self, wait: Wait, delay: float) -> bool:
        """Sleep in it, if it has work and no other thread is running it."""
        turn = self._own_loop_turn
        if not turn.acquire(blocking=False):
            return False
        try:
            loop = self._bridge.in_turn(lambda _: self._own_loop_with_work(), wait.limits_left())
            if loop is not None:
                loop.run_until_complete(wait.sleep_async(delay))
            return loop is not None
        finally:
            turn.release()

    def _own_loop_with_work(self) -> asyncio.AbstractEventLoop | None:
        if self._unstarted:
            self.start_all(self._own_loop or self._create_own_loop())
        loop = self._own_loop
        return loop if loop in map(_loop_of, self._started.values()) else None

    def _create_own_loop(self) -> asyncio.AbstractEventLoop:
        runner = asyncio.Runner(loop_factory=_new_loop)
        self._close_own_loop = weakref.finalize(self, _close_runner, runner, threads.fork_count)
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
        self.notice_fork()
        for awaitable, _ in self._unstarted.values():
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
    owner: weakref.ref[Awaitables], promised: weakref.ref[JSPromise], caller: object, future: Future
) -> None:
    """On any thread. A future that never ends does not keep the context alive."""
    awaitables, promise = owner(), promised()
    if awaitables is not None and promise is not None:
        promise.realm.agent.post_task(partial(awaitables._settle, promise), caller=caller)


def _new_loop() -> asyncio.AbstractEventLoop:
    """An epoll or kqueue object would be shared with a forked child, which empties it on exit."""
    if not hasattr(os, "fork"):
        return asyncio.new_event_loop()
    return asyncio.SelectorEventLoop(getattr(selectors, "PollSelector", selectors.SelectSelector)())


def _close_runner(runner: asyncio.Runner, fork_count: int) -> None:
    if fork_count != threads.fork_count:
        _inherited.append(runner)
    elif running_loop() is None:
        # At exit, 3.12 refuses the thread for the last step, which has nothing left to do then.
        with suppress(RuntimeError):
            runner.close()  # This gives what is unfinished the chance to clean up.
    else:
        runner.get_loop().close()
