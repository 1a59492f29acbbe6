"""https://tc39.es/ecma262/#sec-agents: what the realms on one thread of execution share."""

from __future__ import annotations

import heapq
import time
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Any

from shapeling.objects.object import JSObject
from shapeling.objects.values import Symbol


class Agent:
    def __init__(self) -> None:
        # Promise jobs, each a function and its one argument.
        self.jobs: deque[tuple[Callable[[Any], object], Any]] = deque()
        self.symbol_registry: dict[str, Symbol] = {}
        self.kept_alive: list[object] = []  # WeakRef targets, until the jobs have run.
        self.unhandled_rejections: dict[JSObject, None] = {}
        self.can_block = True  # Whether `Atomics.wait` is allowed.
        self._tasks: list[tuple[float, int, Callable[[], None]]] = []
        self._task_numbers = count()

    def run_jobs(self) -> None:
        jobs = self.jobs
        while jobs:
            job, argument = jobs.popleft()
            job(argument)
        self.kept_alive.clear()

    def post_task(self, task: Callable[[], None], delay: float = 0.0) -> None:
        """Run `task` on its own, after the pending jobs and at least `delay` seconds from now."""
        heapq.heappush(self._tasks, (time.monotonic() + delay, next(self._task_numbers), task))

    def run_until_idle(self) -> None:
        self.run_jobs()
        while self._tasks:
            due, _, task = heapq.heappop(self._tasks)
            time.sleep(max(0.0, due - time.monotonic()))
            task()
            self.run_jobs()
