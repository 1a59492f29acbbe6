"""https://w3c.github.io/hr-time/#sec-performance"""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Final

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic

from .. import TIME_ORIGIN
from .interfaces import Interface, forward_to_library

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

interface = Interface("Performance", 0, JSObject)
Intrinsic("performance", interface.name)

# The members that the library has, with the length of each method.
_TIMELINE: Final = "web/performance/members"
_METHODS: Final = {
    "addEventListener": 2,
    "clearMarks": 0,
    "clearMeasures": 0,
    "clearResourceTimings": 0,
    "dispatchEvent": 1,
    "eventLoopUtilization": 2,
    "getEntries": 0,
    "getEntriesByName": 1,
    "getEntriesByType": 1,
    "mark": 1,
    "markResourceTiming": 7,
    "measure": 1,
    "removeEventListener": 2,
    "setResourceTimingBufferSize": 1,
    "timerify": 1,
    "toJSON": 0,
}
for _name, _length in _METHODS.items():
    interface.method(_name, _length)(forward_to_library(_TIMELINE, _name))
interface.getter("nodeTiming")(forward_to_library(_TIMELINE, "getNodeTiming"))


@interface.method("now", length=0)
def now(callee: Builtin, *_: Value) -> float:
    return elapsed(callee.realm)


def elapsed(realm: Realm) -> float:
    origin: float = realm.data[TIME_ORIGIN]
    return (time.perf_counter() - origin) * 1000


@interface.setup
def _add_time_origin(realm: Realm, created: JSObject) -> None:
    realm.data[time_origin] = time.time() * 1000 - elapsed(realm)


@interface.getter("timeOrigin")
def time_origin(callee: Builtin, *_: Value) -> Value:
    return callee.realm.data[time_origin]  # type: ignore[no-any-return]
