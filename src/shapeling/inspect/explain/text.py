"""The report for a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import Final

from .analysis import Analysis
from .model import CallFinding, Expression, Fall, Position, SeenMap, SiteFinding, Summary
from .wording import STATES, action_of, plural, printable

__stops__ = "anywhere"

WIDTH: Final = 96
MAX_MAPS: Final = 6
_CONTEXT: Final = 40  # Characters of a long line to show on each side.
_STYLES: Final = {"bold": 1, "dim": 2, "megamorphic": 31, "good": 32, "polymorphic": 33}


def render_text(analysis: Analysis, top: int, color: bool = False) -> str:
    return "\n".join(_Writer(analysis, color).lines(top)) + "\n"


class _Writer:
    def __init__(self, analysis: Analysis, color: bool) -> None:
        self.analysis = analysis
        self.color = color
        self.explained: dict[object, object] = {}  # The first finding with each story, or its rank.

    def style(self, name: str, text: str) -> str:
        return f"\x1b[{_STYLES.get(name, 35)}m{text}\x1b[0m" if self.color else text

    def lines(self, top: int) -> Iterator[str]:
        report = self.analysis.report
        sites, falls = report.sites, report.dictionary_falls
        calls = [call for call in report.calls if call.actionable]
        findings: list[SiteFinding | Fall | CallFinding] = [*sites, *falls, *calls]
        has_work = any(each.actionable for each in findings)
        yield from self.summary(report.summary, has_work)
        shown = {site.state for site in sites[:top]}
        yield from (
            self.style("dim", text)
            for state, text in STATES.items()
            if state in shown - {"monomorphic"}
        )
        for rank, site in enumerate(sites[:top], 1):
            if rank == report.summary.actionable + 1:
                yield from ("", self.style("bold", "What you cannot change, or need not"))
            yield from self.site(rank, site)
        yield from _remainder(len(sites) - top, "more slow site")
        if falls:
            yield from ("", self.style("bold", "Falls into dictionary mode"))
        for fall in falls[:top]:
            yield from self.fall(fall)
        yield from _remainder(len(falls) - top, "more fall")
        if calls:
            yield from ("", self.style("bold", "Calls with several targets"))
        for call in calls[:top]:
            yield from self.call(call)
        yield from _remainder(len(calls) - top, "more call")

    def summary(self, summary: Summary, has_work: bool) -> Iterator[str]:
        ran = f"{plural(summary.accesses, 'property access')} at {plural(summary.sites, 'site')}"
        verdict = "" if has_work else f"{self.style('good', 'Nothing to fix.')} "
        if not has_work and summary.monomorphic == summary.sites:
            yield f"{verdict}{ran}, all monomorphic."
        else:
            yield verdict + self.style("bold", f"{ran}; {summary.slow_accesses:,} slow.")
            yield (
                f"Sites: {summary.monomorphic:,} monomorphic, {summary.polymorphic:,} polymorphic, "
                f"{summary.megamorphic:,} megamorphic."
            )
        if summary.excluded:
            yield self.style("dim", f"--exclude hides {plural(summary.excluded, 'finding')}.")

    def title(self, number: str, site: Expression, action: str) -> str:
        _, function, expression = site._wording
        place = self.style("bold", f"{number}{site}:{site.written.column}")
        return f"{place}  {action} {expression}{f' in {function}' if function else ''}"

    def site(self, rank: int, site: SiteFinding) -> Iterator[str]:
        yield from ("", self.title(f"{rank}. ", site, f"{action_of(site)} of"))
        yield (
            f"   {self.style(site.state, site.state)}, {plural(site.map_count, 'map')}, "
            f"{site.slow_accesses:,} of {plural(site.accesses, 'access')} slow. "
            f"Cause: {self.style('bold', str(site.cause))}"
        )
        story = (site.why, site.fix, frozenset(each.id or each.label for each in site.maps))
        first = self.explained.setdefault(story, rank)
        if first != rank:
            yield f"   The same maps as {first}, and the same fix."
            return
        yield from ("", *self.excerpt(site, site._wording.length, site.state), "")
        width = len(f"{site.maps[0].accesses:,}")
        for each in site.maps[:MAX_MAPS]:
            yield from self.seen_map(each, width)
        yield from _unlisted(site.map_count, width, "more map")
        yield from ("", self.paragraph("Why", site.why), self.paragraph("Fix", site.fix))

    def counted(self, count: int, width: int, label: str, origin: str) -> str:
        return f"     {count:{width},} × {label}  {self.style('dim', origin)}"

    def seen_map(self, seen: SeenMap, width: int) -> Iterator[str]:
        origin = "built in" if seen.made_at is None else f"made at {seen.made_at}"
        yield self.counted(seen.accesses, width, seen.label, origin)
        if seen.difference is not None:
            yield f"     {'':{width}}   └ {seen.difference.kind}: {seen.difference.text}"

    def fall(self, fall: Fall) -> Iterator[str]:
        key = "" if fall.key is None else f" (`{fall.key}`)"
        whose = "the elements of " if fall.store == "elements" else ""
        yield from ("", f"{self.style('bold', str(fall))}  {fall.why}{key}")
        slowed = plural(fall.slow_accesses, "slow access")
        yield f"   {whose}{plural(fall.objects, 'object')}, then {slowed}"
        yield from ("", *self.excerpt(fall, 0, ""), "", self.paragraph("Fix", fall.fix))

    def call(self, call: CallFinding) -> Iterator[str]:
        yield from ("", self.title("", call, "call of"))
        width = len(f"{call.targets[0].calls:,}")
        for each in call.targets[:MAX_MAPS]:
            origin = "built in" if each.defined_at is None else str(each.defined_at)
            yield self.counted(each.calls, width, each.name, origin)
        yield from _unlisted(call.target_count, width, "more function")
        if self.explained.setdefault(call.fix, call) is call:
            yield from ("", self.paragraph("Why", call.why), self.paragraph("Fix", call.fix))

    def excerpt(self, position: Position, length: int, style: str) -> Iterator[str]:
        place = position._shown
        if place != position.written:
            yield self.style(
                "dim", f"     Its source is not there. At {place}:{place.column} it is:"
            )
        line = self.analysis.places.sources[place.file].line_text(place.line)
        start, end = place.column - 1, place.column - 1 + min(length, _CONTEXT)
        first = max(0, start - _CONTEXT) if len(line.strip()) > 2 * _CONTEXT else 0
        last = max(end + _CONTEXT // 2, first + len(line) - len(line.lstrip()) + 2 * _CONTEXT)
        before, marked, after = (
            printable(part.replace("\t", " "))
            for part in (line[first:start].lstrip(), line[start:end], line[end:last].rstrip())
        )
        before = "…" * bool(line[:first].strip()) + before
        gutter = f"     {place.line} │ "
        yield f"{self.style('dim', gutter)}{before}{marked}{after}{'…' * bool(line[last:].strip())}"
        if marked:
            blank = self.style("dim", "│ ".rjust(len(gutter)))
            yield f"{blank}{' ' * len(before)}{self.style(style, '^' * len(marked))}"

    def paragraph(self, label: str, text: str | None) -> str:
        lines = textwrap.wrap(text or "", WIDTH - 8, break_long_words=False, break_on_hyphens=False)
        heading = self.style("good" if label == "Fix" else "bold", f"{label}:")
        return f"   {heading} " + "\n        ".join(lines)


def _unlisted(total: int, width: int, noun: str) -> Iterator[str]:
    if total > MAX_MAPS:
        yield f"     {'':{width}}   and {plural(total - MAX_MAPS, noun)}"


def _remainder(count: int, noun: str) -> Iterator[str]:
    if count > 0:
        yield from ("", f"And {plural(count, noun)}: raise --top, or see --json or --html.")
