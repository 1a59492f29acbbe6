"""Maps and Sets. A loop over one gives what it does in JavaScript."""

from __future__ import annotations

from collections.abc import Collection, ItemsView, Iterable, Iterator, Set
from typing import TYPE_CHECKING, Any

from shapeling.builtins.ordered_table import key_to_value, table_key
from shapeling.runtime.errors.exceptions import type_error

from .arrays import passing_for
from .base import Handle
from .interop import numpy_array
from .previews import brief

if TYPE_CHECKING:
    from shapeling.builtins.ordered_table import OrderedTable

    from ..bridge import Bridge

__stops__ = "anywhere"


def python_entries(bridge: Bridge, collection: OrderedTable) -> dict[Any, Any]:
    """Its table, with Python's keys. It throws if two would be one, as 1 and true would."""
    entries: dict[Any, Any] = {}
    for stored, value in collection.table.items():
        key = bridge.to_python(key_to_value(stored))
        try:
            is_new = key not in entries
        except TypeError:
            raise type_error("An exposed object that has no hash cannot be a key") from None
        if not is_new:
            keys = map(key_to_value, collection.table)
            first = next(each for each in keys if bridge.to_python(each) == key)
            pair = f"{brief(first)} and {brief(key_to_value(stored))}"
            raise type_error(f"{pair} would be one key in Python: use the handle's iterate()")
        entries[key] = value
    return entries


class _Keyed(Handle):
    __slots__ = ()

    def __len__(self) -> int:
        return len(self._target.table)

    def __contains__(self, key: object) -> bool:
        stored = self._bridge.from_python(key, "the key")
        return self._bridge.run(lambda: table_key(stored) in self._target.table)


class JSMap(_Keyed, Collection[tuple[Any, Any]]):
    """A Map, which `dict` takes. It is no mapping, since `handle["size"]` is the property."""

    __slots__ = ()

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return iter(self.items())

    def items(self) -> ItemsView[Any, Any]:
        """The entries, as they are now."""
        return self._bridge.run(self._entries).items()

    def _entries(self) -> dict[Any, Any]:
        entries = python_entries(self._bridge, self._target)
        return {key: self._bridge.to_python(value) for key, value in entries.items()}

    def get(self, key: Any, default: Any = None) -> Any:
        """The value of an entry."""

        def look_up() -> Any:
            value = self._target.table.get(table_key(stored))
            return default if value is None else self._bridge.to_python(value)

        stored = self._bridge.from_python(key, "the key")
        return self._bridge.run(look_up)

    def _equals(self, other: object) -> bool:
        return dict(self) == other if isinstance(other, dict) else super()._equals(other)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return numpy_array(dict(self), dtype, copy)


class JSSet(_Keyed, Set[Any]):
    """A Set as a set. Its own `add` and `delete` change it."""

    __slots__ = ()
    __class__ = passing_for(set, "JSSet")

    def __iter__(self) -> Iterator[Any]:
        return iter(self._bridge.run(python_entries, self._bridge, self._target))

    @classmethod
    def _from_iterable(cls, members: Iterable[Any]) -> set[Any]:
        return set(members)

    def _equals(self, other: object) -> bool:
        return set(self) == other if isinstance(other, Set) else super()._equals(other)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return numpy_array(set(self), dtype, copy)
