"""Matching the end of a string as if it were all of it, so that a slice need not be copied.

Only `^`, `\\b` and lookbehinds can tell the two apart, and only near the start. So the attempt at
the start gets a pattern in which those are already decided.
"""

from .nodes import (
    EMPTY,
    NOTHING,
    Anchor,
    Capture,
    Characters,
    Disjunction,
    Lookaround,
    Node,
    Pattern,
    Repeat,
    Sequence,
    WordBoundary,
    walk,
)

__stops__ = "anywhere"

# Where a node is tried.
_AT_START, _ANYWHERE, _PAST_START = range(3)


class _UndecidedError(Exception):
    pass


def for_start(pattern: Pattern) -> Pattern | None:
    """What matches at any position as the pattern would if the subject began there, if it is known.

    The pattern itself then looks back by one character at most, so it serves for later positions.
    """
    if not any(map(_looks_back, walk(pattern.body))):
        return pattern
    try:
        return pattern.with_body(_decide(pattern.body, _AT_START))
    except _UndecidedError:
        return None


def _looks_back(node: Node) -> bool:
    if type(node) is Lookaround:
        return node.behind
    return type(node) is WordBoundary or (type(node) is Anchor and not node.at_end)


def _decide(node: Node, where: int) -> Node:
    if _looks_back(node):
        return _decide_assertion(node, where)
    match node:
        case Sequence():
            terms = []
            for term in node.terms:
                terms.append(_decide(term, where))
                where = _after(term, where)
            return Sequence(terms)
        case Disjunction():
            return Disjunction([_decide(each, where) for each in node.alternatives])
        case Capture():
            return Capture(node.number, _decide(node.body, where))
        case Repeat():
            body = _decide(node.body, where if node.max <= 1 else max(where, _ANYWHERE))
            return Repeat(body, node.min, node.max, node.greedy, node.captures)
        case Lookaround():
            return Lookaround(_decide(node.body, where), False, node.negated)
    return node


def _after(node: Node, where: int) -> int:
    if type(node) in (Anchor, WordBoundary, Lookaround):
        return where
    return max(where, _ANYWHERE) if node.can_be_empty else _PAST_START


def _decide_assertion(node: Node, where: int) -> Node:
    if where == _ANYWHERE or (type(node) is Lookaround and type(node.body) is not Characters):
        raise _UndecidedError
    if where == _PAST_START:
        return node
    if type(node) is WordBoundary:
        return Lookaround(Characters(node.word), False, node.negated)
    return NOTHING if type(node) is Lookaround and not node.negated else EMPTY
