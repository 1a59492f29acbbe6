"""From what a profile counted to a report."""

from __future__ import annotations

from collections import Counter
from functools import cache
from itertools import islice
from typing import Any, Final

from shapeling.objects.maps import Map
from shapeling.runtime.errors.messages import get_data_property
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.runtime.functions.function_objects import JSFunction

from ..v8_model.calls import CallRecorder
from ..v8_model.inline_caches import InlineCacheState, Shape
from ..v8_model.recorders import PropertyRecorder
from .advice import ON_TABLES, Evidence, advise_on_calls, fix_for_rule
from .diagnosis import Diagnoser
from .model import (
    CallFinding,
    Expression,
    Fall,
    Position,
    Report,
    SeenMap,
    SiteFinding,
    Summary,
    Target,
)
from .places import MAX_EXPRESSION, Places
from .profile import FallRecord, Profile, SiteRecord, Targets
from .samples import Sample
from .wording import key_text, printable, shape_label, shorten

__stops__ = "anywhere"

MAX_LISTED: Final = 64  # Of a site's maps, and of a call's targets.
_KINDS: Final = {
    "LoadProperty": "load",
    "SetNamed": "store",
    "DefineNamedOwn": "define",
    "DefineKeyedOwn": "define",
    "LoadKeyed": "keyed load",
    "HasKeyed": "keyed load",
    "StoreKeyed": "keyed store",
}


