"""https://tc39.es/ecma262/#sec-agents: what the realms on one thread of execution share."""

from __future__ import annotations

import heapq
import time
from collections import deque
from collections.abc import Callable
from itertools import count, cycle
from math import inf
from typing import TYPE_CHECKING, Any, Final, Protocol

from shapeling.limits.limits import Limits
from shapeling.objects.object import JSObject
from shapeling.objects.values import Symbol, Value

if TYPE_CHECKING:
    from shapeling.chronology.zones import TimeZone

__stops__ = "anywhere"

_MIN_SWEEP_SIZE: Final = 64
_POLL_INTERVAL: Final = 0.05  # For a host that sleeps without `on_tasks_changed` to wake it.


class Task:
    """A turn of the event loop. `run` is None once it has run or has been cancelled."""

    __slots__ = ("agent", "caller", "due", "run")

    def __init__(self, agent: Agent, run: Callable[[], object], caller: Any) -> None:
        self.agent = agent
        self.caller = caller
        self.due = 0.0  # By `time.monotonic`.
        self.run: Callable[[], object] | None = run

    def cancel(self) -> None:
        """It neither runs nor is waited for. This does nothing to a task that has run."""
        self.run = None
        self.unref()

    def ref(self) -> None:
        """The agent is not idle until it has run."""
        if self.run is not None:
            self.agent.awaited[self] = None

    def unref(self) -> None:
        """It runs only if the loop is turning for something else."""
        self.agent.awaited.pop(self, None)
        self.agent.on_tasks_changed()


class AsyncFrame:
    """A `caller` with a script's own async context added to the host's."""

    __slots__ = ("origin", "stores")

    def __init__(self, origin: Any, stores: Value) -> None:
        self.origin = origin
        self.stores = stores


class Resource(Protocol):
    def close(self) -> object: ...


