"""Each case is a classic script, and its .out is what Node prints for it under TZ=UTC."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CASES = sorted(HERE.glob("*/*.js"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_case_prints_what_node_does(case):
    flags = ["--allow-natives-syntax"] if case.parent.name == "object-model" else []
    done = subprocess.run(
        [sys.executable, "-m", "shapeling", "run", "--script", *flags, case.name],
        cwd=case.parent,
        env={**os.environ, "TZ": "UTC"},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.stderr == ""
    assert done.stdout == case.with_suffix(".out").read_text(encoding="utf-8")
    assert done.returncode == 0
