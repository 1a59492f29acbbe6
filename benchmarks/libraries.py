"""Checks that sixteen npm libraries give exactly the text that they give on Node.

It uses whichever Shapeling this Python imports, so it can check an installed wheel too.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import shapeling

from .measure import measure
from .workload import WORKLOADS, prepare


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.libraries", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="such as lodash (default: all)")
    add("-j", "--jobs", type=int, default=2, help="libraries at a time (default: 2)")
    add("--cap", type=float, default=600, help="seconds for one library (default: 600)")
    options = parser.parse_args(arguments)
    if options.jobs < 1 or not options.cap > 0:
        parser.error("--jobs and --cap must be positive")
    return options


def _seconds(time: float | None) -> str:
    return "-" if time is None else f"{time:.2f} s"


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(arguments)
    workloads = prepare(WORKLOADS / "libraries", options.names)
    print(f"Shapeling {shapeling.__version__} in {shapeling.__path__[0]}. Times are CPU time.\n")
    print(f"{'':14}{'load':>9}{'run':>9}")
    passed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        results = pool.map(lambda each: measure(each, "shapeling", 1, options.cap), workloads)
        for workload, result in zip(workloads, results, strict=True):
            run = result.rounds[0] if result.rounds else None
            error = result.error or (f"did not finish in {options.cap:g} s" if run is None else "")
            passed += not error
            verdict = f"FAILED: {error}".replace("\n", "\n    ") if error else "ok"
            times = f"{_seconds(result.load):>9}{_seconds(run):>9}"
            print(f"{workload.name:14}{times}  {verdict}", flush=True)
    print(f"\n{passed} of {len(workloads)} gave the expected text.")
    return int(passed < len(workloads))


if __name__ == "__main__":
    sys.exit(main())
