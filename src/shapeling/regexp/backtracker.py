"""A backtracking matcher for every pattern: https://tc39.es/ecma262/#sec-pattern-semantics"""

from shapeling.unicode.ranges import contains
from shapeling.unicode.utf16 import code_point_at, from_utf16, splits_pair

from .bytecode import (
    ANCHOR,
    BOUNDARY,
    CHOICE,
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
)
from .charsets import canonical_forms
from .engines import Spans
from .nodes import Pattern, first_mask
from .searching import searching_with
from .spelling import UNIT_LIMIT

__stops__ = "anywhere"

MAX_STACK_ENTRIES = 4_000_000

_RESTORE = -1


class Backtracker:
    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._bytecode = Bytecode(pattern)
        first = None if pattern.body.can_be_empty else first_mask(pattern.body)
        self.search = searching_with(self.match, first, pattern.unicode)

    def match(self, subject: str, position: int) -> Spans | None:
        registers = [-1] * self._bytecode.register_count
        end = self._run(subject, position, 0, registers)
        if end < 0:
            return None
        registers[:2] = position, end
        bounds = registers[: 2 * self._pattern.group_count + 2]
        return Spans(subject, tuple(zip(bounds[::2], bounds[1::2], strict=True)))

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
            # An instruction continues the loop if it succeeds. CHOICE and failures fall through.
            if opcode == TEXT:
                if subject.startswith(a, position) if b > 0 else subject.endswith(a, 0, position):
                    position += b * len(a)
                    continue
            elif opcode == SAVE:
                stack.append((_RESTORE, a, registers[a]))
                registers[a] = position
                continue
            elif opcode == RUN:
                count, most, scan = c
                least = position + b * count
                if b < 0:
                    stop = max(0, position - most)
                    while position > stop and a[subject[position - 1]]:
                        position -= 1
                elif position < length and a[subject[position]]:
                    stop = position + most if position + most < length else length
                    if scan:
                        position = scan(subject, position, stop).end()
                    while position < stop and a[subject[position]]:
                        position += 1
                spare = (position - least) * b
                if spare > 0:
                    stack.append((address, position - b, least))
                if spare >= 0:
                    continue
            elif opcode == JUMP:
                if len(stack) > MAX_STACK_ENTRIES:  # Every loop comes by here.
                    raise RecursionError("regular expression backtracks too deeply")
                address = a
                continue
            elif opcode == CHOICE:
                for address in a[subject[position : position + 1]]:
                    stack.append((address, position, position))
            elif opcode == UNIT:
                index = position if b > 0 else position - 1
                if 0 <= index < length and a[subject[index]]:
                    position += b
                    continue
            elif opcode == FORK:
                if c != -1 and not (position < length and c >> ord(subject[position]) & 1):
                    address = a
                elif b:
                    stack.append((a, position, position))
                else:
                    stack.append((address, position, position))
                    address = a
                continue
            elif opcode == LOOK:
                inner = registers.copy() if c else registers
                if (self._run(subject, position, address, inner) < 0) == b:
                    for register, value in enumerate(inner if c else ()):
                        if value != registers[register]:
                            stack.append((_RESTORE, register, registers[register]))
                            registers[register] = value
                    address = a
                    continue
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
            elif opcode == REFERENCE:
                position = self._match_reference(subject, position, registers, a, b, c)
                if position >= 0:
                    continue
            else:
                return position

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
