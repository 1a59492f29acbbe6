"""What few objects need, and what must not show in their maps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .kinds import PACKED_SMI_ELEMENTS

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"


class AllocationSite:
    """Under inspection: how far one literal's arrays have widened. New ones start there."""

    __slots__ = ("kind",)

    def __init__(self) -> None:
        self.kind = PACKED_SMI_ELEMENTS


class Annex:
    __slots__ = ("__weakref__", "allocation_site", "capacity", "former_prototype", "weak_values")

    def __init__(self) -> None:
        self.allocation_site: AllocationSite | None = None
        self.capacity = 0  # Under inspection: how many elements V8's store would have room for.
        # What `Object.setPrototypeOf` has replaced with null. The console still names it by that.
        self.former_prototype: JSObject | None = None
        # What WeakMaps hold for this object as a key, by the `id` of each.
        self.weak_values: dict[int, JSObject] = {}


def annex_of(holder: JSObject) -> Annex:
    try:
        return holder.annex
    except AttributeError:
        holder.annex = Annex()
        return holder.annex
