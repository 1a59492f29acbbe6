"""A few words on what one object holds."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import Any, Final, NamedTuple

from shapeling.objects.dictionary import NumberDictionary
from shapeling.objects.function import JSCallable
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorInfo, AccessorPair
from shapeling.objects.values import BigInt, ConsString, Name, null
from shapeling.runtime.errors.messages import describe, type_of
from shapeling.runtime.exotics.arrays import JSArray

from .wording import quote, shorten

__stops__ = "anywhere"

MAX_PROPERTIES: Final = 64
MAX_ELEMENTS: Final = 8
MAX_TEXT: Final = 28


class Sample(NamedTuple):
    properties: tuple[tuple[Name, str], ...]
    property_count: int
    elements: tuple[tuple[int, str], ...]
    element_count: int


def take_sample(holder: JSObject, show: Callable[[Any], str]) -> Sample:
    """`show` is `type_text` or `value_text`."""
    named = own_named(holder)
    properties = {key: show(named[key].value) for key in islice(named, MAX_PROPERTIES)}
    if isinstance(holder, JSArray):
        properties["length"] = show(holder.length)
    store = holder.elements
    elements: dict[int, str] = {}
    count = 0
    if isinstance(store, NumberDictionary):
        first = islice(store.entries.items(), MAX_ELEMENTS)
        elements, count = {index: show(each.value) for index, each in first}, len(store.entries)
    elif isinstance(store, list | tuple | memoryview):
        elements, count = dict(enumerate(map(show, store[:MAX_ELEMENTS]))), len(store)
    return Sample(tuple(properties.items()), len(named), tuple(elements.items()), count)


def type_text(value: Any) -> str:
    if value is None:
        return "<hole>"
    if isinstance(value, AccessorPair | AccessorInfo):
        return "<accessor>"
    return "null" if value is null else "array" if isinstance(value, JSArray) else type_of(value)


def value_text(value: Any) -> str:
    if value is None or isinstance(value, AccessorPair | AccessorInfo | JSCallable):
        return type_text(value)
    if isinstance(value, JSObject):
        return f"Array({value.length})" if isinstance(value, JSArray) else "{…}"
    if isinstance(value, ConsString):
        value = value.read(0, MAX_TEXT + 1)
    if isinstance(value, str):
        return quote(shorten(value, MAX_TEXT))
    if isinstance(value, BigInt):
        return f"{value.value}n" if value.value.bit_length() <= 64 else "<bigint>"
    return shorten(describe(value), MAX_TEXT)
