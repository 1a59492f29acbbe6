"""Runs tests in forked workers, so that a crash or a hang loses only the test that caused it.

A worker takes one batch and exits, which frees its garbage faster than collecting it would.
"""

from __future__ import annotations

import gc
import math
import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any, Final, NamedTuple, Protocol

BATCH_SIZE: Final = 400
# A blocked test uses no CPU time, so the clock stops it too, after this many time-outs.
WALL_CLOCK_FACTOR: Final = 4


class Case(Protocol):
    @property
    def path(self) -> str: ...


# Why a test fails. A test that has parts may give a reason for each failing one, by its name.
Failure = str | dict[str, str]
Runner = Callable[[Any], Failure | None]


class Result(NamedTuple):
    path: str
    failure: Failure | None
    seconds: float


def run_in_workers(
    cases: Sequence[Case], run: Runner, jobs: int, timeout: float, batch_size: int = BATCH_SIZE
) -> Iterator[Result]:
    """Yields each result as it comes. `run` says why a test fails, or returns None."""
    size = min(batch_size, math.ceil(len(cases) / jobs)) or 1
    batches = deque(deque(cases[start : start + size]) for start in range(0, len(cases), size))
    workers: dict[object, _Worker] = {}
    try:
        while batches or workers:
            while batches and len(workers) < jobs:
                worker = _Worker(batches.popleft(), run, timeout)
                workers[worker.results] = worker
            for ready in wait([worker.results for worker in workers.values()]):
                worker = workers[ready]
                try:
                    yield worker.receive()
                except EOFError:
                    del workers[ready]
                    yield from worker.finish()
                    if worker.pending:
                        batches.appendleft(worker.pending)
    finally:
        for worker in workers.values():
            worker.process.kill()


def _cpu_time() -> float:
    """With that of the processes that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


class _Worker:
    def __init__(self, batch: deque[Case], run: Runner, timeout: float) -> None:
        context = multiprocessing.get_context("fork")
        self.pending = batch
        self.timeout = timeout
        self.results, sender = context.Pipe(duplex=False)
        self.process = context.Process(target=self._work, args=(run, sender), daemon=True)
        self.process.start()
        sender.close()

    def _work(self, run: Runner, sender: Connection) -> None:
        self.results.close()
        # The default action of each ends the process, even in the middle of C code.
        for number in (signal.SIGPROF, signal.SIGALRM, signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        gc.freeze()
        for case in self.pending:
            signal.setitimer(signal.ITIMER_PROF, self.timeout)
            signal.setitimer(signal.ITIMER_REAL, self.timeout * WALL_CLOCK_FACTOR)
            start = _cpu_time()
            failure = run(case)
            signal.setitimer(signal.ITIMER_REAL, 0)
            sender.send((failure, _cpu_time() - start))
        os._exit(0)

    def receive(self) -> Result:
        failure, seconds = self.results.recv()
        return Result(self.pending.popleft().path, failure, seconds)

    def finish(self) -> Iterator[Result]:
        """The result of the test that ended the process, if one did."""
        self.results.close()
        self.process.join()
        status = self.process.exitcode
        if not status or not self.pending:
            return
        path = self.pending.popleft().path
        if status == -signal.SIGPROF:
            yield Result(path, f"timed out after {self.timeout:g} s of CPU time", self.timeout)
        elif status == -signal.SIGALRM:
            yield Result(path, f"hung for {self.timeout * WALL_CLOCK_FACTOR:g} s", 0.0)
        else:
            cause = signal.Signals(-status).name if status < 0 else f"exit status {status}"
            yield Result(path, f"the worker crashed with {cause}", 0.0)
