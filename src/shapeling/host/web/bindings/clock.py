"""The clock of `performance.now()`, whatever a script has done to that."""

from __future__ import annotations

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
