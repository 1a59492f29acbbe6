"""A short look at an object, for a handle's `repr`. No getter, trap or other script code runs."""

from __future__ import annotations

from itertools import islice
from typing import Final

from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_names
from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorInfo, AccessorPair
from shapeling.objects.values import BigInt, ConsString, Key, Value
from shapeling.runtime.coroutines.promises import JSPromise
from shapeling.runtime.errors.error_objects import JSErrorObject, error_header
from shapeling.runtime.errors.messages import constructor_name, describe, get_data_property
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.proxies import JSProxy
from shapeling.unicode.utf16 import from_utf16

__stops__ = "anywhere"

_MAX_ITEMS: Final = 6
_MAX_TEXT: Final = 40


def preview(target: JSObject) -> str:
    if isinstance(target, JSCallable):
        name = get_data_property(target, "name")
        return from_utf16(name) if name and isinstance(name, str) else "(anonymous)"
    if isinstance(target, JSPromise):
        is_pending = target.state == "pending"
        return "pending" if is_pending else f"{target.state}: {brief(target.result)}"
    if isinstance(target, JSArray):
        items = [_item(target, index) for index in range(min(target.length, _MAX_ITEMS))]
        return f"[{_join(items, target.length)}]"
    if target.exotic or isinstance(target, JSErrorObject):
        return brief(target)
    keys: list[Key] = [*target.own_indices(), *enumerable_names(target)]
    items = [f"{_clip(str(key))}: {_item(target, key)}" for key in islice(keys, _MAX_ITEMS)]
    name = from_utf16(constructor_name(target))
    if name != "Object" and not items:
        return name
    return f"{name} {{{_join(items, len(keys))}}}".removeprefix("Object ")


def _join(items: list[str], count: int) -> str:
    return ", ".join(items if count == len(items) else [*items, f"... {count - len(items)} more"])


def _item(holder: JSObject, key: Key) -> str:
    found = holder.find_own(key)
    if found is None:
        return "empty"
    return "..." if isinstance(found.value, AccessorPair | AccessorInfo) else brief(found.value)


def brief(value: Value) -> str:
    if isinstance(value, str | ConsString):
        return repr(_clip(describe(value)))
    if not isinstance(value, JSObject):
        return _clip(describe(value)) + "n" * isinstance(value, BigInt)
    if isinstance(value, JSErrorObject):
        return _clip(error_header(value))
    if isinstance(value, JSArray):
        return f"Array({value.length})"
    return "Proxy" if isinstance(value, JSProxy) else _clip(constructor_name(value))


def _clip(text: str) -> str:
    return from_utf16(text if len(text) <= _MAX_TEXT else f"{text[:_MAX_TEXT]}...")
