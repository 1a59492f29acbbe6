"""Runs test262 and compares the failures with the committed list.

A new failure fails the run, and so does a listed test that passes. The suite is in $TEST262,
or else in ~/.cache/test262, and is fetched if it is not there.
"""

from __future__ import annotations

import os
import sys
from functools import partial
from pathlib import Path
from typing import Final, get_args

from shapeling.compiler.output import Tier
from tools.suites.checkout import SuiteError
from tools.suites.ratchet import ArgumentParser, Ratchet, run_command

from .execution import run_case
from .host import TIER_VARIABLE
from .suite import CHECKOUT, find_cases

EXPECTED_FAILURES: Final = Path(__file__).with_name("expected_failures.txt")
LAST_FAILURES: Final = Path(__file__).with_name(".last_failures")


def normalize_prefix(root: Path, prefix: str) -> str:
    """A folder's name selects that folder alone: built-ins/Array is not built-ins/ArrayBuffer."""
    prefix = prefix.removeprefix(f"{root}/").removeprefix("test/")
    is_folder = prefix and (root / "test" / prefix).is_dir()
    return prefix.rstrip("/") + "/" if is_folder else prefix


def area_of(path: str) -> str:
    """The second-level folder, such as built-ins/Map."""
    return "/".join(path.split("/")[:-1][:2])


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser("test262", __doc__, "built-ins/Map", timeout=240)
    tiers = [each for each in get_args(Tier) if each != "stepping"]
    parser.add_argument("--tier", choices=tiers, default="auto", help="the compiler's")
    options = parser.read(arguments)
    os.environ[TIER_VARIABLE] = options.tier
    root = CHECKOUT.path()
    os.environ["SHAPELING_NO_DISK_CACHE"] = "1"  # Thousands of tests would crowd out the rest.
    try:
        CHECKOUT.ensure(root)
        prefixes = tuple(normalize_prefix(root, each) for each in options.prefixes or [""])
        cases = find_cases(root, prefixes)
        for prefix in prefixes:
            if not any(case.path.startswith(prefix) for case in cases):
                raise SuiteError(f"no test in the target set starts with {prefix!r}")
    except SuiteError as error:
        print(f"test262: {error}", file=sys.stderr)
        return 2
    ratchet = Ratchet(EXPECTED_FAILURES, LAST_FAILURES, partial(run_case, root), area_of)
    return ratchet.check(cases, prefixes, options)


if __name__ == "__main__":
    run_command(main)
