"""Runs one entry after another in the same global scope."""

from __future__ import annotations

from itertools import count
from typing import Any, Final

from shapeling.host.formatting import inspect_value
from shapeling.objects.properties import PropertyDescriptor
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.async_functions import Awaiting, start_async
from shapeling.runtime.coroutines.promises import JSPromise
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.scripts import run_script
from shapeling.syntax.source import ParseError

from ..reports import describe_syntax_error, describe_uncaught
from ..session import Session, Uncaught
from .entries import parse_entry

__stops__ = "in calls"

_IMPORT_HINT: Final = '\nIn the REPL, write: const { name } = await import("module")'
_UNSETTLED: Final = "The await is still waiting, and nothing is left to run."


class _Entry:
    outcome: str = ""
    has_failed = False


class Evaluator:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._realm = session.realm
        self._numbers = count(1)
        self._remembered: dict[str, Value] = {}
        self._waiting_for: _Entry | None = None
        self._remember("_", undefined)
        self._remember("_error", undefined)

    def evaluate(self, text: str) -> str:
        """The text that shows an entry's value. Raises Uncaught."""
        bridge = self._session.bridge
        entry = self._waiting_for = _Entry()
        try:
            promise = self._session.run(self._start, text, entry)
            if promise.state == "pending":
                bridge.loop.wait(promise, bridge.limits())
        except RuntimeError:
            raise Uncaught(_UNSETTLED) from None
        finally:
            self._waiting_for = None
        if entry.has_failed:
            raise Uncaught(entry.outcome)
        return entry.outcome

    def _start(self, text: str, entry: _Entry) -> JSPromise:
        return start_async(self._realm, self._run(text, entry))

    def _run(self, text: str, entry: _Entry) -> Awaiting[None]:
        realm = self._realm
        try:
            program = parse_entry(text, f"REPL{next(self._numbers)}", realm.compiler.natives)
            # As in Chrome, a later entry may declare a `let`, a `const` or a class again.
            for name in program.scope.global_lexicals:
                realm.global_environment.lexicals.pop(name, None)
            value: Any = run_script(realm, program)
            if program.scope.is_async:
                value = yield from value
            if entry is self._waiting_for:
                self._remember("_", value)
                entry.outcome = inspect_value(value)
        except ParseError as error:
            hint = _IMPORT_HINT if "import statement" in error.message else ""
            entry.has_failed, entry.outcome = True, describe_syntax_error(error) + hint
        except ABRUPT as error:
            if entry is not self._waiting_for:
                raise  # The prompt has come back, so this is an unhandled rejection.
            thrown = thrown_value(realm, error)
            self._remember("_error", thrown)
            entry.has_failed, entry.outcome = True, describe_uncaught(thrown)

    def _remember(self, name: str, value: Value) -> None:
        """Unless a script has taken the name for something of its own, as it may for lodash."""
        holder = self._realm.global_object
        found = holder.find_own(name)
        if found is None or found.value is self._remembered.get(name):
            self._remembered[name] = value
            holder.define_own_property(name, PropertyDescriptor(value, True, False, True))
