"""Runs generated WebAssembly modules, and prints the seeds on which Shapeling and Node disagree."""

from __future__ import annotations

import argparse
import shutil
import sys
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from tools.wasm_binary import assemble

from .comparison import differences
from .decoding import fuzz
from .engines import WasmNode
from .generator import generate
from .mutation import mutant


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.wasm_fuzz", description=__doc__)
    add = parser.add_argument
    add("--count", type=int, default=1000, help="how many modules (default: 1000)")
    add("--seed", type=int, default=0, help="the first module's; the others follow it")
    add("--mutants", action="store_true", help="mangle the modules, and only compile them")
    add("--node", metavar="PATH", help="default: the one on the PATH, or none for mutants")
    add("--write", type=Path, metavar="FILE", help="write the first module, and do not run it")
    options = parser.parse_args(arguments)
    if not options.mutants:
        options.node = options.node or "node"
    if options.node and not shutil.which(options.node):
        parser.error(f"there is no {options.node} to run")
    return options


def compare(seeds: range, node: WasmNode) -> int:
    count = 0
    for difference in differences(seeds, node):
        print(difference, flush=True)
        count += 1
    print(f"{len(seeds)} modules, {count} with a difference")
    return 1 if count else 0


def decode_mutants(seeds: range, node: WasmNode | None) -> int:
    tally: Counter[str] = Counter()
    for seed, refusal, fault in fuzz(seeds, node):
        tally["faults" if fault else "refused" if refusal else "accepted"] += 1
        if fault:
            print(f"Seed {seed}: {fault}", flush=True)
    print(
        f"{tally.total()} mutants: {tally['accepted']} accepted, {tally['refused']} refused, "
        f"{tally['faults']} with a fault"
    )
    return 1 if tally["faults"] else 0


def main(arguments: list[str] | None = None) -> int:
    options = parse_arguments(arguments)
    seeds = range(options.seed, options.seed + options.count)
    with WasmNode(options.node) if options.node else nullcontext() as node:
        if node is None or options.mutants:
            if not options.write:
                return decode_mutants(seeds, node)
            options.write.write_bytes(mutant(options.seed))
        elif not options.write:
            return compare(seeds, node)
        else:
            options.write.write_bytes(assemble(generate(options.seed, node.has_try_table)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
