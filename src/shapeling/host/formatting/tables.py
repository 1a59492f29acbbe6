"""https://console.spec.whatwg.org/#table"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from shapeling.builtins.map import JSMap, JSMapEntryIterator
from shapeling.builtins.ordered_table import TableIterator, key_to_value
from shapeling.builtins.set import JSSet
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject
from shapeling.objects.values import INFINITY, Value, string_key
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.typed_arrays import JSTypedArray

from . import inspect_with
from .iterators import item_for, remaining_keys
from .layout import draw_table
from .options import Options

__stops__ = "anywhere"


def format_table(data: JSObject, columns: Sequence[str] | None, options: Options) -> str:
    options = options.but(max_array_length=3, break_length=INFINITY)
    if isinstance(data, JSMap):
        return _numbered(["Key", "Values"], data.entries(), options)
    if isinstance(data, JSMapEntryIterator):
        entries = ((key_to_value(key), data.table[key]) for key in remaining_keys(data))
        return _numbered(["Key", "Values"], entries, options)
    if isinstance(data, JSSet):
        return _numbered(["Values"], zip(data.values()), options)
    if isinstance(data, TableIterator):
        return _numbered(["Values"], ([item_for(data, k)] for k in remaining_keys(data)), options)
    # The column under None is for rows that are not objects.
    records = {name: _cells(value, options) for name, value in _entries(data)}
    names: list[str | None] = [*(columns or ())]
    if columns is None:
        found = {name: 0 for cells in records.values() for name in cells}
        names = sorted(found, key=_column_order)
    heading = ["(index)", *("Values" if name is None else name for name in names)]
    rows = [[index, *(cells.get(name, "") for name in names)] for index, cells in records.items()]
    return draw_table([heading, *rows])


def _column_order(name: str | None) -> tuple[int, int]:
    """That of an object's keys."""
    if name is None:
        return 2, 0
    return (0, key) if isinstance(key := string_key(name), int) else (1, 0)


def _numbered(names: list[str], rows: Iterable[Iterable[Value]], options: Options) -> str:
    body = [[_cell(each, options) for each in (index, *row)] for index, row in enumerate(rows)]
    return draw_table([["(iteration index)", *names], *body])


def _entries(holder: JSObject) -> list[tuple[str, Value]]:
    return [(name, holder.get(string_key(name))) for name in enumerable_own_keys(holder)]


def _cells(row: Value, options: Options) -> dict[str | None, str]:
    if isinstance(row, JSObject):
        return {name: _cell(value, options) for name, value in _entries(row)}
    return {None: _cell(row, options)}


def _cell(value: Value, options: Options) -> str:
    depth = 0
    if isinstance(value, JSObject) and not isinstance(value, JSArray | JSTypedArray | JSCallable):
        depth = -1 if len(enumerable_own_keys(value)) > 2 else 0
    text = inspect_with(value, options.but(depth=depth))
    return " ".join(line.strip() for line in text.split("\n"))
