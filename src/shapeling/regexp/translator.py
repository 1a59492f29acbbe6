"""Translation of a pattern to Python's `re`.

Classes, case and anchors are spelled out, which leaves two differences in meaning. JavaScript
clears a loop's captures at each iteration, and it rejects an optional iteration that matches
nothing; `re` does neither. Unless a backreference observes them, these change which captures and
which end a match has, but never whether there is a match at a position. A translation therefore
names its *suspect* groups: a match in which none of them took part is exactly JavaScript's.
"""

import re
from itertools import zip_longest
from typing import NamedTuple

from shapeling.unicode.ranges import Ranges, clip, intersection

from .charsets import NOT_LINE_TERMINATORS, WORD
from .nodes import (
    UNBOUNDED,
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
    WordBoundary,
    can_be_empty,
    children,
    walk,
)
from .spelling import (
    ASCII_LIMIT,
    NEVER,
    NOT_INSIDE_PAIR,
    UNIT_LIMIT,
    has_every_surrogate,
    involves_surrogates,
    spell_code_points,
    spell_units,
)

__stops__ = "anywhere"

RE_FLAGS = re.ASCII | re.DOTALL

_WHOLE_MATCH = 0
_MAX_LOOKBEHIND_OPTIONS = 64
_MAX_LOOKBEHIND_LENGTH = 20_000
_MAX_EMPTY_ITERATIONS = 1000
_MAX_REFERENCED_GROUP = 99  # `re` reads three digits as an octal escape.
_QUANTIFIERS = {(0, UNBOUNDED): "*", (1, UNBOUNDED): "+", (0, 1): "?"}
_CASELESS_LETTERS: dict[Ranges, str] = {
    (upper, upper + 1, upper + 0x20, upper + 0x21): chr(upper) for upper in range(0x41, 0x5B)
}


class Translation(NamedTuple):
    source: str
    suspects: tuple[int, ...]
    """Groups that `re` may get wrong. Group 0 means that only the start can be trusted."""


class _UntranslatableError(Exception):
    pass


def translate(pattern: Pattern, ascii_only: bool) -> Translation | None:
    """Translate for all subjects or, more simply, for ASCII ones. None if `re` cannot do it."""
    try:
        return _Translator(pattern, ascii_only).translate()
    except _UntranslatableError:
        return None


