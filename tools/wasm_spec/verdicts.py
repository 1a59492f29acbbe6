"""Judges what came of a script's steps."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from .engines import Outcome
from .script import Check, Script
from .values import Pattern, in_hexadecimal


class _Verdict(NamedTuple):
    check: Check
    failure: str | None
    thrown: str | None


def passing_places(script: Script, outcomes: list[Outcome]) -> list[str]:
    return [each.check.place for each in _judge(script, outcomes) if each.failure is None]


def failing_parts(script: Script, outcomes: list[Outcome]) -> dict[str, str]:
    """The reason for each entry of the failure list, from which all other failures follow.

    A module that fails stands for the commands that use it. Valid modules that are refused one
    after another are one entry, from the line of the first to that of the last.
    """
    verdicts = _judge(script, outcomes)
    reasons = {
        check.place: failure
        for check, failure, _ in verdicts
        if failure and not ("instance" in check.step and verdicts[check.step["instance"]].failure)
    }
    modules = (each for each in verdicts if each.check.step["operation"] == "instantiate")
    for thrown, group in groupby(modules, key=lambda each: each.thrown):
        places = [each.check.place for each in group]
        if thrown == "CompileError" and len(places) > 1:
            first, *_ = [reasons.pop(place) for place in places]
            reasons[f"{places[0]}-{places[-1]}"] = f"{len(places)} modules, the first: {first}"
    return reasons


def _judge(script: Script, outcomes: list[Outcome]) -> list[_Verdict]:
    return [
        _Verdict(check, _failure(check, each), each["thrown"] if isinstance(each, dict) else None)
        for check, each in zip(script.checks, outcomes, strict=True)
    ]


def _failure(check: Check, outcome: Outcome) -> str | None:
    if isinstance(outcome, dict):
        if outcome["thrown"] == check.error:
            return None
        found = f"{outcome['thrown']}: {outcome['message']}"
    elif check.error is None and (check.results is None or _matches(check.results, outcome)):
        return None
    else:
        found = _show(check, outcome if isinstance(outcome, list) else [outcome])
    if check.results is not None:
        expected = _show(check, [pattern.text for pattern in check.results])
    else:
        expected = check.error or "no error"
    subject = f"{check.kind} {check.step.get('name', '')}".strip()
    return f"{subject}: expected {expected}, got {found}"


def _matches(results: list[Pattern], outcome: str | list[str]) -> bool:
    """A function gives undefined for no result, a value for one, and an array for several."""
    if isinstance(outcome, list):
        return len(outcome) == len(results) > 1 and all(map(Pattern.matches, results, outcome))
    if not results:
        return outcome == "undefined"
    return len(results) == 1 and results[0].matches(outcome)


def _show(check: Check, texts: list[str]) -> str:
    return " ".join(map(in_hexadecimal, texts) if "adapter" in check.step else texts) or "undefined"
