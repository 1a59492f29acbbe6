"""Runs entries and prints their values, wherever the entries come from."""

from __future__ import annotations

import os
import threading
from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Final

from shapeling.embed.errors import ExitError, InterruptError, JSError, LimitError
from shapeling.runtime.scripts import evaluate_script

from ..files import read_source
from ..reports import describe_bug, describe_unhandled
from ..session import Session, Uncaught
from ..status import LIMIT, UNCAUGHT, UsageError
from .entries import is_command
from .evaluator import Evaluator

__stops__ = "in calls"

_HELP: Final = """\
.exit        Leave, as Ctrl-D does
.help        Show this
.load FILE   Run a classic script in this scope

Tab completes a name. Alt-Enter adds a line. Up and Ctrl-R go through the history.
Ctrl-C stops a script, or drops what you have typed.
_ is the latest value, and _error the latest error."""


class Repl(ABC):
    def __init__(self, options: Namespace) -> None:
        self._preloads = [read_source(path) for path in options.preload]
        self.failure: int | None = None  # The exit status that the latest failure stands for.
        self.session = Session(options, on_unhandled=self._report_unhandled)
        self.session.offer_require()
        self._evaluator = Evaluator(self.session)

    @abstractmethod
    def read(self) -> str:
        """The next entry. Raises EOFError if there is none."""

    @abstractmethod
    def wind_up(self) -> int | None:
        """What is left to do after the last entry. Gives the exit status, or leaves it open."""

    def show(self, text: str) -> None:
        self.session.output.print(text)

    def run(self) -> int:
        session = self.session
        for source in self._preloads:
            self.attempt(session.run, evaluate_script, session.realm, source)
        try:
            while True:
                self.attempt(self._execute, self.read())
        except EOFError:
            pass
        status = self.attempt(session.finish, self.wind_up())
        return status if isinstance(status, int) else self.failure or UNCAUGHT

    def _execute(self, text: str) -> None:
        if is_command(text):
            self._obey(*text.strip().split(maxsplit=1))
        elif text.strip():
            self.show(self._evaluator.evaluate(text))

    def _obey(self, command: str, argument: str = "") -> None:
        session = self.session
        if command == ".exit":
            session.realm.agent.drop_tasks()
            raise EOFError
        if command == ".help":
            session.output.print(_HELP)
        elif command != ".load":
            raise UsageError(f"there is no command {command}. Type .help for the list.")
        elif argument in ("", "-"):
            raise UsageError(".load needs the name of a file")
        else:
            source = read_source(os.path.expanduser(argument))
            session.run(evaluate_script, session.realm, source)

    def attempt(self, action: Callable[..., object], *arguments: object) -> object:
        """Report a failure, and carry on."""
        try:
            return action(*arguments)
        except Uncaught as error:
            self.report(error.report)
        except UsageError as error:
            self.report(f"shapeling: {error}")
        except InterruptError:
            self.report("Interrupted")
        except LimitError as error:
            self.report(f"shapeling: {error}", LIMIT)
        except ExitError:
            raise
        except JSError as error:
            self.report(f"shapeling: {describe_bug(error)}")
        return None

    def report(self, text: str, status: int = UNCAUGHT) -> None:
        self.failure = status
        self.session.output.print(text, "stderr")

    def _report_unhandled(self, error: JSError) -> None:
        self.report(describe_unhandled(error))

    def next_timer(self) -> float | None:
        """The seconds until it is due, if there is one."""
        return self.session.bridge.in_turn(lambda _: self.session.realm.agent.next_delay())

    def run_timers_until(self, entry: Future[str]) -> str:
        while wait([entry], self.next_timer()).not_done:
            self.attempt(self.session.context.run_pending)
        return entry.result()


def read_in_background(read: Callable[[], str]) -> Future[str]:
    """Scripts stay on the main thread, which is the one that Ctrl-C reaches."""
    entry: Future[str] = Future()

    def fill() -> None:
        try:
            entry.set_result(read())
        except BaseException as error:
            entry.set_exception(error)

    threading.Thread(target=fill, daemon=True).start()
    return entry
