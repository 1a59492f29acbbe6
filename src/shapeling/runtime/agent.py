"""https://tc39.es/ecma262/#sec-agents: what the realms on one thread of execution share."""

from __future__ import annotations

import heapq
import time
from collections import deque
from collections.abc import Callable
from itertools import count
from math import inf
from typing import Any, Final

from shapeling.limits.limits import Limits
from shapeling.objects.object import JSObject
from shapeling.objects.values import Symbol

__stops__ = "anywhere"

_MIN_SWEEP_SIZE: Final = 64


class Task:
    __slots__ = ("agent", "caller", "run")

    def __init__(self, agent: Agent, run: Callable[[], object], caller: Any) -> None:
        self.agent = agent
        self.caller = caller
        self.run: Callable[[], object] | None = run

    def cancel(self) -> None:
        """It neither runs nor is waited for. This does nothing to a task that has run."""
        self.run = None
        self.agent.on_tasks_changed()


class Agent:
    def __init__(self) -> None:
        # Promise jobs, each a function and its one argument.
        self.jobs: deque[tuple[Callable[[Any], object], Any]] = deque()
        self.symbol_registry: dict[str, Symbol] = {}
        self.kept_alive: list[object] = []  # WeakRef targets, until the jobs have run.
        # The host's token for whose work is running. Tasks and jobs inherit it.
        self.caller: Any = None
        self.unhandled_rejections: dict[JSObject, Any] = {}  # With the caller of each.
        self.stop_count = 0  # How often work has been cut off or dropped.
        self.can_block = True  # Whether `Atomics.wait` is allowed.
        self.limits = Limits()
        self.on_tasks_changed: Callable[[], None] = lambda: None  # Wakes the host's event loop.
        # Other threads and the garbage collector post too, so only the runner touches the heap.
        self._posted: deque[tuple[float, int, Task]] = deque()
        self._tasks: list[tuple[float, int, Task]] = []
        self._task_numbers = count()
        self._sweep_size = _MIN_SWEEP_SIZE

    def run_jobs(self) -> None:
        jobs = self.jobs
        while jobs:
            job, argument = jobs.popleft()
            job(argument)
        self.kept_alive.clear()

    def enqueue_for(self, caller: Any, job: Callable[[Any], object], argument: Any) -> None:
        """Queue a job of another caller's. Marks in the queue say whose the jobs after them are."""
        self.jobs += (self._pass_mark, caller), (job, argument), (self._pass_mark, self.caller)

    def _pass_mark(self, caller: Any) -> None:
        self.caller = caller
        if self.jobs and self.jobs[0][0] != self._pass_mark:
            self.jobs.append((self._pass_mark, caller))  # For those that the next ones queue.

    def set_caller(self, caller: Any) -> None:
        """Jobs that are waiting stay their own caller's."""
        if self.jobs:
            self.jobs.appendleft((self._pass_mark, self.caller))
            self.jobs.append((self._pass_mark, caller))
        self.caller = caller

    def drop_jobs(self) -> None:
        self.stop_count += 1
        self.jobs.clear()

    def post_task(self, run: Callable[[], object], delay: float = 0.0, caller: Any = None) -> Task:
        """Call `run` on its own, after the pending jobs and at least `delay` seconds from now."""
        task = Task(self, run, caller)
        self._posted.append((time.monotonic() + delay, next(self._task_numbers), task))
        self.on_tasks_changed()
        return task

    def collect_tasks(self) -> None:
        """Take in what was posted, and keep cancelled tasks from piling up."""
        tasks = self._tasks
        while self._posted:
            heapq.heappush(tasks, self._posted.popleft())
        if len(tasks) > self._sweep_size:
            tasks[:] = sorted(entry for entry in tasks if entry[2].run is not None)
            self._sweep_size = max(2 * len(tasks), _MIN_SWEEP_SIZE)
        while tasks and tasks[0][2].run is None:
            heapq.heappop(tasks)

    def next_time(self) -> float:
        """When a task is due, by `time.monotonic`. Infinite if there is no task."""
        self.collect_tasks()
        return self._tasks[0][0] if self._tasks else inf

    def next_delay(self) -> float | None:
        """The seconds until a task is due, or None if there is no task."""
        due = self.next_time()
        return None if due == inf else max(0.0, due - time.monotonic())

    def run_next_task(self) -> None:
        """Run one task if one is due, but not the jobs that it queues."""
        if self.next_delay() == 0:
            task = heapq.heappop(self._tasks)[2]
            run, task.run = task.run, None
            if run is not None:
                self.set_caller(task.caller)
                run()

    def drop_tasks(self) -> None:
        self._posted.clear()
        self._tasks.clear()
        self.on_tasks_changed()

    def run_until_idle(self) -> None:
        self.run_jobs()
        while (delay := self.next_delay()) is not None:
            self.limits.sleep(delay)
            self.run_next_task()
            self.run_jobs()
