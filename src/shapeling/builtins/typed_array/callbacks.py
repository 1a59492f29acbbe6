"""The methods that call a function for each element.

Unlike an array's, they skip no index: one that has gone out of bounds reads as undefined.
"""

from __future__ import annotations

from shapeling.objects.function import JSCallable
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.objects import require_callable

from .creation import species_create, store_values, validate_typed_array
from .prototype import typed_array_prototype

__stops__ = "anywhere"


def _prepare(
    callee: Builtin, this: Value, callback: Value, backward: bool = False
) -> tuple[JSTypedArray, JSCallable, range]:
    array = validate_typed_array(callee, this)
    indices = range(array.array_length)
    return array, require_callable(callback), indices[::-1] if backward else indices


@typed_array_prototype.method("forEach", length=1)
def for_each(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.foreach"""
    array, function, indices = _prepare(callee, this, callback)
    for index in indices:
        function.call(function, receiver, array.get(index), index, array)
    return undefined


@typed_array_prototype.method("map", length=1)
def map_(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.map"""
    array, function, indices = _prepare(callee, this, callback)
    result = species_create(callee, array, len(indices))
    for index in indices:
        result.set(index, function.call(function, receiver, array.get(index), index, array))
    return result


@typed_array_prototype.method("filter", length=1)
def filter_(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.filter"""
    array, function, indices = _prepare(callee, this, callback)
    kept = []
    for index in indices:
        value = array.get(index)
        verdict = function.call(function, receiver, value, index, array)
        if verdict and verdict == verdict:
            kept.append(value)
    result = species_create(callee, array, len(kept))
    store_values(result, kept)
    return result


def _declare_search(name: str, answer: str, backward: bool = False, stop_at: bool = True) -> None:
    @typed_array_prototype.method(name, length=1)
    def search(
        callee: Builtin,
        this: Value,
        callback: Value = undefined,
        receiver: Value = undefined,
        *_: Value,
    ) -> Value:
        """https://tc39.es/ecma262/#sec-findviapredicate"""
        array, function, indices = _prepare(callee, this, callback, backward)
        for index in indices:
            value = array.get(index)
            verdict = function.call(function, receiver, value, index, array)
            if (not verdict or verdict != verdict) is not stop_at:
                return value if answer == "value" else index if answer == "index" else stop_at
        return undefined if answer == "value" else -1 if answer == "index" else not stop_at


def _declare_reducer(name: str, backward: bool) -> None:
    @typed_array_prototype.method(name, length=1)
    def reduce(
        callee: Builtin,
        this: Value,
        callback: Value = undefined,
        total: Value | None = None,
        *_: Value,
    ) -> Value:
        """https://tc39.es/ecma262/#sec-%typedarray%.prototype.reduce"""
        array, function, indices = _prepare(callee, this, callback, backward)
        if total is None:
            if not indices:
                raise type_error("Reduce of empty array with no initial value")
            total, indices = array.get(indices[0]), indices[1:]
        for index in indices:
            total = function.call(function, undefined, total, array.get(index), index, array)
        return total


_declare_search("every", "boolean", stop_at=False)
_declare_search("some", "boolean")
_declare_search("find", "value")
_declare_search("findIndex", "index")
_declare_search("findLast", "value", backward=True)
_declare_search("findLastIndex", "index", backward=True)
_declare_reducer("reduce", backward=False)
_declare_reducer("reduceRight", backward=True)
