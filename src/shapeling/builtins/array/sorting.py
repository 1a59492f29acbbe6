"""`sort` and `toSorted`.

A comparator is script code, which `list.sort` would call through C, so it gets a merge sort
written here. Runs are found and extended as V8 does it: below 64 elements even an inconsistent
comparator gives the same order.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Sequence
from typing import Any, Final, TypeVar

from shapeling.limits.quota import NUMBER_SIZE, collect, is_limited, reserve_list
from shapeling.objects.dictionary import NumberDictionary
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, index_key, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_number, to_string
from shapeling.runtime.operations.objects import set_or_throw
from shapeling.runtime.realm import Realm

from .array_likes import (
    element_if_present,
    fast_elements,
    occupied,
    read_elements,
    require_array_length,
    this_array_like,
)
from .mutators import delete_elements
from .prototype import array_prototype

__stops__ = "anywhere"

T = TypeVar("T")

_RUN_LENGTH: Final = 63
_MAX_NATIVE_SORT: Final = 1 << 18
_MAX_KEYED: Final = 1000  # Longer strings mostly differ sooner than a whole key is made.


def _precedes(comparator: JSCallable, a: Value, b: Value) -> bool:
    return to_number(comparator.call(comparator, undefined, a, b)) < 0


def _next_run(values: list[Value], start: int, comparator: JSCallable) -> list[Value]:
    """The values from `start` that are in order already, made up to a minimum by insertion."""
    end = start + 2
    if end > len(values):
        return values[start:]
    descending = _precedes(comparator, values[start + 1], values[start])
    while end < len(values) and _precedes(comparator, values[end], values[end - 1]) is descending:
        end += 1
    run = values[start:end]
    if descending:
        run.reverse()
    compare = comparator.call
    for pivot in values[end : start + _RUN_LENGTH]:
        low, high = 0, len(run)
        while low < high:
            middle = (low + high) >> 1
            order = compare(comparator, undefined, pivot, run[middle])
            if (order if type(order) is int or type(order) is float else to_number(order)) < 0:
                high = middle
            else:
                low = middle + 1
        run.insert(low, pivot)
    return run


def _merge(left: list[Value], right: list[Value], comparator: JSCallable) -> list[Value]:
    if not _precedes(comparator, right[0], left[-1]):
        return left + right
    compare = comparator.call
    merged: list[Value] = []
    rest = iter(right)
    candidate: Value | None = next(rest)
    for index, value in enumerate(left):
        while True:
            order = compare(comparator, undefined, candidate, value)
            if not (order if type(order) is int or type(order) is float else to_number(order)) < 0:
                break
            merged.append(candidate)  # type: ignore[arg-type]
            candidate = next(rest, None)
            if candidate is None:
                return merged + left[index:]
        merged.append(value)
    return [*merged, candidate, *rest]  # type: ignore[list-item]


def sort_with(values: list[Value], comparator: JSCallable) -> list[Value]:
    """A stable sort by a script's comparator, into a new list."""
    runs = []
    start = 0
    while start < len(values):
        runs.append(_next_run(values, start, comparator))
        start += len(runs[-1])
    while len(runs) > 1:
        pairs = range(0, len(runs) - 1, 2)
        runs = [_merge(runs[i], runs[i + 1], comparator) for i in pairs] + runs[2 * len(pairs) :]
    return runs[0] if runs else []


def sort_natively(
    items: Sequence[T], key: Callable[[T], Any] | None = None, longest: int = 0
) -> list[T]:
    """`sorted`. Under a limit it works in short steps; `longest` is of the strings compared."""
    step = max(2, _MAX_NATIVE_SORT // (1 + longest // 64))
    if len(items) <= step or not is_limited():
        return sorted(items, key=key)  # type: ignore[type-var, arg-type]
    runs = collect(
        sorted(items[start : start + step], key=key)  # type: ignore[type-var, arg-type]
        for start in range(0, len(items), step)
    )
    return collect(heapq.merge(*runs, key=key))  # type: ignore[arg-type]


def _sorted(values: list[Any], comparator: JSCallable | None) -> list[Value]:
    """https://tc39.es/ecma262/#sec-comparearrayelements"""
    result = [value for value in values if value is not undefined]
    if len(result) < 2:
        pass
    elif comparator is not None:
        # An Intl.Collator's `compare` has keys that give the same order with no calls.
        sort_key = getattr(comparator.call, "sort_key", None)
        if sort_key and all(type(value) is str and len(value) <= _MAX_KEYED for value in result):
            result = _sorted_by(sort_key, result)
        else:
            result = sort_with(result, comparator)
    else:
        result = _sorted_by(to_string, result)
    return result + [undefined] * (len(values) - len(result))


def _sorted_by(key: Callable[[Any], str], values: list[Value]) -> list[Value]:
    texts = collect(key(value) for value in values)
    reserve_list(len(texts), NUMBER_SIZE)
    order = sort_natively(range(len(texts)), texts.__getitem__, max(map(len, texts)))
    return [values[index] for index in order]


def require_comparator(comparator: Value) -> JSCallable | None:
    if isinstance(comparator, JSCallable):
        return comparator
    if comparator is not undefined:
        raise type_error("The comparison function must be either a function or undefined")
    return None


def _sparse_elements(realm: Realm, target: JSObject) -> NumberDictionary | None:
    """An array's dictionary, if it holds only ordinary values and no hole inherits one."""
    elements = target.elements
    if not isinstance(elements, NumberDictionary) or elements.requires_slow_elements:
        return None
    is_plain = (
        isinstance(target, JSArray) and target.map.prototype is realm.array_class.map.prototype
    )
    return elements if is_plain and realm.protectors.no_elements else None


@array_prototype.method("sort", length=1)
def sort(callee: Builtin, this: Value, comparator: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.sort"""
    function = require_comparator(comparator)
    target, length = this_array_like(callee, this)
    found: list[Any] | None = fast_elements(callee.realm, target)
    if function is None and found is not None and set(map(type, found)) == {str}:
        if callee.realm.agent.limits.is_set:
            found[:] = sort_natively(found, None, max(map(len, found)))
        else:
            found.sort()
        return target
    compact = None
    if (dictionary := _sparse_elements(callee.realm, target)) is not None:
        compact = dictionary.remove_holes()  # The comparator must still see the array as it was.
        found = compact.copy_values()
    elif found is None:
        indices = occupied(target, range(length))
        found = collect(element_if_present(target, index) for index in indices)
    reserve_list(2 * len(found))
    values = _sorted([value for value in found if value is not None], function)
    elements = fast_elements(callee.realm, target)
    if elements is not None and len(elements) == length:
        elements[:] = [*values, *[None] * (length - len(values))]
        return target
    if compact and _sparse_elements(callee.realm, target) and target.get("length") == length:
        for entry, value in zip(compact.entries.values(), values, strict=True):
            entry.value = value
        target.elements = compact
        return target
    for index, value in enumerate(values):
        set_or_throw(target, index_key(index), value)
    delete_elements(target, range(len(values), length))
    return target


@array_prototype.method("toSorted", length=1)
def to_sorted(callee: Builtin, this: Value, comparator: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.tosorted"""
    function = require_comparator(comparator)
    source, length = this_array_like(callee, this)
    values = read_elements(callee.realm, source, range(require_array_length(length)))
    return callee.realm.create_array(_sorted(values, function))
