"""Long arrays that are used as queues. V8 trims their store from the left; a list would move."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.quota import reserve_list

from .values import Value

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

# Moving this many items takes about as long as one access by the general path.
MIN_SHIFTED_LENGTH: Final = 8192


class ShiftedElements:
    """A list with a gap before its first item. It cannot be indexed, so it fails every fast path.

    It lasts through changes at either end and a few reads. All else gets a list from `flattened`.
    """

    __slots__ = ("items", "reads", "start")

    def __init__(self, items: list[Value | None]) -> None:
        self.items = items
        self.start = 0
        self.reads = 0  # Since the last change at the front.

    def shift(self, array: Any) -> Value | None:
        items, start = self.items, self.start
        first, items[start] = items[start], None
        self.start, self.reads = start + 1, 0
        array.length -= 1
        if 2 * start > len(items):
            flattened(array)
        return first

    def pop(self, array: Any) -> Value | None:
        items = self.items
        last = items[-1]
        del items[-1]
        array.length -= 1
        if 2 * self.start > len(items):
            flattened(array)
        return last

    def head(self, count: int) -> list[Value | None]:
        return self.items[self.start : self.start + count]

    def replace_head(self, array: Any, count: int, head: Sequence[Value | None]) -> None:
        """Put `head` in place of the first `count` items."""
        items, growth = self.items, len(head) - count
        if growth > self.start:
            room = growth + len(items) // 4
            reserve_list(2 * room)
            items[:0] = [None] * room
            self.start += room
        start, end = self.start - growth, self.start + count
        padded = [None] * -growth + [*head]
        items[end - len(padded) : end] = padded
        self.start, self.reads = start, 0
        array.length += growth
        if 2 * start > len(items):
            flattened(array)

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
