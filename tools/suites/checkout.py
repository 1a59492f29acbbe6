"""An outside suite's repository, at the commit that its results were recorded for."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple


class SuiteError(Exception):
    """The suite is missing, or is not the one asked for."""


class Checkout(NamedTuple):
    name: str
    repository: str
    commit: str
    landmark: str  # A file that it must have.

    def path(self) -> Path:
        """The variable of its name in capitals says where it is, if not in ~/.cache."""
        return Path(os.environ.get(self.name.upper()) or f"~/.cache/{self.name}").expanduser()

    def ensure(self, root: Path) -> None:
        """Fetch the commit into `root` if nothing is there, and refuse a clone at another."""
        if not root.exists():
            root.parent.mkdir(parents=True, exist_ok=True)
            # An interrupted fetch must not leave something that passes for a checkout.
            with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
                clone = Path(scratch, root.name)
                clone.mkdir()
                _git(clone, "init", "--quiet")
                _git(clone, "fetch", "--quiet", "--depth=1", self.repository, self.commit)
                _git(clone, "checkout", "--quiet", "FETCH_HEAD")
                clone.rename(root)
        if not (root / self.landmark).is_file():
            raise SuiteError(f"{root} is not a checkout of {self.name}")
        if (root / ".git").exists() and (found := _git(root, "rev-parse", "HEAD")) != self.commit:
            raise SuiteError(f"{root} is at commit {found}; check out {self.commit} there")


def _git(folder: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)
    except OSError as error:
        raise SuiteError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        raise SuiteError(f"`git {' '.join(arguments)}` failed: {done.stderr.strip()}")
    return done.stdout.strip()
