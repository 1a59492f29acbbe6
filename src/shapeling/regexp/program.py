"""Compiled patterns, each run by Python's `re` as far as that is exact."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache

from shapeling.unicode.utf16 import splits_pair

from .backtracker import Backtracker, BacktrackerMatch
from .nodes import can_be_empty, is_anchored
from .parser import RegExpSyntaxError, are_valid_flags, parse
from .translator import RE_FLAGS, translate

Match = re.Match[str] | BacktrackerMatch
Matcher = Callable[[str, int], Match | None]
"""Takes a subject and a position, which must not be past its end."""


class Engine:
    """The ways to run a program on one kind of subject."""

    __slots__ = ("execute", "native", "search")

    def __init__(self, execute: Matcher, search: Matcher, native: re.Pattern[str] | None) -> None:
        self.execute = execute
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

    def engine(self, subject: str) -> Engine:
        if subject.isascii():
            if self.ascii_engine is None:
                self.ascii_engine = self._compile(ascii_only=True)
            return self.ascii_engine
        if self.general_engine is None:
            self.general_engine = self._compile(ascii_only=False)
        return self.general_engine

    @cached_property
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
            compiled = re.compile(translation.source, RE_FLAGS)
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
        return Engine(match if self.sticky else search, search, native)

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


@lru_cache(maxsize=1024)
def compile_pattern(source: str, flags: str) -> Program:
    """The program for a pattern, or a RegExpSyntaxError."""
    if not are_valid_flags(flags):
        raise RegExpSyntaxError(f"Invalid flags supplied to RegExp constructor '{flags}'")
    return Program(source, flags)
