"""Runs a program in Shapeling or in Node. The outcome is the lines that it prints."""

from __future__ import annotations

import json
import math
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Final, Self

from shapeling.compiler import Compiler
from shapeling.embed.realms import create_realm
from shapeling.limits.cpython.entry import enter
from shapeling.limits.limits import Limits, TimeLimitExceeded
from shapeling.objects.object import JSObject
from shapeling.objects.values import MAX_SAFE_INTEGER, ConsString, Symbol, Value, undefined
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.errors.messages import type_of
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import ParseError, Source

from .modes import compiler_for

# What ends the outcome of a program that does not finish. `node_runner.js` has the same.
UNCAUGHT: Final = "uncaught exception"
TIMED_OUT: Final = "timed out"
_RUNNER: Final = Path(__file__).with_name("node_runner.js")


def show(value: Value) -> str:
    """It tells all primitives apart, and runs no script code."""
    if isinstance(value, JSObject | Symbol):
        return type_of(value)
    if isinstance(value, str | ConsString) and len(value) > 100_000:  # Node would run out of heap.
        return f"string of {len(value)}"
    if type(value) is int and abs(value) > MAX_SAFE_INTEGER:
        return f"unrounded {value}"
    if type(value) is float and value == 0 and math.copysign(1, value) < 0:
        return "number -0"
    return f"{type_of(value)} {to_string(value)}"


def run_with(compiler: Compiler, program: str, time_limit: float | None = None) -> list[str]:
    lines: list[str] = []

    def print_values(callee: Value, this: Value, *values: Value) -> Value:
        lines.append(", ".join(map(show, values)))
        return undefined

    def run() -> None:
        realm = create_realm(compiler=compiler)
        realm.define_lazy_global("print", lambda: realm.create_function(print_values))
        evaluate_script(realm, Source(program, "program.js"))
        realm.agent.run_jobs()

    try:
        Limits(time_limit).run(lambda: enter(run))
    except TimeLimitExceeded:
        lines.append(TIMED_OUT)
    except (*ABRUPT, ParseError):
        lines.append(UNCAUGHT)
    return lines


def run_in_mode(mode: str, program: str, seed: int = 0, time_limit: float = 60) -> list[str]:
    """A Python exception is a bug, so it becomes a line that no other outcome has."""
    try:
        with compiler_for(mode, seed) as compiler:
            return run_with(compiler, program, time_limit)
    except Exception as error:
        return [f"Python's {type(error).__name__} in {mode} mode: {error}"]


class Node:
    """One Node process. The usual runner gives each program a new realm."""

    def __init__(self, *flags: str, executable: str = "node", runner: Path = _RUNNER) -> None:
        self._process = subprocess.Popen(
            [executable, *flags, str(runner)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def run(self, programs: Sequence[str]) -> list[list[str]]:
        assert self._process.stdin is not None and self._process.stdout is not None
        print(json.dumps(programs), file=self._process.stdin, flush=True)
        outcomes: list[list[str]] = json.loads(self._process.stdout.readline())
        return outcomes
