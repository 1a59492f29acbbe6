"""Times `toLocaleString` in a loop, and sorting names, beside Node."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import Final

_SCRIPT: Final = Path(__file__).with_suffix(".js")

WORK: Final = {
    "number": "`toLocaleString` of 10,000 numbers",
    "currency": "The same, with options for a currency",
    "date": "`toLocaleDateString` of 10,000 dates",
    "Collator": "Sorting 10,000 names with a `Collator`",
    "localeCompare": "The same, with a function that calls `localeCompare`",
}


def _run(*command: str) -> dict[str, tuple[str, float]]:
    environment = {**os.environ, "TZ": "UTC", "LC_ALL": "en_US.UTF-8"}
    output = subprocess.check_output([*command, _SCRIPT], env=environment, text=True)
    rows = map(str.split, output.splitlines())
    return {name: (digest, float(seconds)) for name, digest, seconds in rows}


def time_jobs() -> dict[str, tuple[float, float]]:
    """Node's seconds for each job, and Shapeling's. Their results must agree."""
    theirs, ours = _run("node"), _run(sys.executable, "-m", "shapeling", "run")
    for name in WORK:
        if theirs[name][0] != ours[name][0]:
            raise RuntimeError(f"{name} gave another result than in Node")
    return {name: (theirs[name][1], ours[name][1]) for name in WORK}
