"""Translation of a pattern to a program for Python's `re`.

Classes, case and anchors are spelled out, which leaves two differences in meaning. JavaScript
clears a loop's captures at each iteration, and it rejects an optional iteration that matches
nothing; `re` does neither. Unless a backreference observes them, these change which captures and
which end a match has, but never whether there is a match at a position. A translation therefore
names its *suspect* groups: a match in which none of them took part is exactly JavaScript's.
"""

from shapeling.limits.cpython import sre_code as sre
from shapeling.limits.cpython.sre_code import Code
from shapeling.unicode.ranges import Ranges, clip, intersection, union

from .charsets import NOT_LINE_TERMINATORS, WORD
from .nodes import (
    NOTHING,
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
    children,
    walk,
)
from .spelling import (
    ASCII_LIMIT,
    NOT_INSIDE_PAIR,
    UNIT_LIMIT,
    has_every_surrogate,
    involves_surrogates,
    spell_code_points,
    spell_units,
)

__stops__ = "anywhere"

_WHOLE_MATCH = 0
_MAX_LOOKBEHIND_OPTIONS = 64
_MAX_LOOKBEHIND_LENGTH = 100_000
_MAX_EMPTY_ITERATIONS = 1000
_MAX_CODE_LENGTH = 1 << 22  # Each use of a class such as `\p{L}` takes thousands of words.
_PIECE = 256

