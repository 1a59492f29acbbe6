"""The methods that turn an array into a string."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.quota import LARGE, SIZABLE, is_limited, reserve_text
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import (
    MAX_ARRAY_INDEX,
    MAX_STRING_LENGTH,
    ConsString,
    Oddball,
    Value,
    undefined,
)
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.long_strings import require_string_length
from shapeling.runtime.operations.objects import invoke

from ..object import object_to_string
from .array_likes import occupied, readable_elements, this_array_like, this_object
from .prototype import array_prototype

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_STRINGS: Final = frozenset((str,))
_STRINGS_AND_INTEGERS: Final = _STRINGS | {int}
_PRINTED_TYPES: Final = _STRINGS_AND_INTEGERS | {float, bool, ConsString, Oddball, type(None)}


def join_elements(
    realm: Realm, source: JSObject, length: int, separator: str, convert: Callable[[Value], str]
) -> str:
    """As in V8, an array that is being joined already is joined as the empty string."""
    if length > MAX_ARRAY_INDEX + 1:
        raise type_error("Invalid array length")
    in_progress: set[JSObject] = realm.data.setdefault(join_elements, set())
    if not length or source in in_progress:
        return ""
    size = len(separator) * (length - 1)
    pieces: list[str] = []
    previous = 0
    try:
        in_progress.add(source)
        for index in occupied(source, range(length)):
            if size > MAX_STRING_LENGTH:
                break
            value = source.get(index)
            if type(value) is not Oddball:
                text = convert(value)
                size += len(text)
                if index - previous > 1:
                    reserve_text(len(separator) * (index - previous), (separator,))
                pieces += (separator * (index - previous), text)
                previous = index
    finally:
        in_progress.discard(source)
    require_string_length(size, chain((separator,), pieces))
    pieces.append(separator * (length - 1 - previous))
    return "".join(pieces)


def _primitive_texts(elements: Sequence[Any]) -> Sequence[str] | None:
    """Each element's part of a join; None if converting could run script code, or be large."""
    types = set(map(type, elements))
    if types <= _STRINGS:
        return elements
    if len(elements) > LARGE and is_limited():
        return None
    if types <= _STRINGS_AND_INTEGERS:
        return list(map(str, elements))
    if not types <= _PRINTED_TYPES:
        return None
    return ["" if v is None or type(v) is Oddball else to_string(v) for v in elements]


@array_prototype.method("join", length=1)
def join(callee: Builtin, this: Value, separator: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.join"""
    source, length = this_array_like(callee, this)
    glue = "," if separator is undefined else to_string(separator)
    elements = readable_elements(callee.realm, source)
    texts = _primitive_texts(elements) if elements is not None and len(elements) == length else None
    if texts is None:
        return join_elements(callee.realm, source, length, glue, to_string)
    if (size := sum(map(len, texts)) + len(glue) * (length - 1)) > SIZABLE:
        require_string_length(size, chain((glue,), texts))
    return glue.join(texts)


@array_prototype.method("toLocaleString", length=0)
def to_locale_string(
    callee: Builtin, this: Value, locales: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma402/#sup-array.prototype.tolocalestring"""

    def convert(value: Value) -> str:
        return to_string(invoke(callee.realm, value, "toLocaleString", locales, options))

    source, length = this_array_like(callee, this)
    return join_elements(callee.realm, source, length, ",", convert)


@array_prototype.method("toString", length=0)
def array_to_string(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.tostring"""
    source = this_object(callee, this)
    method = source.get("join")
    if isinstance(method, JSCallable):
        return method.call(method, source)
    return object_to_string(callee, source)
