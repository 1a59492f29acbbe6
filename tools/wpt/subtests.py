"""The count of subtests, which the workers keep in one file."""

from __future__ import annotations

from collections import Counter
from pathlib import Path


class Tally:
    def __init__(self, file: Path) -> None:
        self._file = file
        file.touch()

    def add(self, area: str, passed: int, total: int) -> None:
        with self._file.open("a", encoding="utf-8") as file:
            file.write(f"{area} {passed} {total}\n")

    def table(self) -> str:
        passes: Counter[str] = Counter()
        totals: Counter[str] = Counter()
        for line in self._file.read_text(encoding="utf-8").splitlines():
            name, passed, total = line.split()
            for area in (name, "total"):
                passes[area] += int(passed)
                totals[area] += int(total)
        width = max(map(len, ["area", *totals]))
        rows = [f"{'area':{width}}  passed  failed subtests     rate"]
        rows += [
            f"{area:{width}} {passes[area]:7,} {total - passes[area]:7,} {total:8,}"
            f" {passes[area] / total:8.2%}"
            for area, total in sorted((+totals).items(), key=lambda row: (row[0] == "total", row))
        ]
        return "\n".join(rows)
