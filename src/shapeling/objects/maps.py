"""Maps (hidden classes): what objects of one shape have in common, and how shapes grow.

Each map that objects actually use has a Python class, and an object's class is its map pointer.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Final
from weakref import ref

from .descriptors import Descriptor, restricted_attributes
from .kinds import DOUBLE, TAGGED, ElementsKind, Representation
from .layouts import Field, field_at, layout_for, slots_filler
from .properties import FROZEN, NONE, SEALED, Accessor, AccessorPair
from .protectors import GUARDED_KEYS
from .values import Name, Value

if TYPE_CHECKING:
    from .object import JSObject
    from .prototypes import PrototypeInfo

__stops__ = "anywhere"

MAX_NUMBER_OF_TRANSITIONS: Final = 1536
MAX_NUMBER_OF_DESCRIPTORS: Final = 1020
FIELDS_ADDED: Final = 3  # V8 grows the overflow array in such steps, and decides when it is full.

_PACKED_CLOSED_KINDS: Final = {
    NONE: ElementsKind.PACKED_NONEXTENSIBLE_ELEMENTS,
    SEALED: ElementsKind.PACKED_SEALED_ELEMENTS,
    FROZEN: ElementsKind.PACKED_FROZEN_ELEMENTS,
}


class Map:
    __slots__ = (
        "__weakref__",
        "back_pointer",
        "classes",
        "construction_counter",
        "constructor_name",
        "count",
        "descriptors",
        "elements_kind",
        "enum_cache",
        "enum_fields",
        "extensible",
        "field_count",
        "heap",
        "id",
        "in_object",
        "instance_type",
        "integrity_level",
        "is_deprecated",
        "is_dictionary",
        "is_plain",
        "origin",
        "own_info",
        "prototype",
        "prototype_info",
        "transitions",
        "uses",
        "variants",
        "weak_transitions",
    )

    variants: list[Map]  # While slack is tracked: the roots whose `origin` this is.

    def __init__(
        self, prototype_info: PrototypeInfo, instance_type: type[JSObject], in_object: int
    ) -> None:
        self.heap = prototype_info.heap
        self.id = next(self.heap.map_ids)
        self.prototype_info = prototype_info
        self.prototype = prototype_info.prototype
        self.instance_type = instance_type
        self.in_object = in_object
        self.constructor_name = ""  # For stack traces, if one function makes all that have it.
        self.elements_kind = instance_type.initial_elements_kind  # Changes only under inspection.
        self.is_dictionary = False
        self.is_deprecated = False
        self.is_plain = True  # Every property is what an assignment to a string key makes.
        self.extensible = True
        # Maps along one path share this table; each owns its first `count` entries.
        self.descriptors: dict[Name, Descriptor] = {}
        self.count = 0
        self.field_count = 0
        self.back_pointer: Map | None = None
        # A transition is strong from its last use until `PrototypeInfo` weakens them all.
        self.transitions: dict[Hashable, Map] = {}
        self.weak_transitions: dict[Hashable, ref[Map]] | None = None
        self.integrity_level: int | None = None  # If closing an object is what leads here.
        # For a root: the one that it was derived from, for another prototype or elements kind.
        self.origin: Map | None = None
        self.construction_counter = 0  # For a root: constructions left until slack is trimmed.
        # For the private map of a prototype in fast mode: who must hear of its changes.
        self.own_info: PrototypeInfo | None = None
        self.enum_cache: tuple[str, ...] | None = None
        # Where the values of those keys are, if they are all the properties and all plain data.
        self.enum_fields: dict[str, Field] | None = None
        # By layout. There are two when objects from before slack tracking ended are still about.
        self.classes: dict[type[JSObject], type[JSObject]] = {}
        self.uses = 0  # How often an object has done without a class for this map.

    def announced(self) -> Map:
        """Say that a new map is complete."""
        if self.heap.observer is not None:
            self.heap.observer.map_created(self)
        return self

    def find(self, key: Name) -> Descriptor | None:
        descriptor = self.descriptors.get(key)
        return descriptor if descriptor is not None and descriptor.number < self.count else None

    def own_descriptors(self) -> list[Descriptor]:
        return list(islice(self.descriptors.values(), self.count))

    @property
    def unused_fields(self) -> int:
        spare = self.in_object - self.field_count
        return spare if spare >= 0 else spare % FIELDS_ADDED

    def class_for(self, layout: type[JSObject]) -> type[JSObject]:
        cls = self.classes.get(layout)
        if cls is None:
            namespace = {"__slots__": (), "__module__": __name__, "map": self}
            cls = self.classes[layout] = type(layout.__name__, (layout,), namespace)
        return cls

    def instance_class(self) -> type[JSObject]:
        """The class of objects that are allocated with this map."""
        instance_type: Any = self.instance_type
        return self.class_for(layout_for(instance_type, self.in_object))

    def instantiate(self, values: Sequence[Value]) -> JSObject:
        """Allocate an object straight into this map, given the value of each field."""
        instance = self.instance_class()()
        instance.elements = ()
        if len(values) > self.in_object:
            instance.properties = list(values[self.in_object :])
            values = values[: self.in_object]
        slots_filler(len(values))(instance, values)
        return instance

    def copy(self, prototype_info: PrototypeInfo | None = None) -> Map:
        """A like map that no transition leads to, for the caller to finish and announce."""
        target = Map(prototype_info or self.prototype_info, self.instance_type, self.in_object)
        target.descriptors = self.descriptors
        target.constructor_name = self.constructor_name
        target.count = self.count
        target.field_count = self.field_count
        target.elements_kind = self.elements_kind
        target.is_dictionary = self.is_dictionary
        target.is_plain = self.is_plain
        target.extensible = self.extensible
        target.own_info = self.own_info
        return target

    def append(
        self,
        key: Name,
        attributes: int,
        accessor: Accessor | None,
        representation: Representation = TAGGED,
    ) -> None:
        """Add a descriptor to a map that no object has yet."""
        field = None
        if accessor is None:
            overflow = self.field_count - self.in_object
            field = field_at(self.field_count, True) if overflow < 0 else field_at(overflow, False)
            self.field_count += 1
        if attributes or field is None or type(key) is not str:
            self.is_plain = False
        if len(self.descriptors) != self.count:
            self.descriptors = dict(islice(self.descriptors.items(), self.count))
        self.descriptors[key] = Descriptor(
            key, attributes, self.count, field, accessor, representation
        )
        self.count += 1

    def accepts_accessor(self, key: Name, attributes: int, accessor: Accessor) -> bool:
        """False if the transition for this accessor already holds other functions."""
        target = self.transition(_label(key, attributes, accessor))
        return target is None or target.descriptors[key].accessor == accessor

    def with_property(
        self,
        key: Name,
        attributes: int = NONE,
        accessor: Accessor | None = None,
        representation: Representation = TAGGED,
    ) -> Map:
        """The map that has one more property: a field, unless `accessor` is given.

        The last property may also be an accessor that gains its other half.
        """
        label = _label(key, attributes, accessor)
        target = self.transition(label)
        if target is not None and (descriptor := target.descriptors[key]).accessor == accessor:
            wider = descriptor.representation.generalized(representation)
            if wider is not DOUBLE or descriptor.representation is DOUBLE:
                descriptor.representation = wider
                return target
            # V8 would have to box the integers in every object, so it starts a new branch.
            for each in self.transitions.pop(label).tree():
                each.is_deprecated = True
        if key in GUARDED_KEYS:
            self.heap.protectors.note_own_key(self.instance_type, key)
        target = self.copy()
        if accessor is not None and self.find(key) is not None:
            target.count -= 1
        target.append(key, attributes, accessor, representation)
        return self._link(label, target)

    def closed(self, level: int) -> Map:
        """The map that takes no more properties, with `level` added to their attributes."""
        if (target := self.transition(level)) is not None:
            return target
        target = self.copy()
        target.extensible = False
        target.integrity_level = level
        if level:
            target.is_plain = False
            target.descriptors = {
                each.key: each.with_attributes(
                    restricted_attributes(each.key, each.accessor, each.attributes, level)
                )
                for each in self.own_descriptors()
            }
        if self.heap.is_tracking:
            target.elements_kind = self._closed_kind(level)
        return self._link(level, target)

    def _closed_kind(self, level: int) -> ElementsKind:
        kind = self.elements_kind
        if kind is ElementsKind.FAST_STRING_WRAPPER_ELEMENTS:
            return ElementsKind.SLOW_STRING_WRAPPER_ELEMENTS
        if kind.value >= ElementsKind.DICTIONARY_ELEMENTS.value:
            return kind
        return ElementsKind(_PACKED_CLOSED_KINDS[level].value + kind.is_holey)

    def transition(self, label: Hashable) -> Map | None:
        target = self.transitions.get(label)
        if target is None and self.weak_transitions and label in self.weak_transitions:
            if (target := self.weak_transitions[label]()) is not None:
                self.prototype_info.branching.append(self)
                self.transitions[label] = target
            del self.weak_transitions[label]
        return target

    def _link(self, label: Hashable, target: Map) -> Map:
        """Let a transition lead to a complete map, if this one may have another."""
        if not (self.own_info or self.is_dictionary):
            self.prototype_info.count_map()
            self.prototype_info.branching.append(self)
            count = len(self.transitions) + len(self.weak_transitions or ())
            if count < MAX_NUMBER_OF_TRANSITIONS and label not in self.transitions:
                self.transitions[label] = target
                target.back_pointer = self
        return target.announced()

    def weaken_transitions(self) -> None:
        weak = {label: ref(target) for label, target in self._targets().items()}
        self.transitions, self.weak_transitions = {}, weak

    def _targets(self) -> dict[Hashable, Map]:
        weak = (self.weak_transitions or {}).items()
        return {label: target for label, each in weak if (target := each())} | self.transitions

    def root(self) -> Map:
        current = self
        while current.back_pointer is not None:
            current = current.back_pointer
        return current

    def replay(
        self, properties: Iterable[tuple[Name, int, Accessor | None]], extensible: bool = True
    ) -> Map:
        """Follow a transition for each (key, attributes, accessor)."""
        current = self
        for key, attributes, accessor in properties:
            current = current.with_property(key, attributes, accessor)
        return current if extensible else current.closed(NONE)

    def updated(self) -> Map:
        """The map that replaces this one, if it is deprecated."""
        from .updater import rebuild

        return (rebuild(self) or self) if self.is_deprecated else self

    def tree(self) -> Iterator[Map]:
        """This map and all that its transitions lead to."""
        pending = [self]
        while pending:
            current = pending.pop()
            yield current
            pending.extend(current._targets().values())


def _label(key: Name, attributes: int, accessor: Accessor | None) -> Hashable:
    if accessor is None:
        return (key, attributes) if attributes else key
    # Every pair competes for one transition, so per-object closures cannot flood the tree.
    return (key, attributes, AccessorPair if isinstance(accessor, AccessorPair) else accessor)
