"""`shapeling explain`: run a program under a profile, and report on it."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from shapeling import LimitError
from shapeling.inspect.explain.analysis import Analysis
from shapeling.inspect.explain.endings import Ending, ending_by_throw
from shapeling.inspect.explain.model import Report
from shapeling.inspect.explain.places import Places
from shapeling.inspect.explain.profile import Profile
from shapeling.inspect.explain.text import render_text
from shapeling.inspect.explain.wording import plural

from .files import writing
from .program import Program
from .session import Session
from .status import SUCCESS, UNCAUGHT

__stops__ = "in calls"


def explain(session: Session, program: Program, options: Namespace) -> int:
    """What ran before an error or a limit is still reported."""
    # Appending nothing finds a bad path before a long run, and leaves an earlier report whole.
    for path in filter(None, (options.json, options.html)):
        _write(path, "", "a")
    profile = Profile(session.context, keeps_values=options.show_values)
    status = program.run_and_measure()
    analysis = Analysis(profile, Places(session.source_maps, options.exclude))
    if options.json is not None:
        _write(options.json, analysis.report.to_json())
    if options.html is not None:
        from shapeling.inspect.explain.page import render_page

        _write(options.html, render_page(analysis, _ending(program, status)))
    color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(f"\n{render_text(analysis, options.top, color)}", end="", flush=True)
    found = (_found(analysis.report, kind) for kind in dict.fromkeys(options.fail_on))
    failures = list(filter(None, found))
    for text in failures:
        print(f"shapeling: {text}", file=sys.stderr)
    return status or (UNCAUGHT if failures else SUCCESS)


def _ending(program: Program, status: int) -> Ending | None:
    failure = program.failure
    if isinstance(failure, LimitError):
        return Ending(f"was stopped: {failure}")
    if failure is not None:
        thrown = failure.thrown
        return Ending("failed", failure.report) if thrown is None else ending_by_throw(thrown)
    return Ending(f"ended with exit status {status}") if status else None


def _found(report: Report, kind: str) -> str | None:
    states = [site._avoidable_state for site in report.sites if site.actionable]
    count, noun = {
        "megamorphic": (states.count("megamorphic"), "site"),
        "polymorphic": (len(states) - states.count("monomorphic"), "site"),
        "dictionary": (sum(fall.actionable for fall in report.dictionary_falls), "line"),
    }[kind]
    return f"--fail-on {kind}: found {plural(count, noun)}" if count else None


def _write(path: str, text: str, mode: str = "w") -> None:
    with writing(path), open(path, mode, encoding="utf-8", newline="\n") as file:
        file.write(text)
