"""What a part of the benchmarks finds: rows for the closing table, and bars for the chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    peer: str
    ratio: float | None
    goal: float | None = None


@dataclass
class Report:
    rows: list[Row] = field(default_factory=list)
    bars: dict[str, Mapping[str, float]] = field(default_factory=dict)  # By their title.
    has_failure: bool = False

    def add_mean(
        self, work: str, peer: str, ratios: Mapping[str, float], goal: float | None = None
    ) -> None:
        """`{}` in `work` stands for how many there are."""
        mean = geometric_mean(ratios.values()) if ratios else None
        self.rows.append(Row(work.format(len(ratios)), peer, mean, goal))

    def table(self) -> str:
        lines = ["| Work | Peer | Ratio | Goal |", "|---|---|---|---|"]
        for work, peer, ratio, goal in self.rows:
            cells = work, peer, format_ratio(ratio), format_ratio(goal) if goal else "-"
            lines.append(f"| {' | '.join(cells)} |")
        return "\n".join(lines)


def quotient(ours: float | None, theirs: float | None) -> float | None:
    return ours / theirs if ours and theirs else None


def format_ratio(ratio: float | None) -> str:
    if ratio is None:
        return "not measured"
    return f"1/{1 / ratio:.0f}" if ratio < 0.1 else f"{ratio:.3g}x"


def format_time(seconds: float, baseline: float | None = None) -> str:
    return f"{seconds * 1000:,.1f} ms" + (f" ({seconds / baseline:,.2f}x)" if baseline else "")


def print_row(label: str, cells: Sequence[str]) -> None:
    print(f"{label:16}" + "".join(f"{cell:>26}" for cell in cells), flush=True)
