"""Times one workload on one engine, in a process of its own, and checks every result."""

from __future__ import annotations

import atexit
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NoReturn

from .engines import ENGINES, VARIANTS, import_engine
from .workload import Workload, read_manifest

_TIME_PREFIX: Final = "CPU seconds: "
_MEMORY_PREFIX: Final = "Peak memory: "


@dataclass(frozen=True)
class Measurement:
    load: float | None  # CPU seconds, as are the rounds.
    rounds: list[float]  # Those that finished within the cap, with the right result.
    error: str | None
    peak_memory: float | None = None  # In the system's unit, and only if every round finished.


def measure(
    workload: Workload, engine: str, rounds: int, cap: float, cache: str | None = None
) -> Measurement:
    arguments = [str(workload.suite), workload.name, engine, str(rounds)]
    return measure_process(__name__, arguments, cap, cache)


def measure_process(
    module: str, arguments: Sequence[str], cap: float, cache: str | None = None
) -> Measurement:
    """Run a module that calls `work_and_exit`, and read the times that it reports.

    The process is stopped after `cap` seconds. Its code cache is new unless one is given.
    """
    if cache is None:
        with TemporaryDirectory() as empty:
            return measure_process(module, arguments, cap, empty)
    with subprocess.Popen(
        [sys.executable, "-m", module, *arguments],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "TZ": "UTC", "SHAPELING_CACHE_DIR": cache},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        error = None
        try:
            output, errors = process.communicate(timeout=cap)
            if process.returncode:
                error = errors.strip() or f"the process ended with status {process.returncode}"
        except subprocess.TimeoutExpired:
            process.kill()
            output, _ = process.communicate()
    times, memory = (
        [
            float(line.removeprefix(prefix))
            for line in output.splitlines()
            if line.startswith(prefix)
        ]
        for prefix in (_TIME_PREFIX, _MEMORY_PREFIX)
    )
    return Measurement(times[0] if times else None, times[1:], error, memory[0] if memory else None)


def report_time(start: float) -> None:
    print(f"{_TIME_PREFIX}{time.process_time() - start}", flush=True)


def _describe_difference(result: object, expected: str) -> str:
    if not isinstance(result, str):
        return f"wrong result: got {result!r}, not a string"
    pairs = enumerate(zip_longest(result.split("\n"), expected.split("\n")), 1)
    line, (got, wanted) = next(pair for pair in pairs if pair[1][0] != pair[1][1])
    return f"wrong result on line {line}:\n     got {got!r}\nexpected {wanted!r}"


def _work(suite: str, name: str, engine: str, rounds: str) -> None:
    workload = read_manifest(Path(suite))[name]
    expected = workload.expected()
    import_engine(engine)  # That has a figure of its own.
    start = time.process_time()
    run = (ENGINES | VARIANTS)[engine](workload)
    report_time(start)
    for _ in range(int(rounds)):
        start = time.process_time()
        result = run()
        if result != expected:
            sys.exit(_describe_difference(result, expected))
        report_time(start)
    print(f"{_MEMORY_PREFIX}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}", flush=True)


def work_and_exit(work: Callable[..., None]) -> NoReturn:
    try:
        work(*sys.argv[1:])
    except Exception as failure:
        sys.exit(f"{type(failure).__name__}: {failure}"[:2000])
    atexit._run_exitfuncs()  # The code cache is written as a process ends.
    os._exit(0)  # Freeing a large heap takes seconds.


if __name__ == "__main__":
    work_and_exit(_work)
