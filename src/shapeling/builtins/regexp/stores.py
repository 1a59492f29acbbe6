"""Compiled patterns in the code cache, where they are kept with the script that made them.

A pattern may be made of a user's data. So each is named and sealed by a hash of its own text, and
someone who has only the script can read nothing of it.
"""

from __future__ import annotations

import marshal
import weakref
from typing import TYPE_CHECKING, Final

from shapeling.compiler.cache.code_cache import MIN_SCRIPT_LENGTH_ON_DISK
from shapeling.regexp.plain import plain_text
from shapeling.runtime.errors.stack_traces import running_functions

if TYPE_CHECKING:
    from shapeling.compiler.cache.script_code import ScriptCode
    from shapeling.regexp.program import Facts, Program

__stops__ = "anywhere"

# What one script may keep. Past these, patterns are compiled in each process.
MAX_PATTERNS: Final = 4096
MAX_PATTERN_SIZE: Final = 1 << 16
MAX_TOTAL_SIZE: Final = 1 << 22
_MAX_SOURCE_LENGTH: Final = 1 << 16


class PatternStore:
    __slots__ = ("_code", "_key", "_name")

    def __init__(self, code: ScriptCode, program: Program) -> None:
        from hashlib import blake2b

        text = f"{program.flags}/{program.source}".encode("utf-8", "surrogatepass")
        secret = blake2b(text, person=b"pattern").digest()  # Neither half tells of the other.
        self._name, self._key = secret[:16], secret[32:]
        self._code = weakref.ref(code)  # Programs are shared, and outlive scripts.

    def read(self) -> Facts:
        from shapeling.compiler.cache.disk_cache import unseal

        code = self._code()
        sealed = code and code.patterns.get(self._name)
        payload = sealed and unseal(sealed, self._key)
        return marshal.loads(payload) if payload else {}

    def write(self, facts: Facts) -> None:
        from shapeling.compiler.cache.disk_cache import seal

        if (code := self._code()) is None:
            return
        if len(code.patterns) - (self._name in code.patterns) >= MAX_PATTERNS:
            return
        payload = marshal.dumps(facts)
        if len(payload) <= 16 * MAX_PATTERN_SIZE:
            sealed = seal(payload, self._key)
            if len(sealed) <= MAX_PATTERN_SIZE and _has_room(code, len(sealed)):
                code.add_pattern(self._name, sealed)


def _has_room(code: ScriptCode, size: int) -> bool:
    """Half the room is set aside for small patterns, so that they need no adding up."""
    small = MAX_TOTAL_SIZE // 2 // MAX_PATTERNS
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
