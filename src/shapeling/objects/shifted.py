"""Long arrays that are used as queues. V8 trims their store from the left; a list would move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from .values import Value

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

# Moving this many items takes about as long as one access by the general path.
MIN_SHIFTED_LENGTH: Final = 8192


class ShiftedElements:
    """A list whose first items have gone. It cannot be indexed, so it fails every fast path.

    It lasts through `shift`, `push` and a few reads. Anything else gets a list from `flattened`.
    """

    __slots__ = ("items", "reads", "start")

    def __init__(self, items: list[Value | None]) -> None:
        self.items = items
        self.start = 0
        self.reads = 0  # Since the last shift.

    def shift(self, array: Any) -> Value | None:
        items, start = self.items, self.start
        first, items[start] = items[start], None
        self.start, self.reads = start + 1, 0
        array.length -= 1
        if 2 * start > len(items):
            flattened(array)
        return first

    def read(self, holder: JSObject, index: int) -> Value | None:
        items, position = self.items, self.start + index
        value = items[position] if position < len(items) else None
        self.reads += 1
        if self.reads * MIN_SHIFTED_LENGTH > len(items):
            flattened(holder)
        return value


def flattened(holder: JSObject) -> Any:
    """The holder's elements, as a list again if they were shifted."""
    elements: Any = holder.elements
    if type(elements) is ShiftedElements:
        del elements.items[: elements.start]
        holder.elements = elements = elements.items
    return elements
