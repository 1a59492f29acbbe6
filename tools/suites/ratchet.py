"""Runs a suite and compares its failures with a committed list.

A new failure fails the run, and so does a listed test that passes. An entry of the list is the path
of a test, or `path:part` if the test's runner tells its parts apart.
"""

from __future__ import annotations

import argparse
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from tools.sample import is_in_sample

from .expectations import FailureList
from .pool import BATCH_SIZE, Case, Result, Runner, run_in_workers
from .report import area_table, result_line, with_progress


class ArgumentParser(argparse.ArgumentParser):
    """Has the options that every suite's runner takes."""

    def __init__(self, module: str, description: str | None, example: str, timeout: int) -> None:
        super().__init__(prog=f"python -m tools.{module}", description=description)
        add = self.add_argument
        add("prefixes", nargs="*", metavar="PATH_PREFIX", help=f"such as {example} (default: all)")
        add("-j", "--jobs", type=int, default=os.cpu_count() or 1, help="worker processes")
        add("--timeout", type=float, default=timeout, help=f"seconds for one test ({timeout})")
        add("--sample", action="store_true", help="run a fixed tenth of the tests")
        add("--failed", action="store_true", help="run only the tests that failed when last run")
        add("--update", action="store_true", help="record the results as the expected ones")
        add("-v", "--verbose", action="store_true", help="print every result, with its time")

    def read(self, arguments: list[str] | None) -> argparse.Namespace:
        options = self.parse_args(arguments)
        if options.jobs < 1 or not options.timeout > 0:
            self.error("--jobs and --timeout must be positive")
        return options


@dataclass
class Ratchet:
    expected_failures: Path
    last_failures: Path
    run_case: Runner
    area_of: Callable[[str], str]
    batch_size: int = BATCH_SIZE

    def check(
        self, cases: Sequence[Case], prefixes: tuple[str, ...], options: argparse.Namespace
    ) -> int:
        """The exit status. The cases are all those whose paths start with one of the prefixes."""
        expected_list, last_list = map(FailureList, (self.expected_failures, self.last_failures))
        expected = expected_list.paths()
        listed, failed_last = _by_test(expected), _by_test(last_list.paths())
        unknown = {path for path in listed if path.startswith(prefixes)} - {c.path for c in cases}
        stale = {entry for path in unknown for entry in listed[path]}
        for entry in sorted(stale):
            print(f"STALE {entry}: listed, but not in the target set")
        if options.sample:
            cases = [case for case in cases if is_in_sample(case.path)]
        if options.failed:
            cases = [case for case in cases if case.path in failed_last]

        results = self._run(cases, listed, options)
        failed: set[str] = set()
        passed: set[str] = set()
        for result in results:
            known = listed[result.path] | failed_last[result.path]
            for entry, failure in _verdicts(result, known).items():
                (passed if failure is None else failed).add(entry)
        last_list.update(failed, passed)
        print(f"\n{area_table(results, self.area_of)}\n" if results else "No test was run.")
        new, fixed = failed - expected, passed & expected | stale
        print(f"{len(new):,} unexpected failures, {len(fixed):,} listed tests that no longer fail.")
        if len(results) < len(cases):
            return 130
        if options.update:
            expected_list.update(failed, passed | stale)
            advice = " Give each new entry a reason." * bool(new)
            print(f"Updated {self.expected_failures.name}.{advice}")
        elif new or fixed:
            print("Record intended changes with --update.")
            return 1
        return 0

    def _run(
        self, cases: Sequence[Case], listed: Mapping[str, Set[str]], options: argparse.Namespace
    ) -> list[Result]:
        """The results, which are fewer than the cases if the run is interrupted."""
        results = []
        jobs, timeout = options.jobs, options.timeout
        running = run_in_workers(cases, self.run_case, jobs, timeout, self.batch_size)
        try:
            for result in with_progress(running, len(cases)):
                results.append(result)
                _print_result(result, listed[result.path], options.verbose)
        except KeyboardInterrupt:
            print(f"Interrupted after {len(results):,} of {len(cases):,} tests.")
        return results


def _by_test(entries: Iterable[str]) -> defaultdict[str, set[str]]:
    groups = defaultdict(set)
    for entry in entries:
        groups[entry.partition(":")[0]].add(entry)
    return groups


def _verdicts(result: Result, known: Set[str]) -> dict[str, str | None]:
    """The entries that fail, each with its reason, and with None those that no longer do."""
    if isinstance(result.failure, str):
        return {result.path: result.failure}  # That says nothing of its parts.
    verdicts: dict[str, str | None] = dict.fromkeys(sorted(known))
    for part, failure in (result.failure or {}).items():
        verdicts[f"{result.path}:{part}"] = failure
    return verdicts or {result.path: None}


def _print_result(result: Result, expected: Set[str], verbose: bool) -> None:
    for entry, failure in _verdicts(result, expected).items():
        if entry in expected:
            label = "FIXED" if failure is None else "known"
        else:
            label = "pass" if failure is None else "FAIL"
        if verbose or label in ("FAIL", "FIXED"):
            seconds = result.seconds if verbose else None
            print(result_line(label, entry, failure, seconds), flush=True)


def run_command(main: Callable[[], int]) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())
