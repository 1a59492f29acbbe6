"""What the worker calls. Each function runs a script in a new context, and returns JSON."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, Final

import shapeling
from shapeling import inspect
from shapeling.inspect.explain.analysis import Analysis
from shapeling.inspect.explain.endings import Ending
from shapeling.inspect.explain.page.data import page_data
from shapeling.inspect.explain.profile import Profile
from shapeling.inspect.stepping import SteppingContext

from .trace import FILENAME, Trace

MAX_LINES: Final = 1000  # More would only keep the page too busy to take a click on Stop.
MAX_LINE_LENGTH: Final = 10_000


class _Console:
    def __init__(self, write: Callable[[str, str], object]) -> None:
        self.count = 0
        self._write = write

    def log(self, level: str, text: str) -> None:
        if self.count < MAX_LINES:
            self._write(level, text[:MAX_LINE_LENGTH] + "…" * (len(text) > MAX_LINE_LENGTH))
        elif self.count == MAX_LINES:
            self._write("warn", f"Only the first {MAX_LINES:,} messages are shown.")
        self.count += 1

    def report(self, error: shapeling.JSError) -> None:
        self.count = min(self.count, MAX_LINES - 1)
        text = error.stack if "\n" in error.stack else str(error)
        self.log(
            "error", text if isinstance(error, shapeling.JSSyntaxError) else f"Uncaught {text}"
        )

    @property
    def options(self) -> dict[str, Any]:
        return {"console": self.log, "on_unhandled": self.report, "cache": False}


def _run(context: shapeling.Context, script: str, console: _Console) -> shapeling.JSError | None:
    try:
        context.eval(script, filename=FILENAME)
        context.run_until_idle()
    except shapeling.JSError as error:
        console.report(error)
        return error
    except shapeling.InterruptError:
        pass
    return None


def explain(script: str, write: Callable[[str, str], object]) -> str:
    console = _Console(write)
    with inspect.Context(**console.options) as context:
        profile = Profile(context, keeps_values=True)
        error = _run(context, script, console)
        ending = None
        if error is not None:
            ending = Ending(f"ended with an uncaught {error.name or 'exception'}", error.message)
        return json.dumps(page_data(Analysis(profile), ending))


def step(script: str, write: Callable[[str, str], object]) -> str:
    console = _Console(write)
    trace = Trace(lambda: console.count)
    with SteppingContext(trace.take_step, **console.options) as context:
        trace.watch(context)
        _run(context, script, console)
        return json.dumps(trace.finish())
