"""The syntax tree of a pattern. A node never changes, so patterns share the small ones.

The parser resolves flags and modifiers: a `Characters` node lists every case variant that it
matches, and `^` is already either the start of the input or of a line.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, final

from shapeling.unicode.ranges import Ranges

__stops__ = "anywhere"

UNBOUNDED = 2**31 - 1
"""The largest repetition count. No string is this long."""


@final
class Characters:
    """One character out of a set: a literal, a class or the dot."""

    __slots__ = ("mask", "ranges")
    can_be_empty = False  # False if every match of a node consumes a character.

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        # A bit for each member in ASCII. If there is any other member, all higher bits are set.
        mask = 0
        for bound in ranges:
            if bound > 0x80:
                mask |= -1 << 0x80
                break
            mask ^= -1 << bound
        self.mask = mask


@final
class Sequence:
    __slots__ = ("can_be_empty", "terms")

    def __init__(self, terms: list[Node]) -> None:
        self.terms = terms
        self.can_be_empty = True
        for term in terms:
            if not term.can_be_empty:
                self.can_be_empty = False
                break


@final
class Disjunction:
    __slots__ = ("alternatives", "can_be_empty")

    def __init__(self, alternatives: list[Node]) -> None:
        self.alternatives = alternatives
        self.can_be_empty: bool = True in [each.can_be_empty for each in alternatives]


@final
class Capture:
    __slots__ = ("body", "can_be_empty", "number")

    def __init__(self, number: int, body: Node) -> None:
        self.number = number
        self.body = body
        self.can_be_empty: bool = body.can_be_empty


@final
class Repeat:
    __slots__ = ("body", "can_be_empty", "captures", "greedy", "max", "min")

    def __init__(self, body: Node, min: int, max: int, greedy: bool, captures: range) -> None:
        self.body = body
        self.min = min
        self.max = max
        self.greedy = greedy
        self.captures = captures  # The groups inside the body, which every iteration clears.
        self.can_be_empty: bool = not min or body.can_be_empty


@final
class Anchor:
    __slots__ = ("at_end", "multiline")
    can_be_empty = True

    def __init__(self, at_end: bool, multiline: bool) -> None:
        self.at_end = at_end
        self.multiline = multiline


@final
class WordBoundary:
    __slots__ = ("negated", "word")
    can_be_empty = True

    def __init__(self, negated: bool, word: Ranges) -> None:
        self.negated = negated
        self.word = word


@final
class Lookaround:
    __slots__ = ("behind", "body", "negated")
    can_be_empty = True

    def __init__(self, body: Node, behind: bool, negated: bool) -> None:
        self.body = body
        self.behind = behind
        self.negated = negated


@final
class Backreference:
    __slots__ = ("ignore_case", "numbers")
    can_be_empty = True

    def __init__(self, numbers: list[int], ignore_case: bool) -> None:
        # More than one for a duplicated name, of which at most one group can have matched.
        self.numbers = numbers
        self.ignore_case = ignore_case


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

EMPTY = Sequence([])
NOTHING = Characters(())


class Pattern:
    __slots__ = ("body", "group_count", "group_names", "unicode")

    def __init__(
        self, body: Node, unicode: bool, group_count: int, group_names: dict[str, list[int]]
    ) -> None:
        self.body = body
        self.unicode = unicode  # Whether a character is a code point rather than a code unit.
        self.group_count = group_count
        self.group_names = group_names

    def with_body(self, body: Node) -> Pattern:
        return Pattern(body, self.unicode, self.group_count, self.group_names)


def children(node: Node) -> list[Node]:
    if type(node) is Sequence:
        return node.terms
    if type(node) is Disjunction:
        return node.alternatives
    if type(node) is Capture or type(node) is Repeat or type(node) is Lookaround:
        return [node.body]
    return []


def walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if type(node) is not Characters:
            pending += children(node)


def first_mask(node: Node) -> int:
    """At least the characters that a non-empty match can begin with, as `Characters.mask`."""
    if type(node) is Characters:
        return node.mask
    if type(node) is Backreference:
        return -1
    mask = 0
    if type(node) is not Lookaround:
        for child in children(node):
            mask |= first_mask(child)
            if not child.can_be_empty and type(node) is Sequence:
                break
    return mask


def is_anchored(node: Node) -> bool:
    """True if the node can only match at the start of the input."""
    if type(node) is Sequence:
        return bool(node.terms) and is_anchored(node.terms[0])
    if type(node) is Disjunction:
        for alternative in node.alternatives:  # noqa: SIM110 - all() would recurse through C
            if not is_anchored(alternative):
                return False
        return True
    if type(node) is Capture:
        return is_anchored(node.body)
    return type(node) is Anchor and not node.at_end and not node.multiline


def ends_at_end(node: Node) -> bool:
    """True if a match of the node can only end where the input does."""
    if type(node) is Sequence:
        return bool(node.terms) and ends_at_end(node.terms[-1])
    if type(node) is Disjunction or type(node) is Capture:
        for child in children(node):  # noqa: SIM110 - all() would recurse through C
            if not ends_at_end(child):
                return False
        return True
    return type(node) is Anchor and node.at_end and not node.multiline


def max_length(node: Node) -> int:
    """The most characters that a match can have, or UNBOUNDED."""
    if type(node) is Characters:
        return 1
    if type(node) is Backreference:
        return UNBOUNDED
    if type(node) is Lookaround:
        return 0
    lengths = [max_length(child) for child in children(node)]
    length = max(lengths) if type(node) is Disjunction else sum(lengths)
    return min(length * node.max if type(node) is Repeat else length, UNBOUNDED)
