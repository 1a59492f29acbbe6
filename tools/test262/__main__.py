"""Runs test262 and compares the failures with the committed list.

A new failure fails the run, and so does a listed test that passes. The suite is in $TEST262,
or else in ~/.cache/test262, and is fetched if it is not there.
"""

from __future__ import annotations

import argparse
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Final

from tools.sample import is_in_sample

from .execution import run_case
from .expectations import FailureList
from .pool import Result, run_in_workers
from .report import area_table, result_line, with_progress
from .suite import Case, SuiteError, checkout_path, ensure_checkout, find_cases

EXPECTED_FAILURES: Final = Path(__file__).with_name("expected_failures.txt")
LAST_FAILURES: Final = Path(__file__).with_name(".last_failures")


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.test262", description=__doc__)
    add = parser.add_argument
    add("prefixes", nargs="*", metavar="PATH_PREFIX", help="such as built-ins/Map (default: all)")
    add("-j", "--jobs", type=int, default=os.cpu_count() or 1, help="worker processes")
    add("--timeout", type=float, default=240, help="CPU seconds for one test (default: 240)")
    add("--sample", action="store_true", help="run a fixed tenth of the tests")
    add("--failed", action="store_true", help="run only the tests that failed when last run")
    add("--update", action="store_true", help="record the results as the expected ones")
    add("-v", "--verbose", action="store_true", help="print every result, with its time")
    options = parser.parse_args(arguments)
    if options.jobs < 1 or not options.timeout > 0:
        parser.error("--jobs and --timeout must be positive")
    return options


def normalize_prefix(root: Path, prefix: str) -> str:
    """A folder's name selects that folder alone: built-ins/Array is not built-ins/ArrayBuffer."""
    prefix = prefix.removeprefix(f"{root}/").removeprefix("test/")
    is_folder = prefix and (root / "test" / prefix).is_dir()
    return prefix.rstrip("/") + "/" if is_folder else prefix


def run(
    root: Path, cases: list[Case], expected: set[str], options: argparse.Namespace
) -> list[Result]:
    """The results, which are fewer than the cases if the run is interrupted."""
    results = []
    running = run_in_workers(cases, partial(run_case, root), options.jobs, options.timeout)
    try:
        for result in with_progress(running, len(cases)):
            results.append(result)
            if result.path in expected:
                label = "FIXED" if result.failure is None else "known"
            else:
                label = "pass" if result.failure is None else "FAIL"
            if options.verbose or label in ("FAIL", "FIXED"):
                print(result_line(label, result, options.verbose), flush=True)
    except KeyboardInterrupt:
        print(f"Interrupted after {len(results):,} of {len(cases):,} tests.")
    return results


def main(arguments: list[str] | None = None) -> int:
    options = parse_arguments(arguments)
    root = checkout_path()
    os.environ["SHAPELING_NO_DISK_CACHE"] = "1"  # Thousands of tests would crowd out the rest.
    try:
        ensure_checkout(root)
        prefixes = tuple(normalize_prefix(root, each) for each in options.prefixes or [""])
        cases = find_cases(root, prefixes)
        for prefix in prefixes:
            if not any(case.path.startswith(prefix) for case in cases):
                raise SuiteError(f"no test in the target set starts with {prefix!r}")
    except SuiteError as error:
        print(f"test262: {error}", file=sys.stderr)
        return 2

    expected_list, last_list = FailureList(EXPECTED_FAILURES), FailureList(LAST_FAILURES)
    expected = expected_list.paths()
    stale = {path for path in expected if path.startswith(prefixes)} - {c.path for c in cases}
    for path in sorted(stale):
        print(f"STALE {path}: listed, but not in the target set")
    if options.sample:
        cases = [case for case in cases if is_in_sample(case.path)]
    if options.failed:
        failed_last = last_list.paths()
        cases = [case for case in cases if case.path in failed_last]

    results = run(root, cases, expected, options)
    failed = {result.path for result in results if result.failure is not None}
    passed = {result.path for result in results} - failed
    last_list.update(failed, passed)
    print(f"\n{area_table(results)}\n" if results else "No test was run.")
    new, fixed = failed - expected, passed & expected | stale
    print(f"{len(new):,} unexpected failures, {len(fixed):,} listed tests that no longer fail.")
    if len(results) < len(cases):
        return 130
    if options.update:
        expected_list.update(failed, passed | stale)
        print(f"Updated {EXPECTED_FAILURES.name}." + (" Give each new entry a reason." * bool(new)))
    elif new or fixed:
        print("Record intended changes with --update.")
        return 1
    return 0


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())
