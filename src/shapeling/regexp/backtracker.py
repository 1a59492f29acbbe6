"""A backtracking matcher for every pattern: https://tc39.es/ecma262/#sec-pattern-semantics"""

import re
from collections.abc import Callable
from typing import TypeVar

from shapeling.unicode.ranges import contains
from shapeling.unicode.utf16 import code_point_at, from_utf16, splits_pair

from .bytecode import (
    ANCHOR,
    BOUNDARY,
    CLEAR,
    CODE_POINT,
    COUNT,
    FORK,
    JUMP,
    LOOK,
    LOOP,
    PROGRESS,
    REFERENCE,
    RUN,
    SAVE,
    TEXT,
    UNIT,
    Bytecode,
    first_characters,
)
from .charsets import canonical_forms
from .nodes import Pattern, can_be_empty
from .spelling import UNIT_LIMIT, first_units, spell_units

__stops__ = "anywhere"

MAX_STACK_ENTRIES = 4_000_000

_STEPS_PER_CHECKPOINT = 4096
_RESTORE = -1

T = TypeVar("T")


class BacktrackerMatch:
    """The part of `re.Match` that callers use."""

    __slots__ = ("regs", "string")

    def __init__(self, string: str, regs: tuple[tuple[int, int], ...]) -> None:
        self.string = string
        self.regs = regs

    def span(self, group: int = 0, /) -> tuple[int, int]:
        return self.regs[group]

    def start(self, group: int = 0, /) -> int:
        return self.regs[group][0]

    def end(self, group: int = 0, /) -> int:
        return self.regs[group][1]

    def __getitem__(self, group: int, /) -> str | None:
        start, end = self.regs[group]
        return None if start < 0 else self.string[start:end]

    def groups(self, default: T) -> tuple[str | T, ...]:
        return tuple([default if i < 0 else self.string[i:j] for i, j in self.regs[1:]])


