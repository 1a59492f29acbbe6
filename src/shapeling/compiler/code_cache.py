"""The compiled code of recent scripts, shared by all contexts and backed by the disk cache."""

from __future__ import annotations

import atexit
import os
import threading
from collections.abc import Hashable
from typing import Final

from shapeling.syntax.nodes import Program
from shapeling.syntax.parse import PARSERS
from shapeling.syntax.source import Goal, Source

from .script_code import ScriptCode

MAX_SCRIPTS: Final = 1024
MAX_TOTAL_LENGTH: Final = 16 * 2**20  # Of their source texts.
# A shorter script is a snippet: compiling it costs less than a file does, or it runs only once.
MIN_SCRIPT_LENGTH_ON_DISK: Final = 4096


class CodeCache:
    def __init__(self) -> None:
        self._reset_lock()
        self._entries: dict[tuple[str, Hashable], ScriptCode] = {}  # The oldest first.
        self._paths: dict[ScriptCode, str] = {}  # Of those that belong on disk.
        self._length = 0

    def _reset_lock(self) -> None:
        self._lock = threading.RLock()

    def parse(self, source: Source, goal: Goal, natives: bool, options: Hashable) -> Program:
        """The script without its tree if it is known, and otherwise freshly parsed."""
        text, options = source.text, (goal, natives, options)
        with self._lock:
            if code := self._entries.pop((text, options), None):
                self._entries[text, options] = code
                return code.program(source)
        path = None
        is_snippet = goal == "script" and len(text) < MIN_SCRIPT_LENGTH_ON_DISK
        if not is_snippet and not os.environ.get("SHAPELING_NO_DISK_CACHE"):
            from . import disk_cache

            path = disk_cache.path_for(text, options)
            code = disk_cache.read(path)
        if code is None:
            program = PARSERS[goal](source, natives)
            code = program.code = ScriptCode(program, goal, natives)
        else:
            program = code.program(source)
        self._add((text, options), code, path)
        return program

    def _add(self, key: tuple[str, Hashable], code: ScriptCode, path: str | None) -> None:
        evicted = {}
        with self._lock:
            if self._entries.setdefault(key, code) is not code:
                return  # Another thread was first.
            self._length += len(key[0])
            if path is not None:
                self._paths[code] = path
            entries = self._entries
            while len(entries) > MAX_SCRIPTS or (
                self._length > MAX_TOTAL_LENGTH and len(entries) > 1
            ):
                oldest = next(iter(entries))
                self._length -= len(oldest[0])
                code = entries.pop(oldest)
                if path := self._paths.pop(code, None):
                    evicted[code] = path
        _write(evicted)

    def save(self, code: ScriptCode) -> None:
        if path := self._paths.get(code):
            _write({code: path})

    def save_all(self) -> None:
        _write(self._paths.copy())

    def clear(self) -> None:
        """Write what is new, and forget it all."""
        self.save_all()
        with self._lock:
            self._entries.clear()
            self._paths.clear()
            self._length = 0


def _write(paths: dict[ScriptCode, str]) -> None:
    if unsaved := {path: code for code, path in paths.items() if not code.is_saved}:
        from . import disk_cache

        disk_cache.write(unsaved)


code_cache: Final = CodeCache()
atexit.register(code_cache.save_all)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=code_cache._reset_lock)
