"""An upper bound on the steps that `re` may take, since nothing can stop it once it has begun.

A node can end in several ways, and what follows it is tried once for each. Only those count that
get past the next character: in `a*b` that is one, and in `a*a` as many as there are characters.
"""

from typing import Final, NamedTuple

from shapeling.unicode.ranges import Ranges, intersection, size, union

from .bytecode import first_characters
from .charsets import EVERYTHING, LINE_TERMINATORS
from .nodes import (
    Anchor,
    Backreference,
    Capture,
    Characters,
    Disjunction,
    Lookaround,
    Node,
    Pattern,
    Repeat,
    Sequence,
    can_be_empty,
    children,
    is_anchored,
    walk,
)
from .spelling import UNIT_LIMIT

__stops__ = "anywhere"

_TOO_MANY: Final = 1e30
# `re` scans a run of single characters, or compares text, this many times faster than it steps.
_SCAN_SPEED: Final = 4


class _Rest(NamedTuple):
    """What has to match after a node."""

    first: Ranges  # The characters that it does not refuse at once.
    refusal: float  # The steps that refusing another takes.
    is_certain: bool  # It cannot fail, so the first way to reach it is the last.


class _Cost(NamedTuple):
    steps: float
    ways: float


_END: Final = _Rest(EVERYTHING, 0, True)
_UNKNOWN: Final = _Rest(EVERYTHING, 0, False)


def match_steps(pattern: Pattern, length: int) -> float:
    """For one attempt, at one position in a subject of this length."""
    return _Estimator(pattern, length).cost(pattern.body, _END).steps


def search_steps(pattern: Pattern, length: int) -> float:
    """For finding every match in a subject of this length."""
    if is_anchored(pattern.body):
        return match_steps(pattern, length) + length
    estimator = _Estimator(pattern, length, spreads_final_loops=True)
    return estimator.cost(pattern.body, _END).steps * (length + 1)


def _cannot_fail(node: Node) -> bool:
    if isinstance(node, Sequence | Capture):
        return all(map(_cannot_fail, children(node)))
    return isinstance(node, Repeat) and not node.min


class _Estimator:
    def __init__(self, pattern: Pattern, length: int, spreads_final_loops: bool = False) -> None:
        self._pattern = pattern
        self._length = length
        # A search goes on after what a final loop took, so each position pays for one iteration.
        self._spreads_final_loops = spreads_final_loops
        self._rescans = 0  # How many nodes so far may read a character more than once.
        self._lookarounds: dict[int, float] = {}

    def cost(self, node: Node, rest: _Rest) -> _Cost:
        match node:
            case Sequence():
                steps, ways = self._sequence(node, rest)
            case Disjunction():
                steps, ways = self._disjunction(node, rest)
            case Repeat():
                steps, ways = self._repeat(node, rest)
            case Capture():
                steps, ways = self.cost(node.body, rest)
                steps += 2 * ways
            case _:
                self._rescans += isinstance(node, Lookaround | Backreference)
                steps, ways = self._atom(node), 1
        return _Cost(min(steps, _TOO_MANY), 1 if rest.is_certain else min(ways, _TOO_MANY))

    def _atom(self, node: Node) -> float:
        match node:
            case Characters(ranges) if self._pattern.unicode and ranges and ranges[-1] > UNIT_LIMIT:
                return 1 + len(ranges) / 8  # It is spelled as alternatives.
            case Backreference():
                return 1 + self._length / _SCAN_SPEED
            case Lookaround():
                if id(node) not in self._lookarounds:
                    inner = _Estimator(self._pattern, self._length)
                    cost = inner.cost(node.body, _UNKNOWN if node.behind else _END)
                    self._lookarounds[id(node)] = 1 + cost.steps
                return self._lookarounds[id(node)]
        return 1

    def _refusal(self, node: Node) -> float:
        if not isinstance(node, Sequence | Disjunction | Repeat | Capture):
            return self._atom(node)
        steps = 1.0
        for child in children(node):
            steps += self._refusal(child)
            if isinstance(node, Sequence) and not can_be_empty(child):
                break
        return steps

    def _before(self, node: Node, rest: _Rest) -> _Rest:
        """The node and then the rest."""
        if isinstance(node, Anchor) and node.at_end:
            return _Rest(LINE_TERMINATORS if node.multiline else (), 1, False)
        if not can_be_empty(node):
            return _Rest(first_characters(node), self._refusal(node), False)
        if isinstance(node, Disjunction):  # Such as `\n|$`, which lets no other character by.
            rests = [self._before(each, rest) for each in node.alternatives]
            first = union(*[each.first for each in rests])
            return _Rest(first, 1 + sum([each.refusal for each in rests]), False)
        first = union(first_characters(node), rest.first)
        is_certain = rest.is_certain and _cannot_fail(node)
        return _Rest(first, self._refusal(node) + rest.refusal, is_certain)

    def _sequence(self, node: Sequence, rest: _Rest) -> _Cost:
        steps, ways = 1.0, 1.0
        for term in reversed(node.terms):
            cost = self.cost(term, rest)
            steps = min(cost.steps + cost.ways * steps, _TOO_MANY)
            ways = min(cost.ways * ways, _TOO_MANY)
            rest = self._before(term, rest)
        return _Cost(steps, ways)

    def _disjunction(self, node: Disjunction, rest: _Rest) -> _Cost:
        costs = [self.cost(each, rest) for each in node.alternatives]
        firsts = [self._before(each, rest).first for each in node.alternatives]
        empties = [can_be_empty(each) for each in node.alternatives].count(True)
        steps = sum([cost.steps for cost in costs]) + empties * rest.refusal
        if empties <= 1 and size(union(*firsts)) == sum(map(size, firsts)):
            return _Cost(steps, max([cost.ways for cost in costs]))
        self._rescans += 1
        return _Cost(steps, sum([cost.ways for cost in costs]))

    def _repeat(self, node: Repeat, rest: _Rest) -> _Cost:
        body, rescans = node.body, self._rescans
        first, refusal = first_characters(body), self._refusal(body) + rest.refusal
        is_final = rest.is_certain and node.min <= 1
        inner = rest if node.max <= 1 else _Rest(union(first, rest.first), refusal, is_final)
        steps, ways = self.cost(body, inner)
        steps += 1 + rest.refusal
        count = min(node.max, self._length + node.min)
        if rest.is_certain and self._spreads_final_loops and ways == 1:
            count = min(count, node.min + 1)
        is_clear = not can_be_empty(body) and (
            node.min == node.max or rest.is_certain or not intersection(first, rest.first)
        )
        exits = 1 if is_clear else max(count - node.min, 0) + 1
        self._rescans += not is_clear
        if ways > 1:
            paths = min(ways ** min(count, 10), _TOO_MANY) ** min(max(count / 10, 1), 10)
            return _Cost(2 * paths / ways * steps, paths * min(exits, 2))
        total = count * steps / (_SCAN_SPEED if isinstance(body, Characters) else 1) + steps
        if self._rescans == rescans:
            # However its loops nest, each character is taken once and given back once.
            each = sum([self._atom(part) for part in walk(body)]) + refusal
            total = min(total, (self._length + 1) * each)
        return _Cost(total, exits)
