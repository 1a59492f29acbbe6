"""https://console.spec.whatwg.org/#table"""

from collections.abc import Sequence

from shapeling.builtins.map import JSMap
from shapeling.builtins.set import JSSet
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, string_key
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.unicode.utf16 import from_utf16

from . import inspect_value
from .layout import draw_table

__stops__ = "anywhere"


def format_table(data: JSObject, columns: Sequence[str] | None) -> str:
    if isinstance(data, JSMap):
        rows = [[str(i), _cell(key), _cell(value)] for i, (key, value) in enumerate(data.entries())]
        return draw_table([["(iteration index)", "Key", "Values"], *rows])
    if isinstance(data, JSSet):
        rows = [[str(index), _cell(value)] for index, value in enumerate(data.values())]
        return draw_table([["(iteration index)", "Values"], *rows])
    # The column under None is for rows that are not objects.
    records = {name: _cells(value) for name, value in _entries(data)}
    if columns is None:
        columns = list(
            {name: 0 for cells in records.values() for name in cells if name is not None}
        )
    names: list[str | None] = [*columns]
    if any(None in cells for cells in records.values()):
        names.append(None)
    heading = ["(index)", *("Values" if name is None else name for name in names)]
    rows = [[index, *(cells.get(name, "") for name in names)] for index, cells in records.items()]
    return from_utf16(draw_table([heading, *rows]))


def _entries(holder: JSObject) -> list[tuple[str, Value]]:
    return [(name, holder.get(string_key(name))) for name in enumerable_own_keys(holder)]


def _cells(row: Value) -> dict[str | None, str]:
    if isinstance(row, JSObject):
        return {name: _cell(value) for name, value in _entries(row)}
    return {None: _cell(row)}


def _cell(value: Value) -> str:
    depth = 0
    if isinstance(value, JSObject) and not isinstance(value, JSArray | JSCallable):
        depth = -1 if len(enumerable_own_keys(value)) > 2 else 0
    text = inspect_value(value, depth)
    return " ".join(line.strip() for line in text.split("\n"))
