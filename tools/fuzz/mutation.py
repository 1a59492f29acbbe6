"""Makes new texts by cutting and splicing those of a corpus."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random


class Mutator:
    def __init__(self, texts: Sequence[str], token: str, pieces: Sequence[str]) -> None:
        """`token` is a pattern for the runs of characters that mostly stay together."""
        self._texts = [re.findall(f"(?s){token}|.", text) for text in texts]
        self._pieces = sorted({*pieces, *(each for text in self._texts for each in text)})

    def text(self, rng: Random) -> str:
        tokens = list(rng.choice(self._texts))
        for _ in range(rng.choice((1, 1, 1, 2, 2, 3, 6))):
            start = rng.randint(0, len(tokens))
            end = start + rng.choice((0, 0, 1, 1, 1, 2, 4, len(tokens)))
            tokens[start:end] = self._replacement(rng, tokens[start:end])
        return "".join(tokens)

    def _replacement(self, rng: Random, old: list[str]) -> list[str]:
        roll = rng.random()
        if roll < 0.2:
            return []
        if roll < 0.3:
            return old * 2
        if roll < 0.4:
            return ["".join(old)[rng.randint(0, 2) : rng.randint(1, 4)]]
        if roll < 0.7:
            return [rng.choice(self._pieces)]
        other = rng.choice(self._texts)
        if roll < 0.8:
            return other
        start = rng.randrange(len(other))
        return other[start : start + rng.randint(1, 8)]
