"""What a run is watched for: every access and call, every new map, and every fall."""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from types import FrameType
from typing import Final, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from shapeling import Context
from shapeling.limits.declarations import is_explained
from shapeling.objects.annex import AllocationSite
from shapeling.objects.dictionary import NumberDictionary
from shapeling.objects.function import JSCallable
from shapeling.objects.maps import Map
from shapeling.objects.object import JSObject
from shapeling.objects.observer import Observer, Rule
from shapeling.objects.values import Key, Name, Value
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.runtime.functions.function_objects import JSFunction, debug_name

from ..v8_model.calls import CallRecorder
from ..v8_model.inline_caches import Handler, InlineCacheState, Shape
from ..v8_model.recorders import AccessListener, KeyedStoreRecorder, PropertyRecorder
from .samples import Sample, take_sample, type_text, value_text

__stops__ = "anywhere"

MAX_NAMES: Final = 8
MAX_SAMPLES: Final = 128  # For each site.


class Origin(NamedTuple):
    shared: SharedFunctionInfo
    offset: int
    computed: bool  # By a store such as `table[key] = value`.


@dataclass(eq=False)
class FallRecord:
    origin: Origin
    rule: Rule
    key: Key | None
    objects: int = 0
    slow_accesses: int = 0
    is_used_as_record: bool = False  # A site has spelt out one of its keys.

    @property
    def is_table(self) -> bool:
        """Whether a dictionary is just what the script has asked for."""
        return self.rule is Rule.NULL_PROTOTYPE and not self.is_used_as_record


@dataclass
class SiteRecord:
    """Each access is counted in `shapes`, and in one of `cached`, `falls` and `uncached`."""

    shapes: Counter[Shape] = field(default_factory=Counter)
    cached: Counter[Shape] = field(default_factory=Counter)
    falls: Counter[FallRecord] = field(default_factory=Counter)
    uncached: int = 0
    handlers: dict[Shape, Handler] = field(default_factory=dict)
    names: dict[Name | None, None] = field(default_factory=dict)  # The first few. None: an index.
    has_uncacheable_keys: bool = False
    samples: dict[Shape, Sample] = field(default_factory=dict)  # Of the first object with each.
    fall_of: dict[Shape, FallRecord] = field(default_factory=dict)
    # For a map of arrays: where they were allocated, and the site's count when it last saw one.
    allocation_sites: dict[Shape, set[AllocationSite | None]] = field(default_factory=dict)
    last_seen: dict[Shape, int] = field(default_factory=dict)

    def has_outgrown(self, shape: Shape) -> bool:
        """Whether only early arrays had this map, from literals that now start with a wider one."""
        sites = self.allocation_sites.get(shape)
        if not sites or isinstance(shape, str) or 2 * self.last_seen[shape] > self.shapes.total():
            return False
        return all(site is not None and site.kind is not shape.elements_kind for site in sites)


# A call's targets, by what their closures share or, for a built-in or a bound function, by name.
Targets: TypeAlias = Counter[SharedFunctionInfo | str]


class Profile(Observer):
    """Watches a `shapeling.inspect.Context` from now on. Of values it keeps types, by default."""

    def __init__(self, context: Context, keeps_values: bool = False) -> None:
        self.keeps_values = keeps_values
        self.sites: dict[PropertyRecorder, SiteRecord] = {}
        self.origins: dict[Map, Origin] = {}
        self.calls: defaultdict[CallRecorder, Targets] = defaultdict(Counter)
        self.falls: dict[tuple[SharedFunctionInfo, int, Rule], FallRecord] = {}
        self._samples: dict[Sample, Sample] = {}  # Many are alike.
        self._slow_properties: WeakKeyDictionary[JSObject, FallRecord] = WeakKeyDictionary()
        self._slow_elements: WeakKeyDictionary[JSObject, FallRecord] = WeakKeyDictionary()
        realm = context._open_bridge().realm
        realm.heap.observer = realm.data[AccessListener] = self

    def map_created(self, map: Map) -> None:
        if (origin := _running_script()) is not None:
            self.origins[map] = origin

    def normalized(self, holder: JSObject, rule: Rule, key: Key | None) -> None:
        # A prototype is a dictionary only until it is first used.
        if rule is Rule.PROTOTYPE or (origin := _running_script()) is None:
            return
        label = (origin.shared, origin.offset, rule)
        if label not in self.falls:
            self.falls[label] = FallRecord(origin, rule, key)
        fall = self.falls[label]
        fall.objects += 1
        (self._slow_elements if rule.concerns_elements else self._slow_properties)[holder] = fall

    def accessed(
        self, site: PropertyRecorder, base: Value, shape: Shape, name: Name | None
    ) -> None:
        record = self.sites.get(site)
        if record is None:
            record = self.sites[site] = SiteRecord()
        if shape not in record.shapes:
            self._introduce(record, base, shape, site.handler_for(base, name))
        record.shapes[shape] += 1
        if len(record.names) < MAX_NAMES and name not in record.names:
            record.names[name] = None
            is_lost = site.cache.state is InlineCacheState.MEGAMORPHIC
            record.has_uncacheable_keys = is_lost or len(record.names) > 1
        if isinstance(base, JSArray):
            allocation_site = base.annex.allocation_site if hasattr(base, "annex") else None
            record.allocation_sites.setdefault(shape, set()).add(allocation_site)
            record.last_seen[shape] = site.count
        if isinstance(base, JSObject) and (fall := self._fall_of(base, name)) is not None:
            fall.slow_accesses += 1
            fall.is_used_as_record |= site.name is not None
            record.falls[fall] += 1
            record.fall_of.setdefault(shape, fall)
        elif site.cache.state is InlineCacheState.MEGAMORPHIC:
            record.uncached += 1
        else:
            record.cached[shape] += 1

    def widened(self, site: PropertyRecorder, array: JSObject) -> None:
        record = self.sites.get(site)
        if record is not None and array.map not in record.shapes:
            self._introduce(record, array, array.map, Handler("elements"))

    def called(self, site: CallRecorder, callee: JSCallable) -> None:
        target = callee.shared if isinstance(callee, JSFunction) else debug_name(callee)
        self.calls[site][target] += 1

    def _introduce(self, record: SiteRecord, base: Value, shape: Shape, handler: Handler) -> None:
        record.handlers[shape] = handler
        if isinstance(base, JSObject) and len(record.samples) < MAX_SAMPLES:
            sample = take_sample(base, value_text if self.keeps_values else type_text)
            record.samples[shape] = self._samples.setdefault(sample, sample)
        record.shapes[shape] = 0

    def _fall_of(self, holder: JSObject, name: Name | None) -> FallRecord | None:
        if name is not None:
            return self._slow_properties.get(holder) if holder.map.is_dictionary else None
        is_sparse = isinstance(holder.elements, NumberDictionary)
        return self._slow_elements.get(holder) if is_sparse else None


def _running_script() -> Origin | None:
    frame: FrameType | None = sys._getframe(1)
    computed = False
    while frame is not None:
        shared = frame.f_globals.get("__shared__")
        if shared is not None and frame.f_code.co_filename in shared.offsets:
            if shared.is_library:
                return None
            return Origin(shared, shared.source_offset(frame.f_code, frame.f_lasti), computed)
        if not is_explained(frame.f_globals.get("__name__")):
            return None
        computed = computed or frame.f_code is KeyedStoreRecorder.store.__code__
        frame = frame.f_back
    return None
