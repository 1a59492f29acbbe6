"""The REPL on a pipe or a file: no prompt, and an exit status that tells of any failure."""

from __future__ import annotations

from argparse import Namespace
from typing import Final

from ..status import UsageError
from .entries import is_unfinished
from .loop import Repl, read_in_background

__stops__ = "in calls"

# Past this many lines, an indented line is not tried as the last: each try parses the whole entry.
_SHORT_ENTRY: Final = 50


class PipedRepl(Repl):
    def __init__(self, options: Namespace) -> None:
        super().__init__(options)
        self._line_number = 0
        try:
            # Not `sys.stdin`, which Python cannot close on exit while another thread waits on it.
            self._file = open(0, "rb", closefd=False)  # noqa: SIM115
        except OSError as error:
            raise UsageError(f"cannot read [stdin]: {error.strerror}") from None

    def read(self) -> str:
        if self.next_timer() is None:
            return self._read_entry()
        return self.run_timers_until(read_in_background(self._read_entry))

    def wind_up(self) -> int | None:
        self.attempt(self.session.context.run_until_idle)
        return self.failure

    def _read_entry(self) -> str:
        lines: list[str] = []
        while line := self._read_line():
            lines.append(line.rstrip("\r\n"))
            is_inside = len(lines) > _SHORT_ENTRY and line[0].isspace()
            if not is_inside and not is_unfinished("\n".join(lines)):
                break
        if not lines:
            raise EOFError
        return "\n".join(lines)

    def _read_line(self) -> str:
        self._line_number += 1
        try:
            return self._file.readline().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            problem = f"byte 0x{error.object[error.start]:02x} on line {self._line_number}"
            raise UsageError(f"[stdin] is not UTF-8 text ({problem})") from None
