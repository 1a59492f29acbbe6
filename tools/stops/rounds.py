"""One round is one new process, since some first uses come only once in each."""

from __future__ import annotations

import random
import sys
import traceback
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Final

from .subject import WAYS, Subject, interrupt_instead

STOPS_PER_ROUND: Final = 100
THREADS: Final = 8
_STOPS_PER_CONTEXT: Final = 5
_SWITCH_INTERVAL: Final = 1e-6
_MEMORY_LIMIT: Final = 1 << 30


@dataclass
class Round:
    seed: int
    expected: dict[str, str]  # What each family gives in a process where nothing is stopped.
    ways: Sequence[str]
    stops: int = 0
    damage: list[str] = field(default_factory=list)

    def run(self, is_threaded: bool) -> Round:
        sys.unraisablehook = interrupt_instead
        if not is_threaded:
            self.stops = self._stop_many(random.Random(self.seed), self.ways, STOPS_PER_ROUND)
            return self
        sys.setswitchinterval(_SWITCH_INTERVAL)
        with ThreadPoolExecutor(THREADS) as pool:
            self.stops = sum(pool.map(self._run_thread, range(THREADS)))
        return self

    def _run_thread(self, number: int) -> int:
        # All begin with the same family, so that they race for its first use.
        first = random.Random(self.seed).choice(list(self.expected))
        self._examine(Subject(), first, "a race")
        rng = random.Random(f"{self.seed}/{number}")
        return self._stop_many(rng, self.ways, STOPS_PER_ROUND // THREADS)

    def _stop_many(self, rng: random.Random, ways: Sequence[str], count: int) -> int:
        stops = 0
        while stops < count and not self.damage:
            family = rng.choice(list(self.expected))
            with Subject(memory_limit=rng.choice((None, None, _MEMORY_LIMIT))) as subject:
                for _ in range(_STOPS_PER_CONTEXT):
                    way = rng.choice(ways)
                    try:
                        stops += WAYS[way](subject, family, rng)
                    except Exception:
                        self._note(family, way)
                    self._examine(subject, family, way)
                    if self.damage:
                        break
        return stops

    def _examine(self, subject: Subject, family: str, cause: str) -> None:
        try:
            subject.examine(family, self.expected[family])
        except Exception:
            self._note(family, cause)

    def _note(self, family: str, cause: str) -> None:
        self.damage.append(f"{family}, after {cause}:\n{traceback.format_exc(limit=-6)}")