class _Translator:
    def __init__(self, pattern: Pattern, ascii_only: bool) -> None:
        self.pattern = pattern
        self.limit = ASCII_LIMIT if ascii_only else UNIT_LIMIT
        self.by_code_point = pattern.unicode and not ascii_only
        self.may_start_inside_pair = False
        self.closed_groups: dict[int, Node] = {}
        self.certain: frozenset[int] = frozenset()
        self.empty_iterations = 1  # That the loops around this point must make, multiplied.
        """Groups that every way to this point sets, in the latest iteration of their loops."""
        self.negated: set[int] = set()
        """Groups in negative lookarounds, which no match keeps."""
        self.has_references = False
        self.risky_references: set[int] = set()
        self.suspects: set[int] = set()

    def translate(self) -> Translation:
        body = self.pattern.body
        source = self.disjunction(body)
        if self.has_references and self.suspects & {_WHOLE_MATCH, *self.risky_references}:
            raise _UntranslatableError
        if self.by_code_point and (self.may_start_inside_pair or can_be_empty(body)):
            source = f"{NOT_INSIDE_PAIR}(?:{source})"
        return Translation(source, tuple(sorted(self.suspects)))

    def disjunction(self, node: Node) -> str:
        if isinstance(node, Disjunction):
            return "|".join([self.optional(alternative) for alternative in node.alternatives])
        return self.term(node)

    def optional(self, node: Node) -> str:
        """Translate a node whose groups may be unset afterwards."""
        certain = self.certain
        source = self.disjunction(node)
        self.certain = certain
        return source

    def term(self, node: Node) -> str:
        match node:
            case Characters():
                return self.characters(node.ranges)
            case Sequence():
                return self.sequence(node.terms)
            case Disjunction():
                return f"(?:{self.disjunction(node)})"
            case Capture():
                source = self.disjunction(node.body)
                self.closed_groups[node.number] = node.body
                self.certain |= {node.number}
                return f"({source})"
            case Repeat():
                return self.repeat(node)
            case Anchor(multiline=False):
                return r"\Z" if node.at_end else r"\A"
            case Anchor():
                inside_line = spell_units(NOT_LINE_TERMINATORS, self.limit)
                return f"(?!{inside_line})" if node.at_end else f"(?<!{inside_line})"
            case WordBoundary():
                return self.word_boundary(node)
            case Lookaround(behind=False):
                return self.lookahead(node)
            case Lookaround():
                return self.lookbehind(node)
            case Backreference():
                return "".join([self.reference(number, node) for number in node.numbers])

    def needs_pairs(self, ranges: Ranges) -> bool:
        needed = self.by_code_point and involves_surrogates(ranges)
        self.may_start_inside_pair |= needed
        return needed

    def characters(self, ranges: Ranges) -> str:
        if self.needs_pairs(ranges):
            return f"(?:{'|'.join(source for _, source in spell_code_points(ranges))})"
        return spell_units(ranges, self.limit)

    def sequence(self, terms: list[Node]) -> str:
        # `(?i:BC)` compiles several times faster than `[Bb][Cc]`. The first term stays a class,
        # by which `re` rules out alternatives and starting positions.
        source = letters = ""
        for term, following in zip_longest(terms, terms[1:]):
            if source and isinstance(term, Characters) and term.ranges in _CASELESS_LETTERS:
                letters += _CASELESS_LETTERS[term.ranges]
            else:
                source += (letters and f"(?i:{letters})") + (
                    self.final_run(term, following) or self.term(term)
                )
                letters = ""
        return source + (letters and f"(?i:{letters})")

    def final_run(self, node: Node, following: Node | None) -> str | None:
        """A run of code points that can give nothing back, since what follows would then fail.

        `re` keeps a frame for each iteration of a group, so the run is taken in atomic pieces.
        """
        match node:
            case Repeat(Characters(ranges), min=0 | 1, greedy=True) if (
                node.max == UNBOUNDED
                and self.needs_pairs(ranges)
                and not has_every_surrogate(ranges)
                and _cannot_start_with(following, ranges)
            ):
                options = spell_code_points(ranges, "{1,256}")
                pieces = "|".join(f"(?:{option}){{1,256}}" for _, option in options)
                return f"(?>(?>{pieces}){_QUANTIFIERS[node.min, UNBOUNDED]})"
        return None

    def word_boundary(self, node: WordBoundary) -> str:
        boundary = r"\b"
        if clip(node.word, 0, self.limit) != WORD:
            word = spell_units(node.word, self.limit)
            boundary = f"(?:(?<={word})(?!{word})|(?<!{word})(?={word}))"
        # Before Python 3.14, `\B` does not match an empty subject.
        return f"(?!{boundary})" if node.negated else boundary

    def repeat(self, node: Repeat) -> str:
        body = node.body
        counts = (node.min, node.max)
        quantifier = _QUANTIFIERS.get(counts) or (
            f"{{{node.min},{'' if node.max == UNBOUNDED else node.max}}}"
        )
        if not node.greedy:
            quantifier += "?"
        if isinstance(body, Characters):
            if (
                self.needs_pairs(body.ranges)
                and counts in ((0, UNBOUNDED), (1, UNBOUNDED))
                and has_every_surrogate(body.ranges)
            ):
                # A run of whole characters is a run of units that does not stop inside a pair.
                return spell_units(body.ranges, self.limit) + quantifier + NOT_INSIDE_PAIR
            return self.characters(body.ranges) + quantifier
        outer_iterations = self.empty_iterations
        if node.min > 1 and can_be_empty(body):
            self.empty_iterations *= node.min
            if self.empty_iterations > _MAX_EMPTY_ITERATIONS:
                raise _UntranslatableError  # Nothing would bound the memory that `re` takes.
        if node.min == 0:
            body = _without_empty_matches(body) or body
        certain = self.certain
        source = self.disjunction(body)
        self.empty_iterations = outer_iterations
        kept = set(node.captures) - self.negated
        if node.max > 1:
            self.suspects |= kept - self.certain
        if node.max > node.min and can_be_empty(body):
            self.suspects |= kept if not node.greedy or _tries_empty_last(body) else {_WHOLE_MATCH}
        if node.min == 0:
            self.certain = certain
        return f"(?:{source}){quantifier}"

    def lookahead(self, node: Lookaround) -> str:
        if not node.negated:
            return f"(?={self.disjunction(node.body)})"
        self.negated.update(_group_numbers(node))
        return f"(?!{self.optional(node.body)})"

    def lookbehind(self, node: Lookaround) -> str:
        """`re` looks behind by a fixed width, so make one assertion for each way to match."""
        if any(isinstance(part, Backreference) for part in walk(node)):
            raise _UntranslatableError
        numbers = _group_numbers(node)
        if numbers and not node.negated:
            self.suspects.add(_WHOLE_MATCH)
        by_width: dict[int, list[str]] = {}
        for width, source in self.fixed_widths(_shortest_ending(node.body)):
            by_width.setdefault(width, []).append(source)
        options = ["|".join(sources) for sources in by_width.values()]
        if node.negated:
            assertion = "".join(f"(?<!{option})" for option in options)
        else:
            assertion = f"(?>{'|'.join(f'(?<={option})' for option in options) or NEVER})"
        # The groups only keep the numbering of later ones.
        return assertion + "(){0}" * len(numbers)

    def fixed_widths(self, node: Node) -> list[tuple[int, str]]:
        """Fixed-width patterns without captures that together match what the node matches."""
        options: list[tuple[int, str]]
        match node:
            case Characters() if self.needs_pairs(node.ranges):
                return list(spell_code_points(node.ranges))
            case Characters():
                return [(1, self.term(node))]
            case Capture():
                return self.fixed_widths(node.body)
            case Disjunction():
                options = [
                    option for choice in node.alternatives for option in self.fixed_widths(choice)
                ]
            case Sequence():
                options = [(0, "")]
                for term in node.terms:
                    options = _concatenations(options, self.fixed_widths(term))
            case Repeat() if node.max < _MAX_LOOKBEHIND_OPTIONS:
                once = self.fixed_widths(node.body)
                options = [(0, "")]
                for count in range(node.max):
                    options = _concatenations(options, once)
                    if count < node.max - node.min:
                        options.append((0, ""))
            case Repeat():
                raise _UntranslatableError
            case _:
                if _group_numbers(node):
                    raise _UntranslatableError
                return [(0, self.term(node))]
        return options

    def reference(self, number: int, node: Backreference) -> str:
        self.has_references = True
        if number not in self.closed_groups:
            return ""  # A group that has not closed has no value: loops clear it.
        if number in self.suspects or number not in self.certain:
            self.risky_references.add(number)
        if number > _MAX_REFERENCED_GROUP:
            raise _UntranslatableError
        source = f"\\{number}"
        if node.ignore_case:
            if self.limit != ASCII_LIMIT and not self.folds_like_ascii(self.closed_groups[number]):
                raise _UntranslatableError
            source = f"(?i:{source})"
        self.may_start_inside_pair = True
        return f"(?({number}){source}{NOT_INSIDE_PAIR * self.by_code_point})"

    def folds_like_ascii(self, group: Node) -> bool:
        """Whether all that a group can capture is ASCII, and has only ASCII case variants."""
        return not self.pattern.unicode and not any(
            isinstance(part, Backreference)
            or (isinstance(part, Characters) and clip(part.ranges, ASCII_LIMIT, UNIT_LIMIT))
            for part in walk(group)
        )


