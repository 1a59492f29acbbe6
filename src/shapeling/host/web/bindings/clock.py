"""The clock of `performance.now()`, whatever a script has done to that."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ...bindings import Binding
from ..performance import elapsed

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()


@binding.function
def now(realm: Realm) -> float:
    return elapsed(realm)


@binding.function
def loop_start(realm: Realm) -> float:
    """When the event loop first turned, or -1."""
    start = realm.agent.loop_start
    return -1 if start is None else max(elapsed(realm) - (time.monotonic() - start) * 1000, 0)


@binding.function
def idle_time(realm: Realm) -> float:
    """For how many milliseconds the event loop has waited."""
    return realm.agent.idle_time * 1000
