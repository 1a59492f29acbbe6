"""V8's inline cache states, which a recording compile keeps in each slot of a feedback vector.

Ordinary code has no use for them: its caches are the attributes of a map's class.
"""

from __future__ import annotations

from enum import Enum
from typing import Final, Literal, NamedTuple, TypeAlias
from weakref import ref

from shapeling.objects.function import JSCallable
from shapeling.objects.maps import Map
from shapeling.objects.values import Name

__stops__ = "anywhere"

MAX_POLYMORPHISM: Final = 4
_GENERALITY: Final = {
    f"{packing}_{values}ELEMENTS": (holey, rank)
    for holey, packing in enumerate(("PACKED", "HOLEY"))
    for rank, values in enumerate(("SMI_", "DOUBLE_", ""))
}


class InlineCacheState(Enum):
    """How many maps a site has seen, as V8 counts them. The values are the letters in its log."""

    UNINITIALIZED = "0"
    MONOMORPHIC = "1"
    POLYMORPHIC = "P"
    MEGAMORPHIC = "N"


Location: TypeAlias = Literal[
    "in-object",
    "properties",
    "descriptor",
    "dictionary",
    "prototype",
    "missing",
    "elements",
    "runtime",
]
# A primitive has no map here, so the name of its type stands for one.
Shape: TypeAlias = Map | str


class Handler(NamedTuple):
    """Where a site finds its property for one map."""

    location: Location
    offset: int | None = None  # The index of a field, or how far up the prototype chain it is.
    transitions: bool = False  # The store adds the property.

    def __str__(self) -> str:
        place = self.location if self.offset is None else f"{self.location}[{self.offset}]"
        return f"adds {place}" if self.transitions else place


class PropertyCache:
    """The feedback of a load or a store. It only ever moves towards megamorphic."""

    __slots__ = ("handlers", "name", "state")

    def __init__(self) -> None:
        self.state = InlineCacheState.UNINITIALIZED
        self.name: Name | None = None  # What the handlers find. None stands for any index.
        self.handlers: dict[Shape, Handler] = {}

    def misses(self, shape: Shape, name: Name | None) -> bool:
        """Whether this access is news. Nothing is to a megamorphic site."""
        if self.state is InlineCacheState.MEGAMORPHIC:
            return False
        return shape not in self.handlers or name != self.name

    def update(self, shape: Shape, name: Name | None, handler: Handler) -> None:
        if self.handlers and name != self.name:
            self.give_up()
            return
        self.name = name
        handlers = {old: kept for old, kept in self.handlers.items() if not _outdates(shape, old)}
        handlers[shape] = handler
        self.handlers = handlers
        if len(handlers) > MAX_POLYMORPHISM:
            self.give_up()
        elif len(handlers) > 1:
            self.state = InlineCacheState.POLYMORPHIC
        else:
            self.state = InlineCacheState.MONOMORPHIC

    def give_up(self) -> None:
        self.state = InlineCacheState.MEGAMORPHIC
        self.handlers = {}


def _outdates(new: Shape, old: Shape) -> bool:
    """A deprecated map gives up its place, as does one whose elements kind has widened."""
    if isinstance(new, str) or isinstance(old, str):
        return False
    return old.is_deprecated or _widens(old, new)


def _widens(old: Map, new: Map) -> bool:
    before, after = _GENERALITY.get(old.elements_kind.name), _GENERALITY.get(new.elements_kind.name)
    if before is None or after is None or before == after:
        return False
    return (
        before[0] <= after[0]
        and before[1] <= after[1]
        and old.prototype is new.prototype
        and old.instance_type is new.instance_type
        and _keys(old) == _keys(new)
    )


def _keys(map: Map) -> list[tuple[Name, int]]:
    return [(descriptor.key, descriptor.attributes) for descriptor in map.own_descriptors()]


class CallCache:
    """The feedback of a call: one function, or the closures of one body, or anything."""

    __slots__ = ("body", "state", "target")

    def __init__(self) -> None:
        self.state = InlineCacheState.UNINITIALIZED
        self.target: ref[JSCallable] | None = None
        self.body: object = None

    def update(self, target: JSCallable, body: object) -> None:
        if self.state is InlineCacheState.UNINITIALIZED:
            self.state, self.target, self.body = InlineCacheState.MONOMORPHIC, ref(target), body
        elif body is not self.body:
            self.state, self.target, self.body = InlineCacheState.MEGAMORPHIC, None, None
        elif self.target is not None and self.target() is not target:
            self.state, self.target = InlineCacheState.POLYMORPHIC, None
