"""What an object must remember once others inherit from it or rely on it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Final
from weakref import ref

from .heap import Heap
from .kinds import ElementsKind
from .maps import Map
from .values import Name, Symbol

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

# Stands for every index when watching a prototype.
ELEMENTS: Final = object()
# Stands for a key that changes when transitions are weakened. What caches a map depends on it.
TRANSITIONS: Final = Symbol("transitions")
# A weak reference on every transition would slow each addition. So the maps under one prototype
# are held strongly until there are this many new ones.
MAX_STRONG_MAPS: Final = 2048

CacheEntry = tuple["ref[type[JSObject]]", str]


class PrototypeInfo:
    """The root maps that have one prototype, and the caches that looked through it.

    Each realm has one more, for objects that have no prototype.
    """

    __slots__ = (
        "branching",
        "dependents",
        "has_enumerable_keys",
        "heap",
        "new_maps",
        "null_info",
        "prototype",
        "reoptimizations",
        "rewrites",
        "roots",
        "should_be_fast",
        "values_are_stable",
        "watchers",
    )

    def __init__(self, prototype: JSObject | None) -> None:
        self.prototype = prototype
        self.null_info: PrototypeInfo = (
            self if prototype is None else prototype.map.prototype_info.null_info
        )
        self.heap: Heap = Heap() if prototype is None else prototype.map.heap
        # Once in use, it returns to fast mode after each deletion.
        self.should_be_fast = prototype is None
        self.reoptimizations = 0
        self.roots: dict[tuple[object, ...], Map] = {}
        self.branching: list[Map] = []  # The maps that may have strong transitions.
        self.new_maps = 0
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
            found = Map(self, instance_type, 0)
            found.is_dictionary = True
            found.extensible = extensible
            found.elements_kind = kind
            self.roots[label] = found.announced()
        return found

    def count_map(self) -> None:
        """Call before holding a new map. Under inspection all stay, so that they can be shown."""
        self.new_maps += 1
        if self.new_maps > MAX_STRONG_MAPS and not self.heap.is_tracking:
            self.weaken_transitions()

    def weaken_transitions(self) -> None:
        """From here on, as in V8, a map lasts only while an object or some code needs it."""
        self.invalidate(TRANSITIONS)
        for map in set(self.branching):
            map.weaken_transitions()
        # A root that is filed under another map would keep that one's prototype alive.
        self.roots = {key: root for key, root in self.roots.items() if type(key[0]) is not Map}
        self.branching, self.new_maps = [], 0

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
        """Call back just before `key` is next added, written, redefined or deleted."""
        self.watchers.setdefault(key, []).append(callback)

    def invalidate(self, key: Name) -> None:
        """Call before the change. A stop then leaves either the old state or no stale cache."""
        self.has_enumerable_keys = None
        entries = self.dependents.get(key)
        if entries:
            self.rewrites[key] = self.rewrites.get(key, 0) + 1
            for class_ref, attribute in entries:
                cls = class_ref()
                if cls is not None and attribute in cls.__dict__:
                    delattr(cls, attribute)
            del self.dependents[key]
        if self.watchers:
            self.notify(key)

    def notify(self, key: Hashable) -> None:
        if key in self.watchers:
            for callback in self.watchers[key]:
                callback()
            del self.watchers[key]

    def invalidate_all(self) -> None:
        """The rest of the chain is changing, so nothing learnt through here still holds."""
        for key in list(self.dependents):
            self.invalidate(key)
        for watched in list(self.watchers):
            self.notify(watched)
