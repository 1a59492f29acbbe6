"""The feedback vector: what a function's slow paths have seen, site by site.

It starts with what the interpreter saw. Fast paths record nothing. Once a function's slow paths
have run often enough, it is compiled again to suit what they saw. Under inspection there are no
fast paths, and each slot also keeps an inline cache.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

__stops__ = "anywhere"

# The bits of `Site.seen`.
SMALL_INTEGER: Final = 1 << 0  # One that CPython stores in a single digit.
WIDE_INTEGER: Final = 1 << 1
DOUBLE: Final = 1 << 2
STRING: Final = 1 << 3
ROPE: Final = 1 << 4
BOOLEAN: Final = 1 << 5
OBJECT: Final = 1 << 6
OTHER: Final = 1 << 7  # Whatever no fast path of the site would take.
MOSTLY_DOUBLE: Final = 1 << 8
ELEMENT: Final = 1 << 9
OUT_OF_BOUNDS: Final = 1 << 10
NAMED_KEY: Final = 1 << 11
HOLE: Final = 1 << 12
UNCACHEABLE: Final = 1 << 13
DICTIONARY_ENTRY: Final = 1 << 14  # An own data property of an object in dictionary mode.
UNDEFINED: Final = 1 << 15  # As an operand.
NEW_FIELD: Final = 1 << 16  # A store has added an in-object field.
OVERFLOW_FIELD: Final = 1 << 17  # An own field that is not in the object, but in `properties`.
BEYOND_INT32: Final = 1 << 18  # A wide integer that a bitwise operator has to wrap.
INTEGER: Final = SMALL_INTEGER | WIDE_INTEGER
NUMBER: Final = INTEGER | DOUBLE

MAX_SMALL_INTEGER: Final = 2**30 - 1

# A site reports to its vector each time it has run this many more times.
REPORT_INTERVAL: Final = 32
# Compiling a site costs about as much as running its slow path this many times.
RUNS_PER_SITE: Final = 24


def _merged(hints: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return hints | {name: hints.get(name, 0) | bits for name, bits in more.items()}


class FeedbackVector:
    __slots__ = ("generation", "hints", "learnt", "on_hot", "runs", "slots")

    def __init__(self, on_hot: Callable[[], None]) -> None:
        self.slots: dict[str, Site] = {}
        self.learnt: dict[str, int] = {}  # From the interpreter, and from the code cache.
        self.hints: dict[str, int] = {}  # What the current code was compiled for.
        self.generation = 0
        self.runs = 0
        self.on_hot = on_hot

    def learn(self, hints: dict[str, int]) -> None:
        """The table is not changed, now or later, so it may be one that others share."""
        self.learnt = _merged(self.learnt, hints) if self.learnt else hints

    def current_hints(self) -> dict[str, int]:
        own = {name: site.hint() for name, site in self.slots.items() if site.count}
        return _merged(self.learnt, own) if own else self.learnt

    def report(self) -> None:
        self.runs += REPORT_INTERVAL
        # Each recompilation must be earned twice as hard as the last.
        if self.runs >= (len(self.slots) + 2) * RUNS_PER_SITE << self.generation:
            self.runs = 0
            if self.current_hints() != self.hints:
                self.generation += 1
                self.on_hot()


class Site:
    """One slot of a feedback vector. Subclasses are the slow paths themselves."""

    __slots__ = ("count", "seen", "vector")

    def __init__(self, vector: FeedbackVector) -> None:
        self.vector = vector
        self.count = 0
        self.seen = 0

    def record(self, seen: int) -> None:
        self.seen |= seen
        self.count = count = self.count + 1
        if not count % REPORT_INTERVAL:
            self.vector.report()

    def hint(self) -> int:
        """What the compiler should prepare for; never 0 once the site has run."""
        return self.seen


def site_name(kind: str, offset: int) -> str:
    """The key of a slot in the feedback vector.

    Unary operators give a negative offset, to keep clear of a binary one at the same place.
    """
    return f"{kind}{offset}" if offset >= 0 else f"{kind}_{-offset - 1}"


def site_offset(name: str) -> int:
    """Where in the source the slot with this key is."""
    return int(name.lstrip("abcdefghijklmnopqrstuvwxyz_"))
