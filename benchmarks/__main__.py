"""Measures Shapeling beside its peers, and ends with a table of each ratio and its goal."""

from __future__ import annotations

import argparse
import compileall
import sys
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import shapeling

from . import startup
from .chart import bar_chart
from .measure import measure
from .octane import Table, best_time, compare, has_failure, installed
from .workload import WORKLOADS, Workload, prepare


class Row(NamedTuple):
    work: str
    peer: str
    ratio: float | None
    goal: float


def ratios(table: Table, peer: str) -> dict[str, float]:
    """Our time over the peer's, for the workloads that both finish."""
    return {
        name: ours / theirs
        for name, row in table.items()
        if peer in row
        and (ours := best_time(row["shapeling"]))
        and (theirs := best_time(row[peer]))
    }


def _mean(values: dict[str, float]) -> float | None:
    return geometric_mean(values.values()) if values else None


def _quotient(ours: float | None, theirs: float | None) -> float | None:
    return ours / theirs if ours and theirs else None


def octane_rows(table: Table) -> list[Row]:
    quickjs, js2py = ratios(table, "quickjs"), ratios(table, "js2py")
    singles = {"Richards": "richards", "DeltaBlue": "deltablue", "RayTrace": "raytrace"}
    return [
        Row(f"Octane's {len(quickjs)} programs, geometric mean", "quickjs", _mean(quickjs), 3),
        *(Row(title, "quickjs", quickjs.get(name), 2) for title, name in singles.items()),
        Row(f"The {len(js2py)} that Js2Py finishes, geometric mean", "Js2Py", _mean(js2py), 1 / 40),
    ]


def loading_rows(babel: Workload, typescript: Workload, cap: float) -> list[Row]:
    def best_load(engine: str, cache: str | None = None) -> float | None:
        loads = [measure(babel, engine, 0, cap, cache).load for _ in range(3)]
        return min(filter(None, loads), default=None)

    peer = best_load("dukpy")
    with TemporaryDirectory() as cache:
        measure(babel, "shapeling", 0, cap, cache)
        cached = best_load("shapeling", cache)
    engines = ("shapeling", "dukpy")
    memory = (measure(typescript, engine, 1, cap).peak_memory for engine in engines)
    processes, contexts = map(startup.new_process, engines), map(startup.new_context, engines)
    return [
        Row("Import and first `eval`, whole process", "dukpy", _quotient(*processes), 2),
        Row("A new context and its first `eval`", "dukpy", _quotient(*contexts), 2),
        Row(
            "Loading Babel (3 MB), empty cache",
            "dukpy",
            _quotient(best_load("shapeling"), peer),
            20,
        ),
        Row("Loading Babel (3 MB), cached", "dukpy", _quotient(cached, peer), 4),
        Row("Peak memory running TypeScript", "dukpy", _quotient(*memory), 10),
    ]


def format_ratio(ratio: float | None) -> str:
    if ratio is None:
        return "not measured"
    return f"1/{1 / ratio:.0f}" if ratio < 0.1 else f"{ratio:.3g}x"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--cap", type=float, default=60, help="seconds for one engine on one job")
    parser.add_argument("--chart", type=Path, metavar="PATH", help="write an SVG chart")
    options = parser.parse_args()
    compileall.compile_dir(shapeling.__path__[0], quiet=1)  # As pip has done for the peers.
    engines = installed("quickjs", "shapeling", "js2py")
    octane = compare(prepare(WORKLOADS / "octane", ()), engines, 10, options.cap)
    print()
    workloads = {each.name: each for each in prepare(WORKLOADS / "libraries", ())}
    libraries = compare(list(workloads.values()), ["dukpy", "shapeling"], 10, options.cap)
    warm = ratios(libraries, "dukpy")
    rows = [
        *octane_rows(octane),
        Row(f"The {len(warm)} libraries, warm, geometric mean", "dukpy", _mean(warm), 5),
        *loading_rows(workloads["babel"], workloads["typescript"], options.cap),
    ]
    print("\n| Work | Peer | Ratio | Goal |\n|---|---|---|---|")
    for work, peer, ratio, goal in rows:
        print(f"| {work} | {peer} | {format_ratio(ratio)} | {format_ratio(goal)} |")
    if options.chart:
        groups = {
            "Octane: CPU time over QuickJS's (shorter is better)": ratios(octane, "quickjs"),
            "Libraries, warm: CPU time over dukpy's": warm,
        }
        options.chart.write_text(bar_chart(groups), encoding="utf-8")
    return int(has_failure(octane) or has_failure(libraries))


if __name__ == "__main__":
    sys.exit(main())
