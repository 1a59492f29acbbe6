"""Finds the generated modules that do in Shapeling what they do not in Node."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from tools.wasm_binary import assemble

from .engines import WasmNode, run_in_shapeling
from .generator import generate

_BATCH_SIZE: Final = 50
_BAD_CALLEE: Final = "null function or function signature mismatch"
# The messages of V8's that may stand for another of ours.
_ALSO_MEANS: Final = {
    "null function": _BAD_CALLEE,  # Later releases tell the two apart.
    "function signature mismatch": _BAD_CALLEE,
    "table index is out of bounds": "element segment out of bounds",  # If the index is huge.
}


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


def _agree(expected: str, found: str) -> bool:
    head, separator, message = expected.rpartition(": ")
    return found in (expected, head + separator + _ALSO_MEANS.get(message, message))


def differences(seeds: Sequence[int], node: WasmNode) -> Iterator[Difference]:
    for start in range(0, len(seeds), _BATCH_SIZE):
        batch = seeds[start : start + _BATCH_SIZE]
        modules = [assemble(generate(seed, node.has_try_table)) for seed in batch]
        outcomes = zip(batch, node.outcomes(modules), run_in_shapeling(modules), strict=True)
        for seed, expected, found in outcomes:
            for number, pair in enumerate(zip_longest(expected, found, fillvalue="nothing"), 1):
                if not _agree(*pair):
                    yield Difference(seed, number, *pair)
                    break
