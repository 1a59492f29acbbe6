"""A generator or a built-in iterator as an iterator."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from shapeling.runtime.operations.iteration import IteratorRecord

from .base import Handle

if TYPE_CHECKING:
    from ..bridge import Bridge

__stops__ = "anywhere"


class JSIterator(Handle, Iterator[Any]):
    """`next` takes one item, and a loop that is left early closes it, as in JavaScript."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return self.iterate()

    def __next__(self) -> Any:
        bridge = self._bridge
        return next_item(bridge, bridge.run(IteratorRecord, bridge.realm, self._target))


def next_item(bridge: Bridge, record: IteratorRecord) -> Any:
    """Raises StopIteration at the end."""

    def step() -> list[Any]:
        value = record.step()
        return [] if value is None else [bridge.to_python(value)]

    return next(iter(bridge.run(step)))
