"""`Pool`: contexts that a server lends to one request at a time."""

from __future__ import annotations

import operator
import time
from collections.abc import Callable
from contextvars import copy_context
from math import inf
from typing import TYPE_CHECKING, Generic, Protocol, Self, TypeVar

from shapeling.limits.cpython import threads

from .arguments import type_name

if TYPE_CHECKING:
    from concurrent.futures import Future

    from .alarms import AsyncAlarm

__stops__ = "in calls"
__holds__ = "nothing"


class _Lendable(Protocol):
    def close(self) -> None: ...

    def interrupt(self) -> None: ...

    def _stop_count(self) -> int | None: ...


C = TypeVar("C", bound=_Lendable)
T = TypeVar("T")


class _Member(Generic[C]):
    """A context of a pool's."""

    def __init__(self, context: C) -> None:
        if not hasattr(type(context), "_stop_count"):
            wanted = "a Context or an IsolatedContext"
            raise TypeError(f"make_context must return {wanted}, not {type_name(context)}")
        self.context = context
        self._stop_count = context._stop_count()

    @property
    def is_fit(self) -> bool:
        """A stop may leave a script's state half changed. A fork closes an IsolatedContext."""
        return self._stop_count is not None and self._stop_count == self.context._stop_count()


class Pool(Generic[C]):
    """At most `size` contexts, each made by `make_context` when it is first needed.

    It has no lock that a fork or a signal handler could find held. Each `Loan` joins one list, and
    the first `size` of them may each have a context.
    """

    __module__ = "shapeling"

    def __init__(self, make_context: Callable[[], C], size: int = 4) -> None:
        if not callable(make_context):
            raise TypeError(f"make_context must be callable, not {type_name(make_context)}")
        if operator.index(size) < 1:
            raise ValueError(f"size must be at least 1, not {size}")
        self._make_context = make_context
        self._size = operator.index(size)
        self._idle: list[_Member[C]] = []
        self._loans: list[Loan[C]] = []
        self._fork_count = threads.fork_count
        self._is_closed = False

    @property
    def size(self) -> int:
        return self._size

    def take(self, timeout: float | None = None) -> Loan[C]:
        """For `with` or `async with`, which gives a context that nobody else is using.

        Takers are served in order. One that waits longer than `timeout` seconds gets TimeoutError.
        """
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout must be 0 seconds or more, not {timeout}")
        return Loan(self, inf if timeout is None else timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the idle contexts now, and the others as they come back. Waits end in an error."""
        self._is_closed = True
        for loan in self._loans[:]:
            loan._wake()
        while (member := self._pop_idle()) is not None:
            member.context.close()

    def _is_served(self, loan: Loan[C]) -> bool:
        if self._is_closed:
            raise ValueError("the pool is closed")
        if self._fork_count != threads.fork_count:
            for each in self._loans[:]:
                if each._thread.is_lost:
                    self._remove(each)
            self._fork_count = threads.fork_count
        return loan in self._loans[: self._size]

    def _remove(self, loan: Loan[C]) -> None:
        try:
            self._loans.remove(loan)
        except ValueError:
            return
        for each in self._loans[: self._size]:
            each._wake()

    def _pop_idle(self) -> _Member[C] | None:
        """The one that was used last, whose code is the warmest."""
        while True:
            try:
                member = self._idle.pop()
            except IndexError:
                return None
            if member.is_fit:
                return member

    def _make(self) -> _Member[C]:
        return _Member(self._make_context())

    def _put_back(self, member: _Member[C]) -> None:
        self._idle.append(member)
        if self._is_closed:
            self.close()


class Loan(Generic[C]):
    """One use of a context, from the wait for it until it goes back."""

    def __init__(self, pool: Pool[C], timeout: float) -> None:
        self._pool = pool
        self._timeout = timeout
        self._thread = threads.current.thread
        self._alarm: threads.Alarm | AsyncAlarm | None = None  # While it waits.
        self._member: _Member[C] | None = None
        self._is_begun = False

    def __enter__(self) -> C:
        alarm = threads.Alarm()
        deadline = self._begin(alarm)
        try:
            self._pool._loans.append(self)
            while delay := self._delay(deadline):
                alarm.sleep(delay)
            self._member = self._pool._pop_idle() or self._pool._make()
            return self._member.context
        except BaseException:
            self._pool._remove(self)
            raise

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if (spoilt := self._give_back(error)) is not None:
            spoilt.close()

    async def __aenter__(self) -> C:
        """A context is made in another thread, since loading a library takes a while."""
        import asyncio

        from .alarms import AsyncAlarm

        alarm, making = AsyncAlarm(), None
        deadline = self._begin(alarm)
        try:
            self._pool._loans.append(self)
            while delay := self._delay(deadline):
                await alarm.sleep(delay)
            if (member := self._pool._pop_idle()) is None:
                making = _in_thread(self._pool._make)
                member = await asyncio.wrap_future(making)
            self._member = member
            return member.context
        except BaseException:
            if making is None:
                self._pool._remove(self)
            else:
                making.add_done_callback(self._keep_unwanted)
            raise

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        import asyncio

        if (spoilt := self._give_back(error)) is not None:
            await asyncio.shield(asyncio.wrap_future(_in_thread(spoilt.close)))

    def _begin(self, alarm: threads.Alarm | AsyncAlarm) -> float:
        """Gives the deadline of the wait."""
        if self._is_begun:
            raise RuntimeError("what take() gives is for one use: call take() again")
        self._is_begun, self._alarm, self._thread = True, alarm, threads.current.thread
        return time.monotonic() + self._timeout

    def _delay(self, deadline: float) -> float:
        """How long to sleep before asking again, or 0 once it may have a context."""
        if self._pool._is_served(self):
            self._alarm = None
            return 0
        if (left := deadline - time.monotonic()) <= 0:
            size = self._pool.size
            raise TimeoutError(
                f"none of the pool's {size} contexts was free in {self._timeout:g} s"
            )
        return left

    def _wake(self) -> None:
        if (alarm := self._alarm) is not None:
            alarm.ring()

    def _keep_unwanted(self, making: Future[_Member[C]]) -> None:
        """The task was cancelled while its context was being made. The next one can use that."""
        try:
            if not making.cancelled() and making.exception() is None:
                self._pool._put_back(making.result())
        finally:
            self._pool._remove(self)

    def _give_back(self, error: BaseException | None) -> C | None:
        """Gives the context if it is not fit for the next user, and has to be closed."""
        member, self._member = self._member, None
        try:
            assert member is not None
            if not isinstance(error, Exception | None):
                # After a cancellation or the like, another thread may still be running its script.
                member.context.interrupt()
            elif member.is_fit:
                self._pool._put_back(member)
                return None
            return member.context
        finally:
            self._pool._remove(self)


def _in_thread(work: Callable[[], T]) -> Future[T]:
    """Not in the loop's executor, whose threads may all be waiting for this pool."""
    from concurrent.futures import ThreadPoolExecutor

    executor = ThreadPoolExecutor(1, "shapeling-pool")
    try:
        return executor.submit(copy_context().run, work)
    finally:
        executor.shutdown(wait=False)
