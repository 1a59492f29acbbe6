"""Standard output and error, and the sign of progress that shares the terminal with them."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Final, TextIO

from shapeling.embed.console import write_line

from .status import OutputError

if TYPE_CHECKING:
    from .progress import Progress

__stops__ = "in calls"


STREAMS: Final = ("stdin", "stdout", "stderr")  # By descriptor.


class Output:
    """A stream is "stdout" or "stderr". Nothing waits in a buffer."""

    def __init__(self) -> None:
        self.progress: Progress | None = None
        if is_terminal("stderr") and os.environ.get("TERM") != "dumb":
            from .progress import Progress

            self.progress = Progress(sys.stderr)

    def log(self, level: str, text: str) -> None:
        self.print(text, "stderr" if level in ("warn", "error") else "stdout")

    def warn(self, text: str) -> None:
        self.print(f"shapeling: warning: {text}", "stderr")

    def print(self, text: str, name: str = "stdout") -> None:
        with self._open(name, ends_line=True) as stream:
            write_line(stream, text)

    def write(self, descriptor: int, data: bytes) -> None:
        if not data:
            return
        with self._open(STREAMS[descriptor], ends_line=data.endswith(b"\n")) as stream:
            if hasattr(stream, "buffer"):
                stream.buffer.write(data)
            else:  # The REPL is printing above its prompt.
                stream.write(data.decode(errors="replace"))
            stream.flush()

    def quiet(self) -> AbstractContextManager[None]:
        """The sign of progress is wiped, and stays away meanwhile."""
        return self.progress.hidden() if self.progress else nullcontext()

    @contextmanager
    def _open(self, name: str, ends_line: bool) -> Iterator[TextIO]:
        try:
            with self.quiet():
                yield getattr(sys, name)
                if self.progress and is_terminal(name):
                    self.progress.is_line_free = ends_line
        except OSError as error:
            raise OutputError(error) from None


def is_terminal(name: str) -> bool:
    stream = getattr(sys, name)
    return stream is not None and bool(stream.isatty())
