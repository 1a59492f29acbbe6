"""Threads and greenlets that share a context take turns, in the order in which they came."""

from __future__ import annotations

import time
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Final, NamedTuple, TypeVar

from shapeling.limits.cpython import threads

from .arguments import check_memory_limit, check_time_limit
from .errors import time_limit_error

if TYPE_CHECKING:
    from .alarms import AsyncAlarm

__stops__ = "in calls"

T = TypeVar("T")

# A task can take its turn only when its event loop gets to it, which may be never. So the turn is
# kept for it for this many seconds, and after that it has to queue again.
_OFFER_TIME: Final = 0.05


class CallLimits(NamedTuple):
    time_limit: float | None
    memory_limit: int | None = None
    time_left: float | None = None  # Less than the limit, if some has gone on waiting.

    def unless_given(self, time_limit: float | None, memory_limit: int | None) -> CallLimits:
        """These limits, but for those that one call has been given."""
        if time_limit is None and memory_limit is None:
            return self
        return CallLimits(
            check_time_limit(time_limit) or self.time_limit,
            check_memory_limit(memory_limit) or self.memory_limit,
        )

    def deadline(self, started: float) -> float:
        return started + (self.time_left or self.time_limit or inf)

    def since(self, started: float) -> CallLimits:
        """What is left of these limits if their clock started then."""
        if self.time_limit is None:
            return self
        left = started + (self.time_left or self.time_limit) - time.monotonic()
        return CallLimits(self.time_limit, self.memory_limit, left if left > 0 else 1e-9)


NO_LIMITS: Final = CallLimits(None)


class _Ticket:
    __slots__ = ("alarm", "offer", "offer_ends", "stack", "thread")

    def __init__(self, stack: object) -> None:
        self.stack = stack
        self.thread = threads.current.thread
        self.alarm: threads.Alarm | AsyncAlarm | None = None  # While it waits.
        self.offer: list[bool] | None = None  # A task's, until it is taken up or withdrawn.
        self.offer_ends = inf

    def end_offer(self) -> bool:
        """True for just one caller: the task that takes it up, or another that withdraws it."""
        try:
            return self.offer is not None and self.offer.pop()
        except IndexError:
            return False

    def ring(self) -> None:
        if (alarm := self.alarm) is not None:
            alarm.ring()


class Turns:
    """A lock would not do: it knows neither greenlets, nor that a fork has lost its holder."""

    def __init__(self) -> None:
        self._queue: list[_Ticket] = []  # The first has the turn.

    @property
    def is_mine(self) -> bool:
        return self._is_held_by(threads.current_stack())

    def _is_held_by(self, stack: object) -> bool:
        for holder in self._queue[:1]:
            # Unless they are scheduled, a greenlet that a callback starts is part of that callback.
            parent = getattr(stack, "parent", None)
            if parent is None or holder.stack is stack or threads.are_cooperative():
                return holder.stack is stack
            return holder.stack is (parent if parent.parent is not None else threads.current.thread)
        return False

    @property
    def is_lost(self) -> bool:
        """Whether this is a forked child, and the turn is with a thread of the parent."""
        first = self._queue[:1]
        return bool(first) and first[0].thread.is_lost and first[0].alarm is None

    def take(self, work: Callable[[CallLimits], T], limits: CallLimits) -> T:
        """Wait no longer than the time limit, and call `work` with what is left of the limits."""
        queue, stack = self._queue, threads.current_stack()
        if queue and self._is_held_by(stack):
            return work(limits)
        ticket = _Ticket(stack)
        try:
            queue.append(ticket)
            return work(limits if queue[0] is ticket else self._wait(ticket, limits))
        finally:
            if ticket in queue:  # Not in a call, where Ctrl-C or an overflow could come first.
                queue.remove(ticket)
            if queue:
                self._pass_on()

    def take_if_free(self, work: Callable[[CallLimits], object], limits: CallLimits) -> bool:
        ticket = _Ticket(threads.current_stack())
        try:
            self._queue.append(ticket)
            if is_free := self._queue[0] is ticket:
                work(limits)
            return is_free
        finally:
            if ticket in self._queue:
                self._queue.remove(ticket)
            self._pass_on()

    async def take_async(self, work: Callable[[CallLimits], T], limits: CallLimits) -> T:
        """Like `take`, but the wait does not block asyncio's loop. `work` runs on its thread."""
        from .alarms import AsyncAlarm

        if self.is_mine:
            return work(limits)
        started, alarm = time.monotonic(), AsyncAlarm()
        while True:
            ticket = _Ticket(None)  # Other tasks run on this stack meanwhile.
            ticket.alarm, ticket.offer = alarm, [True]
            try:
                self._queue.append(ticket)
                while ticket.offer and (delay := self._delay(ticket, limits, started)):
                    await alarm.sleep(delay)
                if ticket.end_offer():
                    ticket.stack, ticket.alarm = threads.current_stack(), None
                    return work(limits.since(started))
            finally:
                self._remove(ticket)
                self._pass_on()

    def _remove(self, ticket: _Ticket) -> None:
        """For one that two threads may be removing."""
        try:
            self._queue.remove(ticket)
        except ValueError:
            pass

    def _pass_on(self) -> None:
        """The second is woken too, to see that the first takes up an offer."""
        for waiting in self._queue[:2]:
            waiting.ring()
            if not waiting.offer:
                return

    def _wait(self, ticket: _Ticket, limits: CallLimits) -> CallLimits:
        started = time.monotonic()
        alarm = ticket.alarm = threads.Alarm()
        for each in self._queue[:]:
            if each.thread is ticket.thread:  # This wait blocks the loop of any such task.
                self._withdraw_offer(each)
        while delay := self._delay(ticket, limits, started):
            alarm.sleep(delay)
        ticket.alarm = None
        return limits.since(started)

    def _withdraw_offer(self, ticket: _Ticket) -> None:
        if ticket.end_offer():
            self._remove(ticket)
            ticket.ring()
            self._pass_on()

    def _delay(self, ticket: _Ticket, limits: CallLimits, started: float) -> float:
        """How long to sleep before asking again, or 0 if there is nobody left to wait for."""
        while (holder := next(iter(self._queue[:1]), ticket)) is not ticket:
            now = time.monotonic()
            if holder.offer:
                holder.offer_ends = min(holder.offer_ends, now + _OFFER_TIME)
            if holder.thread.is_lost and holder.alarm is not None:
                self._remove(holder)  # It was only waiting.
            elif holder.offer and holder.offer_ends <= now:
                self._withdraw_offer(holder)
            else:
                self._check_can_end(holder, ticket)
                if (left := limits.deadline(started) - now) <= 0:
                    raise time_limit_error(limits.time_limit)
                return min(left, _OFFER_TIME) if holder.offer else left
        return 0

    def _check_can_end(self, holder: _Ticket, ticket: _Ticket) -> None:
        if holder.thread.is_lost:
            raise RuntimeError(
                "another thread was using this context when the process was forked,"
                " and its call cannot end here: make a new context"
            )
        is_below = holder.thread is ticket.thread and holder.stack is not None
        if is_below and not threads.are_cooperative():
            raise RuntimeError(
                "another greenlet of this thread is using this context, and cannot be waited"
                " for unless gevent or eventlet has patched `threading`"
            )
