"""Feeds mutants to the decoder. What it accepts is compiled too, which must not fail either."""

from __future__ import annotations

import re
import time
import traceback
import warnings
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from shapeling.wasm.compiling import CompiledModule
from shapeling.wasm.errors import CompileError

from .engines import WasmNode
from .mutation import mutant

_BATCH_SIZE: Final = 500
_MAX_SECONDS: Final = 1  # Of CPU time, to refuse a module.
# V8 lets a tag's attribute be padded, which the specification does not.
_WE_ALONE_REFUSE: Final = re.compile("proposal, which is not supported|attribute of a tag")
# Here, a table that is too large fails as it is made.
_V8_ALONE_REFUSES: Final = re.compile("mix of legacy and new exception|initial table size")


class Outcome(NamedTuple):
    seed: int
    refusal: str | None
    fault: str | None


def refusal(data: bytes) -> str | None:
    start = time.process_time()
    try:
        compiled = CompiledModule(data, use_cache=False)
    except CompileError as error:
        if not 0 <= error.offset <= len(data):
            raise AssertionError(f"{error} is outside the module") from error
        if (seconds := time.process_time() - start) > _MAX_SECONDS:
            raise AssertionError(f"{error} took {seconds:.1f} s") from error
        return str(error)
    for index in compiled.module.bodies:
        compiled.function(index)
    return None


def fuzz(seeds: Sequence[int], node: WasmNode | None = None) -> Iterator[Outcome]:
    """With a Node, it is also a fault to disagree with it on what is valid."""
    for start in range(0, len(seeds), _BATCH_SIZE):
        batch = seeds[start : start + _BATCH_SIZE]
        modules = [*map(mutant, batch)]
        outcomes = map(_outcome, batch, modules)
        yield from map(_judged, outcomes, node.refusals(modules)) if node else outcomes


def _outcome(seed: int, data: bytes) -> Outcome:
    try:
        with warnings.catch_warnings(action="error"):  # Users would see them.
            return Outcome(seed, refusal(data), None)
    except Exception:
        return Outcome(seed, None, traceback.format_exc(limit=-3))


def _judged(outcome: Outcome, theirs: str | None) -> Outcome:
    ours = outcome.refusal
    if ours and not theirs and not _WE_ALONE_REFUSE.search(ours):
        return outcome._replace(fault=f"Node accepts what is refused with: {ours}")
    if theirs and not (ours or outcome.fault) and not _V8_ALONE_REFUSES.search(theirs):
        return outcome._replace(fault=f"It is accepted, but Node gives {theirs}")
    return outcome
