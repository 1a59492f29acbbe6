"""The checkout of test262, and the tests in it that Shapeling aims to pass."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from tools.suites.checkout import Checkout

CHECKOUT: Final = Checkout(
    "test262",
    "https://github.com/tc39/test262",
    "be13516fb6441b950ba8a3df97eb34062c186972",
    landmark="features.txt",
)
AREAS: Final = ("annexB", "built-ins", "intl402", "language")

_FRONTMATTER: Final = re.compile(r"/\*---(.*?)---\*/", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Case:
    """One test file. `path` is relative to the suite's `test` folder."""

    path: str
    flags: tuple[str, ...]
    includes: tuple[str, ...]
    features: tuple[str, ...]
    negative: tuple[str, str] | None  # The phase and the type of the error that it expects.


def read_text(path: Path) -> str:
    """Line terminators stay as they are, since some tests are about them."""
    return path.read_bytes().decode()


def excluded_features(root: Path) -> set[str]:
    """The proposals, but for Intl's and the legacy RegExp features that every engine has."""
    proposals = read_text(root / "features.txt").partition("## Standard language features")[0]
    names = {line.partition("#")[0].strip() for line in proposals.splitlines()}
    return {name for name in names - {"", "legacy-regexp"} if not name.startswith("Intl.")}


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
