"""Lists of failing tests. Blank lines separate groups, and a group's comment is its reason."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path
from typing import Final

UNEXPLAINED: Final = "# Not explained yet."


@dataclass
class _Group:
    comment: list[str]
    paths: set[str]


class FailureList:
    def __init__(self, file: Path) -> None:
        self._file = file

    def _read(self) -> list[_Group]:
        text = self._file.read_text(encoding="utf-8") if self._file.exists() else ""
        groups = []
        for block in text.split("\n\n"):
            lines = [line.strip() for line in block.splitlines() if line.strip()]
            comment = [line for line in lines if line.startswith("#")]
            if lines:
                groups.append(_Group(comment, set(lines) - set(comment)))
        return groups

    def paths(self) -> set[str]:
        return {path for group in self._read() for path in group.paths}

    def update(self, failed: Set[str], gone: Set[str]) -> None:
        """Add new failures, and drop the paths in `gone` with any reason that is left bare."""
        groups = self._read()
        if new := failed - self.paths():
            if not any(group.comment == [UNEXPLAINED] for group in groups):
                groups.append(_Group([UNEXPLAINED], set()))
            next(group for group in groups if group.comment == [UNEXPLAINED]).paths.update(new)
        blocks = [
            "\n".join([*group.comment, *sorted(group.paths - gone)]) + "\n"
            for group in groups
            if not group.paths or group.paths - gone
        ]
        self._file.write_text("\n".join(blocks), encoding="utf-8")
