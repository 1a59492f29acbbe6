"""Threads and greenlets that share a context take turns, in the order in which they came."""

from __future__ import annotations

import time
from collections.abc import Callable
from math import inf
from typing import Final, NamedTuple, TypeVar

from shapeling.limits.cpython import threads

from .errors import time_limit_error

__stops__ = "in calls"

T = TypeVar("T")


class CallLimits(NamedTuple):
    time_limit: float | None
    memory_limit: int | None = None
    time_left: float | None = None  # Less than the limit, if some has gone on waiting.

    def since(self, started: float) -> CallLimits:
        """What is left of these limits if their clock started then."""
        if self.time_limit is None:
            return self
        allowed = self.time_left or self.time_limit
        return self._replace(time_left=max(started + allowed - time.monotonic(), 1e-9))


NO_LIMITS: Final = CallLimits(None)


class _Ticket:
    __slots__ = ("alarm", "stack", "thread")

    def __init__(self, stack: object) -> None:
        self.stack = stack
        self.thread = threads.current.thread
        self.alarm: threads.Alarm | None = None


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
        return any(each.thread.is_lost and each.alarm is None for each in self._queue[:1])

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
            if ticket in queue:
                queue.remove(ticket)
            if queue:
                self._pass_on()

    def _pass_on(self) -> None:
        for waiting in self._queue[:1]:
            if waiting.alarm is not None:
                waiting.alarm.ring()

    def _wait(self, ticket: _Ticket, limits: CallLimits) -> CallLimits:
        started = time.monotonic()
        deadline = started + (limits.time_left or limits.time_limit or inf)
        ticket.alarm = threads.Alarm()
        while (holder := self._queue[0]) is not ticket:
            if holder.thread.is_lost and holder.alarm is not None:
                self._queue.remove(holder)  # It was only waiting.
                continue
            if holder.thread.is_lost:
                raise RuntimeError(
                    "another thread was using this context when the process was forked,"
                    " and its call cannot end here: make a new context"
                )
            if holder.thread is ticket.thread and not threads.are_cooperative():
                raise RuntimeError(
                    "another greenlet of this thread is using this context, and cannot be waited"
                    " for unless gevent or eventlet has patched `threading`"
                )
            if (left := deadline - time.monotonic()) <= 0:
                raise time_limit_error(limits.time_limit)
            ticket.alarm.sleep(left)
        ticket.alarm = None
        return limits.since(started)
