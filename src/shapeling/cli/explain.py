"""`shapeling explain`: run a program under a profile, and report on it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence

from shapeling import Context
from shapeling.inspect.explain.analysis import Analysis
from shapeling.inspect.explain.model import Report
from shapeling.inspect.explain.page import render_page
from shapeling.inspect.explain.profile import Profile
from shapeling.inspect.explain.text import render_text
from shapeling.inspect.explain.wording import plural

from .status import SUCCESS, UNCAUGHT, UsageError

__stops__ = "in calls"


def explain(
    context: Context,
    run: Callable[[], int],
    *,
    json_path: str | None = None,
    html_path: str | None = None,
    fail_on: Sequence[str] = (),
    top: int = 10,
) -> int:
    """What ran before an error or a limit is still reported."""
    # Appending nothing finds a bad path before a long run, and leaves an earlier report whole.
    for path in (json_path, html_path):
        if path is not None:
            _write(path, "", "a")
    profile = Profile(context)
    status = run()
    analysis = Analysis(profile)
    if json_path is not None:
        _write(json_path, analysis.report.to_json())
    if html_path is not None:
        _write(html_path, render_page(analysis))
    color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(f"\n{render_text(analysis, top, color)}", end="", flush=True)
    failures = [text for kind in dict.fromkeys(fail_on) if (text := _found(analysis.report, kind))]
    for text in failures:
        print(f"shapeling: {text}", file=sys.stderr)
    return status or (UNCAUGHT if failures else SUCCESS)


def _found(report: Report, kind: str) -> str | None:
    count, noun = {
        "megamorphic": (report.summary.megamorphic, "site"),
        "polymorphic": (report.summary.polymorphic + report.summary.megamorphic, "site"),
        "dictionary": (len(report.dictionary_falls), "line"),
    }[kind]
    return f"--fail-on {kind}: found {plural(count, noun)}" if count else None


def _write(path: str, text: str, mode: str = "w") -> None:
    try:
        with open(path, mode, encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
