"""What a run is watched for: every access, every new map and every fall into dictionary mode."""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import dataclass, field
from types import FrameType
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

from shapeling import Context
from shapeling.limits.declarations import is_explained
from shapeling.objects.dictionary import NumberDictionary
from shapeling.objects.maps import Map
from shapeling.objects.object import JSObject
from shapeling.objects.observer import Observer, Rule
from shapeling.objects.values import Key, Name, Value
from shapeling.runtime.functions.closures import SharedFunctionInfo

from ..v8_model.inline_caches import Handler, InlineCacheState, Shape
from ..v8_model.recorders import AccessListener, KeyedStoreRecorder, PropertyRecorder
from .samples import Sample, take_sample

__stops__ = "anywhere"

MAX_NAMES: Final = 8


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


@dataclass
class SiteRecord:
    """Each access is counted in `shapes`, and in one of `cached`, `falls` and `uncached`."""

    shapes: Counter[Shape] = field(default_factory=Counter)
    cached: Counter[Shape] = field(default_factory=Counter)
    falls: Counter[FallRecord] = field(default_factory=Counter)
    uncached: int = 0
    handlers: dict[Shape, Handler] = field(default_factory=dict)
    names: dict[Name | None, None] = field(default_factory=dict)  # The first few. None: an index.


class Profile(Observer):
    """Watches a `shapeling.inspect.Context` from now on."""

    def __init__(self, context: Context) -> None:
        self.sites: dict[PropertyRecorder, SiteRecord] = {}
        self.origins: dict[Map, Origin] = {}
        self.samples: dict[Map, Sample] = {}
        self.falls: dict[tuple[SharedFunctionInfo, int, Rule], FallRecord] = {}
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
            record.handlers[shape] = site.handler_for(base, name)
            if isinstance(base, JSObject) and isinstance(shape, Map) and shape not in self.samples:
                self.samples[shape] = take_sample(base)
        record.shapes[shape] += 1
        if len(record.names) < MAX_NAMES:
            record.names[name] = None
        if isinstance(base, JSObject) and (fall := self._fall_of(base, name)) is not None:
            fall.slow_accesses += 1
            record.falls[fall] += 1
        elif site.cache.state is InlineCacheState.MEGAMORPHIC:
            record.uncached += 1
        else:
            record.cached[shape] += 1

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
