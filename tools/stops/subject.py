"""A context that has the families in it, and the ways to stop it."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, Final

from shapeling import Context, InterruptError, TimeLimitError
from shapeling.limits.limits import Interrupted
from shapeling.limits.quota import running
from shapeling.limits.stops import is_safepoint

from .injection import Injection
from .verifier import require, verify_heap

_NODE_MODULES: Final = ("async_hooks", "fs", "path", "stream", "util", "vm", "zlib")
_MODULES: Final = {
    "cycle.mjs": "import { two } from 'back.mjs'; export let one = 1, sum = () => one + two()",
    "back.mjs": "import { one } from 'cycle.mjs'; export const two = () => one * 2",
    "awaiting.mjs": "import * as all from 'cycle.mjs'; export default await Object.keys(all)",
    "node.mjs": "export { Buffer } from 'buffer';"
    + "".join(f"export {{ default as {name} }} from '{name}';" for name in _NODE_MODULES),
}
_MAX_CALLS: Final = 20_000
_MAX_POINTS: Final = 300
_PATIENCE: Final = 60.0  # In seconds, for a call that is not to be stopped.


class Signalled(Exception):
    """Stands for what a signal's handler raises, which waits for no safepoint."""


@cache
def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _up_to(rng: random.Random, limit: float) -> int:
    """Each order of magnitude is as likely as another."""
    return int(limit ** rng.random()) - 1


def interrupt_instead(dropped: sys.UnraisableHookArgs) -> None:
    """CPython drops what a finalizer raises, and the script has to end all the same."""
    if isinstance(dropped.exc_value, Signalled | Interrupted) and running.limits is not None:
        running.limits.interrupt()
    else:
        sys.__unraisablehook__(dropped)


class Subject(Context):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            loader=_MODULES.get, console=lambda *_: None, on_unhandled=lambda _: None, **options
        )
        self.globals["callback"] = lambda value: value.to_python()
        for name in ("families.js", "driver.js"):
            self.eval(_source(name), filename=name)
        self._realm = self._open_bridge().realm
        self._limits = self._realm.agent.limits

    def families(self) -> list[str]:
        return list(self.eval("Object.keys(families)"))

    def outcome(self, family: str) -> str:
        return str(self.call("outcome", family, time_limit=_PATIENCE).result(time_limit=_PATIENCE))

    def examine(self, family: str, expected: str) -> None:
        """Raises if anything is damaged."""
        self._open_bridge().in_turn(lambda _: verify_heap(self._realm))
        self.call("useKept", time_limit=_PATIENCE)
        found = self.outcome(family)
        require(found == expected, f"it gives {found} instead of {expected}")

    # Each of these returns how many times it has stopped the script.

    def interrupt_at_random(self, family: str, rng: random.Random) -> int:
        """As the watchdog would, but at a point that the seed fixes."""

        def deliver(frame: FrameType) -> None:
            if is_safepoint(self._limits, frame):
                self._limits.reason = Interrupted
                raise Interrupted

        return self._inject(family, rng, deliver)

    def signal_at_random(self, family: str, rng: random.Random) -> int:
        def handler(number: int, frame: FrameType | None) -> None:
            raise Signalled

        def deliver(frame: FrameType) -> None:
            if not running.is_atomic:
                sys.settrace(None)
                handler(0, sys._getframe())  # A real one is given the frame just below it.

        return self._inject(family, rng, deliver)

    def _inject(self, family: str, rng: random.Random, deliver: Callable[[FrameType], None]) -> int:
        calls, points = _up_to(rng, _MAX_CALLS), rng.randrange(_MAX_POINTS)
        try:
            with Injection(calls, points, lambda: running.limits is self._limits, deliver):
                self._spin(family, _PATIENCE)
        except (Signalled, InterruptError):
            return 1
        return 0

    def time_out(self, family: str, rng: random.Random) -> int:
        try:
            self._spin(family, rng.uniform(0.0002, 0.01))
        except TimeLimitError:
            return 1
        return 0

    def overflow_stack(self, family: str, rng: random.Random) -> int:
        spare, tries = rng.randrange(30), _up_to(rng, 40) + 1
        return int(self.call("overflow", family, spare, tries, time_limit=_PATIENCE) > 0)

    def _spin(self, family: str, time_limit: float) -> None:
        self.call("spin", family, time_limit=time_limit)
        self.run_until_idle(time_limit=time_limit)


WAYS: Final = {
    "interrupt": Subject.interrupt_at_random,
    "time-limit": Subject.time_out,
    "overflow": Subject.overflow_stack,
    "signal": Subject.signal_at_random,
}
