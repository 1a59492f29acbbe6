"""The checkout of test262, and the tests in it that Shapeling aims to pass."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

REPOSITORY: Final = "https://github.com/tc39/test262"
COMMIT: Final = "be13516fb6441b950ba8a3df97eb34062c186972"
AREAS: Final = ("annexB", "built-ins", "language")

_FRONTMATTER: Final = re.compile(r"/\*---(.*?)---\*/", re.DOTALL)


class SuiteError(Exception):
    """The suite is missing, or is not the one asked for."""


@dataclass(frozen=True, slots=True)
class Case:
    """One test file. `path` is relative to the suite's `test` folder."""

    path: str
    flags: tuple[str, ...]
    includes: tuple[str, ...]
    features: tuple[str, ...]
    negative: tuple[str, str] | None  # The phase and the type of the error that it expects.


def checkout_path() -> Path:
    return Path(os.environ.get("TEST262") or "~/.cache/test262").expanduser()


def ensure_checkout(root: Path, repository: str = REPOSITORY, commit: str = COMMIT) -> None:
    """Fetch the commit into `root` if nothing is there, and refuse a clone at another commit."""
    if not root.exists():
        root.parent.mkdir(parents=True, exist_ok=True)
        # An interrupted fetch must not leave something that passes for a checkout.
        with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
            clone = Path(scratch, root.name)
            clone.mkdir()
            _git(clone, "init", "--quiet")
            _git(clone, "fetch", "--quiet", "--depth=1", repository, commit)
            _git(clone, "checkout", "--quiet", "FETCH_HEAD")
            clone.rename(root)
    if not (root / "features.txt").is_file():
        raise SuiteError(f"{root} is not a checkout of test262")
    if (root / ".git").exists() and (found := _git(root, "rev-parse", "HEAD")) != commit:
        raise SuiteError(f"{root} is at commit {found}; check out {commit} there")


def _git(folder: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)
    except OSError as error:
        raise SuiteError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        raise SuiteError(f"`git {' '.join(arguments)}` failed: {done.stderr.strip()}")
    return done.stdout.strip()


def read_text(path: Path) -> str:
    """Line terminators stay as they are, since some tests are about them."""
    return path.read_bytes().decode()


def excluded_features(root: Path) -> set[str]:
    """Temporal and the proposals, but for the legacy RegExp features that every engine has."""
    proposals = read_text(root / "features.txt").partition("## Standard language features")[0]
    names = {line.partition("#")[0].strip() for line in proposals.splitlines()}
    return names - {"", "legacy-regexp"} | {"Temporal"}


def find_cases(root: Path, prefixes: Sequence[str] = ("",)) -> list[Case]:
    """The target set's tests whose paths start with one of the prefixes."""
    excluded = excluded_features(root)
    paths = sorted(path for area in AREAS for path in _walk(root / "test", area, tuple(prefixes)))
    cases = (parse_case(path, read_text(root / "test" / path)) for path in paths)
    return [case for case in cases if excluded.isdisjoint(case.features)]


def _walk(tests: Path, path: str, prefixes: tuple[str, ...]) -> Iterator[str]:
    if path.endswith(".js"):
        if path.startswith(prefixes) and "_FIXTURE" not in path:
            yield path
    elif path.startswith(prefixes) or any(prefix.startswith(f"{path}/") for prefix in prefixes):
        for name in os.listdir(tests / path) if (tests / path).is_dir() else ():
            yield from _walk(tests, f"{path}/{name}", prefixes)


def parse_case(path: str, text: str) -> Case:
    """Reads the few keys that matter. A YAML library would take longer than most tests do."""
    found = _FRONTMATTER.search(text)
    header = found[1].replace("\r", "\n") if found else ""
    negative = None
    if block := _field(header, "negative"):
        entries = dict(re.findall(r"(\w+): *(\w+)", block))
        negative = entries["phase"], entries["type"]
    flags, includes, features = (
        tuple(re.findall(r"\w[\w./-]*", _field(header, key)))
        for key in ("flags", "includes", "features")
    )
    return Case(path, flags, includes, features, negative)


def _field(header: str, key: str) -> str:
    """The text of a top-level key's value, without comments."""
    found = re.search(rf"\n ?{key}:(.*(?:\n+(?:  |-).*)*)", header)
    return re.sub("#.*", "", found[1]) if found else ""
