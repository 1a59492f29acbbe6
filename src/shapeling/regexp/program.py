"""Compiled patterns, each run by Python's `re` as far as that is exact."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import starmap
from operator import sub
from re import _compiler  # type: ignore[attr-defined]

from shapeling.limits.lazy import lazy_attribute
from shapeling.limits.quota import cache_if_short, is_limited, may_be_interrupted, reserve
from shapeling.unicode.utf16 import splits_pair

from .backtracker import Backtracker, BacktrackerMatch
from .nodes import can_be_empty, is_anchored
from .parser import MAX_CACHED_SOURCE, RegExpSyntaxError, are_valid_flags, parse
from .translator import RE_FLAGS, translate

__stops__ = "anywhere"

Match = re.Match[str] | BacktrackerMatch
Matcher = Callable[[str, int], Match | None]
"""Takes a subject and a position, which must not be past its end."""

# Under a limit, what one call of `re` may take and may capture. A step is up to about 20 ns.
MAX_STEPS = 20_000_000
MAX_CAPTURED_LENGTH = 1 << 20
_USUAL_LENGTH = 1023
_ENDLESS_STEPS = 1e13


class Engine:
    """The ways to run a program on one kind of subject."""

    __slots__ = ("execute", "match", "native", "search")

    def __init__(
        self, match: Matcher, search: Matcher, native: re.Pattern[str] | None, sticky: bool
    ) -> None:
        self.match = match
        self.execute = match if sticky else search
        """What `exec` does: match at the position if the pattern is sticky, else search."""
        self.search = search
        """Find the first match from the position on, sticky or not."""
        self.native = native
        """A pattern whose `finditer`, `sub` and `split` agree with repeating `search`, if any."""


class Program:
    """A pattern with its flags. Making one parses the pattern; the first use compiles it."""

    def __init__(self, source: str, flags: str) -> None:
        self.source = source
        self.flags = flags
        self.pattern = parse(source, flags)
        self.group_count = self.pattern.group_count
        self.group_names = self.pattern.group_names
        self.unicode = self.pattern.unicode
        self.is_global = "g" in flags
        self.sticky = "y" in flags
        self.uses_last_index = self.is_global or self.sticky
        self.has_indices = "d" in flags
        # ASCII subjects get a translation of their own, with small classes and no surrogates.
        self.ascii_engine: Engine | None = None
        self.general_engine: Engine | None = None
        # Up to this length, a subject is known to be safe with those two under a limit.
        self.safe_length = 0
        self._is_explosive: bool | None = None
        self._guarded_engines: dict[tuple[Engine, int], Engine] = {}

    def engine(self, subject: str) -> Engine:
        engine = self._fastest_engine(subject)
        if len(subject) <= self.safe_length or not (is_limited() or self._may_need_interrupting()):
            return engine
        key = (engine, (1 << len(subject).bit_length()) - 1)
        if key not in self._guarded_engines:
            self._guarded_engines[key] = self._guard(*key)
        return engine if len(subject) <= self.safe_length else self._guarded_engines[key]

    def _may_need_interrupting(self) -> bool:
        """With no limit, speed comes first, unless even a short subject could take for ever."""
        if self._is_explosive is False or not may_be_interrupted():
            return False
        if self._is_explosive is None:
            from .work import search_steps

            self._is_explosive = search_steps(self.pattern, _USUAL_LENGTH) > _ENDLESS_STEPS
        return self._is_explosive

    def _is_risky(self, length: int) -> bool:
        from .work import search_steps

        captured = length * (self.group_count + 1)
        return captured > MAX_CAPTURED_LENGTH or search_steps(self.pattern, length) > MAX_STEPS

    def _guard(self, engine: Engine, length: int) -> Engine:
        """An engine whose every call of `re` is short, on subjects up to this length."""
        from .work import match_steps, search_steps

        for tried in sorted({length, max(length, _USUAL_LENGTH)}, reverse=True):
            if not self._is_risky(tried):
                self.safe_length = max(self.safe_length, tried)
                return engine
        # Lengths come in octaves, and the shorter subjects of this one may need no guard.
        if not self._is_risky(half := length // 2):
            safe = half + bisect_left(range(half + 1, length), True, key=self._is_risky)
            self.safe_length = max(self.safe_length, safe)
        match, search = engine.match, engine.search
        if search_steps(self.pattern, length) > MAX_STEPS:
            if match_steps(self.pattern, length) > MAX_STEPS:
                match = self.backtracker.match
                if self.unicode:
                    match = _from_whole_character(match)
            search = match if is_anchored(self.pattern.body) else self._searching_with(match)
        if self.group_count > 1:
            match, search = _reserving_captures(match), _reserving_captures(search)
        return Engine(match, search, None, self.sticky)

    def _searching_with(self, match: Matcher) -> Matcher:
        search_with = self.backtracker.search_with

        def search(subject: str, position: int) -> Match | None:
            return search_with(match, subject, position)

        return _from_whole_character(search) if self.unicode else search

    def _fastest_engine(self, subject: str) -> Engine:
        if subject.isascii():
            if self.ascii_engine is None:
                self.ascii_engine = self._compile(ascii_only=True)
            return self.ascii_engine
        if self.general_engine is None:
            self.general_engine = self._compile(ascii_only=False)
        return self.general_engine

    @lazy_attribute
    def backtracker(self) -> Backtracker:
        return Backtracker(self.pattern)

    def _compile(self, ascii_only: bool) -> Engine:
        match: Matcher
        search: Matcher
        native = None
        translation = translate(self.pattern, ascii_only)
        if translation is None:
            match, search = self.backtracker.match, self.backtracker.search
        else:
            # `re.compile` would push the host's patterns out of its cache, and keep this one there.
            compiled: re.Pattern[str] = _compiler.compile(translation.source, RE_FLAGS.value)
            match, search = compiled.match, compiled.search
            if translation.suspects:
                match = self._verified(match, translation.suspects)
                search = self._verified(search, translation.suspects)
            elif not can_be_empty(self.pattern.body):
                # After an empty match `re` tries the same position again, so those are left out.
                native = compiled
        if is_anchored(self.pattern.body):
            search = match
        if self.unicode and not ascii_only:
            match, search = _from_whole_character(match), _from_whole_character(search)
        return Engine(match, search, native, self.sticky)

    def _verified(self, matcher: Matcher, suspects: tuple[int, ...]) -> Matcher:
        """Let `re` find the match, and redo it if it used a group that `re` may get wrong."""

        def verified(subject: str, position: int) -> Match | None:
            if match := matcher(subject, position):
                for group in suspects:
                    if match.start(group) >= 0:
                        return self.backtracker.match(subject, match.start())
            return match

        return verified


def _from_whole_character(matcher: Matcher) -> Matcher:
    """A position inside a surrogate pair stands for the start of the pair."""

    def aligned(subject: str, position: int) -> Match | None:
        return matcher(subject, position and position - splits_pair(subject, position))

    return aligned


def _reserving_captures(matcher: Matcher) -> Matcher:
    """Groups can nest, so that together they are far longer than the subject."""

    def reserving(subject: str, position: int) -> Match | None:
        if match := matcher(subject, position):
            reserve(-sum(starmap(sub, match.regs)))
        return match

    return reserving


@cache_if_short(1024, MAX_CACHED_SOURCE)
def compile_pattern(source: str, flags: str) -> Program:
    """The program for a pattern, or a RegExpSyntaxError."""
    if not are_valid_flags(flags):
        raise RegExpSyntaxError(f"Invalid flags supplied to RegExp constructor '{flags}'")
    return Program(source, flags)
