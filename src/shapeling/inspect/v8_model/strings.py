"""Which of V8's string maps each string would have.

A Python `str` has nowhere to keep that, so a table goes by its identity. A string that is not in
the table is sequential, and as wide as its characters need. V8's collector, which now and then
replaces a cons or a thin string with the one inside it, is left out: when it runs is chance.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Final, Literal, NamedTuple, TypeAlias

from shapeling.limits.cpython.references import still_shared
from shapeling.objects.values import ConsString, String
from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

Layout: TypeAlias = Literal["internalized", "sequential", "cons", "sliced", "thin"]

# A shorter sum or substring is a copy.
MIN_INDIRECT_LENGTH: Final = 13
# The table lets go of dead strings once it has grown by this many characters, or has doubled.
_MIN_GROWTH: Final = 1 << 20
_ENTRY_SIZE: Final = 128
_WIDE: Final = re.compile("[^\0-\xff]")


class _Entry(NamedTuple):
    held: String  # So that no other string gets its `id`.
    layout: Layout
    is_two_byte: bool

    @property
    def size(self) -> int:
        return _ENTRY_SIZE + (len(self.held) if type(self.held) is str else 0)


def _needs_two_bytes(string: String) -> bool:
    text = string.flatten() if isinstance(string, ConsString) else string
    return not text.isascii() and _WIDE.search(text) is not None


def _is_shared(string: String) -> bool:
    """V8 has one internalized string for each of these, as CPython has one `str`."""
    return len(string) < 2 and not _needs_two_bytes(string)


def is_string_map(shape: object) -> bool:
    return isinstance(shape, str) and shape.endswith("string")


class StringMaps:
    """The strings of one realm. Each method that makes a string is given Python's result."""

    def __init__(self) -> None:
        self._entries: dict[int, _Entry] = {}
        self._room = _MIN_GROWTH

    @classmethod
    def of(cls, realm: Realm) -> StringMaps:
        return realm.data.get(cls) or realm.data.setdefault(cls, cls())  # type: ignore[no-any-return]

    def map_of(self, string: String) -> str:
        """Such as "cons string" or "two-byte sliced string"."""
        return f"{'two-byte ' * self.is_two_byte(string)}{self.layout_of(string)} string"

    def layout_of(self, string: String) -> Layout:
        entry = self._entries.get(id(string))
        if entry is not None:
            return entry.layout
        return "internalized" if _is_shared(string) else "sequential"

    def is_two_byte(self, string: String) -> bool:
        entry = self._entries.get(id(string))
        if entry is not None:
            return entry.is_two_byte
        is_two_byte = _needs_two_bytes(string)
        if not (_is_shared(string) or (isinstance(string, str) and string.isascii())):
            self._add(string, "sequential", is_two_byte)  # Finding out again would take a scan.
        return is_two_byte

    def note(self, string: String, layout: Layout, parts: Iterable[String] = ()) -> None:
        """A new string, which is two-byte if any of the parts that it was made from is."""
        if len(string) < 2 or id(string) in self._entries:
            return
        is_two_byte = False
        for part in parts:
            if part is string:
                return
            is_two_byte = is_two_byte or self.is_two_byte(part)
        if type(string) is str:
            is_two_byte = is_two_byte or _needs_two_bytes(string)
        if is_two_byte or layout != "sequential" or type(string) is not str:
            self._add(string, layout, is_two_byte)

    def note_sum(self, string: String, parts: Iterable[String]) -> None:
        self.note(string, "cons" if len(string) >= MIN_INDIRECT_LENGTH else "sequential", parts)

    def note_substring(self, string: String, parent: String) -> None:
        is_slice = len(string) >= MIN_INDIRECT_LENGTH
        self.note(string, "sliced" if is_slice else "sequential", (parent,))

    def internalized(self, string: str) -> str:
        """The string table's copy, such as a literal or a key is."""
        self.note(string, "internalized")
        if len(string) > 1 and self.layout_of(string) != "internalized":
            string = string[:1] + string[1:]
            self.note(string, "internalized")
        return string

    def use_as_key(self, string: String) -> None:
        """It is looked up in the string table, and from then on points to what was found."""
        if self.layout_of(string) not in ("internalized", "thin"):
            self._add(string, "thin", self.is_two_byte(string))

    def _add(self, string: String, layout: Layout, is_two_byte: bool) -> None:
        entry = self._entries[id(string)] = _Entry(string, layout, is_two_byte)
        self._room -= entry.size
        if self._room < 0:
            kept = {id(each.held): each for each in still_shared(self._entries.values())}
            self._entries, self._room = kept, max(_MIN_GROWTH, sum(x.size for x in kept.values()))
