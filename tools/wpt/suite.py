"""The `.any.js` files, and how one is run: in a plain context, with the suite's own harness.

https://web-platform-tests.org/writing-tests/testharness.html#tests-for-other-or-multiple-globals-any-js
"""

from __future__ import annotations

import gc
import re
from pathlib import Path
from typing import Final, NamedTuple

import shapeling

from .subtests import Tally

AREAS: Final = (
    "FileAPI",
    "compression",
    "dom/abort",
    "dom/events",
    "encoding",
    "hr-time",
    "performance-timeline",
    "streams",
    "url",
    "user-timing",
    "wasm",
    "webmessaging",
)
# They need the suite's server, IndexedDB, or files that Node's copy of the suite lacks.
_LEFT_OUT: Final = re.compile(
    r"wasm/(jsapi/idlharness|webapi/(abort|contenttype|historical|idlharness|origin|status))\."
)
_ENVIRONMENT: Final = Path(__file__).with_name("environment.js")
# What the suite's server has under another name.
_ALIASES: Final = {"/resources/WebIDLParser.js": "/resources/webidl2/lib/webidl2.js"}


class Case(NamedTuple):
    path: str


def area_of(path: str) -> str:
    return next(area for area in AREAS if path.startswith(f"{area}/"))


def find_cases(root: Path, prefixes: tuple[str, ...]) -> list[Case]:
    """All but those that are only for a ShadowRealm, or are left out."""
    files = sorted(file for area in AREAS for file in (root / area).rglob("*.any.js"))
    paths = (f.relative_to(root).as_posix() for f in files if _meta(f, "global") != ["shadowrealm"])
    return [Case(path) for path in paths if path.startswith(prefixes) and not _LEFT_OUT.match(path)]


def _meta(file: Path, key: str) -> list[str]:
    return re.findall(rf"^// META: ?{key}=(.*\S)", _read(file), re.MULTILINE)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def run_case(root: Path, timeout: float, tally: Tally, case: Case) -> str | None:
    """Why it fails. It is run once with no query, which is all of its variants together."""
    file = root / case.path

    def locate(url: str) -> Path:
        url = _ALIASES.get(url, url)
        return root / url[1:] if url.startswith("/") else file.parent / url

    def read_resource(url: str) -> bytes | None:
        resource = locate(url)
        return resource.read_bytes() if resource.is_file() else None

    def note(error: Exception) -> None:
        problems.append(f"Uncaught {error}")

    problems: list[str] = []
    context = shapeling.Context(time_limit=timeout, console=lambda *_: None, on_unhandled=note)
    harness = context.eval(_read(_ENVIRONMENT))(case.path, read_resource, gc.collect)
    context.eval(_read(locate("/resources/testharness.js")), filename="testharness.js")
    harness["watch"]()
    try:
        for script in (*map(locate, _meta(file, "script")), file):
            context.eval(f"{_read(script)}\n;undefined", filename=script.name)
        harness["finish"]().result()  # A RuntimeError if nothing is left that could end it.
    except (shapeling.JSError, shapeling.LimitError, OSError, RuntimeError) as error:
        note(error)
    total, failures = harness["results"]()
    tally.add(area_of(case.path), total - len(failures), total)
    if failures:
        problems.append(f"{len(failures)} of {total} subtests fail. {' '.join(failures)}")
    if problem := harness["problem"]():
        problems.append(problem)
    context.close()
    return " ".join(problems) or None
