"""The checkout of Node's tests, and which of them a library without sockets can pass."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Final, NamedTuple

from tools.suites.checkout import Checkout

CHECKOUT: Final = Checkout(
    "node_test",
    "https://github.com/denoland/node_test",
    "c5baef08e6692c16940b82e2ee5d778a11da64d7",
    landmark="test/common/index.js",
)
TARGETS: Final = Path(__file__).with_name("targets.txt")

# What a test needs if it is about Node's insides, or about more than one process or a socket.
_OUT_OF_REACH: Final = re.compile(
    r"// Flags:|internal/|process\.binding|child_process|cluster|\bWorker\b"
    r"""|['"](node:)?(net|https?|http2|tls|dgram|domain|repl|inspector)['"]"""
)


class Case(NamedTuple):
    path: str  # A name in test/parallel.


def area_of(path: str) -> str:
    """The word after "test-", such as "fs"."""
    return re.split(r"[-.]", path)[1].rstrip("23")


def find_cases(root: Path, prefixes: tuple[str, ...], is_wider: bool) -> list[Case]:
    """The target set, or else the other tests of its modules that are within reach."""
    names = TARGETS.read_text(encoding="utf-8").split()
    if is_wider:
        areas = set(map(area_of, names))
        names = sorted(
            path.name
            for path in (root / "test/parallel").glob("test-*js")
            if area_of(path.name) in areas
            and path.name not in names
            and not _OUT_OF_REACH.search(path.read_text("utf-8", "replace"))
        )
    return [Case(name) for name in names if name.startswith(prefixes)]


def run_case(root: Path, timeout: float, case: Case) -> str | None:
    """Why it fails. A test that skips itself does not pass."""
    command = [sys.executable, "-m", "shapeling", "run", "--allow-all"]
    with tempfile.TemporaryDirectory() as scratch:
        settings = {"NODE_SKIP_FLAG_CHECK": "1", "NODE_TEST_KNOWN_GLOBALS": "0"}
        try:
            done = subprocess.run(
                [*command, f"test/parallel/{case.path}"],
                cwd=root,
                env={**os.environ, **settings, "NODE_TEST_DIR": scratch},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=timeout,
            )
        except subprocess.TimeoutExpired:
            return f"timed out after {timeout:g} s"
    if done.returncode:
        report = done.stderr.replace(f"{root}/test/", "")
        return report[max(report.find("Uncaught"), 0) :] or done.stdout or "it failed silently"
    return done.stdout if "# Skipped" in done.stdout else None
