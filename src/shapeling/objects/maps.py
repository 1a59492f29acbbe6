"""Maps (hidden classes): what objects of one shape have in common, and how shapes grow.

Each map that objects actually use has a Python class, and an object's class is its map pointer.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Final

from .layouts import Field, field_at, layout_for, slots_filler
from .properties import NONE, Accessor, AccessorPair
from .values import Name, Value

if TYPE_CHECKING:
    from .object import JSObject
    from .prototypes import PrototypeInfo

MAX_NUMBER_OF_TRANSITIONS: Final = 1536
MAX_NUMBER_OF_DESCRIPTORS: Final = 1020


class Descriptor:
    """One property of a map. Its value is in a `field`, or is an `accessor` kept right here."""

    __slots__ = ("accessor", "attributes", "field", "key", "number")

    def __init__(
        self,
        key: Name,
        attributes: int,
        number: int,
        field: Field | None,
        accessor: Accessor | None,
    ) -> None:
        self.key = key
        self.attributes = attributes
        self.number = number
        self.field = field
        self.accessor = accessor


class Map:
    __slots__ = (
        "back_pointer",
        "classes",
        "count",
        "descriptors",
        "enum_cache",
        "enum_fields",
        "extensible",
        "field_count",
        "in_object",
        "instance_type",
        "is_dictionary",
        "prototype",
        "prototype_info",
        "transitions",
    )

    def __init__(
        self,
        prototype_info: PrototypeInfo,
        instance_type: type[JSObject],
        in_object: int,
        *,
        is_dictionary: bool = False,
        extensible: bool = True,
    ) -> None:
        self.prototype_info = prototype_info
        self.prototype = prototype_info.prototype
        self.instance_type = instance_type
        self.in_object = in_object
        self.is_dictionary = is_dictionary
        self.extensible = extensible
        # Maps along one path share this table; each owns its first `count` entries.
        self.descriptors: dict[Name, Descriptor] = {}
        self.count = 0
        self.field_count = 0
        self.back_pointer: Map | None = None
        self.transitions: dict[Hashable, Map] = {}
        self.enum_cache: tuple[str, ...] | None = None
        # Where the values of those keys are, if they are all the properties and all plain data.
        self.enum_fields: dict[str, Field] | None = None
        # By layout. There are two when objects from before slack tracking ended are still about.
        self.classes: dict[type[JSObject], type[JSObject]] = {}

    def find(self, key: Name) -> Descriptor | None:
        descriptor = self.descriptors.get(key)
        return descriptor if descriptor is not None and descriptor.number < self.count else None

    def own_descriptors(self) -> list[Descriptor]:
        return list(islice(self.descriptors.values(), self.count))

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

    def find_transition(self, key: Name, attributes: int, accessor: Accessor | None) -> Map | None:
        return self.transitions.get(_transition_key(key, attributes, accessor))

    def with_property(
        self, key: Name, attributes: int = NONE, accessor: Accessor | None = None
    ) -> Map:
        """The map that has one more property: a field, unless `accessor` is given."""
        label = _transition_key(key, attributes, accessor)
        target = self.transitions.get(label)
        if target is not None and _same_accessor(target.descriptors[key].accessor, accessor):
            return target
        target = self._branch(label)
        target.append(key, attributes, accessor)
        return target

    def append(self, key: Name, attributes: int, accessor: Accessor | None) -> None:
        """Add a descriptor to a map that no object has yet."""
        field = None
        if accessor is None:
            overflow = self.field_count - self.in_object
            field = field_at(self.field_count, True) if overflow < 0 else field_at(overflow, False)
            self.field_count += 1
        if len(self.descriptors) != self.count:
            self.descriptors = dict(islice(self.descriptors.items(), self.count))
        self.descriptors[key] = Descriptor(key, attributes, self.count, field, accessor)
        self.count += 1

    def non_extensible(self) -> Map:
        if not self.extensible:
            return self
        target = self.transitions.get(None)
        if target is None:
            target = self._branch(None)
            target.extensible = False
        return target

    def _branch(self, label: Hashable) -> Map:
        target = Map(
            self.prototype_info, self.instance_type, self.in_object, extensible=self.extensible
        )
        target.descriptors = self.descriptors
        target.count = self.count
        target.field_count = self.field_count
        target.back_pointer = self
        if len(self.transitions) < MAX_NUMBER_OF_TRANSITIONS:
            self.transitions.setdefault(label, target)
        return target

    def root(self) -> Map:
        current = self
        while current.back_pointer is not None:
            current = current.back_pointer
        return current

    def replay(
        self, properties: Iterable[tuple[Name, int, Accessor | None]], extensible: bool
    ) -> Map:
        """Follow a transition for each (key, attributes, accessor)."""
        current = self
        for key, attributes, accessor in properties:
            current = current.with_property(key, attributes, accessor)
        return current if extensible else current.non_extensible()

    def tree(self) -> Iterator[Map]:
        """This map and all that its transitions lead to."""
        pending = [self]
        while pending:
            current = pending.pop()
            yield current
            pending.extend(current.transitions.values())

    def complete_slack_tracking(self) -> None:
        """Give up the in-object slots that no map of this tree uses."""
        maps = list(self.root().tree())
        used = min(self.in_object, max(each.field_count for each in maps))
        for each in maps:
            each.in_object = used


def _transition_key(key: Name, attributes: int, accessor: Accessor | None) -> Hashable:
    if accessor is None:
        return (key, attributes) if attributes else key
    # Every pair competes for one transition, so per-object closures cannot flood the tree.
    return (key, attributes, AccessorPair if isinstance(accessor, AccessorPair) else accessor)


def _same_accessor(a: Accessor | None, b: Accessor | None) -> bool:
    if isinstance(a, AccessorPair) and isinstance(b, AccessorPair):
        return a.getter is b.getter and a.setter is b.setter
    return a is b


def accepts_accessor(map: Map, key: Name, attributes: int, accessor: Accessor) -> bool:
    """False if the transition for this accessor already holds other functions."""
    target = map.find_transition(key, attributes, accessor)
    return target is None or _same_accessor(target.descriptors[key].accessor, accessor)
