"""Runs the web-platform tests and compares the failing files with the committed list.

A new failure fails the run, and so does a listed file that passes. A file passes if all of its
subtests do. The suite is the copy that comes with Node's tests, in $NODE_TEST or else in
~/.cache/node_test, and is fetched if it is not there.
"""

from __future__ import annotations

import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Final

from tools.node_tests.suite import CHECKOUT
from tools.suites.checkout import SuiteError
from tools.suites.ratchet import ArgumentParser, Ratchet, run_command

from .subtests import Tally
from .suite import area_of, find_cases, run_case

HERE: Final = Path(__file__).parent


def main(arguments: list[str] | None = None) -> int:
    options = ArgumentParser("wpt", __doc__, "streams/piping", timeout=120).read(arguments)
    checkout, prefixes = CHECKOUT.path(), tuple(options.prefixes or [""])
    root = checkout / "test/fixtures/wpt"
    try:
        CHECKOUT.ensure(checkout)
        if not (cases := find_cases(root, prefixes)):
            raise SuiteError(f"no test in the set starts with {' or '.join(prefixes)}")
    except SuiteError as error:
        print(f"wpt: {error}", file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory() as scratch:
        tally = Tally(Path(scratch, "subtests"))
        run = partial(run_case, root, options.timeout, tally)
        ratchet = Ratchet(HERE / "expected_failures.txt", HERE / ".last_failures", run, area_of, 8)
        status = ratchet.check(cases, prefixes, options)
        print(f"\n{tally.table()}")
    return status


if __name__ == "__main__":
    run_command(main)
