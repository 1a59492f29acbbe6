"""What `cpu_profile` costs: python -m benchmarks.profiler [NAME...]"""

from __future__ import annotations

import sys
import tempfile
import time
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from statistics import geometric_mean, median
from typing import Final

import shapeling
from shapeling.inspect import cpu_profile

from .workload import WORKLOADS, Workload, prepare

PAIRS: Final = 25
_WARM_UP: Final = 5
_USUAL: Final = ("acorn", "handlebars", "lodash", "marked")


def _time(context: shapeling.Context, surroundings: AbstractContextManager[None]) -> float:
    start = time.perf_counter()
    with surroundings:
        context.call("run")
    return time.perf_counter() - start


def cost(workload: Workload, path: Path) -> float:
    """The median ratio of a round that is profiled, file and all, to the round before it."""
    with shapeling.Context() as context:
        for file in workload.files():
            context.run_file(file)
        ratios = []
        for _ in range(_WARM_UP + PAIRS):
            plain = _time(context, nullcontext())
            ratios.append(_time(context, cpu_profile(context, path)) / plain)
    return median(ratios[_WARM_UP:])


def main() -> None:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for workload in prepare(WORKLOADS / "libraries", sys.argv[1:] or _USUAL):
            ratios.append(cost(workload, Path(folder, "out.cpuprofile")))
            print(f"{workload.name:14} {ratios[-1]:.2f}x")
    print(f"{'Geometric mean':14} {geometric_mean(ratios):.2f}x")


if __name__ == "__main__":
    main()
