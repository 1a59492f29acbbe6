"""Sets `shapeling explain` beside V8's log of its inline caches.

Both engines run a program. A site is slow if it ends polymorphic or megamorphic. Recall is the
share of V8's slow sites that explain flags, of those that have a `.name` or a `[key]` in the source
or that explain has too. Precision is the share of explain's that are slow in V8.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from bisect import bisect_right, insort
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple
from urllib.parse import unquote

from benchmarks.workload import WORKLOADS, install_packages, prepare

PROGRAMS: Final = WORKLOADS / "explain"
_FLAGS: Final = [
    *("--log-ic", "--log-code", "--no-logfile-per-isolate", "--no-compact", "--no-flush-bytecode"),
    *("--no-opt", "--no-maglev", "--no-sparkplug"),
    # Without these V8 starts recording late, and all `o.x` of one function share a slot.
    *("--no-lazy-feedback-allocation", "--no-ignition-share-named-property-feedback"),
]
# A collection changes the maps of the strings in use, and where one lands depends on such things
# as the length of the folder's name. With this much room there is none.
_NO_COLLECTION: Final = ["--min-semi-space-size=256", "--max-semi-space-size=256"]
_CACHES: Final = ("LoadIC", "KeyedLoadIC", "StoreIC", "KeyedStoreIC")
_FAST, _SLOW = "1^", "PNGDH"
_PLACE: Final = re.compile(r"(?:^| )(?:file://)?(/.*):\d+:\d+$")
_AFTER_TARGET: Final = re.compile(r"[\s)]*")
_TOLERANCE: Final = 40  # Columns.
_LIBRARY_RUNNER: Final = """for (const filename of process.argv.slice(2)) {
  require("vm").runInThisContext(require("fs").readFileSync(filename, "utf8"), { filename });
}
console.log(run());
"""


@dataclass(eq=False)
class V8Site:
    """One bytecode address. Its state is the last that was logged."""

    file: str
    line: int
    column: int
    cache: str
    keys: list[str] = field(default_factory=list)
    is_slow: bool = False


class Agreement(NamedTuple):
    both: int
    missed: list[V8Site]
    extra: list[dict[str, Any]]

    @property
    def recall(self) -> float:
        return self.both / (self.both + len(self.missed) or 1)

    @property
    def precision(self) -> float:
        return self.both / (self.both + len(self.extra) or 1)


def read_log(log: Path) -> list[V8Site]:
    starts: list[int] = []
    code: dict[int, tuple[int, str | None]] = {}  # A size and a file.
    sites: dict[tuple[object, ...], V8Site] = {}
    for line in log.read_text(encoding="utf-8", errors="replace").split("\n"):
        row = line.split(",")
        if row[0] == "code-creation" and len(row) > 6:
            place = _PLACE.search(row[6])
            insort(starts, int(row[4], 16))
            code[int(row[4], 16)] = int(row[5]), unquote(place[1]) if place else None
        elif row[0] == "code-move" and int(row[1], 16) in code:
            insort(starts, int(row[2], 16))
            code[int(row[2], 16)] = code[int(row[1], 16)]
        elif row[0] in _CACHES and row[6] in _FAST + _SLOW:
            start = starts[bisect_right(starts, int(row[1], 16)) - 1]
            (size, file), offset = code[start], int(row[1], 16) - start
            if file is not None and 0 <= offset <= size:
                new = V8Site(file, int(row[3]), int(row[4]), row[0])
                site = sites.setdefault((file, row[3], row[4], offset), new)
                site.is_slow = row[6] in _SLOW
                site.keys.append(row[8])
    return list(sites.values())


@cache
def _lines(file: str) -> list[str]:
    """Columns count UTF-16 code units."""
    return re.sub("[\U00010000-\U0010ffff]", "??", Path(file).read_text("utf-8")).split("\n")


def _distance(ours: dict[str, Any], theirs: V8Site) -> int | None:
    """V8 points at the `=` of a store, and explain at the name. None if they cannot be one site."""
    text, start = _lines(theirs.file)[theirs.line - 1], ours["column"] - 1
    end = min(start + ours["length"], len(text))
    is_keyed = ours["kind"].startswith("keyed")
    if theirs.cache != "Keyed" * is_keyed + ("LoadIC" if "load" in ours["kind"] else "StoreIC"):
        return None
    if not is_keyed and text[start:end].strip("[]'\"") not in theirs.keys:
        return None
    columns = [start]
    if ours["kind"] != "keyed load" and (after := _AFTER_TARGET.match(text, end)):
        columns.append(after.end())
    distance = min(abs(theirs.column - 1 - each) for each in columns)
    return None if distance and text.startswith("in ", theirs.column - 1) else distance


def _match(ours: list[dict[str, Any]], theirs: list[V8Site]) -> dict[int, V8Site]:
    """By the index of explain's site: at the exact column first, and then the nearest."""
    by_line = defaultdict(list)
    for site in theirs:
        by_line[site.file, site.line].append(site)
    matches: dict[int, V8Site] = {}
    for tolerance in (0, _TOLERANCE):
        for index, each in enumerate(ours):
            free = by_line[each["file"], each["line"]]
            near = {
                other: distance
                for other in free
                if (distance := _distance(each, other)) is not None and distance <= tolerance
            }
            if near and index not in matches:
                matches[index] = min(near, key=near.__getitem__)
                free.remove(matches[index])
    return matches


