"""Who waits for a context's promises, and which of them to wake."""

from __future__ import annotations

import heapq
import sys
import time
from collections.abc import Callable
from itertools import count
from math import inf
from typing import TYPE_CHECKING

from shapeling.limits.cpython import threads

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from shapeling.runtime.agent import Agent
    from shapeling.runtime.coroutines.promises import JSPromise

    from .errors import ExitError, LimitError
    from .turns import CallLimits

__stops__ = "in calls"


def running_loop() -> AbstractEventLoop | None:
    asyncio = sys.modules.get("asyncio")  # Importing it takes longer than most scripts.
    return None if asyncio is None else asyncio._get_running_loop()


class Wait:
    """For a promise to settle or, without one, for all work to end."""

    def __init__(self, promise: JSPromise | None, limits: CallLimits, is_blocking: bool) -> None:
        self.promise = promise
        self.limits = limits
        self.started = time.monotonic()
        self.deadline = limits.deadline(self.started)
        self.stopped_by: LimitError | ExitError | None = None
        self.thread = threads.current.thread
        self.loop = running_loop()
        self.is_blocking = is_blocking
        self.is_over = False
        self._is_woken = False
        self._rouse: Callable[[], object] | None = None

    @property
    def is_settled(self) -> bool:
        return self.promise is not None and self.promise.state != "pending"

    def limits_left(self) -> CallLimits:
        return self.limits.since(self.started)

    def wake(self) -> None:
        """From any thread. It takes no lock, since the garbage collector posts tasks too."""
        if not self._is_woken and not self.thread.is_lost:
            self._is_woken = True
            if (rouse := self._rouse) is not None:
                rouse()

    def rearm(self) -> None:
        self._is_woken = False

    def sleep(self, delay: float) -> None:
        alarm = threads.Alarm()
        self._rouse = alarm.ring
        if delay and not self._is_woken:
            alarm.sleep(delay)

    async def sleep_async(self, delay: float) -> None:
        """It always gives the loop a turn. The delay may be infinite."""
        import asyncio

        from .alarms import AsyncAlarm

        alarm = AsyncAlarm()
        self._rouse = alarm.ring
        if not delay or self._is_woken:
            await asyncio.sleep(0)
        else:
            await (alarm.wait() if delay == inf else alarm.sleep(delay))


class _Team:
    """Waits that can stand in for each other. The one with the first deadline leads."""

    __slots__ = ("heap", "size")

    def __init__(self) -> None:
        self.heap: list[tuple[float, int, Wait]] = []  # Some are over, but not the first.
        self.size = 0


def _team_key(wait: Wait) -> object:
    """The tasks of one asyncio loop are all able to run, or none is."""
    return wait if wait.is_blocking else (wait.thread, wait.loop, wait.promise is None)


class Waits:
    """Only a team's leader is woken for the agent's tasks, so a task costs the same for any number.

    The others sleep until their promise settles, they are stopped, or the lead falls to them.
    """

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._teams: dict[object, _Team] = {}  # Each is changed only by its own thread.
        self._numbers = count()

    def __bool__(self) -> bool:
        return bool(self._teams)

    def all(self) -> list[Wait]:
        teams = self._teams.copy().values()
        return [wait for team in teams for _, _, wait in team.heap[:] if not wait.is_over]

    def leaders(self) -> list[Wait]:
        return [wait for team in self._teams.copy().values() for _, _, wait in team.heap[:1]]

    def leads(self, wait: Wait) -> bool:
        return self._teams[_team_key(wait)].heap[0][2] is wait

    def add(self, wait: Wait) -> None:
        team = self._teams.setdefault(_team_key(wait), _Team())
        team.size += 1
        heapq.heappush(team.heap, (wait.deadline, next(self._numbers), wait))
        if (promise := wait.promise) is not None:
            watched, alone = self._agent.watched_promises, {wait: None}
            if promise in watched:  # No other thread can run until it is stored.
                watched[promise] |= alone
            else:
                watched[promise] = alone

    def remove(self, wait: Wait) -> None:
        wait.is_over = True
        watched, promise = self._agent.watched_promises, wait.promise
        if promise in watched and wait in watched[promise]:
            del watched[promise][wait]
            if not watched[promise]:
                del watched[promise]
        if (team := self._teams.get(key := _team_key(wait))) is None:
            return
        team.size -= 1
        heap = team.heap
        if len(heap) > 2 * team.size:
            heap[:] = sorted(entry for entry in heap if not entry[2].is_over)
        while heap and heap[0][2].is_over:
            heapq.heappop(heap)
        if heap:
            heap[0][2].wake()
        else:
            del self._teams[key]

    def forget_lost(self) -> None:
        """Those of threads that a fork has left behind."""
        if any(leader.thread.is_lost for leader in self.leaders()):
            for wait in self.all():
                if wait.thread.is_lost:
                    self.remove(wait)

    def wake_leaders(self) -> None:
        if self._teams:
            for wait in self.leaders():
                wait.wake()

    def wake_settled(self) -> None:
        agent = self._agent
        while agent.settled_promises:
            for wait in list(agent.watched_promises.get(agent.settled_promises[-1], ())):
                wait.wake()
            agent.settled_promises.pop()
