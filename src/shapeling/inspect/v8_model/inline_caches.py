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
from shapeling.runtime.exotics.typed_arrays import JSTypedArray

__stops__ = "anywhere"

MAX_POLYMORPHISM: Final = 4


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
# A primitive has no map here, so the name of V8's stands for one: "number", or "cons string".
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
        """After a miss. A map takes the place of one whose elements kind it widens."""
        if self.handlers and name != self.name:
            self.give_up()
            return
        self.name = name
        if name is not None:
            replaced = next((old for old in self.handlers if widens(old, shape)), None)
        else:  # A load of an element replaces only a lone map, but any that has a narrower kind.
            replaced = self._lone_map()
            if not (isinstance(shape, Map) and replaced and is_more_general(replaced, shape)):
                replaced = None
        self._keep({shape: handler}, replaced)

    def update_element_store(self, before: Shape, after: Shape, handler: Handler) -> None:
        """After a store of an element has missed, or has widened its receiver's kind."""
        if self.name is not None:
            self.give_up()
            return
        lone, has_widened = self._lone_map(), widens(before, after)
        if lone is not None and widens(lone, after):
            self._keep({after: handler}, lone)
        elif not self.handlers:
            self._keep({after if has_widened else before: handler})
        else:
            self._keep(dict.fromkeys((before, after) if has_widened else (before,), handler))

    def _lone_map(self) -> Map | None:
        shape = next(iter(self.handlers)) if self.state is InlineCacheState.MONOMORPHIC else None
        return shape if isinstance(shape, Map) else None

    def _keep(self, added: dict[Shape, Handler], replaced: Shape | None = None) -> None:
        handlers = {
            old: handler
            for old, handler in self.handlers.items()
            if old is not replaced and not _is_deprecated(old)
        }
        self.handlers = handlers = handlers | added
        if len(handlers) > MAX_POLYMORPHISM:
            self.give_up()
        elif len(handlers) > 1:
            self.state = InlineCacheState.POLYMORPHIC
        else:
            self.state = InlineCacheState.MONOMORPHIC

    def give_up(self) -> None:
        self.state = InlineCacheState.MEGAMORPHIC
        self.handlers = {}


def _is_deprecated(shape: Shape) -> bool:
    return isinstance(shape, Map) and shape.is_deprecated


def is_more_general(old: Map, new: Map) -> bool:
    before, after = old.elements_kind, new.elements_kind
    is_typed = issubclass(new.instance_type, JSTypedArray)  # Its map has an ordinary object's kind.
    return after.is_fast and before.value < after.value and not is_typed


def widens(old: Shape, new: Shape) -> bool:
    """Whether a transition of the elements kind, and no other, leads from one to the other."""
    if isinstance(old, str) or isinstance(new, str) or not is_more_general(old, new):
        return False
    return (
        old.elements_kind.generalized(new.elements_kind) is new.elements_kind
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


class ForInFeedback:
    """Monomorphic for as long as each receiver's enum cache has had all the keys."""

    __slots__ = ("state",)

    def __init__(self) -> None:
        self.state = InlineCacheState.UNINITIALIZED

    def update(self, has_used_enum_cache: bool) -> None:
        if not has_used_enum_cache:
            self.state = InlineCacheState.MEGAMORPHIC
        elif self.state is InlineCacheState.UNINITIALIZED:
            self.state = InlineCacheState.MONOMORPHIC
