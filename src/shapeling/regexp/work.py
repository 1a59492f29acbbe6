"""An upper bound on the steps that `re` may take, since nothing can stop it once it has begun.

A node can end in several ways, and what follows it is tried once for each. Only those count that
get past the next character: in `a*b` that is one, and in `a*a` as many as there are characters.
"""

from typing import Final

from shapeling.unicode.ranges import Ranges

from .charsets import LINE_TERMINATORS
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
    children,
    is_anchored,
    walk,
)
from .spelling import ASCII_LIMIT, UNIT_LIMIT

__stops__ = "anywhere"

_TOO_MANY: Final = 1e30
# `re` scans a run of single characters, or compares text, this many times faster than it steps.
_SCAN_SPEED: Final = 4
_LINE_END: Final = Characters(LINE_TERMINATORS)

# What has to match after a node: the set of characters that it does not refuse at once, the steps
# that refusing another takes, and whether it cannot fail, so that the first way to it is the last.
_Rest = tuple[int, float, bool]
_Cost = tuple[float, float]  # Steps, and ways to end.

_END: Final = (-1, 0, True)
_UNKNOWN: Final = (-1, 0, False)


class Work:
    """The bounds for one pattern, on all subjects or on ASCII ones. Sets of characters are bits."""

    def __init__(self, pattern: Pattern, ascii_only: bool) -> None:
        self._body = pattern.body
        self.by_code_point = pattern.unicode and not ascii_only
        self._firsts: dict[Node, int] = {}
        # Beyond ASCII, a bit stands for a span that no set of the pattern divides.
        self._bits: dict[int, int] = {}
        if not ascii_only:
            sets = {part.ranges for part in walk(pattern.body) if type(part) is Characters}
            bounds = sorted(set(LINE_TERMINATORS).union(*sets))
            self._bits = {bound: bit for bit, bound in enumerate(bounds)}

    def match_steps(self, length: int, node: Node | None = None) -> float:
        """For one attempt of the pattern or of a part, in a subject of this length."""
        return _Estimator(self, length).cost(node or self._body, _END)[0]

    def search_steps(self, length: int) -> float:
        """For finding every match in a subject of this length."""
        if is_anchored(self._body):
            return self.match_steps(length) + length
        estimator = _Estimator(self, length, spreads_final_loops=True)
        return estimator.cost(self._body, _END)[0] * (length + 1)

    def first(self, node: Node) -> int:
        """At least the characters that a non-empty match of the node can begin with."""
        first = self._firsts.get(node)
        if first is None:
            first = self._firsts[node] = self._find_first(node)
        return first

    def _find_first(self, node: Node) -> int:
        if type(node) is Characters:
            return self._set_of(node.ranges) if self._bits else node.mask & (1 << ASCII_LIMIT) - 1
        if type(node) is Backreference:
            return -1
        first = excluded = 0
        if type(node) is not Lookaround:
            for child in children(node):
                first |= self.first(child) & ~excluded
                if type(node) is Sequence:
                    if not child.can_be_empty:
                        break
                    excluded |= self.excluded_by(child)
        return first

    def _set_of(self, ranges: Ranges) -> int:
        members = 0
        for bound in ranges:
            members ^= -1 << self._bits[bound]
        return members

    def excluded_by(self, node: Node) -> int:
        """The characters that cannot come next, if the node is such as `(?![ab]|c)`."""
        excluded = 0
        if type(node) is Lookaround and node.negated and not node.behind:
            body = node.body
            for option in body.alternatives if type(body) is Disjunction else [body]:
                if type(option) is Characters:
                    excluded |= self.first(option)
        return excluded


def _cannot_fail(node: Node) -> bool:
    if type(node) is Sequence or type(node) is Capture:
        return False not in [_cannot_fail(child) for child in children(node)]
    return type(node) is Repeat and not node.min