# Code for `re`, and the groups that it may get wrong. Group 0 among those means that only the
# start of a match can be trusted.
Translation = tuple[Code, tuple[int, ...]]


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
        self.known: dict[Node, Code] = {}  # For the nodes that mean the same anywhere.
        self.closed_groups: dict[int, Node] = {}
        self.empty_iterations = 1  # That the loops around this point must make, multiplied.
        # Groups that every way to this point sets, in the latest iteration of their loops.
        self.certain: frozenset[int] = frozenset()
        self.negated: set[int] = set()  # Groups in negative lookarounds, which no match keeps.
        self.has_references = False
        self.risky_references: set[int] = set()
        self.suspects: set[int] = set()

    def translate(self) -> Translation:
        body = self.pattern.body
        code = self.term(body)
        if self.has_references and self.suspects & {_WHOLE_MATCH, *self.risky_references}:
            raise _UntranslatableError
        if self.by_code_point and (self.may_start_inside_pair or body.can_be_empty):
            code = NOT_INSIDE_PAIR + code
        return code, tuple(sorted(self.suspects))

    def term(self, node: Node) -> Code:
        if type(node) is Sequence:
            return self.sequence(node.terms)
        if type(node) is Characters:
            code = self.known[node] = self.characters(node.ranges)
            return code
        if type(node) is Repeat:
            return self.repeat(node)
        if type(node) is Capture:
            code = self.term(node.body)
            self.closed_groups[node.number] = node.body
            self.certain |= {node.number}
            return sre.capture(node.number, code)
        if type(node) is Disjunction:
            return self.disjunction(node.alternatives)
        if type(node) is Lookaround:
            return self.lookbehind(node) if node.behind else self.lookahead(node)
        if type(node) is Anchor:
            return self.anchor(node)
        if type(node) is WordBoundary:
            return self.word_boundary(node)
        assert type(node) is Backreference
        return sum([self.reference(number, node) for number in node.numbers], ())

    def optional(self, node: Node) -> Code:
        """Translate a node whose groups may be unset afterwards."""
        certain = self.certain
        code = self.term(node)
        self.certain = certain
        return code

    def disjunction(self, alternatives: list[Node]) -> Code:
        sets = [each.ranges for each in alternatives if type(each) is Characters]
        if len(sets) == len(alternatives):
            return self.characters(union(*sets))
        options, length = [], 0
        for alternative in alternatives:
            options.append(self.optional(alternative))
            if (length := length + len(options[-1])) > _MAX_CODE_LENGTH:
                raise _UntranslatableError
        return sre.either(options)

    def sequence(self, terms: list[Node]) -> Code:
        code: list[int] = []
        known = self.known.get
        for index, term in enumerate(terms, 1):
            if self.by_code_point and (run := self.final_run(term, terms[index : index + 1])):
                code += run
            else:
                code += known(term) or self.term(term)
            if len(code) > _MAX_CODE_LENGTH:
                raise _UntranslatableError
        return tuple(code)

    def needs_pairs(self, ranges: Ranges) -> bool:
        needed = self.by_code_point and involves_surrogates(ranges)
        self.may_start_inside_pair |= needed
        return needed

    def characters(self, ranges: Ranges) -> Code:
        if self.by_code_point and self.needs_pairs(ranges):
            return sre.either([code for _, code in spell_code_points(ranges)])
        return spell_units(ranges, self.limit)

    def final_run(self, node: Node, following: list[Node]) -> Code | None:
        """A run of code points that can give nothing back, since what follows would then fail.

        `re` keeps a frame for each iteration of a group, so the run is taken in atomic pieces.
        """
        if not (following and type(node) is Repeat and type(node.body) is Characters):
            return None
        ranges = node.body.ranges
        if (
            node.greedy
            and _is_star_or_plus(node)
            and self.needs_pairs(ranges)
            and not has_every_surrogate(ranges)
            and _cannot_start_with(following[0], ranges)
        ):
            pieces = [sre.repeat(code, 1, _PIECE) for _, code in spell_code_points(ranges, _PIECE)]
            return sre.atomic(sre.repeat(sre.atomic(sre.either(pieces)), node.min, sre.ENDLESS))
        return None

    def anchor(self, node: Anchor) -> Code:
        if not node.multiline:
            return sre.AT_END if node.at_end else sre.AT_START
        inside_line = spell_units(NOT_LINE_TERMINATORS, self.limit)
        return sre.look(inside_line, back=0 if node.at_end else 1, negated=True)

    def word_boundary(self, node: WordBoundary) -> Code:
        boundary = sre.AT_BOUNDARY
        if node.word != WORD and clip(node.word, 0, self.limit) != WORD:
            word = spell_units(node.word, self.limit)
            end = sre.look(word, 1) + sre.look(word, negated=True)
            boundary = sre.either([end, sre.look(word, 1, negated=True) + sre.look(word)])
        # Before Python 3.14, `\B` does not match an empty subject.
        return sre.look(boundary, negated=True) if node.negated else boundary

    def repeat(self, node: Repeat) -> Code:
        body = node.body
        most = sre.ENDLESS if node.max == UNBOUNDED else node.max
        if type(body) is Characters:
            ranges = body.ranges
            if self.needs_pairs(ranges) and _is_star_or_plus(node) and has_every_surrogate(ranges):
                # A run of whole characters is a run of units that does not stop inside a pair.
                units = sre.repeat(spell_units(ranges, self.limit), node.min, most, node.greedy)
                return units + NOT_INSIDE_PAIR
            code = sre.repeat(self.characters(ranges), node.min, most, node.greedy)
            self.known[node] = code
            return code
        outer_iterations = self.empty_iterations
        if node.min > 1 and body.can_be_empty:
            self.empty_iterations *= node.min
            if self.empty_iterations > _MAX_EMPTY_ITERATIONS:
                raise _UntranslatableError  # Nothing would bound the memory that `re` takes.
        if node.min == 0:
            body = _without_empty_matches(body) or body
        certain = self.certain
        code = self.term(body)
        self.empty_iterations = outer_iterations
        kept = set(node.captures) - self.negated
        if node.max > 1:
            self.suspects |= kept - self.certain
        if node.max > node.min and body.can_be_empty:
            self.suspects |= kept if not node.greedy or _tries_empty_last(body) else {_WHOLE_MATCH}
        if node.min == 0:
            self.certain = certain
        return sre.repeat(code, node.min, most, node.greedy)

    def lookahead(self, node: Lookaround) -> Code:
        if not node.negated:
            return sre.look(self.term(node.body))
        closed = len(self.closed_groups)
        code = self.optional(node.body)
        if len(self.closed_groups) > closed:
            self.negated.update(_group_numbers(node))
        return sre.look(code, negated=True)

    def lookbehind(self, node: Lookaround) -> Code:
        """`re` looks behind by a fixed width, so make one assertion for each way to match."""
        if any(isinstance(part, Backreference) for part in walk(node)):
            raise _UntranslatableError
        if not node.negated and _group_numbers(node):
            self.suspects.add(_WHOLE_MATCH)
        by_width: dict[int, list[Code]] = {}
        for width, code in self.fixed_widths(_shortest_ending(node.body)):
            by_width.setdefault(width, []).append(code)
        looks = [
            sre.look(codes[0] if len(codes) == 1 else sre.either(codes), width, node.negated)
            for width, codes in by_width.items()
        ]
        if node.negated or len(looks) == 1:
            return sum(looks, ())
        return sre.atomic(sre.either(looks)) if looks else sre.NEVER

    def fixed_widths(self, node: Node) -> list[tuple[int, Code]]:
        """Fixed-width patterns without captures that together match what the node matches."""
        options: list[tuple[int, Code]]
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
                options = [(0, ())]
                for term in node.terms:
                    options = _concatenations(options, self.fixed_widths(term))
            case Repeat() if node.max < _MAX_LOOKBEHIND_OPTIONS:
                once = self.fixed_widths(node.body)
                options = [(0, ())]
                for count in range(node.max):
                    options = _concatenations(options, once)
                    if count < node.max - node.min:
                        options.append((0, ()))
            case Repeat():
                raise _UntranslatableError
            case _:
                if _group_numbers(node):
                    raise _UntranslatableError
                return [(0, self.term(node))]
        return options

    def reference(self, number: int, node: Backreference) -> Code:
        self.has_references = True
        if number not in self.closed_groups:
            return ()  # A group that has not closed has no value: loops clear it.
        if number in self.suspects or number not in self.certain:
            self.risky_references.add(number)
        if node.ignore_case and self.limit != ASCII_LIMIT:
            if not self.folds_like_ascii(self.closed_groups[number]):
                raise _UntranslatableError
        self.may_start_inside_pair = True
        return sre.reference(number, node.ignore_case, then=NOT_INSIDE_PAIR * self.by_code_point)

    def folds_like_ascii(self, group: Node) -> bool:
        """Whether all that a group can capture is ASCII, and has only ASCII case variants."""
        return not self.pattern.unicode and not any(
            isinstance(part, Backreference)
            or (isinstance(part, Characters) and clip(part.ranges, ASCII_LIMIT, UNIT_LIMIT))
            for part in walk(group)
        )


