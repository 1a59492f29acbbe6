"""Times a workload's load and first round, with an empty code cache and in the next process."""

from __future__ import annotations

from collections.abc import Sequence
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from .measure import Measurement, measure
from .report import format_time, print_row
from .workload import Workload

TURNS: Final = 3
_CAP: Final = 300  # Seconds. Only an engine that hangs comes near it.


class FirstResult(NamedTuple):
    """The least CPU seconds of any turn."""

    peer: float
    cold: float
    cached: float


def _seconds(measurement: Measurement) -> float:
    if measurement.error or measurement.load is None or not measurement.rounds:
        raise RuntimeError(measurement.error or f"it did not finish in {_CAP} s")
    return measurement.load + measurement.rounds[0]


def _take_turn(workload: Workload, peer: str) -> FirstResult:
    with TemporaryDirectory() as cache:
        engines = peer, "shapeling", "shapeling"
        return FirstResult(*(_seconds(measure(workload, each, 1, _CAP, cache)) for each in engines))


def first_results(workloads: Sequence[Workload], peer: str) -> dict[str, FirstResult]:
    """Print the table as it fills. A workload that fails is left out of the result."""
    print(f"Load and first round, without the engine's import, in the best of {TURNS} processes\n")
    print_row("", [peer, "empty cache", "next process"])
    results = {}
    for workload in workloads:
        try:
            turns = [_take_turn(workload, peer) for _ in range(TURNS)]
        except RuntimeError as error:
            print(f"{workload.name} failed: {error}", flush=True)
            continue
        best = results[workload.name] = FirstResult(*map(min, zip(*turns, strict=True)))
        print_row(workload.name, [format_time(each, best.peer) for each in best])
    return results


def peak_memory(workload: Workload, engine: str) -> float | None:
    return measure(workload, engine, 1, _CAP).peak_memory
