"""Finds the generated modules that do in Shapeling what they do not in Node."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from tools.wasm_binary import assemble

from .engines import WasmNode, run_in_shapeling
from .generator import generate

_BATCH_SIZE: Final = 50
# Releases of V8 differ in how they tell these traps apart.
_TABLE_TRAPS: Final = re.compile(r"(null function|function signature mismatch).*")


class Difference(NamedTuple):
    seed: int
    line: int
    expected: str
    found: str

    def __str__(self) -> str:
        return (
            f"Seed {self.seed}, line {self.line} of the outcome\n"
            f"  expected: {self.expected}\n  found:    {self.found}"
        )


def differences(seeds: Sequence[int], node: WasmNode) -> Iterator[Difference]:
    for start in range(0, len(seeds), _BATCH_SIZE):
        batch = seeds[start : start + _BATCH_SIZE]
        modules = [assemble(generate(seed, node.has_try_table)) for seed in batch]
        outcomes = zip(batch, node.outcomes(modules), run_in_shapeling(modules), strict=True)
        for seed, expected, found in outcomes:
            for number, pair in enumerate(zip_longest(expected, found, fillvalue="nothing"), 1):
                if pair[0] != pair[1] and len({_TABLE_TRAPS.sub("", line) for line in pair}) > 1:
                    yield Difference(seed, number, *pair)
                    break
