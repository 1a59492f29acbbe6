"""Runs generated programs, and prints those on which Shapeling and Node disagree."""

from __future__ import annotations

import argparse
import shutil
import sys
from contextlib import ExitStack

from .comparison import Reference, baseline, differences
from .engines import Node
from .generator import generate
from .modes import MODES


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m tools.differential",
        description=__doc__,
        epilog="modes:\n" + "\n".join(f"  {mode:10} {text}" for mode, text in MODES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--count", type=int, default=1000, help="how many programs (default: 1000)")
    add("--seed", type=int, default=0, help="the first program's; the others follow it")
    add("--mode", choices=MODES, metavar="MODE", help="default: each program's seed picks one")
    add("--every-mode", action="store_true", help="run each program in all modes")
    add("--no-node", action="store_true", help="compare with the baseline mode instead")
    add("--no-shrink", action="store_true", help="print a failing program whole")
    add("--print", action="store_true", help="print the programs, and do not run them")
    options = parser.parse_args(arguments)
    if not (options.no_node or options.print or shutil.which("node")):
        parser.error("node is not on the PATH; --no-node does without it")
    return options


def main(arguments: list[str] | None = None) -> int:
    options = parse_arguments(arguments)
    seeds = range(options.seed, options.seed + options.count)
    if options.print:
        print(*map(generate, seeds), sep="\n")
        return 0
    modes = [options.mode] if options.mode else list(MODES)
    count = 0
    with ExitStack() as stack:
        reference: Reference = baseline if options.no_node else stack.enter_context(Node()).run
        for difference in differences(seeds, reference, modes, options.every_mode):
            print(difference if options.no_shrink else difference.shrunk(reference), flush=True)
            count += 1
    print(f"{len(seeds)} programs, {count} with a difference")
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main())
