"""Measures Shapeling beside its peers, and ends with a table of each ratio and its goal.

A ratio is of CPU time or memory, and over several programs it is their geometric mean.
"""

from __future__ import annotations

import argparse
import compileall
import sys
from collections.abc import Sequence
from pathlib import Path

import shapeling

from .chart import bar_chart
from .parts import PARTS, Options, known_names
from .report import Report


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    add("--only", nargs="+", metavar="NAME", help="just these libraries, programs and jobs")
    add("--cap", type=float, default=25, help="seconds for one engine's warm rounds (default: 25)")
    add("--chart", type=Path, metavar="PATH", help="write an SVG chart")
    options = parser.parse_args(arguments)
    for names, known in (options.parts, PARTS), (options.only or (), sorted(known_names())):
        if unknown := [name for name in names if name not in known]:
            parser.error(f"there is no {unknown[0]!r}; choose from {', '.join(known)}")
    if not options.cap > 0:
        parser.error("--cap must be positive")
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(arguments)
    compileall.compile_dir(shapeling.__path__[0], quiet=1)  # As pip has done for the peers.
    report = Report()
    for name in options.parts or PARTS:
        PARTS[name](report, Options(options.cap, options.only))
        print()
    print(report.table())
    if options.chart:
        options.chart.write_text(bar_chart(report.bars), encoding="utf-8")
    return int(report.has_failure)


if __name__ == "__main__":
    sys.exit(main())
