"""The `.wast` files, and how one is run."""

from __future__ import annotations

from pathlib import Path
from typing import Final, NamedTuple

import shapeling
from tools.suites.checkout import Checkout
from tools.suites.pool import Failure

from .conversion import convert
from .engines import run_in_node, run_in_shapeling
from .script import Script
from .tally import Tally
from .verdicts import failing_parts, passing_places

CHECKOUT: Final = Checkout(
    "testsuite",
    "https://github.com/WebAssembly/testsuite",
    "193e551ff22663995b1ac95dc62344133669e14b",
    landmark="i32.wast",
)


class Case(NamedTuple):
    path: str


def area_of(path: str) -> str:
    return next((area for area in ("legacy", "simd") if path.startswith(area)), "core")


def find_cases(root: Path, prefixes: tuple[str, ...]) -> list[Case]:
    """The standard without relaxed SIMD, and the older form of exception handling."""
    files = sorted([*root.glob("*.wast"), *root.glob("legacy/*.wast")])
    paths = (file.relative_to(root).as_posix() for file in files if "relaxed" not in file.name)
    return [Case(path) for path in paths if path.startswith(prefixes)]


def run_case(root: Path, node: str | None, tally: Tally, case: Case) -> Failure | None:
    conversion = convert(root, case.path)
    script = Script(conversion.commands, conversion.modules)
    # These come first, so that they are counted even if Shapeling crashes or hangs.
    tally.add_file(case.path, script.assertions(), conversion.left_out)
    if node:
        tally.add_passes(case.path, "node", passing_places(script, run_in_node(node, script)))
    try:
        outcomes = run_in_shapeling(script)
    except shapeling.JSError as error:
        return f"The driver failed: {error}"
    tally.add_passes(case.path, "shapeling", passing_places(script, outcomes))
    return failing_parts(script, outcomes) or None
