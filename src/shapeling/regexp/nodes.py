"""The syntax tree of a pattern.

The parser resolves flags and modifiers: a `Characters` node lists every case variant that it
matches, and `^` is already either the start of the input or of a line.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from shapeling.unicode.ranges import Ranges

__stops__ = "anywhere"

UNBOUNDED = 2**31 - 1
"""The largest repetition count. No string is this long."""


class Characters(NamedTuple):
    """One character out of a set: a literal, a class or the dot."""

    ranges: Ranges


class Sequence(NamedTuple):
    terms: list[Node]


class Disjunction(NamedTuple):
    alternatives: list[Node]


class Capture(NamedTuple):
    number: int
    body: Node


class Repeat(NamedTuple):
    body: Node
    min: int
    max: int
    greedy: bool
    captures: range
    """The groups inside the body, which every iteration clears."""


class Anchor(NamedTuple):
    at_end: bool
    multiline: bool


class WordBoundary(NamedTuple):
    negated: bool
    word: Ranges


class Lookaround(NamedTuple):
    body: Node
    behind: bool
    negated: bool


class Backreference(NamedTuple):
    numbers: list[int]
    """More than one for a duplicated name, of which at most one group can have matched."""
    ignore_case: bool


Node = (
    Characters
    | Sequence
    | Disjunction
    | Capture
    | Repeat
    | Anchor
    | WordBoundary
    | Lookaround
    | Backreference
)
GroupKind = Literal["capture", "plain", "=", "!", "<=", "<!"]


class Pattern(NamedTuple):
    body: Node
    unicode: bool
    """Whether a character is a code point (flags u and v) rather than a code unit."""
    group_count: int
    group_names: dict[str, list[int]]


def children(node: Node) -> list[Node]:
    if isinstance(node, Sequence):
        return node.terms
    if isinstance(node, Disjunction):
        return node.alternatives
    return [node.body] if isinstance(node, Capture | Repeat | Lookaround) else []


def walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += children(node)


def can_be_empty(node: Node) -> bool:
    """False if every match of the node consumes a character."""
    if isinstance(node, Characters):
        return False
    if isinstance(node, Sequence):
        for term in node.terms:  # noqa: SIM110 - all() would recurse through C
            if not can_be_empty(term):
                return False
        return True
    if isinstance(node, Disjunction):
        return True in [can_be_empty(alternative) for alternative in node.alternatives]
    if isinstance(node, Repeat):
        return node.min == 0 or can_be_empty(node.body)
    return can_be_empty(node.body) if isinstance(node, Capture) else True


def is_anchored(node: Node) -> bool:
    """True if the node can only match at the start of the input."""
    if isinstance(node, Sequence):
        return bool(node.terms) and is_anchored(node.terms[0])
    if isinstance(node, Disjunction):
        return False not in [is_anchored(alternative) for alternative in node.alternatives]
    if isinstance(node, Capture):
        return is_anchored(node.body)
    return isinstance(node, Anchor) and not node.at_end and not node.multiline
