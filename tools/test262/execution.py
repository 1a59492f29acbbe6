"""Runs one test, in every mode that it asks for.

https://github.com/tc39/test262/blob/main/INTERPRETING.md#test-execution
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from shapeling.embed.faults import describe_fault
from shapeling.limits.cpython.entry import enter
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT, Throw
from shapeling.runtime.errors.messages import constructor_name, describe, get_data_property
from shapeling.runtime.modules import load_module
from shapeling.runtime.realm import Realm
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.parse import parse_module, parse_script
from shapeling.syntax.source import ParseError, Source
from shapeling.unicode.utf16 import to_utf16

from .agents import stop_agents
from .host import Host
from .suite import Case, read_text


class Uncaught(NamedTuple):
    phase: str
    type: str
    message: str

    def __str__(self) -> str:
        where = "" if self.phase == "runtime" else f" (in the {self.phase} phase)"
        return f"{self.type}: {self.message}{where}"


def run_case(root: Path, case: Case) -> str | None:
    """Why the test fails, or None if it passes."""
    text = to_utf16(read_text(root / "test" / case.path))
    modes = _modes(case)
    for strict in modes:
        source = Source('"use strict";\n' * strict + text, case.path)
        try:
            reason = enter(_run_mode, root, case, source)
        except Exception as error:
            reason = f"Python {describe_fault(error)}"
        stop_agents()
        if reason is not None:
            return reason if strict == modes[0] else f"in strict mode only: {reason}"
    return None


def _modes(case: Case) -> tuple[bool, ...]:
    """For each run, whether it gets a "use strict" directive."""
    if "onlyStrict" in case.flags:
        return (True,)
    return (False, True) if {"noStrict", "module", "raw"}.isdisjoint(case.flags) else (False,)


def _run_mode(root: Path, case: Case, source: Source) -> str | None:
    if case.negative is not None and case.negative[0] == "parse":
        return _judge_negative(case.negative, _parse_only(case, source))
    host = Host(root / "test", case)
    uncaught = _evaluate(root, case, host.create_realm(), source)
    if case.negative is not None:
        return _judge_negative(case.negative, uncaught)
    if uncaught is not None:
        return str(uncaught)
    return _judge_async(host.printed) if "async" in case.flags else None


def _parse_only(case: Case, source: Source) -> Uncaught | None:
    try:
        (parse_module if "module" in case.flags else parse_script)(source)
    except ParseError as error:
        return Uncaught("parse", "SyntaxError", error.message)
    return None


def _evaluate(root: Path, case: Case, realm: Realm, source: Source) -> Uncaught | None:
    phase = "harness"
    try:
        for name in _harness_names(case):
            evaluate_script(realm, _harness_source(root, name))
        if "module" in case.flags:
            phase = "resolution"
            module = load_module(realm, source)
            phase = "runtime"
            promise = module.evaluate()
            realm.agent.run_until_idle()
            if promise.state == "rejected":
                raise Throw(promise.result)
            if promise.state == "pending":
                return Uncaught(phase, "Unsettled", "the module never finished evaluating")
        else:
            phase = "runtime"
            evaluate_script(realm, source)
            realm.agent.run_until_idle()
    except ParseError as error:
        return Uncaught("parse" if error.source is source else phase, "SyntaxError", error.message)
    except ABRUPT as error:
        return _describe_thrown(phase, thrown_value(realm, error))
    return None


def _harness_names(case: Case) -> list[str]:
    if "raw" in case.flags:
        return []
    asynchronous = ["doneprintHandle.js"] if "async" in case.flags else []
    return ["assert.js", "sta.js", *asynchronous, *case.includes]


@cache
def _harness_source(root: Path, name: str) -> Source:
    return Source(to_utf16(read_text(root / "harness" / name)), f"harness/{name}")


def _describe_thrown(phase: str, value: Value) -> Uncaught:
    if not isinstance(value, JSObject):
        return Uncaught(phase, "Uncaught primitive", describe(value))
    message = get_data_property(value, "message")
    return Uncaught(
        phase, constructor_name(value), "" if message is undefined else describe(message)
    )


def _judge_negative(expected: tuple[str, str], uncaught: Uncaught | None) -> str | None:
    if uncaught is not None and (uncaught.phase, uncaught.type) == expected:
        return None
    phase, error_type = expected
    return f"expected a {error_type} in the {phase} phase, got {uncaught or 'no error'}"


def _judge_async(printed: list[str]) -> str | None:
    for line in printed:
        if line.startswith("Test262:AsyncTestFailure:"):
            return line.removeprefix("Test262:AsyncTestFailure:")
    return None if "Test262:AsyncTestComplete" in printed else "$DONE was never called"
