"""Finds the generated programs on which a mode disagrees with a reference."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple, TypeAlias

from .engines import TIMED_OUT, run_in_mode
from .generator import generate
from .shrinker import shrink

Reference: TypeAlias = Callable[[Sequence[str]], list[list[str]]]

BATCH_SIZE: Final = 100
SHRINKING_TIME_LIMIT: Final = 0.5


def baseline(programs: Sequence[str]) -> list[list[str]]:
    """The reference that needs no Node."""
    return [run_in_mode("baseline", program) for program in programs]


class Difference(NamedTuple):
    seed: int
    mode: str
    program: str
    expected: list[str]
    found: list[str]

    def __str__(self) -> str:
        pairs = zip_longest(self.expected, self.found, fillvalue="nothing")
        number, (expected, found) = next(
            (number, pair) for number, pair in enumerate(pairs, 1) if pair[0] != pair[1]
        )
        return (
            f"// Seed {self.seed}, {self.mode} mode, line {number} of the output\n"
            f"// expected: {expected!a:.200}\n// found:    {found!a:.200}\n{self.program}"
        )

    def shrunk(self, reference: Reference) -> Difference:
        def outcomes(program: str) -> tuple[list[str], list[str]]:
            # A cut can leave a loop with no end.
            found = run_in_mode(self.mode, program, self.seed, SHRINKING_TIME_LIMIT)
            expected = found if TIMED_OUT in found else reference([program])[0]
            return (found if TIMED_OUT in expected else expected), found

        program = shrink(self.program, lambda text: list.__ne__(*outcomes(text)))
        return Difference(self.seed, self.mode, program, *outcomes(program))


def differences(
    seeds: range, reference: Reference, modes: Sequence[str], every_mode: bool = False
) -> Iterator[Difference]:
    """Unless each program is to run in every mode, its seed picks one."""
    for start in range(0, len(seeds), BATCH_SIZE):
        batch = seeds[start : start + BATCH_SIZE]
        programs = [generate(seed) for seed in batch]
        for seed, program, expected in zip(batch, programs, reference(programs), strict=True):
            for mode in modes if every_mode else [modes[seed % len(modes)]]:
                found = run_in_mode(mode, program, seed)
                if found != expected:
                    yield Difference(seed, mode, program, expected, found)
                    break
