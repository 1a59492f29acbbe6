"""Runs each scale case at a size N and at ten times that, and prints how its costs grow.

What a tenth of N costs is taken off, so start-up does not count: 10 is linear, and 100 quadratic.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

CASES: Final = Path(__file__).parent.parent / "tests" / "cases" / "scale"
MAX_GROWTH: Final = 20
# Less than these is lost in the noise of a process's start, so N is doubled for more time.
MIN_SECONDS: Final = 0.2
MIN_PEAK: Final = 4 << (20 if sys.platform == "darwin" else 10)
_MAX_DOUBLINGS: Final = 6
_PATIENCE: Final = 10  # Seconds for Node, in which some cases are quadratic.
_UNKNOWN: Final = b"(Node took too long)"
_SIZE: Final = re.compile(r"^(?:var )?N = (\d+)", re.MULTILINE)
_COMMANDS: Final = {
    ".js": (sys.executable, "-m", "shapeling", "run", "--script", "--no-cache", "-"),
    ".py": (sys.executable, "-"),
}


class Run(NamedTuple):
    output: bytes | None  # None if it failed.
    cpu_seconds: float
    peak: int  # In the system's unit.


def run(command: tuple[str, ...], source: str) -> Run:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
        given.write(source.encode())
        given.seek(0)
        child = subprocess.Popen(command, stdin=given, stdout=printed, stderr=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        printed.seek(0)
        output = None if child.returncode else printed.read()
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def resized(case: Path, size: int) -> str:
    source = case.read_text(encoding="utf-8")
    return _SIZE.sub(lambda found: found[0].removesuffix(found[1]) + str(size), source, count=1)


def expected_output(case: Path, size: int) -> bytes | None:
    """Node's, or None if it fails. A Python program checks itself, and prints nothing."""
    if case.suffix == ".py":
        return b""
    source = resized(case, size).encode()
    try:
        done = subprocess.run(["node", "-"], input=source, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        return _UNKNOWN
    return None if done.returncode else done.stdout


def growth(tenth: float, whole: float, tenfold: float, least: float) -> float:
    return max(tenfold - whole, 0) / max(whole - tenth, least)


def check(case: Path) -> tuple[str, bool]:
    """A line about it, and whether it has failed."""

    def run_at(size: int) -> Run:
        return run(_COMMANDS[case.suffix], resized(case, size))

    if (found := _SIZE.search(case.read_text(encoding="utf-8"))) is None:
        return "has no N", False
    size = int(found[1])
    if (expected := expected_output(case, 10 * size)) is None:
        return "Node fails at 10 N", False
    tenth, whole = run_at(size // 10), run_at(size)
    for _ in range(_MAX_DOUBLINGS):
        if whole.cpu_seconds - tenth.cpu_seconds >= MIN_SECONDS:
            break
        larger = expected if expected is _UNKNOWN else expected_output(case, 20 * size)
        if larger is None:
            break
        size, expected = 2 * size, larger
        tenth, whole = run_at(size // 10), run_at(size)
    runs = tenth, whole, (last := run_at(10 * size))
    time = growth(*(each.cpu_seconds for each in runs), least=MIN_SECONDS)  # type: ignore[misc]
    memory = growth(*(each.peak for each in runs), least=MIN_PEAK)  # type: ignore[misc]
    line = f"time x{time:4.1f}, memory x{memory:4.1f} ({last.cpu_seconds:.1f} s at {10 * size:,})"
    if last.output is None or expected not in (last.output, _UNKNOWN):
        return f"{line}, with the wrong output", True
    return line + ", output not compared" * (expected is _UNKNOWN), max(time, memory) > MAX_GROWTH


def main(arguments: Sequence[str] | None = None) -> int:
    cases = {each.stem: each for each in sorted(CASES.iterdir()) if each.suffix in _COMMANDS}
    parser = argparse.ArgumentParser(prog="python -m tools.scale", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CASE", help="(default: all)")
    names = parser.parse_args(arguments).names or cases
    if unknown := [name for name in names if name not in cases]:
        parser.error(f"there is no case {unknown[0]!r}; choose from {', '.join(cases)}")
    failures = 0
    for name in names:
        line, failed = check(cases[name])
        failures += failed
        print(f"{name:24} {line}{'  FAILED' * failed}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
