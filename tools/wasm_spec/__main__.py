"""Runs WebAssembly's test suite and compares the failures with the committed list.

A new failure fails the run, and so does a listed one that is gone. `FILE:LINE` is one command, and
if that is a module, all that use it. `FILE:FIRST-LAST` says that each module in those lines is
refused. The suite is in $TESTSUITE, or else in ~/.cache/testsuite, and is fetched if it is not
there. It needs wabt's wast2json on the PATH.
"""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Final

from tools.suites.checkout import SuiteError
from tools.suites.ratchet import ArgumentParser, Ratchet, run_command

from .conversion import require_wast2json
from .suite import CHECKOUT, area_of, find_cases, run_case
from .tally import Tally

EXPECTED_FAILURES: Final = Path(__file__).with_name("expected_failures.txt")
LAST_FAILURES: Final = Path(__file__).with_name(".last_failures")


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser("wasm_spec", __doc__, "simd_f32x4", timeout=120)
    parser.add_argument(
        "--node", nargs="?", const="node", metavar="PATH", help="compare with what Node passes"
    )
    options = parser.read(arguments)
    root, prefixes = CHECKOUT.path(), tuple(options.prefixes or [""])
    os.environ["SHAPELING_NO_DISK_CACHE"] = "1"  # Thousands of modules would crowd out the rest.
    try:
        require_wast2json()
        if options.node and not shutil.which(options.node):
            raise SuiteError(f"cannot find {options.node} to run as Node")
        CHECKOUT.ensure(root)
        if not (cases := find_cases(root, prefixes)):
            raise SuiteError(f"no test in the set starts with {' or '.join(prefixes)}")
    except SuiteError as error:
        print(f"wasm_spec: {error}", file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory() as scratch:
        tally = Tally(Path(scratch))
        run = partial(run_case, root, options.node, tally)
        ratchet = Ratchet(EXPECTED_FAILURES, LAST_FAILURES, run, area_of, batch_size=8)
        status = ratchet.check(cases, prefixes, options)
        print(f"\n{tally.table()}")
        if options.node:
            print(f"\n{tally.comparison()}")
    return status


if __name__ == "__main__":
    run_command(main)