class Analysis:
    def __init__(self, profile: Profile, places: Places | None = None) -> None:
        self.profile = profile
        self.places = places or Places()
        self.label = cache(shape_label)
        self.made_at = cache(self._made_at)
        self.maps: dict[int, Map] = {}
        # What one object held for each listed map of a site, by the `id` of the site's finding.
        self.samples: dict[int, list[Sample | None]] = {}
        evidence = Evidence("", (), self.made_at, self._declared_at, self._is_computed)
        self._diagnoser = Diagnoser(evidence, self._fall)
        self._excluded = 0
        sites = [self._site(*each) for each in list(profile.sites.items())]
        self.sites = sorted(filter(None, sites), key=_rank)  # The fast ones too.
        falls = self._included([self._fall(each) for each in list(profile.falls.values())])
        calls = self._included(
            [
                self._call(site, counts)
                for site, counts in list(profile.calls.items())
                if site.cache.state is not InlineCacheState.MONOMORPHIC
            ]
        )
        slow = tuple(site for site in self.sites if site.cause)
        self.report = Report(self._summary(), slow, falls, calls)

    def _included(self, findings: list[Any]) -> tuple[Any, ...]:
        included = [each for each in findings if not self.places.is_excluded(each)]
        self._excluded += len(findings) - len(included)
        return tuple(sorted(included, key=_rank))

    def _summary(self) -> Summary:
        sites = self.sites
        states = Counter(site.state for site in sites)
        return Summary(
            len(sites),
            states["monomorphic"],
            states["polymorphic"],
            states["megamorphic"],
            sum(site.accesses for site in sites),
            sum(site.slow_accesses for site in sites),
            sum(site.actionable for site in sites),
            len(self.profile.calls),
            self._excluded,
        )

    # Where maps come from

    def _made_at(self, map: Map) -> Position | None:
        origin = self.profile.origins.get(map)
        if origin is None:
            return None
        # An instance's first map is its class's, though a base class's constructor makes it.
        is_initial = not (map.count or map.back_pointer or map.is_dictionary)
        return (is_initial and self._class_at(map)) or self.places.position(*origin[:2])

    def _declared_at(self, map: Map) -> Position | None:
        """Where its class is, or else where its prototype was first given to an object."""
        return self._class_at(map) or self.made_at(map.root())

    def _class_at(self, map: Map) -> Position | None:
        constructor = map.prototype and get_data_property(map.prototype, "constructor")
        if isinstance(constructor, JSFunction):
            if get_data_property(constructor, "prototype") is map.prototype:
                return self._defined_at(constructor.shared)
        return None

    def _defined_at(self, shared: SharedFunctionInfo) -> Position | None:
        return None if shared.is_library else self.places.position(shared, shared.literal.start)

    def _is_computed(self, map: Map) -> bool:
        origin = self.profile.origins.get(map)
        return origin is not None and origin.computed

    # Findings

    def _site(self, site: PropertyRecorder, record: SiteRecord) -> SiteFinding | None:
        state = site.cache.state
        expression = self.places.expression(site.shared, site.start, site.end, site.whole)
        shapes = _current(record.shapes)
        slow = record.uncached + record.falls.total()
        if state is not InlineCacheState.MONOMORPHIC:
            slow += sum(list(_current(record.cached).values())[1:])
        is_slow = state is not InlineCacheState.MONOMORPHIC or slow > 0
        if self.places.is_excluded(expression):
            self._excluded += is_slow
            return None
        found = self._diagnoser.diagnose(site, record, shapes, slow) if is_slow else None
        listed = dict(islice(shapes.items(), MAX_LISTED))
        usual = next(iter(shapes))
        state_name: Any = state.name.lower()
        finding = SiteFinding(
            **vars(expression),
            kind=_KINDS[site.kind],
            operation=site.operation,
            state=state_name,
            accesses=record.shapes.total(),
            slow_accesses=slow,
            map_count=len(shapes),
            maps=tuple(self._seen(record, *each, usual) for each in listed.items()),
            cause=found.cause if found else None,
            why=found.advice.why if found else None,
            fix=found.advice.fix if found else None,
            actionable=found.actionable if found else False,
            blamed=found.blamed if found else None,
            _avoidable_state=found.avoidable_state if found else "monomorphic",
        )
        self.samples[id(finding)] = [record.samples.get(shape) for shape in listed]
        return finding

    def _seen(self, record: SiteRecord, shape: Shape, count: int, usual: Shape) -> SeenMap:
        difference = None if shape is usual else self._diagnoser.difference(usual, shape)
        handler = record.handlers.get(shape) if len(record.names) == 1 else None
        location = None if handler is None else str(handler)
        if isinstance(shape, str):
            return SeenMap(None, self.label(shape), count, None, location, difference)
        self.maps[shape.id] = shape
        # Dictionaries share their map, so what matters is the line that sent these ones to it.
        fall = record.fall_of.get(shape) if shape.is_dictionary else None
        made_at = self.made_at(shape) if fall is None else self.places.position(*fall.origin[:2])
        return SeenMap(shape.id, self.label(shape), count, made_at, location, difference)

    def _fall(self, record: FallRecord) -> Fall:
        return Fall(
            **vars(self.places.position(record.origin.shared, record.origin.offset)),
            store="elements" if record.rule.concerns_elements else "properties",
            rule=record.rule.name,
            key=None if record.key is None else key_text(record.key),
            objects=record.objects,
            slow_accesses=record.slow_accesses,
            why=record.rule.value,
            fix=ON_TABLES if record.is_table else fix_for_rule(record.rule, record.key),
            actionable=not record.is_table,
        )

    def _call(self, site: CallRecorder, counts: Targets) -> CallFinding:
        span = site.start, site.end
        callee: Expression = self.places.expression(site.shared, *span, span)
        targets = tuple(self._target(*each) for each in counts.most_common(MAX_LISTED))
        is_method = site.shared.script.source.text[site.end - 1] == "]" or "." in callee.expression
        advice, actionable = advise_on_calls(targets, len(counts), is_method)
        state: Any = site.cache.state.name.lower()
        return CallFinding(
            **vars(callee),
            state=state,
            calls=counts.total(),
            target_count=len(counts),
            targets=targets,
            why=advice.why,
            fix=advice.fix,
            actionable=actionable,
        )

    def _target(self, body: SharedFunctionInfo | str, calls: int) -> Target:
        name, place = body, None
        if isinstance(body, SharedFunctionInfo):
            name, place = self.places.function_name(body), self._defined_at(body)
        return Target(printable(shorten(str(name), MAX_EXPRESSION)) or "(anonymous)", calls, place)


def _rank(finding: SiteFinding | Fall | CallFinding) -> tuple[Any, ...]:
    weight = finding.calls if isinstance(finding, CallFinding) else finding.slow_accesses
    return not finding.actionable, -weight, finding.file, finding.line, finding.column


def _current(counts: Counter[Shape]) -> dict[Shape, int]:
    """Commonest first, with a deprecated map counted as the one that replaced it."""
    merged: Counter[Shape] = Counter()
    for shape, count in counts.items():
        merged[shape.updated() if isinstance(shape, Map) and shape.is_deprecated else shape] += (
            count
        )
    return dict(merged.most_common())
