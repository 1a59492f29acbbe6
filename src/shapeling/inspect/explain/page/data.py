"""The report as report.js takes it. Every place in it is one that the page has text for."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ..analysis import Analysis
from ..endings import Ending
from ..model import CallFinding, Expression, Fall, Position, SeenMap, SiteFinding, public
from ..samples import Sample
from ..wording import STATES, action_of, printable, shorten
from .highlighting import style_runs
from .maps import map_data, sample_data, with_ancestors

__stops__ = "anywhere"

_MAX_MESSAGE = 300


def page_data(analysis: Analysis, ending: Ending | None = None) -> dict[str, Any]:
    return _PageData(analysis).build(ending)


class _PageData:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.files: set[str] = set()
        self.samples: dict[Sample, int] = {}
        self.addresses: Counter[str] = Counter()

    def build(self, ending: Ending | None) -> dict[str, Any]:
        analysis, report = self.analysis, self.analysis.report
        data = {
            "summary": public(report.summary),
            "states": STATES,
            "showsValues": analysis.profile.keeps_values,
            "sites": [self.site(each) for each in analysis.sites],
            "falls": [self.fall(each) for each in report.dictionary_falls],
            "calls": [self.call(each) for each in report.calls],
            "maps": [
                {**map_data(each), "madeAt": self.place(analysis.made_at(each))}
                for each in with_ancestors(analysis.maps.values())
            ],
            "ending": ending and self.ending(ending),
        }
        return {
            **data,
            "samples": [sample_data(each) for each in self.samples],
            "sources": [
                {"name": name, "text": source.text, "styles": style_runs(name, source.text)}
                for name, source in analysis.places.sources.items()
                if name in self.files
            ],
        }

    def place(self, position: Position | None) -> dict[str, Any] | None:
        if position is None:
            return None
        self.files.add(position._shown.file)
        return {**public(position._shown), "label": str(position)}

    def finding(self, position: Position, action: str) -> dict[str, Any]:
        """Its address stays the same from one run to the next."""
        address = f"{position}:{position.written.column}:{action.replace(' ', '-')}"
        self.addresses[address] += 1
        if self.addresses[address] > 1:
            address += f":{self.addresses[address]}"
        wording = position._wording._asdict() if isinstance(position, Expression) else {}
        return {**(self.place(position) or {}), **wording, "address": address, "action": action}

    def site(self, site: SiteFinding) -> dict[str, Any]:
        samples = self.analysis.samples[id(site)]
        return {
            **self.finding(site, action_of(site)),
            **_fields(site, "state accesses cause why fix actionable"),
            "slowAccesses": site.slow_accesses,
            "mapCount": site.map_count,
            "maps": [self.seen(*each) for each in zip(site.maps, samples, strict=True)],
            "blamed": self.place(site.blamed),
        }

    def seen(self, seen: SeenMap, sample: Sample | None) -> dict[str, Any]:
        return {
            **_fields(seen, "id label accesses location"),
            "madeAt": self.place(seen.made_at),
            "difference": seen.difference and public(seen.difference),
            "sample": sample and self.samples.setdefault(sample, len(self.samples)),
        }

    def fall(self, fall: Fall) -> dict[str, Any]:
        fields = _fields(fall, "store rule key objects why fix actionable")
        return {**self.finding(fall, "fall"), **fields, "slowAccesses": fall.slow_accesses}

    def call(self, call: CallFinding) -> dict[str, Any]:
        return {
            **self.finding(call, "call"),
            **_fields(call, "state calls why fix actionable"),
            "targetCount": call.target_count,
            "targets": [
                {**_fields(each, "name calls"), "definedAt": self.place(each.defined_at)}
                for each in call.targets
            ],
        }

    def ending(self, ending: Ending) -> dict[str, Any]:
        site, places = ending.site, self.analysis.places
        place = site and site.shared and self.place(places.position(site.shared, site.position()))
        # A message may hold run-time values, unless a source on the page spells it out.
        is_public = self.analysis.profile.keeps_values or any(
            ending.message in places.sources[name].text for name in self.files
        )
        message = printable(shorten(ending.message, _MAX_MESSAGE)) if is_public else ""
        return {"outcome": printable(ending.outcome), "message": message, "place": place}


def _fields(part: object, names: str) -> dict[str, Any]:
    return {name: getattr(part, name) for name in names.split()}
