"""What an object must remember once others inherit from it or rely on it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Final
from weakref import ref

from .heap import Heap
from .kinds import ElementsKind
from .maps import Map
from .values import Name

if TYPE_CHECKING:
    from .object import JSObject

# Stands for every index when watching a prototype.
ELEMENTS: Final = object()

CacheEntry = tuple["ref[type[JSObject]]", str]


class PrototypeInfo:
    """The root maps that have one prototype, and the caches that looked through it.

    Each realm has one more, for objects that have no prototype.
    """

    __slots__ = (
        "dependents",
        "has_enumerable_keys",
        "heap",
        "null_info",
        "prototype",
        "rewrites",
        "roots",
        "should_be_fast",
        "uses",
        "values_are_stable",
        "watchers",
    )

    def __init__(self, prototype: JSObject | None) -> None:
        self.prototype = prototype
        self.null_info: PrototypeInfo = (
            self if prototype is None else prototype.map.prototype_info.null_info
        )
        self.heap: Heap = Heap() if prototype is None else prototype.map.heap
        self.should_be_fast = False  # Once in use, it returns to fast mode after each deletion.
        self.uses = 0  # How many caches have been filled through it.
        self.roots: dict[object, Map] = {}
        self.dependents: dict[Name, set[CacheEntry]] = {}
        self.watchers: dict[Hashable, list[Callable[[], None]]] = {}
        self.rewrites: dict[Name, int] = {}  # How often each key's caches have been dropped.
        self.has_enumerable_keys: bool | None = None  # None: not known since the last change.
        # False for a global object, whose entries compiled code writes without telling.
        self.values_are_stable = True

    def root_map(self, instance_type: type[JSObject], in_object: int) -> Map:
        """The shared map of a new object, with the properties that its type is born with."""
        root = self.roots.get((instance_type, in_object))
        if root is None:
            root = self.roots[instance_type, in_object] = self.new_root_map(
                instance_type, in_object
            )
        return root

    def new_root_map(self, instance_type: type[JSObject], in_object: int) -> Map:
        root = Map(self, instance_type, in_object)
        for key, attributes, accessor in instance_type.initial_properties:
            root.append(key, attributes, accessor)
        return root.announced()

    def dictionary_map(
        self, instance_type: type[JSObject], extensible: bool, kind: ElementsKind | None = None
    ) -> Map:
        """The map that dictionaries share, whatever their keys."""
        kind = kind or instance_type.initial_elements_kind
        label = (instance_type, extensible, kind)
        found = self.roots.get(label)
        if found is None:
            found = self.roots[label] = Map(self, instance_type, 0)
            found.is_dictionary = True
            found.extensible = extensible
            found.elements_kind = kind
            found.announced()
        return found

    def add_dependent(self, key: Name, cls: type[JSObject], attribute: str) -> None:
        """Have `attribute` dropped from `cls` when `key` changes here."""
        entries = self.dependents.setdefault(key, set())
        count = len(entries)
        if count >= 1024 and count & (count - 1) == 0:
            self._prune(entries)
        entries.add((ref(cls), attribute))

    @staticmethod
    def _prune(entries: set[CacheEntry]) -> None:
        dead = [entry for entry in entries if entry[0]() is None]
        # Removing just a few would bring us straight back here.
        if len(dead) * 4 >= len(entries):
            entries.difference_update(dead)

    def watch(self, key: Hashable, callback: Callable[[], None]) -> None:
        """Call back, once, when `key` is added, written, redefined or deleted."""
        self.watchers.setdefault(key, []).append(callback)

    def invalidate(self, key: Name) -> None:
        self.has_enumerable_keys = None
        entries = self.dependents.pop(key, None)
        if entries:
            self.rewrites[key] = self.rewrites.get(key, 0) + 1
            for class_ref, attribute in entries:
                cls = class_ref()
                if cls is not None and attribute in cls.__dict__:
                    delattr(cls, attribute)
        if self.watchers:
            self.notify(key)

    def notify(self, key: Hashable) -> None:
        for callback in self.watchers.pop(key, ()):
            callback()

    def invalidate_all(self) -> None:
        """The rest of the chain has changed, so nothing learnt through here still holds."""
        for key in list(self.dependents):
            self.invalidate(key)
        for watched in list(self.watchers):
            self.notify(watched)
