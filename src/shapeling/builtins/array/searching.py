"""The methods that look for an element by its index or its value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from shapeling.limits.quota import LARGE
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, index_key, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import (
    clamp_integer,
    relative_index,
    to_integer_or_infinity,
)
from shapeling.runtime.operations.operators import is_strictly_equal

from .array_likes import element_if_present, occupied, readable_elements, this_array_like
from .prototype import array_prototype

__stops__ = "anywhere"

_LONG_STRING: Final = 1024
_FIRST_PART: Final = 64


def _find_in(elements: Sequence[Value | None], wanted: Value) -> int:
    """The first index that is strictly equal to `wanted`, or -1."""
    if type(wanted) is str and len(wanted) > _LONG_STRING:
        # Each comparison may be long, so a limit has to be able to come between them.
        return next((i for i in range(len(elements)) if elements[i] == wanted), -1)
    # To Python a NaN is in a list that holds that very object, and True equals 1.
    if wanted != wanted or wanted not in elements:
        return -1
    try:
        index = elements.index(wanted)
        while (type(elements[index]) is bool) != (type(wanted) is bool):
            index = elements.index(wanted, index + 1)
    except ValueError:
        return -1
    return index


def _parts(
    elements: Sequence[Value | None], indices: range
) -> Iterator[tuple[range, Sequence[Value | None]]]:
    """Ever longer runs of the indices with their elements, so that a search costs its distance."""
    size = _FIRST_PART
    while indices:
        run, indices = indices[:size], indices[size:]
        yield run, elements[run.start : run.stop if run.stop >= 0 else None : run.step]
        size = min(2 * size, LARGE)


def _find_among(elements: Sequence[Value | None], indices: range, wanted: Value) -> int:
    for run, part in _parts(elements, indices):
        if (found := _find_in(part, wanted)) >= 0:
            return run[found]
    return -1


def _search(target: JSObject, indices: range, wanted: Value) -> int:
    for index in occupied(target, indices):
        value = element_if_present(target, index)
        if value is not None and is_strictly_equal(value, wanted):
            return index
    return -1


@array_prototype.method("at", length=1)
def at(callee: Builtin, this: Value, index: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.at"""
    target, length = this_array_like(callee, this)
    relative = to_integer_or_infinity(index)
    if not -length <= relative < length:
        return undefined
    return target.get(index_key(int(relative) % length))


@array_prototype.method("indexOf", length=1)
def index_of(
    callee: Builtin, this: Value, wanted: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.indexof"""
    if start is undefined and (elements := readable_elements(callee.realm, this)) is not None:
        return _find_in(elements, wanted)
    target, length = this_array_like(callee, this)
    if not length:
        return -1
    first = relative_index(start, length)
    elements = readable_elements(callee.realm, target)
    if elements is not None and len(elements) <= length:
        return _find_among(elements, range(first, length), wanted)
    return _search(target, range(first, length), wanted)


@array_prototype.method("lastIndexOf", length=1)
def last_index_of(
    callee: Builtin, this: Value, wanted: Value = undefined, start: Value | None = None, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.lastindexof"""
    target, length = this_array_like(callee, this)
    if not length:
        return -1
    last = -1 if start is None else clamp_integer(start, -length - 1, length - 1)
    end = last + 1 + (length if last < 0 else 0)
    indices = range(end - 1, -1, -1)
    elements = readable_elements(callee.realm, target)
    if elements is not None and end <= len(elements):
        return _find_among(elements, indices, wanted)
    return _search(target, indices, wanted)


@array_prototype.method("includes", length=1)
def includes(
    callee: Builtin, this: Value, wanted: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.includes"""
    if start is undefined and wanted is not undefined and wanted == wanted:
        if (elements := readable_elements(callee.realm, this)) is not None:
            return _find_in(elements, wanted) >= 0
    target, length = this_array_like(callee, this)
    if not length:
        return False
    indices = range(relative_index(start, length), length)
    elements = readable_elements(callee.realm, target)
    if elements is not None and len(elements) == length and wanted == wanted:
        if wanted is undefined:
            return any(None in part or wanted in part for _run, part in _parts(elements, indices))
        return _find_among(elements, indices, wanted) >= 0
    for index in indices if wanted is undefined else occupied(target, indices):
        value = target.get(index_key(index))
        if is_strictly_equal(value, wanted) or (value != value and wanted != wanted):
            return True
    return False
