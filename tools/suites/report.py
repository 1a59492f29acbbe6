"""What a run prints."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from .pool import Result

MAX_REASON_LENGTH: Final = 300


def with_progress(results: Iterable[Result], total: int) -> Iterator[Result]:
    console = Console(soft_wrap=True)
    if not console.is_terminal:
        yield from results
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # A thread to redraw it would make forking unsafe.
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as progress:
        task = progress.add_task("tests", total=total)
        drawn = 0.0
        for result in results:
            yield result
            progress.advance(task)
            if time.monotonic() - drawn > 0.1:
                progress.refresh()
                drawn = time.monotonic()


def result_line(label: str, entry: str, failure: str | None, seconds: float | None) -> str:
    line = f"{label} {entry}" + ("" if seconds is None else f" ({seconds:.2f} s)")
    if failure is None:
        return line
    reason = " ".join(failure.split())[:MAX_REASON_LENGTH]
    return f"{line}: {reason}".encode(errors="backslashreplace").decode()


def area_table(results: Sequence[Result], area_of: Callable[[str], str]) -> str:
    """Passes and CPU time for each area."""
    files: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    seconds: dict[str, float] = {}
    for result in results:
        for area in (area_of(result.path), "total"):
            files[area] += 1
            passed[area] += result.failure is None
            seconds[area] = seconds.get(area, 0.0) + result.seconds
    width = max(map(len, files))
    rows = [f"{'area':{width}}  passed  failed   files     rate   CPU s"]
    rows += [
        f"{area:{width}} {passed[area]:7,} {files[area] - passed[area]:7,} {files[area]:7,}"
        f" {passed[area] / files[area]:8.2%} {seconds[area]:7.1f}"
        for area in [*sorted(files.keys() - {"total"}), "total"]
    ]
    return "\n".join(rows)
