"""Runs programs that a limit must stop, and prints the time and the peak memory of each process."""

from __future__ import annotations

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

CASES: Final = Path(__file__).parent.parent / "tests" / "limits"
MEMORY_LIMIT: Final = 128 << 20
MAX_PEAK: Final = 320_000_000
MAX_OVERRUN: Final = 2.0
_KILL_AFTER: Final = 20.0
_MAX_ADDRESS_SPACE: Final = 2 << 30
_PRELUDES: Final = {
    "library": "const use = process.getBuiltinModule; ",
    # `build` gives a module that exports one function, `f`, and has a memory, a table and a tag.
    "wasm": """
      const leb = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...leb(n >>> 7)]);
      const sized = (hex) => new Uint8Array(leb(hex.length / 2)).toHex() + hex;
      const head = "0061736d01000000010401600000030201000404017000010503010001" +
        "0d0301000007050101660000";
      const build = (code) => Uint8Array.fromHex(`${head}0a${sized(`01${sized(`00${code}0b`)}`)}`);
      const start = (module) => new WebAssembly.Instance(module).exports.f();
      const run = (code) => start(new WebAssembly.Module(build(code)));
    """,
}


class Result(NamedTuple):
    ending: str
    seconds: float
    cpu_seconds: float
    peak: int


def programs(group: str, memory_limit: int) -> Iterator[tuple[str, str]]:
    """The names and sources in "runaway", "endless", "greedy", "library" or "wasm"."""
    if group == "runaway":
        for path in sorted(CASES.glob("runaway/*.js")):
            yield path.stem, path.read_text(encoding="utf-8")
        return
    prelude = _PRELUDES.get(group, "")
    for line in (CASES / f"{group}.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, source = line.split(": ", 1)
            yield name, f"const M = {memory_limit}; {prelude}{source}"


def run(source: str, time_limit: float) -> Result:
    limits = ["--time-limit", str(time_limit), "--memory-limit", str(MEMORY_LIMIT)]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        script = Path(folder, "case.js")
        script.write_text(source, encoding="utf-8")
        started = time.monotonic()
        child = subprocess.Popen(
            [sys.executable, "-m", "shapeling", "run", "--script", *limits, script],
            stdout=subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (_MAX_ADDRESS_SPACE,) * 2),
        )
        killer = threading.Timer(time_limit + _KILL_AFTER, child.kill)
        killer.start()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.monotonic() - started
        killer.cancel()
        errors.seek(0)
        report = errors.read(1 << 16).decode(errors="replace")
    ending = f"status {child.returncode}"
    if child.returncode == 3:
        ending = "memory limit" if "memory" in report.lower() else "time limit"
    elif child.returncode == 1 and "RangeError" in report:
        ending = "RangeError"
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Result(ending, seconds, usage.ru_utime + usage.ru_stime, peak)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.runaway", description=__doc__)
    parser.add_argument("names", nargs="*", help="beginnings of names, such as greedy/string")
    parser.add_argument("--time-limit", type=float, default=1.0, metavar="SECONDS")
    options = parser.parse_args()
    results: list[Result] = []
    failures = 0
    for group in ("runaway", "endless", "greedy", "library", "wasm"):
        for name, source in programs(group, MEMORY_LIMIT):
            if not f"{group}/{name}".startswith(tuple(options.names) or ""):
                continue
            results.append(result := run(source, options.time_limit))
            failed = (
                result.ending.startswith("status")
                or result.seconds > options.time_limit + MAX_OVERRUN
                or result.peak > MAX_PEAK
            )
            failures += failed
            print(
                f"{group + '/' + name:40} {result.ending:13} {result.seconds:5.2f} s "
                f"({result.cpu_seconds:5.2f} s CPU) {result.peak / 1e6:5.0f} MB"
                f"{'  FAILED' * failed}",
                flush=True,
            )
    if not results:
        parser.error("no program has such a name")
    print(
        f"{len(results)} programs, {failures} failed; at most "
        f"{max(each.seconds for each in results):.2f} s and "
        f"{max(each.peak for each in results) / 1e6:.0f} MB"
    )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