def _is_explicit(site: V8Site) -> bool:
    text, key = _lines(site.file)[site.line - 1], site.keys[0]
    if site.cache.startswith("Keyed"):
        return not (text.startswith("in ", site.column - 1) or key.startswith(("#", 'symbol("#')))
    return re.search(rf"(?<![\w$]){re.escape(key)}(?![\w$])", text) is not None


def compare(arguments: list[str], node: str = "node") -> Agreement:
    """`arguments` are a script, by its absolute path, and its own."""
    with tempfile.TemporaryDirectory() as folder:
        log, report = Path(folder, "v8.log"), Path(folder, "explain.json")
        expected = subprocess.check_output(
            [node, *_FLAGS, *_NO_COLLECTION, f"--logfile={log}", *arguments]
        )
        explain = [sys.executable, "-m", "shapeling", "explain", "--allow-read", f"--json={report}"]
        if not subprocess.check_output([*explain, *arguments]).startswith(expected):
            raise RuntimeError(f"the two engines print different things for {arguments}")
        theirs, ours = read_log(log), json.loads(report.read_bytes())["sites"]
    ours = [each | {"file": os.path.abspath(each["file"])} for each in ours]
    ours = [each for each in ours if os.path.isfile(each["file"])]
    matches = _match(ours, theirs)
    # V8 does not log every kind of definition.
    flagged = [
        index
        for index, each in enumerate(ours)
        if each["state"] != "monomorphic" and (each["kind"] != "define" or index in matches)
    ]
    agreed = {
        matches[index]: index for index in flagged if index in matches and matches[index].is_slow
    }
    known = set(matches.values())
    return Agreement(
        len(agreed),
        [s for s in theirs if s.is_slow and s not in agreed and (s in known or _is_explicit(s))],
        [ours[index] for index in flagged if matches.get(index) not in agreed],
    )


def programs() -> dict[str, list[str]]:
    if not (PROGRAMS / "node_modules").exists():
        install_packages(PROGRAMS)
    names = json.loads((PROGRAMS / "manifest.json").read_bytes())
    return {name: [str(PROGRAMS / name)] for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.compare_ic", description=__doc__)
    parser.add_argument("libraries", nargs="*", help="workloads to measure, and not the programs")
    parser.add_argument("--node", default="node")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the disagreements")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        chosen = programs()
        if options.libraries:
            (runner := Path(folder, "run.js")).write_text(_LIBRARY_RUNNER)
            workloads = prepare(WORKLOADS / "libraries", options.libraries)
            chosen = {each.name: [str(runner), *map(str, each.files())] for each in workloads}
        for name, arguments in chosen.items():
            found = compare(arguments, options.node)
            slow = found.both + len(found.missed)
            print(
                f"{name:14} {slow:5} slow, recall {found.recall:.2f},",
                f"precision {found.precision:.2f}",
            )
            for site in found.missed if options.verbose else ():
                print(f"  missed {site.file}:{site.line}:{site.column} {site.cache} {site.keys[0]}")
            for each in found.extra if options.verbose else ():
                print("  extra {file}:{line}:{column} {expression}, {cause}".format(**each))


if __name__ == "__main__":
    main()
