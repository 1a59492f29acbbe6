"""A function's feedback vector, as plain data."""

from __future__ import annotations

from dataclasses import dataclass

from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.runtime.functions.function_objects import Builtin, JSFunction
from shapeling.unicode.utf16 import from_utf16

from .v8_model.calls import CallRecorder
from .v8_model.inline_caches import Handler, InlineCacheState, Location, Shape
from .v8_model.recorders import PropertyRecorder, Recorder

__stops__ = "anywhere"


@dataclass(frozen=True, slots=True)
class CacheEntry:
    """What a slot does for one map, or for one type of primitive."""

    map_id: int | None
    primitive: str | None
    location: Location
    offset: int | None  # The index of a field, or how far up the prototype chain the property is.
    transitions: bool  # The store adds the property.

    def __str__(self) -> str:
        receiver = self.primitive or f"map #{self.map_id}"
        return f"{receiver}: {Handler(self.location, self.offset, self.transitions)}"


@dataclass(frozen=True, slots=True)
class FeedbackSlot:
    """One load, store, call or for-in. A megamorphic slot has stopped keeping entries."""

    kind: str
    name: str | None  # The property that the entries are for.
    line: int
    column: int
    state: InlineCacheState
    count: int
    entries: tuple[CacheEntry, ...] = ()
    target: str | None = None  # The name of the function that a call always reaches.

    def __str__(self) -> str:
        subject = self.target if self.name is None else self.name
        words = [self.kind, subject, f"at {self.line}:{self.column}", self.state.name]
        text = " ".join(word for word in words if word)
        return f"{text} ({', '.join(map(str, self.entries))})" if self.entries else text


def feedback_slots(function: JSFunction) -> tuple[FeedbackSlot, ...]:
    """In source order. There are none until a recording compile has run the function."""
    sites = [site for site in function.shared.feedback.slots.values() if isinstance(site, Recorder)]
    return tuple(map(_describe, sorted(sites, key=lambda site: (site.end, site.start))))


def _describe(site: Recorder) -> FeedbackSlot:
    place = site.shared.script.source.locate(site.start)
    if isinstance(site, CallRecorder):
        body = site.cache.body
        target = from_utf16(body.name) if isinstance(body, SharedFunctionInfo | Builtin) else None
        return FeedbackSlot(site.kind, None, *place, site.cache.state, site.count, target=target)
    if not isinstance(site, PropertyRecorder):
        return FeedbackSlot(site.kind, None, *place, site.cache.state, site.count)
    cache = site.cache
    key = cache.name if cache.handlers else site.name
    name = None if key is None else from_utf16(str(key))
    entries = tuple(_cache_entry(*each) for each in cache.handlers.items())
    return FeedbackSlot(site.kind, name, *place, cache.state, site.count, entries)


def _cache_entry(shape: Shape, handler: Handler) -> CacheEntry:
    if isinstance(shape, str):
        return CacheEntry(None, shape, *handler)
    return CacheEntry(shape.id, None, *handler)
