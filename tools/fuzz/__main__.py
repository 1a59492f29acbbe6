"""Fuzzes the parsers, and prints each input that gives neither a tree nor a syntax error."""

from __future__ import annotations

import argparse
import sys
from collections import Counter

from .targets import fuzz


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="inputs (default: 10000)")
    parser.add_argument("--seed", type=int, default=0, help="the first input's; the others follow")
    options = parser.parse_args(arguments)
    tally: Counter[str] = Counter()
    for seed, case, accepted, fault in fuzz(range(options.seed, options.seed + options.count)):
        tally["faults" if fault else "accepted" if accepted else "refused"] += 1
        if fault:
            print(f"Seed {seed}: {case!a}\n{fault}", flush=True)
    print(
        f"{tally.total()} inputs: {tally['accepted']} accepted, {tally['refused']} refused, "
        f"{tally['faults']} with a Python exception"
    )
    return 1 if tally["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
