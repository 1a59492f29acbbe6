"""Compilation of a pattern to instructions for the backtracking matcher.

Registers 2n and 2n + 1 hold the bounds of group n, or -1. Loops take the registers after those.
"""

import re
from functools import lru_cache
from typing import Any

from shapeling.limits.cpython import sre_code as sre
from shapeling.unicode.ranges import Ranges, contains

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
    first_mask,
)
from .spelling import UNIT_LIMIT, involves_surrogates, spell_units

__stops__ = "anywhere"

# An instruction is an opcode and three operands. A step is 1, or -1 inside a lookbehind.
# A mask is a `first_mask`, or -1 where any character and the end of the subject have to be tried.
TEXT = 0  # text, step: consume these code units
SAVE = 1  # register: store the position
RUN = 2  # members, step, (min, max, scan): consume code units greedily
JUMP = 3  # address
CHOICE = 4  # options: go to each that the next character allows, in turn
UNIT = 5  # members, step: consume one code unit
FORK = 6  # exit, greedy, mask: choose between the body that follows and the exit
LOOK = 7  # address after the body, negated, whether it has groups
CLEAR = 8  # registers: set them to -1
CODE_POINT = 9  # members, step: consume one code point
PROGRESS = 10  # register, counter, min: fail if an optional iteration consumed nothing
COUNT = 11  # counter: add one
LOOP = 12  # counter, (min, max, greedy), exit: choose between another iteration and the exit
ANCHOR = 13  # at end, multiline
BOUNDARY = 14  # members, negated
REFERENCE = 15  # group numbers, step, ignore case
ACCEPT = 16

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


class Options(dict[str, list[int]]):
    """The addresses of the alternatives that can begin with a character, from the last one back."""

    def __init__(self, masks: dict[int, int]) -> None:
        self.masks = masks

    def __missing__(self, char: str) -> list[int]:
        addresses = [
            address
            for address, mask in reversed(self.masks.items())
            if (mask >> ord(char) & 1 if char else mask == -1)
        ]
        if char <= "\xff":
            self[char] = addresses
        return addresses


@lru_cache(maxsize=256)
def _scanner(ranges: Ranges) -> re.Pattern[str] | None:
    return sre.load(sre.program(sre.repeat(spell_units(ranges, UNIT_LIMIT), 0, sre.ENDLESS)))


def _mask(node: Node, step: int) -> int:
    return -1 if step < 0 or node.can_be_empty else first_mask(node)


class Bytecode:
    def __init__(self, pattern: Pattern) -> None:
        self.instructions: list[Instruction] = []
        self.register_count = 2 * (pattern.group_count + 1)
        self._captures = 0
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
        if ranges not in self._members:
            self._members[ranges] = Members(ranges)
        return self._members[ranges]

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
                self._captures += 1
                self._emit(SAVE, first)
                self._compile(node.body, step)
                self._emit(SAVE, second)
            case Repeat(body=Characters() as body, greedy=True) if self._is_one_unit(body):
                scanner = _scanner(body.ranges) if step > 0 and node.max > 1 else None
                counts = (node.min, node.max, scanner and scanner.match)
                self._emit(RUN, self._members_of(body.ranges), step, counts)
            case Repeat():
                self._repeat(node, step)
            case Anchor():
                self._emit(ANCHOR, node.at_end, node.multiline)
            case WordBoundary():
                self._emit(BOUNDARY, self._members_of(node.word), node.negated)
            case Lookaround():
                look, captures = self._emit(LOOK), self._captures
                self._compile(node.body, -1 if node.behind else 1)
                self._patch(look, self._emit(ACCEPT) + 1, node.negated, self._captures > captures)
            case Backreference():
                self._emit(REFERENCE, node.numbers, step, node.ignore_case)

    def _sequence(self, node: Sequence, step: int) -> None:
        units: list[str] = []
        for term in [*node.terms[::step], None]:
            if type(term) is Characters and len(term.ranges) == 2 and self._is_one_unit(term):
                start, end = term.ranges
                if end == start + 1:
                    units.append(chr(start))
                    continue
            if units:
                self._emit(TEXT, "".join(units[::step]), step)
                units = []
            if term is not None:
                self._compile(term, step)

    def _disjunction(self, node: Disjunction, step: int) -> None:
        masks: dict[int, int] = {}
        self._emit(CHOICE, Options(masks))
        jumps = []
        for alternative in node.alternatives:
            masks[self._here] = _mask(alternative, step)
            self._compile(alternative, step)
            jumps.append(self._emit(JUMP))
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
        if node.body.can_be_empty:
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
        self._patch(top, self._here, node.greedy, _mask(node.body, step))
