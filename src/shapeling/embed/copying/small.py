"""Copies out a small result that is plain data. That runs no script code, so needs no limits."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from shapeling.objects.keys import chain_lacks, plain_entries
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value

from ..primitives import primitive_to_python

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

MAX_VALUES: Final = 256
MAX_TEXT_LENGTH: Final = 1024  # Of a string that has to be converted.
_TO_JSON: Final = ("toJSON",)


def copy_small(realm: Realm, value: Value) -> Any | None:
    """What `OutboundCopier` would make of an object, or None if that has to be left to it."""
    root: list[Any] = [value]
    unconverted: list[Any] = [root]
    copies: dict[JSObject, Any] = {}
    room = MAX_VALUES
    for container in unconverted:  # The list grows meanwhile.
        for key, item in enumerate(container) if type(container) is list else container.items():
            kind = type(item)
            if kind is int or kind is bool or (kind is str and item.isascii()):
                continue
            if not isinstance(item, JSObject):
                if (kind is str or kind is ConsString) and len(item) > MAX_TEXT_LENGTH:
                    return None
                container[key] = primitive_to_python(item)
                continue
            if item not in copies:
                if (contents := _contents(realm, item, room)) is None:
                    return None
                room -= len(contents)
                copies[item] = contents
                unconverted.append(contents)
            container[key] = copies[item]
    return root[0]


def _contents(realm: Realm, holder: JSObject, room: int) -> list[Any] | dict[str, Any] | None:
    map, elements = holder.map, holder.elements
    if map.count > room or not chain_lacks(map.prototype, _TO_JSON):
        return None
    if type(elements) is list and type(holder) is realm.array_class:
        return elements[:] if len(elements) <= room and None not in elements else None
    entries = plain_entries(holder)
    return None if entries is None or "toJSON" in entries or not _are_ascii(entries) else entries


def _are_ascii(names: dict[str, Value]) -> bool:
    return all(map(str.isascii, names))
