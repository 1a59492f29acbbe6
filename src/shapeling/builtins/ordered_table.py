"""What Map and Set share: a `dict` with SameValueZero keys, and iteration that survives change.

A `dict`'s own iterators fail when it changes, and are slow to start after its first keys have
been deleted. So a table that has ever been iterated also keeps its keys in a list.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Final

from shapeling.objects.object import JSObject
from shapeling.objects.values import NAN, ConsString, Value
from shapeling.runtime.operations.iteration import NativeIterator

__stops__ = "anywhere"

# Values of these types must go through `table_key`; all others are their own keys.
IRREGULAR_TYPES: Final = frozenset((bool, float, ConsString))
_MIN_HOLES_TO_COMPACT: Final = 32


class BooleanKey:
    """Stands for a boolean, which a `dict` would take for 0 or 1."""

    __slots__ = ("value",)

    def __init__(self, value: bool) -> None:
        self.value = value


_BOOLEAN_KEYS: Final = (BooleanKey(False), BooleanKey(True))


def table_key(value: Value) -> Any:
    """https://tc39.es/ecma262/#sec-canonicalizekeyedcollectionkey"""
    if type(value) is float:
        return (value or 0) if value == value else NAN  # A `dict` finds NaN by identity alone.
    if type(value) is bool:
        return _BOOLEAN_KEYS[value]
    return value.flatten() if type(value) is ConsString else value


def key_to_value(key: Any) -> Value:
    return key.value if type(key) is BooleanKey else key


class KeyOrder:
    """A table's keys, oldest first, with None where one was deleted.

    When it is replaced it is emptied, and as in V8 tells iterators how to find their place again.
    """

    __slots__ = ("first", "indexed", "keys", "positions", "removed", "successor")
    removed: Sequence[int]

    def __init__(self, keys: list[Any]) -> None:
        self.keys = keys
        self.first = 0  # There are only holes before this position.
        self.positions: dict[Any, int] = {}  # Of `keys[:indexed]`: only deletion needs them.
        self.indexed = 0
        self.successor: KeyOrder | None = None

    def position_of(self, key: Any) -> int:
        keys, position = self.keys, self.positions.get(key)
        if position is None or keys[position] is None:  # A stop may have come before `forget`.
            self.positions.update(zip(keys[self.indexed :], count(self.indexed)))
            self.indexed = len(keys)
            return self.positions[key]
        return position

    def forget(self, key: Any) -> None:
        """Its place has become a hole."""
        keys, position = self.keys, self.first
        del self.positions[key]
        while position < len(keys) and keys[position] is None:
            position += 1
        self.first = position


class OrderedTable(JSObject):
    """Whoever adds a key to `table` must also append it to `order`, if there is one.

    The table goes first, since hashing a BigInt is a call, at which a stop can come.
    """

    __slots__ = ("order", "table")

    order: KeyOrder | None
    table: dict[Any, Any]

    def put(self, key: Any, value: Value | None) -> None:
        order = None if key in self.table else self.order
        self.table[key] = value
        if order is not None:
            order.keys += (key,)

    def remove(self, key: Any) -> bool:
        table, order = self.table, self.order
        if key not in table:
            return False
        if order is None:
            del table[key]
            return True
        position = order.position_of(key)
        del table[key]
        order.keys[position] = None
        order.forget(key)
        if len(order.keys) > 2 * len(table) + _MIN_HOLES_TO_COMPACT:
            holes = [position for position, each in enumerate(order.keys) if each is None]
            self._replace_order(order, list(table), holes)
        return True

    def clear(self) -> None:
        if self.order is not None:
            self._replace_order(self.order, [], range(len(self.order.keys)))
        self.table.clear()

    def _replace_order(self, old: KeyOrder, keys: list[Any], removed: Sequence[int]) -> None:
        self.order = old.successor = KeyOrder(keys)
        old.removed, old.positions = removed, {}
        del old.keys[:]

    def live_keys(self) -> Iterator[Any]:
        """Each key in turn, including those that are added on the way."""
        order = self.order
        if order is None:
            order = self.order = KeyOrder(list(self.table))
        position = order.first
        while True:
            keys = order.keys
            while position < len(keys):
                key = keys[position]
                position += 1
                if key is not None:
                    yield key
            if order.successor is None:
                return
            position -= bisect_left(order.removed, position)
            order = order.successor


class TableIterator(NativeIterator):
    __slots__ = ("keys",)
    keys: Iterator[Any]

    def step(self) -> Value | None:
        key = next(self.keys, None)
        return key.value if type(key) is BooleanKey else key
