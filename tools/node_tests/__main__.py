"""Runs Node's tests and compares the failures with the committed list.

A new failure fails the run, and so does a listed test that passes. The suite is in $NODE_TEST,
or else in ~/.cache/node_test, and is fetched if it is not there.
"""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import Final

from tools.suites.checkout import SuiteError
from tools.suites.ratchet import ArgumentParser, Ratchet, run_command

from .suite import CHECKOUT, area_of, find_cases, run_case

HERE: Final = Path(__file__).parent


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser("node_tests", __doc__, "test-fs-", timeout=120)
    parser.add_argument(
        "--wider", action="store_true", help="run the same modules' other tests instead"
    )
    options = parser.read(arguments)
    root, prefixes = CHECKOUT.path(), tuple(options.prefixes or [""])
    try:
        CHECKOUT.ensure(root)
        if not (cases := find_cases(root, prefixes, options.wider)):
            raise SuiteError(f"no test in the set starts with {' or '.join(prefixes)}")
    except SuiteError as error:
        print(f"node_tests: {error}", file=sys.stderr)
        return 2
    expected = HERE / ("expected_wider_failures.txt" if options.wider else "expected_failures.txt")
    run = partial(run_case, root, options.timeout)
    ratchet = Ratchet(expected, HERE / ".last_failures", run, area_of, batch_size=8)
    return ratchet.check(cases, prefixes, options)


if __name__ == "__main__":
    run_command(main)
