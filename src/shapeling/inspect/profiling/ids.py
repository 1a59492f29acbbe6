"""The ids of a heap snapshot's nodes, by which DevTools compares one snapshot with another."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import count
from typing import Any, Final
from weakref import WeakKeyDictionary, ref

from shapeling.runtime.realm import Realm

__stops__ = "anywhere"
__holds__ = "nothing"


class NodeIds:
    """What the last snapshot of a realm has given out. It keeps nothing alive."""

    def __init__(self) -> None:
        self._numbers = count(1, 2)  # V8 leaves the even ones to its host.
        self._last: dict[Hashable, tuple[int, ref[Any] | None]] = {}
        self._next: dict[Hashable, tuple[int, ref[Any] | None]] = {}

    def begin(self) -> None:
        self._last, self._next = self._last | self._next, {}

    def end(self) -> None:
        self._last = {}

    def of_object(self, thing: object) -> int:
        """For what can have a weak reference, which tells it from a later one at its address."""
        return self._find(id(thing), ref(thing))

    def by_key(self, key: Hashable) -> int:
        """For anything else. No two nodes of a snapshot may have the same key."""
        return self._find(key, None)

    def _find(self, key: Hashable, alive: ref[Any] | None) -> int:
        known = self._last.get(key)
        if known is None or known[1] is not alive:
            known = (next(self._numbers), alive)
        self._next[key] = known
        return known[0]


_by_realm: Final[WeakKeyDictionary[Realm, NodeIds]] = WeakKeyDictionary()


def node_ids(realm: Realm) -> NodeIds:
    return _by_realm.setdefault(realm, NodeIds())
