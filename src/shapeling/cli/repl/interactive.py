"""The REPL at a terminal, which outlasts Ctrl-C."""

from __future__ import annotations

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import wait

from prompt_toolkit.patch_stdout import patch_stdout

from shapeling import __version__
from shapeling.embed.errors import LimitError

from .colors import colorize
from .completion import find_completions
from .loop import Repl, read_in_background
from .terminal import Terminal

__stops__ = "in calls"


class InteractiveRepl(Repl):
    def __init__(self, options: Namespace) -> None:
        super().__init__(options)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8")
        self._terminal = Terminal(self._complete)
        self._is_colored = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

    def run(self) -> int:
        self.session.output.print(f"Shapeling {__version__}. Type .help for help.")
        return super().run()

    def show(self, text: str) -> None:
        super().show(colorize(text) if self._is_colored else text)

    def wind_up(self) -> None:
        """Timers are not waited for, and the errors on the way leave no mark on the status."""

    def attempt(self, action: Callable[..., object], *arguments: object) -> object:
        try:
            return super().attempt(action, *arguments)
        except KeyboardInterrupt:
            self.report("\rInterrupted")  # Over the terminal's "^C".
            return None

    def read(self) -> str:
        is_warned = False
        while True:
            self.failure = None
            try:
                with self.session.output.quiet():
                    return self._read_beside_timers()
            except KeyboardInterrupt:
                if self._terminal.had_text or self.failure is not None:
                    is_warned = False
                elif is_warned:
                    raise EOFError from None
                else:
                    self.session.output.print("To exit, press Ctrl-C again or Ctrl-D.")
                    is_warned = True

    def _read_beside_timers(self) -> str:
        if self.next_timer() is None:
            return self._terminal.read()
        with patch_stdout(raw=True):  # What timers print goes above the prompt.
            entry = read_in_background(self._read_or_interrupt)
            try:
                return self.run_timers_until(entry)
            finally:
                if not entry.done():  # A timer called `process.exit`.
                    self._terminal.cancel()
                    wait([entry])

    def _read_or_interrupt(self) -> str:
        """At the prompt Ctrl-C is a key, not a signal, and a timer may be stuck in a loop."""
        try:
            return self._terminal.read()
        except (KeyboardInterrupt, EOFError):
            self.session.context.interrupt()
            raise

    def _complete(self, text: str) -> tuple[str, list[str]]:
        try:
            return self.session.bridge.run(find_completions, self.session.realm, text)
        except LimitError:
            return "", []
