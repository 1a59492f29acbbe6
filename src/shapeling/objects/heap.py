"""What all the objects of one realm share."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Any

from .protectors import Protectors

if TYPE_CHECKING:
    from .observer import Observer

__stops__ = "anywhere"


class Heap:
    __slots__ = ("deletions", "is_tracking", "map_ids", "observer", "protectors", "realm")

    def __init__(self) -> None:
        self.realm: Any = None  # Whose heap it is. Nothing at this layer looks into it.
        self.protectors = Protectors()
        self.map_ids = count(1)
        self.deletions = 0  # Of fast elements, since a store was last checked for sparseness.
        self.observer: Observer | None = None
        # Under inspection, maps also follow what would cost time on every store: the kind and
        # capacity of elements, and the representation of fields. Compiled code must then leave
        # all stores to its sites.
        self.is_tracking = False
