"""The head of a pattern: as much of its beginning as `re` can try within a number of steps.

It matches wherever the pattern does, so `re` can rule out most positions even for a pattern that
it must not run.
"""

from bisect import bisect_left
from collections.abc import Callable

from .nodes import EMPTY, Capture, Disjunction, Node, Repeat, Sequence

__stops__ = "anywhere"


def head(node: Node, steps: Callable[[Node], float], budget: float) -> Node:
    """It takes about `budget` steps at most."""
    if type(node) is Disjunction:
        share = budget / len(node.alternatives)
        return Disjunction([head(each, steps, share) for each in node.alternatives])
    if type(node) is Capture:
        return head(node.body, steps, budget)
    if steps(node) <= budget:
        return node
    if type(node) is Repeat and node.min:
        return head(node.body, steps, budget)
    if type(node) is not Sequence or not node.terms:
        return EMPTY
    terms = node.terms
    ends = range(1, len(terms))
    count = bisect_left(ends, True, key=lambda end: steps(Sequence(terms[:end])) > budget)
    longer = Sequence([*terms[:count], head(terms[count], steps, budget / 2)])
    return longer if steps(longer) <= budget else Sequence(terms[:count])
