"""A workload is some scripts from npm and a driver, whose `run()` returns an expected text."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

WORKLOADS: Final = Path(__file__).with_name("workloads")


@dataclass(frozen=True)
class Workload:
    suite: Path
    name: str
    scripts: Sequence[str]
    needs: Sequence[str] = ()  # The only host globals that it gets.

    def files(self) -> list[Path]:
        return [self.suite / script for script in (*self.scripts, f"drivers/{self.name}.js")]

    def expected(self) -> str:
        return (self.suite / "expected" / f"{self.name}.txt").read_bytes().decode()

    def prelude(self) -> str:
        """JavaScript that leaves just the host globals that it needs."""
        lines = [f"globalThis.{name} = globalThis;" for name in self.needs if name != "console"]
        if "console" not in self.needs:
            lines.append("delete this.console;")
        return "\n".join(lines)


def read_manifest(suite: Path) -> dict[str, Workload]:
    manifest = json.loads((suite / "manifest.json").read_bytes())
    return {name: Workload(suite, name, **entry) for name, entry in manifest.items()}


def install_packages(folder: Path) -> None:
    npm = shutil.which("npm") or sys.exit("npm is needed to fetch the workloads' scripts.")
    if subprocess.run([npm, "ci", "--ignore-scripts", "--no-audit"], cwd=folder).returncode:
        sys.exit(f"`npm ci` failed in {folder}")


def prepare(suite: Path, names: Sequence[str]) -> list[Workload]:
    """The named workloads, or all of them, with their scripts installed."""
    known = read_manifest(suite)
    for name in names:
        if name not in known:
            sys.exit(f"There is no workload {name!r}. Choose from: {', '.join(known)}")
    chosen = [known[name] for name in names or known]
    if not all(file.exists() for workload in chosen for file in workload.files()):
        install_packages(suite)
    return chosen