class Agent:
    """Its event loop has Node's three phases: timers, then events, and then immediates.

    A phase runs the tasks that were there as it began. Ticks and jobs run between any two tasks.
    """

    def __init__(self) -> None:
        # Promise jobs, each a function and its one argument.
        self.jobs: deque[tuple[Callable[[Any], object], Any]] = deque()
        # Like jobs, and with the caller of each. They go first, but never between two jobs.
        self.ticks: deque[tuple[Callable[[Any], object], Any, Any]] = deque()
        self.symbol_registry: dict[str, Symbol] = {}
        self.kept_alive: list[object] = []  # WeakRef targets, until the jobs have run.
        # The host's token for whose work is running. Tasks and jobs inherit it.
        self.caller: Any = None
        self.unhandled_rejections: dict[JSObject, Any] = {}  # With the caller of each.
        self.on_rejection_handled: Callable[[JSObject], object] | None = None
        # The promises that the host waits for, with its waits, and those that have just settled.
        self.watched_promises: dict[JSObject | None, dict[Any, None]] = {}
        self.settled_promises: list[JSObject] = []
        self.stop_count = 0  # How often work has been cut off or dropped.
        self.can_block = True  # Whether `Atomics.wait` is allowed.
        self.locale = "en-US"  # The default one, as a canonical tag.
        self.time_zone: TimeZone | None = None  # Or else the system's.
        self.limits = Limits()
        self.on_tasks_changed: Callable[[], None] = lambda: None  # Wakes the host's event loop.
        self.awaited: dict[Task, None] = {}  # The pending work, posted or not.
        self.resources: set[Resource] = set()  # Open files and the like, for the host to close.
        self.loop_start: float | None = None  # When a task first ran, or was waited for.
        self.idle_time = 0.0  # The seconds for which tasks have been waited for.
        self._idle_since: float | None = None
        self._timers: list[tuple[float, int, Task]] = []  # A heap.
        self._events: deque[Task] = deque()  # Other threads and the garbage collector post these.
        self._immediates: deque[Task] = deque()
        self._ready: deque[Task] = deque()  # What is left of this phase.
        self._phases = cycle((None, self._events, self._immediates))
        self._task_numbers = count()
        self._sweep_size = _MIN_SWEEP_SIZE

    def run_jobs(self) -> None:
        jobs, ticks = self.jobs, self.ticks
        while jobs or ticks:
            while ticks:
                job, argument, caller = ticks.popleft()
                if caller is not self.caller:
                    self.set_caller(caller)
                job(argument)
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
        self.ticks.clear()

    def post_task(self, run: Callable[[], object], caller: Any = None) -> Task:
        """From any thread: call `run` on its own, as an event."""
        return self.post(Task(self, run, caller))

    def post(self, task: Task) -> Task:
        """`post_task`, for a task that was made when its work began."""
        return self._enqueue(task, self._events)

    def post_immediate(self, run: Callable[[], object], caller: Any = None) -> Task:
        return self._enqueue(Task(self, run, caller), self._immediates)

    def _enqueue(self, task: Task, queue: deque[Task]) -> Task:
        task.due = time.monotonic()
        if task.run is not None:
            self.awaited[task] = None
            queue.append(task)
        self.on_tasks_changed()
        return task

    def post_timer(self, run: Callable[[], object], delay: float, caller: Any = None) -> Task:
        """Call `run` on its own, at least `delay` seconds from now."""
        task = Task(self, run, caller)
        task.due = time.monotonic() + delay
        timers = self._timers
        if len(timers) > self._sweep_size:  # Keep cancelled ones from piling up.
            timers[:] = sorted(entry for entry in timers if entry[2].run is not None)
            self._sweep_size = max(2 * len(timers), _MIN_SWEEP_SIZE)
        heapq.heappush(timers, (task.due, next(self._task_numbers), task))
        self.awaited[task] = None
        self.on_tasks_changed()
        return task

    @property
    def is_idle(self) -> bool:
        """Whether no task is left but those that nothing waits for."""
        return not self.awaited and all(task.run is None for task in self._ready)

    def next_time(self) -> float:
        """When a task is due, by `time.monotonic`. Infinite if none has been posted."""
        timers = self._timers
        while timers and timers[0][2].run is None:
            heapq.heappop(timers)
        due = timers[0][0] if timers else inf
        for queue in (self._ready, self._events, self._immediates):
            while queue and queue[0].run is None:
                queue.popleft()
            if queue:
                due = min(due, queue[0].due)
        return due

    def next_delay(self) -> float | None:
        """The seconds until there may be a task to run, or None if none is to come."""
        due = self.next_time()
        if self.awaited and self._idle_since is None:
            self._idle_since = time.monotonic()
        if due == inf:
            return _POLL_INTERVAL if self.awaited else None
        return max(0.0, due - time.monotonic())

    def run_next_task(self) -> None:
        """Run one task if one is due, but not the jobs that it queues."""
        while self.next_time() <= (now := time.monotonic()):
            if not self._ready:
                self._begin_phase(next(self._phases), now)
                continue
            task = self._ready[0]
            self.awaited.pop(task, None)
            run, task.run = task.run, None
            if run is not None:
                self._end_idling(now)
                self.set_caller(task.caller)
                run()
            return

    def _end_idling(self, now: float) -> None:
        since, self._idle_since = self._idle_since or now, None
        self.loop_start = self.loop_start or since
        self.idle_time += now - since

    def _begin_phase(self, queue: deque[Task] | None, now: float) -> None:
        """Each task is in its new place before it leaves the old, and runs only once."""
        if queue is None:
            while self._timers and self._timers[0][0] <= now:
                self._ready.append(self._timers[0][2])
                heapq.heappop(self._timers)
        else:
            for _ in range(len(queue)):
                self._ready.append(queue[0])
                queue.popleft()

    def drop_tasks(self) -> None:
        timers = (entry[2] for entry in self._timers)
        for task in (
            *self.awaited.copy(),
            *self._ready,
            *self._events.copy(),
            *self._immediates,
            *timers,
        ):
            task.cancel()
        self.next_time()  # It lets go of them.

    def run_until_idle(self) -> None:
        self.run_jobs()
        while not self.is_idle:
            self.limits.sleep(self.next_delay() or 0)
            self.run_next_task()
            self.run_jobs()
