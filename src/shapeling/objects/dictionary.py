"""The hash tables of dictionary-mode objects and of sparse elements."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .properties import DONT_DELETE, Property
from .values import Name

if TYPE_CHECKING:
    from .prototypes import PrototypeInfo

REQUIRES_SLOW_ELEMENTS_LIMIT: Final = 2**29 - 1


class NameDictionary(dict[Name, Property]):
    """Named properties. The `dict`'s own order is the order of enumeration."""

    __slots__ = ("prototype_info",)

    def __init__(self) -> None:
        # Set once something relies on this object's properties staying as they are.
        self.prototype_info: PrototypeInfo | None = None


class NumberDictionary:
    """Sparse or unusual elements. It cannot be indexed, so it fails every element fast path."""

    __slots__ = ("entries", "max_number_key", "requires_slow_elements")

    def __init__(self, entries: dict[int, Property]) -> None:
        self.entries = entries
        self.max_number_key = max(entries, default=0)
        self.requires_slow_elements = False

    def put(self, index: int, entry: Property) -> None:
        self.entries[index] = entry
        if index > self.max_number_key:
            self.max_number_key = index
            if index > REQUIRES_SLOW_ELEMENTS_LIMIT:
                self.requires_slow_elements = True

    def capacity(self) -> int:
        """The size that V8's table would have."""
        count = len(self.entries)
        return max(4, 1 << (count + count // 2 - 1).bit_length())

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
        return start
