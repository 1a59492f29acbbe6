"""The methods that look for an element by its index or its value."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from math import isnan
from operator import indexOf
from typing import Any

from shapeling.limits.quota import LARGE
from shapeling.objects.values import BigInt, Value, undefined
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import (
    clamp_integer,
    relative_index,
    to_integer_or_infinity,
)

from .creation import validate_typed_array
from .prototype import typed_array_prototype

__stops__ = "anywhere"


def _numbers(array: JSTypedArray, part: slice) -> Iterable[Any]:
    """Part of an array as Python numbers, read only as far as they are wanted."""
    kind, items = array.kind, array.items[part]
    numbers: Iterable[Any] = items
    if len(items) > LARGE:  # A limit can come between the parts.
        numbers = chain.from_iterable(items[i : i + LARGE] for i in range(0, len(items), LARGE))
    return numbers if kind.decode is None or kind.is_bigint else map(kind.decode, numbers)


def _find(array: JSTypedArray, part: slice, wanted: Value) -> int:
    """The first index in `part` whose element is strictly equal to `wanted`, or -1."""
    if type(wanted) not in ((BigInt,) if array.kind.is_bigint else (int, float)):
        return -1
    try:
        found = indexOf(_numbers(array, part), wanted.value if type(wanted) is BigInt else wanted)
    except ValueError:
        return -1
    return range(array.array_length)[part][found]


@typed_array_prototype.method("at", length=1)
def at(callee: Builtin, this: Value, index: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.at"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    relative = to_integer_or_infinity(index)
    return array.get(int(relative) % length) if -length <= relative < length else undefined


@typed_array_prototype.method("includes", length=1)
def includes(
    callee: Builtin, this: Value, wanted: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.includes"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    first = length and relative_index(start, length)
    if wanted is undefined:  # Converting `start` may have shrunk the array.
        return max(first, array.array_length) < length
    if wanted != wanted:
        return any(map(isnan, _numbers(array, slice(first, length))))
    return _find(array, slice(first, length), wanted) >= 0


@typed_array_prototype.method("indexOf", length=1)
def index_of(
    callee: Builtin, this: Value, wanted: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.indexof"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    return _find(array, slice(length and relative_index(start, length), length), wanted)


@typed_array_prototype.method("lastIndexOf", length=1)
def last_index_of(
    callee: Builtin, this: Value, wanted: Value = undefined, start: Value = -1, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.lastindexof"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    if not length or (last := clamp_integer(start, -length - 1, length - 1)) < -length:
        return -1
    return _find(array, slice(last % length, None, -1), wanted)
