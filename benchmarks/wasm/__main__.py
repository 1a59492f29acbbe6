"""Times WebAssembly modules from npm on Shapeling alone, or beside the engines that are named."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from ..octane import has_failure
from .comparison import compare
from .drivers import DRIVERS, SHORT_DRIVERS
from .engines import ENGINES


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.wasm", description=__doc__)
    add = parser.add_argument
    add(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(DRIVERS)} (default: all but the last)"
    )
    add("--engines", nargs="+", choices=ENGINES, default=["shapeling"], help="(default: shapeling)")
    add("--turns", type=int, default=1, help="processes for each figure (default: 1)")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in DRIVERS]:
        parser.error(f"there is no {unknown[0]!r}; choose from {', '.join(DRIVERS)}")
    if options.turns < 1:
        parser.error("--turns must be positive")
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(arguments)
    names = options.names or [*SHORT_DRIVERS]
    return int(has_failure(compare(names, options.engines, options.turns)))


if __name__ == "__main__":
    sys.exit(main())
