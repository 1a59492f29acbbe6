"""https://w3c.github.io/hr-time/#sec-performance"""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic

from .. import TIME_ORIGIN
from .interfaces import Interface

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

interface = Interface("Performance", 0, JSObject)
performance = Intrinsic("performance", interface.name)


@interface.method("now", length=0)
def now(callee: Builtin, *_: Value) -> float:
    return elapsed(callee.realm)


def elapsed(realm: Realm) -> float:
    origin: float = realm.data[TIME_ORIGIN]
    return (time.perf_counter() - origin) * 1000


@performance.setup
def _add_time_origin(realm: Realm, created: JSObject) -> None:
    realm.data[time_origin] = time.time() * 1000 - elapsed(realm)


@interface.getter("timeOrigin")
def time_origin(callee: Builtin, *_: Value) -> Value:
    return callee.realm.data[time_origin]  # type: ignore[no-any-return]
