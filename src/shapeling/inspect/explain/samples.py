"""A few words on what one object held when a site first met its map."""

from __future__ import annotations

from itertools import islice
from typing import Any, Final, NamedTuple

from shapeling.objects.dictionary import NumberDictionary
from shapeling.objects.function import JSCallable
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorInfo, AccessorPair
from shapeling.objects.values import BigInt, ConsString, Name
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.exotics.arrays import JSArray

from .wording import quote, shorten

__stops__ = "anywhere"

MAX_PROPERTIES: Final = 64
MAX_ELEMENTS: Final = 6
MAX_TEXT: Final = 28


class Sample(NamedTuple):
    properties: dict[Name, str]
    property_count: int
    elements: dict[int, str]
    element_count: int


def take_sample(holder: JSObject) -> Sample:
    named = own_named(holder)
    properties = {key: _preview(named[key].value) for key in islice(named, MAX_PROPERTIES)}
    if isinstance(holder, JSArray):
        properties["length"] = str(holder.length)
    store = holder.elements
    if isinstance(store, NumberDictionary):
        first = islice(store.entries.items(), MAX_ELEMENTS)
        elements, count = {index: _preview(each.value) for index, each in first}, len(store.entries)
    elif isinstance(store, list | tuple | memoryview):
        elements, count = dict(enumerate(map(_preview, store[:MAX_ELEMENTS]))), len(store)
    else:
        elements, count = {}, 0
    return Sample(properties, len(named), elements, count)


def _preview(value: Any) -> str:
    if value is None:
        return "<hole>"
    if isinstance(value, AccessorPair | AccessorInfo):
        return "<accessor>"
    if isinstance(value, JSObject):
        if isinstance(value, JSArray):
            return f"Array({value.length})"
        return "function" if isinstance(value, JSCallable) else "{…}"
    if isinstance(value, str):
        return quote(shorten(value, MAX_TEXT))
    if isinstance(value, ConsString):
        return f"<string of {len(value)}>"
    if isinstance(value, BigInt):
        return f"{value.value}n" if value.value.bit_length() <= 64 else "<bigint>"
    return shorten(describe(value), MAX_TEXT)