class Backtracker:
    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._bytecode = Bytecode(pattern)
        self._steps = _STEPS_PER_CHECKPOINT
        start = ""
        if not can_be_empty(pattern.body):
            start = spell_units(first_units(first_characters(pattern.body)), UNIT_LIMIT)
        self._find_start = re.compile(start, re.DOTALL).search

    def search(self, subject: str, position: int) -> BacktrackerMatch | None:
        return self.search_with(self.match, subject, position)

    def search_with(
        self, attempt: Callable[[str, int], T | None], subject: str, position: int
    ) -> T | None:
        """Make an attempt at each position where a match could start."""
        unicode = self._pattern.unicode
        while position <= len(subject) and (found := self._find_start(subject, position)):
            position = found.start()
            if not (unicode and splits_pair(subject, position)) and (
                match := attempt(subject, position)
            ):
                return match
            position += 1
        return None

    def match(self, subject: str, position: int) -> BacktrackerMatch | None:
        registers = [-1] * self._bytecode.register_count
        end = self._run(subject, position, 0, registers)
        if end < 0:
            return None
        registers[:2] = position, end
        bounds = registers[: 2 * self._pattern.group_count + 2]
        return BacktrackerMatch(subject, tuple(zip(bounds[::2], bounds[1::2], strict=True)))

    def _checkpoint(self, stack_size: int) -> None:
        """Called every few thousand jumps and failures, across all attempts to match."""
        self._steps = _STEPS_PER_CHECKPOINT
        if stack_size > MAX_STACK_ENTRIES:
            raise RecursionError("regular expression backtracks too deeply")

    def _run(self, subject: str, position: int, address: int, registers: list[int]) -> int:
        """Return where the code from `address` on accepts, or -1 with the registers unchanged.

        A stack entry is either (_RESTORE, register, value), or (address, position, last) to resume
        at each position from `position` to `last` in turn. Counters hold one less than the count.
        """
        instructions = self._bytecode.instructions
        length = len(subject)
        stack: list[tuple[int, int, int]] = []
        while True:
            opcode, a, b, c = instructions[address]
            address += 1
            # An instruction continues the loop if it succeeds. JUMP and failures fall through.
            if opcode == TEXT:
                if subject.startswith(a, position) if b > 0 else subject.endswith(a, 0, position):
                    position += b * len(a)
                    continue
            elif opcode == UNIT:
                index = position if b > 0 else position - 1
                if 0 <= index < length and a[subject[index]]:
                    position += b
                    continue
            elif opcode == FORK:
                stack.append((b, position, position))
                address = a
                continue
            elif opcode == RUN:
                least = position + b * c[0]
                if b > 0:
                    stop = min(length, position + c[1])
                    while position < stop and a[subject[position]]:
                        position += 1
                else:
                    stop = max(0, position - c[1])
                    while position > stop and a[subject[position - 1]]:
                        position -= 1
                spare = (position - least) * b
                if spare > 0:
                    stack.append((address, position - b, least))
                if spare >= 0:
                    continue
            elif opcode == SAVE:
                stack.append((_RESTORE, a, registers[a]))
                registers[a] = position
                continue
            elif opcode == JUMP:
                stack.append((a, position, position))
            elif opcode == CLEAR:
                for register in a:
                    if registers[register] >= 0:
                        stack.append((_RESTORE, register, registers[register]))
                        registers[register] = -1
                continue
            elif opcode == CODE_POINT:
                index = position if b > 0 else position - 1 - splits_pair(subject, position - 1)
                if 0 <= index < length:
                    code_point = code_point_at(subject, index)
                    if contains(a.ranges, code_point):
                        position += 2 * b if code_point >= UNIT_LIMIT else b
                        continue
            elif opcode == PROGRESS:
                if position != registers[a] or (c and registers[b] + 1 < c):
                    continue
            elif opcode == COUNT:
                stack.append((_RESTORE, a, registers[a]))
                registers[a] += 1
                continue
            elif opcode == LOOP:
                least, most, greedy = b
                count = registers[a] + 1
                if count == most:
                    address = c
                elif count >= least:
                    address, other = (address, c) if greedy else (c, address)
                    stack.append((other, position, position))
                continue
            elif opcode == ANCHOR:
                index = position if a else position - 1
                if not 0 <= index < length or (b and subject[index] in "\n\r\u2028\u2029"):
                    continue
            elif opcode == BOUNDARY:
                before = position > 0 and a[subject[position - 1]]
                after = position < length and a[subject[position]]
                if (before == after) == b:
                    continue
            elif opcode == LOOK:
                inner = registers.copy()
                if (self._run(subject, position, address, inner) < 0) == b:
                    for register, value in enumerate(inner):
                        if value != registers[register]:
                            stack.append((_RESTORE, register, registers[register]))
                            registers[register] = value
                    address = a
                    continue
            elif opcode == REFERENCE:
                position = self._match_reference(subject, position, registers, a, b, c)
                if position >= 0:
                    continue
            else:
                return position

            self._steps -= 1
            if self._steps <= 0:
                self._checkpoint(len(stack))
            while True:
                if not stack:
                    return -1
                address, position, last = stack.pop()
                if address != _RESTORE:
                    break
                registers[position] = last
            if position != last:
                stack.append((address, position - 1 if position > last else position + 1, last))

    def _match_reference(
        self,
        subject: str,
        position: int,
        registers: list[int],
        numbers: list[int],
        step: int,
        ignore_case: bool,
    ) -> int:
        """https://tc39.es/ecma262/#sec-backreference-matcher, giving the new position or -1."""
        captured = ""
        for number in numbers:
            start, end = registers[2 * number : 2 * number + 2]
            if 0 <= start <= end:
                captured = subject[start:end]
        unicode = self._pattern.unicode
        target = position + step * len(captured)
        if not 0 <= target <= len(subject) or (unicode and splits_pair(subject, target)):
            return -1
        found = subject[position:target] if step > 0 else subject[target:position]
        if ignore_case and found != captured:
            if unicode:
                found, captured = from_utf16(found), from_utf16(captured)
            forms = canonical_forms(unicode)
            found, captured = found.translate(forms), captured.translate(forms)
        return target if found == captured else -1
