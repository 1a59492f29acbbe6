"""A .js case is a classic script, and its .out is what Node prints for it under TZ=UTC.

A .py case is a host program, which exits with 0 if the engine is right.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import run_python

HERE = Path(__file__).parent
CASES = sorted(HERE.glob("*/*.js"))
PROGRAMS = sorted([*HERE.glob("faults/*/*.py"), *HERE.glob("scale/*.py")])


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_case_prints_what_node_does(case):
    check_output(case, "-m", "shapeling")


def check_output(case, *command):
    flags = ["--allow-natives-syntax"] if case.parent.name == "object-model" else []
    done = subprocess.run(
        [sys.executable, *command, "run", "--script", *flags, case.name],
        cwd=case.parent,
        env={**os.environ, "TZ": "UTC"},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.stderr == ""
    assert done.stdout == case.with_suffix(".out").read_text(encoding="utf-8")
    assert done.returncode == 0


@pytest.mark.parametrize("tier", ["baseline", "optimized"])
@pytest.mark.parametrize("case", sorted(HERE.glob("errors/*.js")), ids=lambda case: case.stem)
def test_compiled_code_gives_the_same_errors(case, tier):
    """The cases are too short to get hot."""
    start = f"""if True:
        import runpy, shapeling.compiler
        shapeling.compiler.Compiler.__init__.__defaults__ = ({tier!r},)
        runpy.run_module("shapeling", run_name="__main__")"""
    check_output(case, "-c", start)


@pytest.mark.parametrize("case", PROGRAMS, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_host_program_succeeds(case):
    assert "Traceback" not in run_python(case)
