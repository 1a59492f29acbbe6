"""Compilation of a pattern to instructions for the backtracking matcher.

Registers 2n and 2n + 1 hold the bounds of group n, or -1. Loops take the registers after those.
"""

from typing import Any

from shapeling.unicode.ranges import Ranges, contains, size, union

from .charsets import EVERYTHING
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
)
from .spelling import involves_surrogates

__stops__ = "anywhere"

# An instruction is an opcode and three operands. A step is 1, or -1 inside a lookbehind.
TEXT = 0  # text, step: consume these code units
UNIT = 1  # members, step: consume one code unit
FORK = 2  # first, second: go to one address, and on failure to the other
RUN = 3  # members, step, (min, max): consume code units greedily
SAVE = 4  # register: store the position
JUMP = 5  # address
CLEAR = 6  # registers: set them to -1
CODE_POINT = 7  # members, step: consume one code point
PROGRESS = 8  # register, counter, min: fail if an optional iteration consumed nothing
COUNT = 9  # counter: add one
LOOP = 10  # counter, (min, max, greedy), exit: choose between another iteration and the exit
ANCHOR = 11  # at end, multiline
BOUNDARY = 12  # members, negated
LOOK = 13  # address after the body, negated
REFERENCE = 14  # group numbers, step, ignore case
ACCEPT = 15

Instruction = tuple[int, Any, Any, Any]


class Members(dict[str, bool]):
    """Whether a character is in a set, remembered for Latin-1."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges

    def __missing__(self, char: str) -> bool:
        member = contains(self.ranges, ord(char))
        if char <= "\xff":
            self[char] = member
        return member


class Bytecode:
    def __init__(self, pattern: Pattern) -> None:
        self.instructions: list[Instruction] = []
        self.register_count = 2 * (pattern.group_count + 1)
        self._unicode = pattern.unicode
        self._members: dict[Ranges, Members] = {}
        self._compile(pattern.body, 1)
        self._emit(ACCEPT)

    def _emit(self, opcode: int, a: Any = None, b: Any = None, c: Any = None) -> int:
        self.instructions.append((opcode, a, b, c))
        return len(self.instructions) - 1

    def _patch(self, address: int, a: Any, b: Any = None, c: Any = None) -> None:
        self.instructions[address] = (self.instructions[address][0], a, b, c)

    @property
    def _here(self) -> int:
        return len(self.instructions)

    def _new_register(self) -> int:
        self.register_count += 1
        return self.register_count - 1

    def _members_of(self, ranges: Ranges) -> Members:
        return self._members.setdefault(ranges, Members(ranges))

    def _is_one_unit(self, node: Characters) -> bool:
        return not (self._unicode and involves_surrogates(node.ranges))

    def _compile(self, node: Node, step: int) -> None:
        match node:
            case Characters():
                opcode = UNIT if self._is_one_unit(node) else CODE_POINT
                self._emit(opcode, self._members_of(node.ranges), step)
            case Sequence():
                self._sequence(node, step)
            case Disjunction():
                self._disjunction(node, step)
            case Capture():
                first, second = (2 * node.number, 2 * node.number + 1)[::step]
                self._emit(SAVE, first)
                self._compile(node.body, step)
                self._emit(SAVE, second)
            case Repeat(body=Characters() as body, greedy=True) if self._is_one_unit(body):
                self._emit(RUN, self._members_of(body.ranges), step, (node.min, node.max))
            case Repeat():
                self._repeat(node, step)
            case Anchor():
                self._emit(ANCHOR, node.at_end, node.multiline)
            case WordBoundary():
                self._emit(BOUNDARY, self._members_of(node.word), node.negated)
            case Lookaround():
                look = self._emit(LOOK)
                self._compile(node.body, -1 if node.behind else 1)
                self._patch(look, self._emit(ACCEPT) + 1, node.negated)
            case Backreference():
                self._emit(REFERENCE, node.numbers, step, node.ignore_case)

    def _sequence(self, node: Sequence, step: int) -> None:
        text = ""
        for term in node.terms[::step]:
            if isinstance(term, Characters) and size(term.ranges) == 1 and self._is_one_unit(term):
                if not text:
                    self._emit(TEXT)
                text += chr(term.ranges[0])
                self._patch(self._here - 1, text[::step], step)
            else:
                text = ""
                self._compile(term, step)

    def _disjunction(self, node: Disjunction, step: int) -> None:
        jumps = []
        for alternative in node.alternatives[:-1]:
            fork = self._emit(FORK)
            self._compile(alternative, step)
            jumps.append(self._emit(JUMP))
            self._patch(fork, fork + 1, self._here)
        self._compile(node.alternatives[-1], step)
        for jump in jumps:
            self._patch(jump, self._here)

    def _repeat(self, node: Repeat, step: int) -> None:
        """https://tc39.es/ecma262/#sec-runtime-semantics-repeatmatcher-abstract-operation"""
        counter = None
        if node.min or node.max not in (1, UNBOUNDED):
            counter = self._new_register()
            self._emit(CLEAR, [counter])
        top = self._emit(FORK if counter is None else LOOP)
        if node.captures and node.max > 1:
            self._emit(CLEAR, range(2 * node.captures.start, 2 * node.captures.stop))
        if can_be_empty(node.body):
            entry = self._new_register()
            self._emit(SAVE, entry)
            self._compile(node.body, step)
            self._emit(PROGRESS, entry, counter, node.min)
        else:
            self._compile(node.body, step)
        if counter is not None:
            self._emit(COUNT, counter)
            self._emit(JUMP, top)
            self._patch(top, counter, (node.min, node.max, node.greedy), self._here)
            return
        if node.max > 1:
            self._emit(JUMP, top)
        self._patch(top, *((top + 1, self._here) if node.greedy else (self._here, top + 1)))


def first_characters(node: Node) -> Ranges:
    """At least the characters that a non-empty match of the node can begin with."""
    match node:
        case Characters():
            return node.ranges
        case Backreference():
            return EVERYTHING
        case Lookaround():
            return ()
    sets = []
    for child in children(node):
        sets.append(first_characters(child))
        if isinstance(node, Sequence) and not can_be_empty(child):
            break
    return union(*sets)
