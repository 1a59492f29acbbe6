"""Compiled patterns in the code cache, where they are kept with the script that made them.

A pattern may be made of a user's data. So each is named and sealed by a hash of its own text, and
someone who has only the script can read nothing of it.
"""

from __future__ import annotations

import marshal
import os
import weakref
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Final, TypeVar

from shapeling.compiler.cache.code_cache import MIN_SCRIPT_LENGTH_ON_DISK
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
_NONCE_SIZE: Final = 8
_MIN_COMPRESSED_SIZE: Final = 200


class PatternStore:
    """Each fact is an entry of its own, so that it is sealed once, and read only if it is used."""

    __slots__ = ("_code", "_hash")

    def __init__(self, code: ScriptCode, program: Program) -> None:
        from hashlib import shake_128

        text = f"{program.flags}/{len(program.source)}/{program.source}"
        self._hash = shake_128(text.encode("utf-8", "surrogatepass"))
        self._code = weakref.ref(code)  # Programs are shared, and outlive scripts.

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if (code := self._code()) is None:
            return work_out()
        name = self._stream(f"name {key}".encode(), _NAME_SIZE)
        if (entry := code.patterns.get(name)) is not None:
            return marshal.loads(self._unseal(name, entry))  # type: ignore[no-any-return]
        fact: Any = work_out()
        if len(code.patterns) < MAX_ENTRIES and len(data := marshal.dumps(fact)) <= _MAX_ENTRY_SIZE:
            if _has_room(code, len(entry := self._seal(name, data))):
                code.add_pattern(name, entry)
        return fact  # type: ignore[no-any-return]

    def _stream(self, purpose: bytes, size: int) -> bytes:
        digest = self._hash.copy()
        digest.update(purpose)
        return digest.digest(size)

    def _scramble(self, data: bytes, seed: bytes) -> bytes:
        """It is its own inverse."""
        stream = self._stream(b"key " + seed, len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))

    def _seal(self, name: bytes, data: bytes) -> bytes:
        """It needs no checksum, since the script's file has one."""
        import zlib

        data = b"z" + zlib.compress(data, 1) if len(data) >= _MIN_COMPRESSED_SIZE else b"-" + data
        nonce = os.urandom(_NONCE_SIZE)
        return nonce + self._scramble(data, name + nonce)

    def _unseal(self, name: bytes, entry: bytes) -> bytes:
        import zlib

        data = self._scramble(entry[_NONCE_SIZE:], name + entry[:_NONCE_SIZE])
        return zlib.decompress(data[1:]) if data[:1] == b"z" else data[1:]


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