class _Estimator:
    def __init__(self, work: Work, length: int, spreads_final_loops: bool = False) -> None:
        self._work = work
        self._first = work.first
        self._length = length
        # A search goes on after what a final loop took, so each position pays for one iteration.
        self._spreads_final_loops = spreads_final_loops
        self._rescans = 0  # How many nodes so far may read a character more than once.
        self._refusals: dict[Node, float] = {}

    def cost(self, node: Node, rest: _Rest) -> _Cost:
        if type(node) is Sequence:
            steps, ways = self._sequence(node, rest)
        elif type(node) is Disjunction:
            steps, ways = self._disjunction(node, rest)
        elif type(node) is Repeat:
            steps, ways = self._repeat(node, rest)
        elif type(node) is Capture:
            steps, ways = self.cost(node.body, rest)
            steps += 2 * ways
        else:
            self._rescans += type(node) is Lookaround or type(node) is Backreference
            return self._refusal(node), 1
        if steps < _TOO_MANY and ways < _TOO_MANY:
            return steps, 1 if rest[2] else ways
        return min(steps, _TOO_MANY), 1 if rest[2] else min(ways, _TOO_MANY)

    def _refusal(self, node: Node) -> float:
        """The steps to refuse a character that cannot be first. For an atom, all that it takes."""
        steps = self._refusals.get(node)
        if steps is not None:
            return steps
        steps = 1.0
        if type(node) is Characters:
            if self._work.by_code_point and node.ranges and node.ranges[-1] > UNIT_LIMIT:
                steps += len(node.ranges) / 8  # It is spelled as alternatives.
        elif type(node) is Backreference:
            steps += self._length / _SCAN_SPEED
        elif type(node) is Lookaround:
            inner = _Estimator(self._work, self._length)
            inner._refusals = self._refusals
            steps += inner.cost(node.body, _UNKNOWN if node.behind else _END)[0]
        else:
            for child in children(node):
                steps += self._refusal(child)
                if not child.can_be_empty and type(node) is Sequence:
                    break
        self._refusals[node] = steps
        return steps

    def _before(self, node: Node, rest: _Rest) -> _Rest:
        """The node and then the rest."""
        if not node.can_be_empty:
            return self._first(node), self._refusal(node), False
        if type(node) is Anchor and node.at_end:
            return self._first(_LINE_END) if node.multiline else 0, 1, False
        if type(node) is Disjunction:  # Such as `\n|$`, which lets no other character by.
            first, refusal = 0, 1.0
            for alternative in node.alternatives:
                each = self._before(alternative, rest)
                first, refusal = first | each[0], refusal + each[1]
            return first, refusal, False
        first = self._first(node) | rest[0] & ~self._work.excluded_by(node)
        return first, self._refusal(node) + rest[1], rest[2] and _cannot_fail(node)

    def _sequence(self, node: Sequence, rest: _Rest) -> _Cost:
        steps, ways = 1.0, 1.0
        pending = None  # A term that has yet to be put before `rest`.
        for term in reversed(node.terms):
            if type(term) is Characters:
                steps += self._refusals.get(term) or self._refusal(term)
            else:
                rest = rest if pending is None else self._before(pending, rest)
                term_steps, term_ways = self.cost(term, rest)
                steps = min(term_steps + term_ways * steps, _TOO_MANY)
                ways = min(term_ways * ways, _TOO_MANY)
            pending = term
        return steps, ways

    def _disjunction(self, node: Disjunction, rest: _Rest) -> _Cost:
        steps = all_ways = most_ways = 0.0
        firsts = overlap = empties = 0
        for alternative in node.alternatives:
            each_steps, ways = self.cost(alternative, rest)
            steps, all_ways, most_ways = steps + each_steps, all_ways + ways, max(most_ways, ways)
            if alternative.can_be_empty:
                first, empties = self._before(alternative, rest)[0], empties + 1
            else:
                first = self._first(alternative)
            firsts, overlap = firsts | first, overlap | firsts & first
        steps += empties * rest[1]
        if empties <= 1 and not overlap:
            return steps, most_ways
        self._rescans += 1
        return steps, all_ways

    def _repeat(self, node: Repeat, rest: _Rest) -> _Cost:
        body, rescans = node.body, self._rescans
        rest_first, rest_refusal, is_certain = rest
        first, refusal = self._first(body), self._refusal(body) + rest_refusal
        is_final = is_certain and node.min <= 1
        inner = rest if node.max <= 1 else (first | rest_first, refusal, is_final)
        steps, ways = self.cost(body, inner)
        steps += 1 + rest_refusal
        count = min(node.max, self._length + node.min)
        if is_certain and self._spreads_final_loops and ways == 1:
            count = min(count, node.min + 1)
        is_clear = not body.can_be_empty and (
            node.min == node.max or is_certain or not first & rest_first
        )
        exits = 1 if is_clear else max(count - node.min, 0) + 1
        self._rescans += not is_clear
        if ways > 1:
            paths = min(ways ** min(count, 10), _TOO_MANY) ** min(max(count / 10, 1), 10)
            return 2 * paths / ways * steps, paths * min(exits, 2)
        is_scan = type(body) is Characters and self._refusal(body) == 1
        total = count * steps / (_SCAN_SPEED if is_scan else 1) + steps
        if self._rescans == rescans and total > self._length:
            # However its loops nest, each character is taken once and given back once.
            each = sum([self._refusal(p) if type(p) is Characters else 1 for p in walk(body)])
            total = min(total, (self._length + 1) * (each + refusal))
        return total, exits
