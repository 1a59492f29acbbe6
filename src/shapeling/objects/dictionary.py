"""The hash tables of dictionary-mode objects and of sparse elements.

An entry is a key and a `Property`, which holds the value and its details. `dict` does the
hashing, and keeps names in the order of their enumeration indices.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Generic, TypeVar

from .properties import ACCESSOR_TYPES, DONT_DELETE, DONT_ENUM, NONE, Property, Stored
from .values import Name

if TYPE_CHECKING:
    from .prototypes import PrototypeInfo

__stops__ = "anywhere"

K = TypeVar("K")

MAX_ENUMERATION_INDEX: Final = 2**23 - 1
REQUIRES_SLOW_ELEMENTS_LIMIT: Final = 2**29 - 1
MIN_SHRINK_CAPACITY: Final = 16


def capacity_for(count: int) -> int:
    """The size of V8's table for this many entries."""
    return max(4, 1 << (count + count // 2 - 1).bit_length())


class Dictionary(Generic[K]):
    """A `filter` is a set of attributes: an entry that has any of them is left out."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def entries(self) -> dict[K, Property]: ...

    def add(self, key: K, value: Stored, attributes: int) -> None:
        """Insert a key that is not there."""
        raise NotImplementedError

    def put(self, key: K, value: Stored, attributes: int) -> None:
        """Overwrite or insert. An entry that is there keeps its identity and its place."""
        entry = self.entries.get(key)
        if entry is None:
            self.add(key, value, attributes)
        else:
            entry.value = value
            entry.attributes = attributes

    def delete(self, key: K) -> bool:
        """False if the entry is DONT_DELETE."""
        entry = self.entries.get(key)
        if entry is not None:
            if entry.attributes & DONT_DELETE:
                return False
            del self.entries[key]
        return True

    def count_keys(self, filter: int = NONE) -> int:
        return sum(not entry.attributes & filter for entry in self.entries.values())

    def copy_keys(self, filter: int = NONE) -> list[K]:
        if not filter:
            return list(self.entries)
        return [key for key, entry in self.entries.items() if not entry.attributes & filter]

    def copy_values(self) -> list[Stored]:
        """In the order of `copy_keys`."""
        entries = self.entries
        return [entries[key].value for key in self.copy_keys()]


class NameDictionary(Dictionary[Name], dict[Name, Property]):
    __slots__ = ("next_enumeration_index", "prototype_info")

    def __init__(self) -> None:
        self.next_enumeration_index = 1
        # Set once something relies on this object's properties staying as they are.
        self.prototype_info: PrototypeInfo | None = None

    @property
    def entries(self) -> dict[Name, Property]:
        return self

    def add(self, key: Name, value: Stored, attributes: int) -> None:
        self[key] = entry = Property(value, attributes)
        entry.enumeration_index = index = self.next_enumeration_index
        self.next_enumeration_index = index + 1
        if index > MAX_ENUMERATION_INDEX:
            self.renumber()

    def renumber(self) -> None:
        """Indices are never reused, so they can run out. Close the gaps that deletions left."""
        for index, entry in enumerate(self.values(), 1):
            entry.enumeration_index = index
        self.next_enumeration_index = len(self) + 1

    def enumerable_keys(self) -> list[str]:
        """What for-in lists, by enumeration index."""
        return [key for key in self.copy_keys(DONT_ENUM) if type(key) is str]


class NumberDictionary(Dictionary[int]):
    """Sparse or unusual elements. It cannot be indexed, so it fails every element fast path.

    `capacity` is the size that V8's table would have, which decides when elements turn fast again.
    """

    __slots__ = ("capacity", "deleted", "entries", "max_number_key", "requires_slow_elements")
    entries: dict[int, Property]

    def __init__(self, entries: dict[int, Property]) -> None:
        self.entries = entries
        self.max_number_key = max(entries, default=0)
        self.requires_slow_elements = False
        self._rehash()

    def _rehash(self) -> None:
        self.capacity = capacity_for(len(self.entries))
        self.deleted = 0  # V8's tombstones.

    def add(self, key: int, value: Stored, attributes: int) -> None:
        if key > self.max_number_key:
            self.max_number_key = key
        if key > REQUIRES_SLOW_ELEMENTS_LIMIT or attributes or type(value) in ACCESSOR_TYPES:
            self.requires_slow_elements = True
        self.entries[key] = Property(value, attributes)
        count = len(self.entries)
        if count + count // 2 > self.capacity or self.deleted > (self.capacity - count) // 2:
            self._rehash()

    def put(self, key: int, value: Stored, attributes: int) -> None:
        if attributes or type(value) in ACCESSOR_TYPES:
            self.requires_slow_elements = True
        super().put(key, value, attributes)

    def delete(self, key: int) -> bool:
        count = len(self.entries)
        deleted = super().delete(key)
        if len(self.entries) < count:
            self.deleted += 1
            if count - 1 <= self.capacity // 4 and capacity_for(count - 1) >= MIN_SHRINK_CAPACITY:
                self._rehash()
        return deleted

    def copy_keys(self, filter: int = NONE) -> list[int]:
        """Ascending."""
        return sorted(super().copy_keys(filter))

    def remove_number_entries(self, start: int, end: int) -> int:
        """Delete keys in [start, end) from the top down, until one is DONT_DELETE.

        Returns the lowest bound from which all are gone.
        """
        entries = self.entries
        if end - start < len(entries):
            doomed = [index for index in range(start, end) if index in entries]
        else:
            doomed = sorted(index for index in entries if start <= index < end)
        for index in reversed(doomed):
            if entries[index].attributes & DONT_DELETE:
                return index + 1
            del entries[index]
            self.deleted += 1
        return start

    def remove_holes(self) -> NumberDictionary:
        """A new table, with these entries in their order under the keys 0, 1, 2..."""
        entries = (self.entries[key] for key in self.copy_keys())
        return NumberDictionary(
            {index: Property(each.value, each.attributes) for index, each in enumerate(entries)}
        )
