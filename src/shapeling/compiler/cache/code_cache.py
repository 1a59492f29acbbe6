"""The compiled code of recent scripts and modules, shared by all contexts and kept on disk."""

from __future__ import annotations

import atexit
import os
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeVar

from shapeling.limits.cpython.threads import process_lock
from shapeling.syntax.nodes import Program
from shapeling.syntax.parse import Grammar
from shapeling.syntax.source import Source

from .entries import CacheEntry
from .script_code import ScriptCode

if TYPE_CHECKING:
    from .disk_cache import CacheFile

__stops__ = "in calls"

E = TypeVar("E", bound=CacheEntry)
Key: TypeAlias = tuple[str | bytes, Hashable]  # A source, and how it is to be compiled.

# A shorter script is a snippet: until it is hot, running it costs less than a file does.
MIN_SCRIPT_LENGTH_ON_DISK: Final = 4096
WASM_OPTIONS: Final = "wasm"


class CodeCache:
    """The scripts that were used most recently, by their text and how it is to be compiled."""

    def __init__(self, max_scripts: int, max_length: int) -> None:
        self.max_scripts = max_scripts
        self.max_length = max_length  # Of all their source texts.
        self._lock = process_lock()
        self._entries: dict[Key, CacheEntry] = {}  # The oldest first.
        self._files: dict[CacheEntry, CacheFile] = {}  # Of those that belong on disk.
        self._length = 0

    def parse(self, source: Source, grammar: Grammar, tier: str) -> Program:
        """The script without its tree if it is known, and otherwise freshly parsed."""
        text, options = source.text, (grammar, tier)
        code: ScriptCode | None = self._find((text, options))
        if code is not None:
            return code.program(source)
        file = None
        if grammar.goal != "eval" and not self._waits_until_hot(text, grammar):
            file, code = _read(text, options)
        if code is None:
            program = grammar.parse(source)
            code = program.code = ScriptCode(program, grammar)
        else:
            program = code.program(source)
        self._add((text, options), code, file)
        return program

    def find_module(self, data: bytes, make: Callable[[], E]) -> E:
        """The entry of a WebAssembly module. A new one is written at once, and again at exit."""
        code: E | None = self._find((data, WASM_OPTIONS))
        if code is None:
            is_worth_a_file = len(data) >= MIN_SCRIPT_LENGTH_ON_DISK
            file, stored = _read(data, WASM_OPTIONS) if is_worth_a_file else (None, None)
            code = stored or make()
            self._add((data, WASM_OPTIONS), code, file)
            self.save(code)
        return code

    def _find(self, key: Key) -> Any:
        with self._lock:
            if code := self._entries.pop(key, None):
                self._entries[key] = code
        return code

    @staticmethod
    def _waits_until_hot(text: str, grammar: Grammar) -> bool:
        """Whether it has to earn its file. Eval code never gets one."""
        is_snippet = grammar.goal == "script" and len(text) < MIN_SCRIPT_LENGTH_ON_DISK
        return is_snippet or grammar.goal == "function"

    def _add(self, key: Key, code: CacheEntry, file: CacheFile | None) -> None:
        evicted = {}
        with self._lock:
            if self._entries.setdefault(key, code) is not code:
                return  # Another thread was first.
            self._length += len(key[0])
            if file is not None:
                self._files[code] = file
            entries = self._entries
            # However long it is, the newest stays if it has yet to be written.
            fewest = int(file is not None)
            while len(entries) > fewest and (
                len(entries) > self.max_scripts or self._length > self.max_length
            ):
                oldest = next(iter(entries))
                self._length -= len(oldest[0])
                code = entries.pop(oldest)
                if file := self._files.pop(code, None):
                    evicted[code] = file
        _write(evicted)

    def note_hot(self, code: ScriptCode, text: str, tier: str) -> None:
        """A function is about to be compiled, which makes even a snippet worth a file."""
        key = (text, (code.grammar, tier))
        if not self._waits_until_hot(text, code.grammar) or code in self._files:
            return
        if self._entries.get(key) is not code:
            return
        file, stored = _read(*key)
        if stored is not None:
            code.absorb(stored)
        with self._lock:
            if file is not None and self._entries.get(key) is code:
                self._files[code] = file

    def save(self, code: CacheEntry) -> None:
        if file := self._files.get(code):
            _write({code: file})

    def save_all(self) -> None:
        _write(self._files.copy())

    def clear(self) -> None:
        """Write what is new, and forget it all."""
        self.save_all()
        with self._lock:
            self._entries.clear()
            self._files.clear()
            self._length = 0


def _read(text: str | bytes, options: Hashable) -> tuple[CacheFile | None, Any]:
    """Where a script's code belongs on disk, if anywhere, and what is there."""
    if os.environ.get("SHAPELING_NO_DISK_CACHE"):
        return None, None
    from . import disk_cache

    file = disk_cache.file_for(text, options)
    return file, None if file is None else disk_cache.read(file)


def _write(files: dict[CacheEntry, CacheFile]) -> None:
    if unsaved := {file: code for code, file in files.items() if not code.is_saved}:
        from . import disk_cache

        disk_cache.write(unsaved)


code_cache: Final = CodeCache(1024, 16 * 2**20)
# Code that scripts make is kept apart, so that a flood of it cannot push libraries out.
eval_cache: Final = CodeCache(256, 2**19)
atexit.register(code_cache.save_all)
atexit.register(eval_cache.save_all)
