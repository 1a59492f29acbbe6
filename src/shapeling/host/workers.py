"""Work on other threads, so that no file, socket or long computation blocks the event loop.

A thread is started when there is work, and ends as soon as there is none.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Final, NoReturn, TypeVar
from weakref import WeakSet

from shapeling.limits.cpython import threads
from shapeling.limits.quota import is_limited, may_be_interrupted, running
from shapeling.limits.stops import stops
from shapeling.runtime.agent import Agent, Task

from .errors import CodedError

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "in calls"
__holds__ = "support"

T = TypeVar("T")

# Of one context. More work than this waits for its turn.
MAX_THREADS: Final = 32
_LOOK_INTERVAL: Final = 0.01  # In seconds, between two looks at the limits.


class Abandoned(Exception):
    """Ends work whose result nobody wants any more."""


class Work(Task):
    """A task that is posted when its work is done."""

    __slots__ = ("on_cancel", "outcome", "work")

    def __init__(
        self, agent: Agent, work: Callable[[], object], finish: Callable[..., object]
    ) -> None:
        super().__init__(agent, lambda: finish(self.outcome), agent.caller)
        self.work = work
        self.outcome: Callable[[], Any] = _fail_after_fork  # Returns or raises as the work did.
        self.on_cancel: Callable[[], object] | None = None

    @stops("never")
    def cancel(self) -> None:
        was_wanted = self.run is not None
        super().cancel()
        if was_wanted and (hook := self.on_cancel) is not None:
            hook()

    def perform(self) -> None:
        outer, _current.work = _current.work, self
        try:
            result = self.work()
            self.outcome = lambda: result
        except Exception as error:
            self.outcome = partial(_raise, error)
        finally:
            _current.work, self.on_cancel = outer, None


class _Current(threads.ThreadLocal):
    work: Work | None = None


_current: Final = _Current()


class _Pool:
    max_threads = MAX_THREADS

    def __init__(self) -> None:
        self._start_afresh()
        _pools.add(self)

    def _start_afresh(self) -> None:
        self._lock = threads.native_lock()
        self._queue: deque[Work] = deque()
        self._unfinished: set[Work] = set()
        self._thread_count = 0

    @stops("never")
    def submit(self, work: Work) -> None:
        work.ref()
        with self._lock:
            self._unfinished.add(work)
            self._queue.append(work)
            if self._thread_count >= self.max_threads:
                return
            self._thread_count += 1
        try:
            threads.start_helper(self._serve)
        except RuntimeError:  # As under Pyodide.
            self._do_without_threads()

    def _do_without_threads(self) -> None:
        self._serve()

    def _serve(self) -> None:
        while (work := self._take()) is not None:
            if work.run is not None:
                work.perform()
                work.agent.post(work)
            self._unfinished.discard(work)
            del work  # It may be all that keeps its context alive.

    def _take(self) -> Work | None:
        with self._lock:
            if self._queue:
                return self._queue.popleft()
            self._thread_count -= 1
            return None

    def notice_fork(self) -> None:
        """The threads are the parent's, and so is what they have yet to do."""
        unfinished = self._unfinished
        self._start_afresh()
        for work in unfinished:
            work.on_cancel = None
            work.agent.post(work)


class Lane(_Pool):
    """One thread that stays until `close`, for work that must all be on the same one.

    A socket's work must, once gevent or eventlet has patched sockets.
    """

    max_threads = 1

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self._bell = threads.native_lock()  # Released when there is news.
        self._last: Callable[[], object] | None = None

    def submit(self, work: Work) -> None:
        super().submit(work)
        self._ring()

    def close(self, last: Callable[[], object]) -> None:
        """From any thread, or a finalizer. Its own thread calls `last` as it ends."""
        self._last = last
        self._ring()

    def _ring(self) -> None:
        with suppress(RuntimeError):  # It has been rung already.
            self._bell.release()

    def _take(self) -> Work | None:
        while not self._queue and self._last is None:
            self._bell.acquire()
        if not self._queue and self._last is not None:
            self._last()
        return super()._take()

    def _do_without_threads(self) -> None:
        self._last = lambda: None
        super()._do_without_threads()


_pools: Final[WeakSet[_Pool]] = WeakSet()


def _notice_fork() -> None:
    for pool in _pools:
        pool.notice_fork()


threads.at_fork(after_in_child=_notice_fork)


def run_in_background(
    realm: Realm,
    work: Callable[[], T],
    finish: Callable[[Callable[[], T]], object],
    lane: Lane | None = None,
) -> Task:
    """`finish` runs as a task. It gets a function that returns or raises as `work` did."""
    task = Work(realm.agent, work, finish)
    pool = lane or realm.data.get(_Pool) or realm.data.setdefault(_Pool, _Pool())
    pool.submit(task)
    return task


def wait_for(work: Callable[[], T]) -> T:
    """Call what may block for long in the system, so that a limit can still end the script."""
    limits = running.limits
    if limits is None or not (is_limited() or may_be_interrupted()):
        return work()
    task, alarm = Work(Agent(), work, _raise), threads.Alarm()

    def perform() -> None:
        task.perform()
        alarm.ring()

    try:
        threads.start_helper(perform)
    except RuntimeError:
        return work()
    try:
        while task.outcome is _fail_after_fork:
            limits.call_host(alarm.sleep, _LOOK_INTERVAL)
    finally:
        task.cancel()
    return task.outcome()  # type: ignore[no-any-return]


def wait_briefly(wait: Callable[[float], T]) -> T:
    """One step of a long wait, on any thread. `wait` takes the most seconds that it may last."""
    end_if_abandoned()
    limits = running.limits
    return wait(_LOOK_INTERVAL) if limits is None else limits.call_host(wait, _LOOK_INTERVAL)


def end_if_abandoned() -> None:
    """Long work calls this between its steps, since no limit can stop another thread."""
    if (work := _current.work) is not None and work.run is None:
        raise Abandoned


def when_abandoned(hook: Callable[[], object]) -> None:
    """For work that blocks. Another thread calls the hook, which is to end the wait at once."""
    if (work := _current.work) is not None:
        work.on_cancel = hook
        end_if_abandoned()


def _raise(error: Exception) -> NoReturn:
    raise error


def _fail_after_fork() -> NoReturn:
    raise CodedError("Error", "ECANCELED", "The process was forked before this operation ended")
