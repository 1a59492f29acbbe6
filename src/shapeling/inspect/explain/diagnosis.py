"""Which cause accounts for a site's slow accesses, and whether the programmer can help it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from shapeling.objects.maps import Map

from ..v8_model.inline_caches import MAX_POLYMORPHISM, InlineCacheState, Shape
from ..v8_model.recorders import PropertyRecorder
from ..v8_model.strings import is_string_map
from . import advice
from .advice import Advice, Evidence
from .differences import first_difference
from .model import Cause, Fall, Position, State
from .profile import FallRecord, SiteRecord

__stops__ = "anywhere"


class Diagnosis(NamedTuple):
    cause: Cause
    advice: Advice
    avoidable_state: State
    blamed: Position | None = None
    actionable: bool = True


class Diagnoser:
    """`evidence` knows where maps were made. Many sites meet the same maps, so results are kept."""

    def __init__(self, evidence: Evidence, fall: Callable[[FallRecord], Fall]) -> None:
        self._evidence = evidence
        self._fall = fall
        self.difference = cache(first_difference)
        self._advise = cache(advice.advise)

    def diagnose(
        self, site: PropertyRecorder, record: SiteRecord, shapes: dict[Shape, int], slow: int
    ) -> Diagnosis | None:
        """`shapes` are the site's, commonest first. None if one has since replaced them all."""
        avoidable = _avoidable(record, shapes)
        state = _state_with(len(avoidable), site.cache.state)
        if record.has_uncacheable_keys:
            if site.operation == "private name":
                return Diagnosis("private name", advice.ON_PRIVATE_NAMES, "megamorphic")
            on_keys = advice.advise_on_keys(list(record.names))
            return Diagnosis("computed key", on_keys, "megamorphic")
        fall = self._fall(record.falls.most_common(1)[0][0]) if record.falls else None
        if fall and (len(avoidable) < 2 or (fall.actionable and 2 * record.falls.total() >= slow)):
            why = f"At {fall} {fall.why}. Since then each access has looked in a hash table."
            found = Advice(why, fall.fix)
            return Diagnosis("dictionary mode", found, state, _position_of(fall), fall.actionable)
        if len(avoidable) > 1:
            return self._by_difference(site, avoidable, state)
        if len(strings := list(filter(is_string_map, shapes))) > 1:
            return Diagnosis("string kind", advice.advise_on_strings(strings), state, None, False)
        if len(shapes) > 1:
            return Diagnosis("allocation site", advice.ON_ALLOCATION_SITES, state, None, False)
        return None

    def _by_difference(
        self, site: PropertyRecorder, shapes: dict[Shape, int], state: State
    ) -> Diagnosis:
        usual, *others = shapes
        kinds = {shape: self.difference(usual, shape).kind for shape in others}
        weights: Counter[Cause] = Counter()
        for shape, kind in kinds.items():
            weights[kind] += shapes[shape]
        cause = weights.most_common(1)[0][0]
        guilty = tuple(shape for shape in others if kinds[shape] == cause)
        evidence = self._evidence._replace(usual=usual, others=guilty)
        origin = evidence.declared_at if cause == "prototype" else evidence.made_at
        blamed = (origin(each) for each in (*guilty, usual) if isinstance(each, Map))
        found = self._advise(cause, site.operation, evidence)
        return Diagnosis(cause, found, state, next(filter(None, blamed), None))


def _avoidable(record: SiteRecord, shapes: dict[Shape, int]) -> dict[Shape, int]:
    """The shapes with all strings as one, and without arrays that are no longer made that way."""
    merged: Counter[Shape] = Counter()
    for shape, count in shapes.items():
        if not record.has_outgrown(shape):
            merged["string" if is_string_map(shape) else shape] += count
    return dict(merged.most_common())


def _state_with(count: int, actual: InlineCacheState) -> State:
    if count < 2 or actual is InlineCacheState.MONOMORPHIC:
        return "monomorphic"
    is_lost = count > MAX_POLYMORPHISM and actual is InlineCacheState.MEGAMORPHIC
    return "megamorphic" if is_lost else "polymorphic"


def _position_of(fall: Fall) -> Position:
    return Position(fall.file, fall.line, fall.column, fall.original, fall._shown)