def _is_star_or_plus(node: Repeat) -> bool:
    return node.min <= 1 and node.max == UNBOUNDED


def _cannot_start_with(node: Node, ranges: Ranges) -> bool:
    if isinstance(node, Characters):
        return not intersection(node.ranges, ranges)
    return isinstance(node, Anchor) and node.at_end and not node.multiline


def _concatenations(
    heads: list[tuple[int, Code]], tails: list[tuple[int, Code]]
) -> list[tuple[int, Code]]:
    if len(heads) * len(tails) > _MAX_LOOKBEHIND_OPTIONS:
        raise _UntranslatableError
    joined = [(width + more, head + tail) for width, head in heads for more, tail in tails]
    if sum([len(code) for _, code in joined]) > _MAX_LOOKBEHIND_LENGTH:
        raise _UntranslatableError
    return joined


def _shortest_ending(node: Node) -> Node:
    """Drop optional iterations from the start of a lookbehind: `(?<=\\s+a)` is `(?<=\\sa)`."""
    match node:
        case Repeat():
            return Repeat(node.body, node.min, node.min, node.greedy, node.captures)
        case Capture():
            return _shortest_ending(node.body)
        case Disjunction():
            return Disjunction([_shortest_ending(choice) for choice in node.alternatives])
        case Sequence(terms=[first, *rest]):
            return Sequence([_shortest_ending(first), *rest])
    return node


def _without_empty_matches(node: Node) -> Node | None:
    """A node with the same non-empty matches in the same order and no others, if one is evident."""
    if not node.can_be_empty:
        return node
    match node:
        case Capture() if body := _without_empty_matches(node.body):
            return Capture(node.number, body)
        case Repeat(min=0) if node.max and (body := _without_empty_matches(node.body)):
            return Repeat(body, 1, node.max, node.greedy, node.captures)
        case Disjunction():
            choices = [_without_empty_matches(choice) for choice in node.alternatives]
            if None not in choices:
                return Disjunction([choice for choice in choices if choice])
        case Anchor() | WordBoundary() | Sequence(terms=[]):
            return NOTHING
    return None


def _tries_empty_last(node: Node) -> bool:
    """Whether the node offers an empty match only after all its others.

    `re` leaves a loop after an empty iteration, which is then just what JavaScript does next.
    """
    if isinstance(node, Lookaround) or not node.can_be_empty:
        return True
    if isinstance(node, Repeat) and not node.greedy:
        return False
    if isinstance(node, Disjunction) and any(each.can_be_empty for each in node.alternatives[:-1]):
        return False
    return False not in [_tries_empty_last(child) for child in children(node)]


def _group_numbers(node: Node) -> list[int]:
    return [part.number for part in walk(node) if isinstance(part, Capture)]
