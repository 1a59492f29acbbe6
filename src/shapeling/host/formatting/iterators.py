"""What an iterator of a Map or a Set has yet to give, found without advancing it."""

from __future__ import annotations

from bisect import bisect_left
from typing import Any

from shapeling.builtins.map import JSMapEntryIterator, JSMapIterator, JSMapValueIterator
from shapeling.builtins.ordered_table import TableIterator, key_to_value
from shapeling.builtins.set import JSSetEntryIterator
from shapeling.objects.values import Value

__stops__ = "anywhere"


def iterator_prefix(iterator: TableIterator, tag: str) -> str:
    """Such as `[Map Entries]`, after any other tag that it has been given."""
    owner = "Map" if isinstance(iterator, JSMapIterator) else "Set"
    gives_entries = isinstance(iterator, JSMapEntryIterator | JSSetEntryIterator)
    prefix = f"[{owner} {'Entries' if gives_entries else 'Iterator'}]"
    return prefix if tag in ("", f"{owner} Iterator") else f"[{tag}] {prefix}"


def remaining_keys(iterator: TableIterator) -> list[Any]:
    # The position is a local of `OrderedTable.live_keys`, where stepping is fastest.
    frame = getattr(iterator.keys, "gi_frame", None)
    if frame is None:
        return []
    state = frame.f_locals
    if "position" not in state:
        return list(state["self"].table)
    order, position = state["order"], state["position"]
    while order.successor is not None:
        position -= bisect_left(order.removed, position)
        order = order.successor
    return [key for key in order.keys[position:] if key is not None]


def item_for(iterator: TableIterator, key: Any) -> Value:
    value = key_to_value(key)
    item = iterator.table[key] if isinstance(iterator, JSMapIterator) else value
    if isinstance(iterator, JSMapEntryIterator | JSSetEntryIterator):
        return iterator.realm.create_array([value, item])
    return item if isinstance(iterator, JSMapValueIterator) else value