def _cannot_start_with(node: Node | None, ranges: Ranges) -> bool:
    if isinstance(node, Characters):
        return not intersection(node.ranges, ranges)
    return isinstance(node, Anchor) and node.at_end and not node.multiline


def _concatenations(
    heads: list[tuple[int, str]], tails: list[tuple[int, str]]
) -> list[tuple[int, str]]:
    if len(heads) * len(tails) > _MAX_LOOKBEHIND_OPTIONS:
        raise _UntranslatableError
    joined = [(width + more, head + tail) for width, head in heads for more, tail in tails]
    if sum(len(source) for _, source in joined) > _MAX_LOOKBEHIND_LENGTH:
        raise _UntranslatableError
    return joined


def _shortest_ending(node: Node) -> Node:
    """Drop optional iterations from the start of a lookbehind: `(?<=\\s+a)` is `(?<=\\sa)`."""
    match node:
        case Repeat():
            return node._replace(max=node.min)
        case Capture():
            return _shortest_ending(node.body)
        case Disjunction():
            return Disjunction([_shortest_ending(choice) for choice in node.alternatives])
        case Sequence(terms=[first, *rest]):
            return Sequence([_shortest_ending(first), *rest])
    return node


def _without_empty_matches(node: Node) -> Node | None:
    """A node with the same non-empty matches in the same order and no others, if one is evident."""
    if not can_be_empty(node):
        return node
    match node:
        case Capture() if body := _without_empty_matches(node.body):
            return Capture(node.number, body)
        case Repeat(min=0) if node.max and (body := _without_empty_matches(node.body)):
            return node._replace(body=body, min=1)
        case Disjunction():
            choices = [_without_empty_matches(choice) for choice in node.alternatives]
            if None not in choices:
                return Disjunction([choice for choice in choices if choice])
        case Anchor() | WordBoundary() | Sequence(terms=[]):
            return Characters(())
    return None


def _tries_empty_last(node: Node) -> bool:
    """Whether the node offers an empty match only after all its others.

    `re` leaves a loop after an empty iteration, which is then just what JavaScript does next.
    """
    if isinstance(node, Lookaround) or not can_be_empty(node):
        return True
    if isinstance(node, Repeat) and not node.greedy:
        return False
    if isinstance(node, Disjunction) and any(map(can_be_empty, node.alternatives[:-1])):
        return False
    return False not in [_tries_empty_last(child) for child in children(node)]


def _group_numbers(node: Node) -> list[int]:
    return [part.number for part in walk(node) if isinstance(part, Capture)]
