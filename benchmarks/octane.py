"""Times eight Octane programs on Shapeling, QuickJS and Js2Py.

A figure is the least CPU time of one round, and in brackets its ratio to the first engine's.
"""

from __future__ import annotations

import argparse
import platform
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from statistics import geometric_mean
from typing import Final

from .engines import ENGINES, VARIANTS
from .measure import Measurement, measure
from .report import format_time, print_row, quotient
from .workload import WORKLOADS, Workload, prepare

Table = dict[str, dict[str, Measurement]]  # By workload, then by engine.

MAX_TURNS: Final = 5
ENOUGH_SECONDS: Final = 3


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.octane", description=__doc__)
    add = parser.add_argument
    add("programs", nargs="*", metavar="PROGRAM", help="such as richards (default: all)")
    add(
        "--engines",
        nargs="+",
        choices=ENGINES | VARIANTS,
        help="(default: quickjs shapeling js2py)",
    )
    add("--rounds", type=int, default=10, help="rounds of each program (default: 10)")
    add("--cap", type=float, default=60, help="seconds for one engine on one program (default: 60)")
    options = parser.parse_args(arguments)
    if options.rounds < 1 or not options.cap > 0:
        parser.error("--rounds and --cap must be positive")
    return options


def best_time(measurement: Measurement) -> float | None:
    return min(measurement.rounds) if measurement.rounds and not measurement.error else None


def ratios(table: Table, peer: str, engine: str = "shapeling") -> dict[str, float]:
    """The engine's time over the peer's, for the workloads that both finish."""
    return {
        name: ratio
        for name, row in table.items()
        if peer in row and (ratio := quotient(best_time(row[engine]), best_time(row[peer])))
    }


def format_cell(measurement: Measurement, baseline: float | None) -> str:
    best = best_time(measurement)
    if best is None:
        return "failed" if measurement.error else "did not finish"
    return format_time(best, baseline)


def format_mean(ratios: Sequence[float], programs: int) -> str:
    if not ratios:
        return "-"
    share = "" if len(ratios) == programs else f" on {len(ratios)} of {programs}"
    return f"{geometric_mean(ratios):,.2f}x{share}"


def installed(*engines: str) -> list[str]:
    for engine in engines:
        if not find_spec(engine):
            print(f"{engine} is not installed, and is left out.")
    return [engine for engine in engines if find_spec(engine)]


def _measure_in_turns(
    workload: Workload, engines: Sequence[str], rounds: int, cap: float
) -> dict[str, Measurement]:
    """A quick engine gets more turns, so that one slow moment of the machine cannot cover all."""
    row = {each: measure(workload, each, rounds, cap) for each in engines}
    for _ in range(MAX_TURNS - 1):
        for engine, so_far in row.items():
            spent = (so_far.load or 0) + sum(so_far.rounds)
            if so_far.peak_memory is not None and spent < ENOUGH_SECONDS:
                more = measure(workload, engine, rounds, cap)
                row[engine] = replace(more, rounds=so_far.rounds + more.rounds)
    return row


def compare(
    workloads: Sequence[Workload], engines: Sequence[str], rounds: int, cap: float
) -> Table:
    """Measure every workload on every engine, and print the table as it fills."""
    print(
        f"Best round of up to {MAX_TURNS} processes, each of {rounds} rounds or {cap:g} s, on "
        f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}\n"
    )
    print_row("", engines)
    table: Table = {}
    for workload in workloads:
        row = table[workload.name] = _measure_in_turns(workload, engines, rounds, cap)
        baseline = best_time(row[engines[0]])
        print_row(workload.name, [format_cell(each, baseline) for each in row.values()])
    columns = [[*ratios(table, engines[0], each).values()] for each in engines]
    print_row("geometric mean", [format_mean(each, len(workloads)) for each in columns])
    print_errors(table)
    return table


def print_errors(table: Table) -> None:
    for name, row in table.items():
        for engine, measurement in row.items():
            if measurement.error:
                print(f"\n{engine} failed on {name}: {measurement.error}")


def has_failure(table: Table) -> bool:
    ours = "shapeling", *VARIANTS
    return any(row[engine].error for row in table.values() for engine in ours if engine in row)


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(arguments)
    workloads = prepare(WORKLOADS / "octane", options.programs)
    engines = options.engines or installed("quickjs", "shapeling", "js2py")
    return int(has_failure(compare(workloads, engines, options.rounds, options.cap)))


if __name__ == "__main__":
    sys.exit(main())
