"""The count of assertions. The workers keep it in a folder, with a record for each file."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote


@dataclass
class _Record:
    path: str
    assertions: dict[str, str]  # The kind of each, by its place.
    left_out: int
    passes: dict[str, list[str]] = field(default_factory=dict)  # The places, for each engine.

    def passed_by(self, engine: str) -> list[str]:
        return [place for place in self.passes.get(engine, []) if place in self.assertions]


class Tally:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add_file(self, path: str, assertions: dict[str, str], left_out: int) -> None:
        self._write(_Record(path, assertions, left_out))

    def add_passes(self, path: str, engine: str, places: list[str]) -> None:
        record = _read(self._file(path))
        record.passes[engine] = places
        self._write(record)

    def table(self) -> str:
        """Shapeling's passes, for each kind of assertion."""
        records = self._records()
        totals = Counter(kind for each in records for kind in each.assertions.values())
        passes = Counter(
            each.assertions[place] for each in records for place in each.passed_by("shapeling")
        )
        counts = [(kind, passes[kind], totals[kind]) for kind in sorted(totals)]
        counts.append(("total", passes.total(), totals.total()))
        rows = [f"{'assertion':21}  passed  failed   total"]
        rows += [
            f"{kind:21} {good:7,} {total - good:7,} {total:7,}" for kind, good, total in counts
        ]
        left_out = sum(each.left_out for each in records)
        return "\n".join([*rows, f"{left_out:,} more are in forms that wast2json cannot convert."])

    def comparison(self) -> str:
        """The assertions that Node alone passes, and how many those are."""
        rows, total = [], 0
        for record in self._records():
            ours, nodes = set(record.passed_by("shapeling")), record.passed_by("node")
            total += len(nodes)
            rows += [
                f"ONLY NODE {record.path}:{place} {record.assertions[place]}"
                for place in nodes
                if place not in ours
            ]
        shared = total - len(rows)
        rate = f" ({shared / total:.3%})" if total else ""
        summary = f"Node passes {total:,} assertions, and Shapeling {shared:,} of those{rate}."
        return "\n".join([*rows, summary])

    def _file(self, path: str) -> Path:
        return self._folder / f"{quote(path, safe='')}.json"

    def _write(self, record: _Record) -> None:
        # A worker may be killed at any time, and must not leave half a record.
        file = self._file(record.path)
        draft = file.with_suffix(".draft")
        draft.write_text(json.dumps(vars(record)), encoding="utf-8")
        draft.replace(file)

    def _records(self) -> list[_Record]:
        return [_read(file) for file in sorted(self._folder.glob("*.json"))]


def _read(file: Path) -> _Record:
    return _Record(**json.loads(file.read_text(encoding="utf-8")))
