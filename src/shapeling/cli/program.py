"""Runs a program from its preloads to its last timer, and settles the exit status."""

from __future__ import annotations

import os
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from typing import Final

from shapeling.embed.errors import ExitError, LimitError
from shapeling.embed.turns import CallLimits
from shapeling.host import modules
from shapeling.objects.values import Value
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.objects import call
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import Source
from shapeling.unicode.utf16 import from_utf16, to_utf16

from .files import read_source, writing
from .session import Session, Uncaught
from .status import LIMIT, UNCAUGHT

__stops__ = "in calls"

_NO_TIME: Final = 1e-9
_UNSETTLED: Final = "shapeling: a top-level await is still waiting, and nothing is left to run"


class Program:
    """Every file that the command line names is read before anything runs."""

    def __init__(self, session: Session, options: Namespace) -> None:
        self._session = session
        self._options = options
        self.failure: Uncaught | LimitError | None = None  # The first, once it has run.
        self._steps: list[Callable[[], object]] = []
        self._is_awaiting = False
        self._started = 0.0
        for path in options.preload:
            self.add_script(read_source(path))

    def add_step(self, step: Callable[[], object]) -> None:
        self._steps.append(step)

    def add_script(self, source: Source) -> None:
        self.add_step(lambda: evaluate_script(self._session.realm, source))

    def add_module(self, path: str) -> None:
        path = self._locate(path)
        source = read_source(path)
        # What comes from a pipe cannot be read again.
        given = None if path != "-" and os.path.isfile(path) else source
        self.add_step(lambda: self._start_module(path, given))

    def _locate(self, path: str) -> str:
        """As in Node, `app` can mean app.js, or the folder's main module."""
        if path == "-" or (os.path.exists(path) and not os.path.isdir(path)):
            return path

        def resolve() -> str:
            require = modules.create_require(self._session.realm)
            specifier = to_utf16(os.path.abspath(path))
            try:
                return from_utf16(to_string(call(require.get("resolve"), require, specifier)))
            except ABRUPT:
                return path

        return self._session.run(resolve)

    def _start_module(self, path: str, source: Source | None) -> None:
        modules.run_main(self._session.realm, path, source).subscribe(self)
        self._is_awaiting = True

    def on_fulfilled(self, _: Value) -> None:
        self._is_awaiting = False

    def on_rejected(self, reason: Value) -> None:
        self._is_awaiting = False
        self._session.fail(reason)

    def run_and_measure(self) -> int:
        """Run it, and write the profile and the snapshot that the options ask for."""
        context, options = self._session.context, self._options
        with ExitStack() as stack:
            if options.cpu_profile is not None:
                from shapeling.inspect import cpu_profile

                stack.enter_context(writing(options.cpu_profile))
                stack.enter_context(cpu_profile(context, options.cpu_profile))
            with self._session:
                status = self.run()
        if options.heap_snapshot is not None:
            from shapeling.inspect import heap_snapshot

            context.time_limit = context.memory_limit = None
            with writing(options.heap_snapshot):
                heap_snapshot(context, options.heap_snapshot)
        return status

    def _fail(self, failure: Uncaught | LimitError) -> int:
        self.failure = self.failure or failure
        if isinstance(failure, Uncaught):
            self._session.output.print(failure.report, "stderr")
            return UNCAUGHT
        self._session.output.print(f"shapeling: {failure}{failure._frames}", "stderr")
        return LIMIT

    def run(self) -> int:
        session = self._session
        self._started = time.monotonic()
        try:
            try:
                self._run_to_the_end()
                status = None
            except Uncaught as error:
                status = self._fail(error)
            return session.finish(status, self._limits())
        except (Uncaught, LimitError) as error:
            return self._fail(error)
        except ExitError as exit:
            return exit.code

    def _run_to_the_end(self) -> None:
        session = self._session
        for step in self._steps:
            session.run_step(step, self._limits())
        while True:
            session.bridge.loop.wait(None, self._limits())
            session.run_step(session.process.emit_before_exit, self._limits())
            if session.realm.agent.is_idle:
                break
        if self._is_awaiting:
            raise Uncaught(_UNSETTLED)

    def _limits(self) -> CallLimits:
        """The time limit is for the whole program."""
        limits = self._session.bridge.usual_limits
        if limits.time_limit is None:
            return limits
        time_left = limits.time_limit - (time.monotonic() - self._started)
        return limits._replace(time_left=max(time_left, _NO_TIME))
