"""From what a profile counted to a report."""

from __future__ import annotations

import os
import re
from collections import Counter
from itertools import islice
from typing import Any, Final

from shapeling.objects.maps import Map
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.syntax.scopes import ScopeKind
from shapeling.syntax.source import Source

from ..feedback import site_span
from ..v8_model.inline_caches import InlineCacheState, Shape
from ..v8_model.recorders import OBJECT_KEY, PropertyRecorder
from .advice import Advice, Evidence, advise, advise_on_keys, fix_for_rule
from .differences import first_difference
from .model import Cause, Fall, Position, Report, SeenMap, SiteFinding, Summary
from .profile import FallRecord, Profile, SiteRecord
from .wording import key_text, printable, shape_label, shorten

__stops__ = "anywhere"

MAX_EXPRESSION: Final = 48
MAX_LISTED_MAPS: Final = 64
_KINDS: Final = {
    "LoadProperty": "load",
    "SetNamed": "store",
    "DefineNamedOwn": "define",
    "LoadKeyed": "keyed load",
    "StoreKeyed": "keyed store",
}
_RECEIVER: Final = re.compile(r"(?:[\w$#]+(?:\[[\w$]*\]|\(\))*(?:\?\.|\.)?)?\Z")


class Analysis:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.sources: dict[str, Source] = {}  # By the names that positions use.
        self._file_names: dict[tuple[str, str], str] = {}
        self._namesakes: Counter[str] = Counter()
        self._labels: dict[Shape, str] = {}
        self.maps: dict[int, Map] = {}
        sites = [self._site(*each) for each in list(profile.sites.items())]
        self.sites = sorted(sites, key=_rank)  # The fast ones too.
        states = Counter(site.state for site in sites)
        summary = Summary(
            len(sites),
            states["monomorphic"],
            states["polymorphic"],
            states["megamorphic"],
            sum(site.accesses for site in sites),
            sum(site.slow_accesses for site in sites),
        )
        falls = sorted(map(self._fall, list(profile.falls.values())), key=_rank)
        self.report = Report(summary, tuple(s for s in self.sites if s.cause), tuple(falls))

    def position(self, shared: SharedFunctionInfo, offset: int) -> Position:
        source, filename = shared.script.source, shared.script.referrer_name
        identity = (filename, source.text)
        if identity not in self._file_names:
            name = printable(filename.removeprefix(os.path.join(os.getcwd(), "")))
            if shared.script.scope.kind is ScopeKind.EVAL or name in self.sources:
                self._namesakes[name] += 1
                name = f"{name} <eval {self._namesakes[name]}>"
            self._file_names[identity] = name
            self.sources[name] = source
        return Position(self._file_names[identity], *source.locate(min(offset, len(source.text))))

    def made_at(self, map: Map) -> Position | None:
        origin = self.profile.origins.get(map)
        return None if origin is None else self.position(origin.shared, origin.offset)

    def label(self, shape: Shape) -> str:
        if shape not in self._labels:
            self._labels[shape] = shape_label(shape)
        return self._labels[shape]

    def _site(self, site: PropertyRecorder, record: SiteRecord) -> SiteFinding:
        shared, state = site.shared, site.cache.state
        start, end = site_span(site)
        place = self.position(shared, start)
        shapes = _current(record.shapes)
        usual = next(iter(shapes))
        listed = islice(shapes.items(), MAX_LISTED_MAPS)
        seen = {shape: self._seen(record, shape, count, usual) for shape, count in listed}
        slow = record.uncached + record.falls.total()
        if state is not InlineCacheState.MONOMORPHIC:
            slow += sum(list(_current(record.cached).values())[1:])
        cause, advice = None, None
        if state is not InlineCacheState.MONOMORPHIC or slow:
            cause, advice = self._diagnose(record, seen, slow)
        state_name: Any = state.name.lower()
        return SiteFinding(
            place.file,
            place.line,
            place.column,
            length=end - start,
            function=printable(shorten(shared.name or shared.inferred_name, MAX_EXPRESSION)),
            kind=_KINDS[site.kind],
            expression=_expression(shared.script.source.text, start, end),
            state=state_name,
            accesses=record.shapes.total(),
            slow_accesses=slow,
            map_count=len(shapes),
            maps=tuple(seen.values()),
            cause=cause,
            why=advice.why if advice else None,
            fix=advice.fix if advice else None,
        )

    def _seen(self, record: SiteRecord, shape: Shape, count: int, usual: Shape) -> SeenMap:
        difference = None if shape is usual else first_difference(usual, shape)
        handler = record.handlers.get(shape) if len(record.names) == 1 else None
        location = None if handler is None else str(handler)
        if isinstance(shape, str):
            return SeenMap(None, self.label(shape), count, None, location, difference)
        self.maps[shape.id] = shape
        return SeenMap(
            shape.id, self.label(shape), count, self.made_at(shape), location, difference
        )

    def _diagnose(
        self, record: SiteRecord, seen: dict[Shape, SeenMap], slow: int
    ) -> tuple[Cause, Advice] | tuple[None, None]:
        """The cause that accounts for most of the slow accesses."""
        if len(record.names) > 1 or OBJECT_KEY in record.names:
            return "computed key", advise_on_keys(list(record.names))
        weights: Counter[Cause] = Counter()
        for each in seen.values():
            if each.difference is not None:
                weights[each.difference.kind] += each.accesses
        if record.falls and (2 * record.falls.total() >= slow or not weights):
            fall = self._fall(record.falls.most_common(1)[0][0])
            why = f"At {fall} {fall.why}. Since then each access has looked in a hash table."
            return "dictionary mode", Advice(why, fall.fix)
        if not weights:
            return None, None  # Its maps have since been replaced by one.
        cause = weights.most_common(1)[0][0]
        others = [
            s for s, each in seen.items() if each.difference and each.difference.kind == cause
        ]
        return cause, advise(
            cause, Evidence(next(iter(seen)), others, self.made_at, self._computed)
        )

    def _computed(self, map: Map) -> bool:
        origin = self.profile.origins.get(map)
        return origin is not None and origin.computed

    def _fall(self, record: FallRecord) -> Fall:
        place = self.position(record.origin.shared, record.origin.offset)
        return Fall(
            place.file,
            place.line,
            place.column,
            store="elements" if record.rule.concerns_elements else "properties",
            rule=record.rule.name,
            key=None if record.key is None else key_text(record.key),
            objects=record.objects,
            slow_accesses=record.slow_accesses,
            why=record.rule.value,
            fix=fix_for_rule(record.rule, record.key),
        )


def _rank(finding: SiteFinding | Fall) -> tuple[int, str, int, int]:
    return -finding.slow_accesses, finding.file, finding.line, finding.column


def _current(counts: Counter[Shape]) -> dict[Shape, int]:
    """Commonest first, with a deprecated map counted as the one that replaced it."""
    merged: Counter[Shape] = Counter()
    for shape, count in counts.items():
        merged[shape.updated() if isinstance(shape, Map) and shape.is_deprecated else shape] += (
            count
        )
    return dict(merged.most_common())


def _expression(text: str, start: int, end: int) -> str:
    """The access with the last step of its receiver, such as `items[i].price`."""
    receiver = _RECEIVER.search(text, max(0, start - MAX_EXPRESSION // 2), start)
    before = receiver[0] if receiver else ""
    return printable(shorten(before + " ".join(text[start:end].split()), MAX_EXPRESSION))
