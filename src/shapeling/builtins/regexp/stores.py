"""Compiled patterns in the code cache, where they are kept with the script that made them.

A pattern may be made of a user's data. So each is named and sealed by a hash of its own text, and
someone who has only the script can read nothing of it.
"""

from __future__ import annotations

import marshal
import weakref
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Final, TypeVar

from shapeling.compiler.cache.code_cache import MIN_SCRIPT_LENGTH_ON_DISK
from shapeling.compiler.cache.sealing import blake2b, seal, unseal
from shapeling.regexp.plain import plain_text
from shapeling.runtime.errors.stack_traces import running_functions

if TYPE_CHECKING:
    from shapeling.compiler.cache.script_code import ScriptCode
    from shapeling.regexp.program import Program

__stops__ = "anywhere"

T = TypeVar("T")

# What one script may keep. Past these, the work is done again in each process.
MAX_ENTRIES: Final = 8192
MAX_TOTAL_SIZE: Final = 1 << 22
_MAX_ENTRY_SIZE: Final = 1 << 20  # Before it is compressed.
_MAX_SOURCE_LENGTH: Final = 1 << 16
_NAME_SIZE: Final = 12


class PatternStore:
    """Each fact is an entry of its own, so that it is sealed once, and read only if it is used."""

    __slots__ = ("_code", "_secret")

    def __init__(self, code: ScriptCode, program: Program) -> None:
        text = f"{program.flags}/{program.source}"
        self._secret = blake2b(text.encode("utf-8", "surrogatepass")).digest()
        self._code = weakref.ref(code)  # Programs are shared, and outlive scripts.

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if (code := self._code()) is None:
            return work_out()
        name = blake2b(f"{key}".encode(), key=self._secret, digest_size=_NAME_SIZE).digest()
        if (entry := code.patterns.get(name)) and (kept := unseal(entry, self._secret)):
            return marshal.loads(kept)  # type: ignore[no-any-return]
        fact: Any = work_out()
        if len(code.patterns) < MAX_ENTRIES and len(data := marshal.dumps(fact)) <= _MAX_ENTRY_SIZE:
            if _has_room(code, len(entry := seal(data, self._secret))):
                code.add_pattern(name, entry)
        return fact  # type: ignore[no-any-return]


def _has_room(code: ScriptCode, size: int) -> bool:
    """Half the room is set aside for small entries, so that they need no adding up."""
    small = MAX_TOTAL_SIZE // 2 // MAX_ENTRIES
    return size <= small or size + sum(map(len, [*code.patterns.values()])) <= MAX_TOTAL_SIZE // 2


def attach_store(program: Program, is_literal: bool) -> None:
    """Give the program a place with the running script, if that script's code goes to disk."""
    if len(program.source) > _MAX_SOURCE_LENGTH:
        return
    # Plain text is quick to compile, and is what a search for a user's words looks like.
    if plain_text(program.source) is not None and (not is_literal or "i" not in program.flags):
        return
    for shared in running_functions():
        script = shared.script
        if script.eval_origin is None:  # Code from a string is never on disk, but its maker may be.
            code: ScriptCode | None = script.trees.code
            is_long = len(script.source.text) >= MIN_SCRIPT_LENGTH_ON_DISK
            if code is not None and (is_long or code.grammar.goal != "script"):
                program.store = PatternStore(code, program)
            return
