"""Running a pattern under a limit, where no call of `re` may be long."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import starmap
from operator import sub
from typing import TYPE_CHECKING

from shapeling.limits.cpython import sre_code as sre
from shapeling.limits.lazy import lazy_attribute
from shapeling.limits.quota import reserve

from .engines import Engine, Match, Matcher, from_whole_character, near_the_end
from .searching import searching_with

if TYPE_CHECKING:
    from .program import Program
    from .work import Work

__stops__ = "anywhere"

# What one call of `re` may take and may capture. A step is up to about 20 ns.
MAX_STEPS = 20_000_000
MAX_CAPTURED_LENGTH = 1 << 20
_USUAL_LENGTH = 1023
_SHORT_LENGTHS = (15,) * 5 + (63, 63, 255, 255, _USUAL_LENGTH, _USUAL_LENGTH)  # By bit length.
_ENDLESS_STEPS = 1e13
_HEAD_STEPS = MAX_STEPS / 16


class Guard:
    """Chooses, by the length of a subject, between a program's fastest engine and a careful one."""

    def __init__(self, program: Program, engine: Engine, ascii_only: bool) -> None:
        self._program = program
        self._fastest = engine
        self._ascii_only = ascii_only
        self._risky_length = 1 << 31  # From this length on, the fastest is known not to be safe.
        self._bounds: dict[tuple[str, bool, int], float] = {}
        self._careful: dict[int, Engine] = {}  # By the longest subject.

    @lazy_attribute
    def _work(self) -> Work:
        from .work import Work

        return Work(self._program.pattern, self._ascii_only)

    def _steps(self, kind: str, length: int) -> float:
        key = (kind, self._ascii_only, length)
        if key not in self._bounds:
            self._bounds[key] = self._program.recall(key, lambda: getattr(self._work, kind)(length))
        return self._bounds[key]

    def _match_steps(self, length: int) -> float:
        text = self._program.text
        return len(text) + 1 if text else self._steps("match_steps", length)

    def _search_steps(self, length: int) -> float:
        if self._program.text:
            return self._match_steps(length) * (length + 1)
        if self._program.is_anchored:
            return self._match_steps(length) + length
        return self._steps("search_steps", length)

    @lazy_attribute
    def is_explosive(self) -> bool:
        """Whether even a short subject could take for ever."""
        return self._search_steps(_USUAL_LENGTH) > _ENDLESS_STEPS

    def engine(self, length: int) -> Engine:
        # Bounds are costly to work out, so they are for few lengths.
        bits = length.bit_length()
        if length <= _USUAL_LENGTH:
            length = longest = _SHORT_LENGTHS[bits]
        else:
            longest = (1 << bits) - 1
        if length < self._risky_length and self._is_safe(length, max(longest, _USUAL_LENGTH)):
            return self._fastest
        if longest not in self._careful:
            # An anchored pattern makes one attempt, so a more careful engine costs it no more.
            longer = [each for each in [*self._careful] if each > longest]
            if longer and self._program.is_anchored:
                self._careful[longest] = self._careful[min(longer)]
            else:
                self._careful[longest] = self._make_careful(longest)
        return self._careful[longest]

    def _is_safe(self, length: int, tried: int) -> bool:
        """It tries a length that is ample, and then closes in only as far as it has to."""
        fastest, groups = self._fastest, self._program.group_count + 1
        while fastest.safe_length < length < self._risky_length:
            if fastest.safe_length < tried < self._risky_length:
                if tried * groups > MAX_CAPTURED_LENGTH or self._search_steps(tried) > MAX_STEPS:
                    self._risky_length = min(self._risky_length, tried)
                else:
                    fastest.safe_length = max(fastest.safe_length, tried)
            if length <= _USUAL_LENGTH:
                tried = length
            elif fastest.safe_length < _USUAL_LENGTH:
                tried = _USUAL_LENGTH
            else:
                tried = (fastest.safe_length + self._risky_length) // 2
        return length <= fastest.safe_length

    def _make_careful(self, length: int) -> Engine:
        program = self._program
        match, search = self._fastest.match, self._fastest.search
        if self._search_steps(length) > MAX_STEPS:
            match, search = self._in_short_calls(length)
            if program.tail is not None:
                search = near_the_end(search, program.tail)
        if program.group_count > 1 and length * (program.group_count + 1) > MAX_CAPTURED_LENGTH:
            match, search = _reserving_captures(match), _reserving_captures(search)
        return Engine(match, search, None, program.sticky)

    def _in_short_calls(self, length: int) -> tuple[Matcher, Matcher]:
        program = self._program
        is_too_long = self._match_steps(length) > MAX_STEPS
        key = ("head", self._ascii_only, length)
        code, steps = program.recall(key, partial(self._translate_head, length))
        match = attempt = program.backtrack if is_too_long else self._fastest.match
        if is_too_long and (passes := self._locator(code, 1)):
            match = _only_if(passes, attempt)
        by_code_point = program.unicode and not self._ascii_only
        if program.is_anchored:
            search = match
        else:
            stride = int(MAX_STEPS / (steps + 1)) or 1
            locate = self._locator(code, stride)
            search = searching_with(attempt, program.first, by_code_point, locate, stride)
        if by_code_point:
            return from_whole_character(match), from_whole_character(search)
        return match, search

    def _translate_head(self, length: int) -> tuple[sre.Code | None, float]:
        """Code that matches wherever the pattern does, and the steps that it takes."""
        from .heads import head
        from .translator import translate

        pattern, steps = self._program.pattern, self._match_steps(length)
        if steps > MAX_STEPS:
            steps_of = partial(self._work.match_steps, length)
            pattern = pattern.with_body(head(pattern.body, steps_of, _HEAD_STEPS))
            steps = steps_of(pattern.body)
        translation = translate(pattern, self._ascii_only) if steps <= MAX_STEPS else None
        return (None if translation is None else translation[0]), steps

    def _locator(self, code: sre.Code | None, stride: int) -> Matcher | None:
        if code is None:
            return None
        skip = sre.repeat(sre.ANY, 0, stride - 1, greedy=False)
        locator = self._program.load(skip + sre.look(code))
        return locator and locator.match


def _only_if(passes: Callable[[str, int], object], matcher: Matcher) -> Matcher:
    def checked(subject: str, position: int) -> Match | None:
        return matcher(subject, position) if passes(subject, position) else None

    return checked


def _reserving_captures(matcher: Matcher) -> Matcher:
    """Groups can nest, so that together they are far longer than the subject."""

    def reserving(subject: str, position: int) -> Match | None:
        if match := matcher(subject, position):
            reserve(-sum(starmap(sub, match.regs)))
        return match

    return reserving
