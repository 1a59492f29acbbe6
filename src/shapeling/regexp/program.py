"""Compiled patterns, each run by Python's `re` as far as that is exact.

All that takes the parser to work out is plain data, which a `Store` can keep for a later process.
So the parser, the translator and the backtracker are imported only when they are needed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Final, Protocol, TypeVar

from shapeling.limits.cpython import sre_code as sre
from shapeling.limits.lazy import lazy_attribute
from shapeling.limits.quota import is_limited, may_be_interrupted

from .engines import Engine, Match, Matcher, from_whole_character, near_the_end
from .flags import MAX_CACHED_SOURCE, RegExpSyntaxError, are_valid_flags
from .plain import exact_text

if TYPE_CHECKING:
    import re

    from .backtracker import Backtracker
    from .nodes import Pattern
    from .translator import Translation

__stops__ = "anywhere"

MAX_CACHED_CODE = 1 << 21  # In words, of which a class such as `\p{L}` takes thousands.

T = TypeVar("T")


class Store(Protocol):
    """Where the facts of one pattern outlast the process."""

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T: ...


class Program:
    """A pattern with its flags. Nothing is parsed or compiled until it is needed."""

    def __init__(self, source: str, flags: str) -> None:
        if not are_valid_flags(flags):
            raise RegExpSyntaxError(f"Invalid flags supplied to RegExp constructor '{flags}'")
        self.source = source
        self.flags = flags
        self.unicode = "u" in flags or "v" in flags
        self.is_global = "g" in flags
        self.sticky = "y" in flags
        self.uses_last_index = self.is_global or self.sticky
        self.has_indices = "d" in flags
        # ASCII subjects get a translation of their own, with small classes and no surrogates.
        self.ascii_engine: Engine | None = None
        self.general_engine: Engine | None = None
        self.store: Store | None = None
        self.copied = 0  # Characters of slices that were flattened to be its subjects.
        # `check` fills these in. That is done by the time that there is an engine.
        self.is_checked = False
        self.text: str | None = None  # All that it matches, if it is plain.
        self.group_count = 0
        self.group_names: dict[str, list[int]] = {}
        self.is_anchored = False
        self.first: int | None = None  # Its `first_mask`, unless a match can be empty.
        self.tail: int | None = None  # A match starts at most this far from the end, as for `\n$`.

    @lazy_attribute
    def pattern(self) -> Pattern:
        from .parser import parse

        return parse(self.source, self.flags)

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """A fact about the pattern, of a type that `marshal` takes."""
        return work_out() if self.store is None else self.store.recall(key, work_out)

    def check(self) -> None:
        """Raise RegExpSyntaxError if the pattern is malformed."""
        self.text = text = exact_text(self.source, self.flags)
        if text:
            self.first = 1 << ord(text[0])
        else:
            outline = self.recall("outline", self._outline)
            self.group_count, self.group_names, self.is_anchored, self.first, self.tail = outline
        self.is_checked = True

    def _outline(self) -> tuple[int, dict[str, list[int]], bool, int | None, int | None]:
        from .nodes import UNBOUNDED, ends_at_end, first_mask, is_anchored, max_length

        pattern = self.pattern
        body, anchored, tail = pattern.body, is_anchored(pattern.body), None
        if not anchored and ends_at_end(body) and (length := max_length(body)) < UNBOUNDED:
            tail = 2 * length if self.unicode else length
        first = None if body.can_be_empty else first_mask(body)
        return pattern.group_count, pattern.group_names, anchored, first, tail

    def engine(self, subject: str) -> Engine:
        ascii_only = subject.isascii()
        engine = self.ascii_engine if ascii_only else self.general_engine
        if engine is None:
            engine = self._compile(ascii_only)
            setattr(self, "ascii_engine" if ascii_only else "general_engine", engine)
        if len(subject) <= engine.safe_length:
            return engine
        limited = is_limited()
        if not limited and (engine.is_tame or not may_be_interrupted()):
            return engine
        if engine.guard is None:
            from .guards import Guard

            engine.guard = Guard(self, engine, ascii_only)
        if not limited and not engine.guard.is_explosive:
            engine.is_tame = True  # With no limit, speed comes first.
            return engine
        return engine.guard.engine(len(subject))  # type: ignore[no-any-return]

    @lazy_attribute
    def backtracker(self) -> Backtracker:
        from .backtracker import Backtracker

        return Backtracker(self.pattern)

    def backtrack(self, subject: str, position: int) -> Match | None:
        return self.backtracker.match(subject, position)

    @lazy_attribute
    def for_start(self) -> Program | None:
        """One that matches at a position as if the subject began there. See `slices`."""
        from .slices import for_start

        pattern = for_start(self.pattern)
        if pattern is None or pattern is self.pattern:
            return None if pattern is None else self
        program = Program(self.source, self.flags)
        program.pattern = pattern
        return program

    def _translate(self, ascii_only: bool) -> Translation | None:
        if self.text:
            return sre.text(self.text), ()

        def translate() -> Translation | None:
            from . import translator

            return translator.translate(self.pattern, ascii_only)

        return self.recall(("code", ascii_only), translate)

    def load(self, code: sre.Code, first: int | None = None) -> re.Pattern[str] | None:
        if len(self.source) <= MAX_CACHED_SOURCE:
            _recent.note_code(len(code))
        return sre.load(sre.program(code, first), self.group_count)

    def _compile(self, ascii_only: bool) -> Engine:
        if not self.is_checked:
            self.check()
        match: Matcher
        search: Matcher
        compiled = native = None
        if translation := self._translate(ascii_only):
            code, suspects = translation
            compiled = self.load(code, self.first)
        if compiled is None:
            match, search = self.backtracker.match, self.backtracker.search
        else:
            match, search = compiled.match, compiled.search
            if suspects:
                match, search = self._verified(match, suspects), self._verified(search, suspects)
            elif self.first is not None:
                # After an empty match `re` tries the same position again, so those are left out.
                native = compiled
        if self.is_anchored:
            search = match
        if self.unicode and not ascii_only:
            match, search = from_whole_character(match), from_whole_character(search)
        if self.tail is not None:
            search = near_the_end(search, self.tail)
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


class _RecentPrograms:
    """No limit counts what is kept here, so it is bounded in number, source and code."""

    def __init__(self) -> None:
        self.get = lru_cache(maxsize=2048)(Program)
        self._code_length = 0

    def note_code(self, length: int) -> None:
        self._code_length += length
        if self._code_length > MAX_CACHED_CODE:
            self.get.cache_clear()
            self._code_length = 0


_recent: Final = _RecentPrograms()


def program_for(source: str, flags: str) -> Program:
    """The program for a pattern, which has yet to be checked."""
    return (_recent.get if len(source) <= MAX_CACHED_SOURCE else Program)(source, flags)


def compile_pattern(source: str, flags: str) -> Program:
    """The program for a pattern, or a RegExpSyntaxError."""
    program = program_for(source, flags)
    program.check()
    return program
