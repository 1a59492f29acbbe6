"""Runs each scale case at its size N and at ten times that, and prints how its costs grow."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Final, NamedTuple

CASES: Final = Path(__file__).parent.parent / "tests" / "cases" / "scale"
MAX_GROWTH: Final = 15
_SHAPELING: Final = (sys.executable, "-m", "shapeling", "run", "--script", "--no-cache", "-")


class Run(NamedTuple):
    output: bytes | None  # None if it failed.
    cpu_seconds: float
    peak: int


def run(command: tuple[str, ...], source: str) -> Run:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
        given.write(source.encode())
        given.seek(0)
        child = subprocess.Popen(command, stdin=given, stdout=printed, stderr=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        printed.seek(0)
        output = None if child.returncode else printed.read()
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def main() -> int:
    failures = 0
    for case in sorted(CASES.glob("*.js")):
        source = case.read_text(encoding="utf-8")
        larger, count = re.subn(r"\Avar N = (\d+)", r"var N = \g<1>0", source)
        if not count or (expected := run(("node", "-"), larger).output) is None:
            print(f"{case.stem:24} {'Node fails at 10 N' if count else 'has no N'}")
            continue
        small, large = run(_SHAPELING, source), run(_SHAPELING, larger)
        time, memory = large.cpu_seconds / small.cpu_seconds, large.peak / small.peak
        failed = large.output != expected or max(time, memory) > MAX_GROWTH
        failures += failed
        growth = f"time x{time:4.1f}, memory x{memory:4.1f} ({large.cpu_seconds:.1f} s)"
        print(f"{case.stem:24} {growth}{'  FAILED' * failed}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
