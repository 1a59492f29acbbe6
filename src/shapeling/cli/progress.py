"""A line at the terminal that names the file being loaded, once loading has taken a while."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Final, TextIO

from shapeling.runtime.functions.closures import Entry, SharedFunctionInfo
from shapeling.syntax.source import Goal, Source
from shapeling.unicode.utf16 import from_utf16

__stops__ = "in calls"

# In seconds. Files that follow each other within one tick make one load.
_PATIENCE: Final = 1.0
_TICK: Final = 0.2
_LONG_FUNCTION: Final = 50_000  # Characters.


class Progress:
    def __init__(self, stream: TextIO) -> None:
        self.is_line_free = True  # Or else drawing would wipe the end of a script's output.
        self._stream = stream
        self._lock = threading.Lock()
        self._source: Source | None = None
        self._started = 0.0
        self._ended: float | None = None
        self._hiders = 0
        self._width = 0  # Of what is on the screen.

    def watch(self, compiler: Any) -> None:
        """Parsing counts as loading, and so does compiling a very long function."""
        parse, compile = compiler.parse, compiler.compile

        def watched_parse(source: Source, goal: Goal, *details: object) -> object:
            with self.loading(source):
                return parse(source, goal, *details)

        def watched_compile(shared: SharedFunctionInfo, entry: Entry) -> None:
            is_long = shared.literal.end - shared.literal.start > _LONG_FUNCTION
            with self.loading(shared.script.source) if is_long else nullcontext():
                compile(shared, entry)

        compiler.parse, compiler.compile = watched_parse, watched_compile

    @contextmanager
    def loading(self, source: Source) -> Iterator[None]:
        with self._lock:
            if self._source is None:
                self._started = time.monotonic()
                threading.Thread(target=self._animate, daemon=True).start()
            self._source, self._ended = source, None
        try:
            yield
        finally:
            self._ended = time.monotonic()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        with self._lock:
            self._hiders += 1
            self._draw("")
        try:
            yield
        finally:
            with self._lock:
                self._hiders -= 1

    def stop(self) -> None:
        with self._lock:
            self._hiders += 1
            self._draw("")

    def _animate(self) -> None:
        while True:
            time.sleep(_TICK)
            with self._lock:
                now, ended = time.monotonic(), self._ended
                if self._source is None or (ended is not None and now - ended > _TICK):
                    self._source = None
                    self._draw("")
                    return
                is_due = now - self._started >= _PATIENCE
                if is_due and self.is_line_free and not self._hiders:
                    self._draw(self._describe(self._source, now - self._started))

    def _describe(self, source: Source, seconds: float) -> str:
        # In ASCII, so that its length is its width and it holds no control characters.
        name = ascii(os.path.basename(from_utf16(source.filename)))[1:-1]
        text = f"Loading {name} ({len(source.text) / 1000:,.0f} kB), {seconds:.0f} s"
        columns = os.get_terminal_size(self._stream.fileno()).columns or 80
        return text[: columns - 1]

    def _draw(self, text: str) -> None:
        if text or self._width:
            self._stream.write(f"\r{text.ljust(self._width)}\r")
            self._stream.flush()
            self._width = len(text)
