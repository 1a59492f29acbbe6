"""The methods that call a function for each element.

Each loop reads the store itself and asks the object only when that fails, since a call for
each element would cost as much as a short callback does.
"""

from __future__ import annotations

from collections.abc import Iterable

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, index_key, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin

from .array_likes import (
    NOT_STORED,
    array_species,
    create_with,
    define_element,
    element_if_present,
    occupied,
    this_array_like,
)
from .prototype import array_prototype

__stops__ = "anywhere"


def _prepare(
    callee: Builtin, this: Value, callback: Value, backward: bool = False, holes: bool = False
) -> tuple[JSObject, JSCallable, int, Iterable[int]]:
    """The receiver, the callback, the length, and the indices to visit."""
    if isinstance(this, JSArray):
        target: JSObject = this
        length = this.length
        holes = holes or type(this.elements) is list
    else:
        target, length = this_array_like(callee, this)
    if not isinstance(callback, JSCallable):
        raise type_error(f"{describe(callback)} is not a function")
    indices = range(length - 1, -1, -1) if backward else range(length)
    return target, callback, length, indices if holes else occupied(target, indices)


@array_prototype.method("forEach", length=1)
def for_each(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.foreach"""
    target, function, _length, indices = _prepare(callee, this, callback)
    for index in indices:
        try:
            value = target.elements[index]  # type: ignore[index]
        except NOT_STORED:
            value = None
        if value is not None or (value := element_if_present(target, index)) is not None:
            function.call(function, receiver, value, index, target)
    return undefined


@array_prototype.method("map", length=1)
def map_(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.map"""
    target, function, length, indices = _prepare(callee, this, callback)
    species = array_species(callee.realm, target)
    result = create_with(callee.realm, species, length)
    # No script can see a plain result, so its list stays as it is.
    mapped = result.elements if species is None and type(result.elements) is list else None
    for index in indices:
        try:
            value = target.elements[index]  # type: ignore[index]
        except NOT_STORED:
            value = None
        if value is not None or (value := element_if_present(target, index)) is not None:
            value = function.call(function, receiver, value, index, target)
            if mapped is None:
                define_element(result, index, value)
            else:
                mapped[index] = value
    return result


@array_prototype.method("filter", length=1)
def filter_(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.filter"""
    target, function, _length, indices = _prepare(callee, this, callback)
    species = array_species(callee.realm, target)
    result = None if species is None else create_with(callee.realm, species, 0)
    kept: list[Value] = []
    for index in indices:
        try:
            value = target.elements[index]  # type: ignore[index]
        except NOT_STORED:
            value = None
        if value is not None or (value := element_if_present(target, index)) is not None:
            verdict = function.call(function, receiver, value, index, target)
            if verdict and verdict == verdict:
                if result is not None:
                    define_element(result, len(kept), value)
                kept.append(value)
    return result or callee.realm.create_array(kept)


def _declare_quantifier(name: str, decisive: bool) -> None:
    @array_prototype.method(name, length=1)
    def quantify(
        callee: Builtin,
        this: Value,
        callback: Value = undefined,
        receiver: Value = undefined,
        *_: Value,
    ) -> Value:
        """https://tc39.es/ecma262/#sec-array.prototype.every
        https://tc39.es/ecma262/#sec-array.prototype.some
        """
        target, function, _length, indices = _prepare(callee, this, callback)
        for index in indices:
            try:
                value = target.elements[index]  # type: ignore[index]
            except NOT_STORED:
                value = None
            if value is not None or (value := element_if_present(target, index)) is not None:
                verdict = function.call(function, receiver, value, index, target)
                if (not verdict or verdict != verdict) is not decisive:
                    return decisive
        return not decisive


def _declare_reducer(name: str, backward: bool) -> None:
    @array_prototype.method(name, length=1)
    def reduce(
        callee: Builtin,
        this: Value,
        callback: Value = undefined,
        total: Value | None = None,
        *_: Value,
    ) -> Value:
        """https://tc39.es/ecma262/#sec-array.prototype.reduce"""
        target, function, _length, indices = _prepare(callee, this, callback, backward)
        for index in indices:
            try:
                value = target.elements[index]  # type: ignore[index]
            except NOT_STORED:
                value = None
            if value is not None or (value := element_if_present(target, index)) is not None:
                if total is None:
                    total = value
                else:
                    total = function.call(function, undefined, total, value, index, target)
        if total is None:
            raise type_error("Reduce of empty array with no initial value")
        return total


def _declare_finder(name: str, backward: bool, wants_index: bool) -> None:
    @array_prototype.method(name, length=1)
    def find(
        callee: Builtin,
        this: Value,
        callback: Value = undefined,
        receiver: Value = undefined,
        *_: Value,
    ) -> Value:
        """https://tc39.es/ecma262/#sec-findviapredicate"""
        target, function, _length, indices = _prepare(callee, this, callback, backward, True)
        for index in indices:
            try:
                value = target.elements[index]  # type: ignore[index]
            except NOT_STORED:
                value = None
            if value is None:
                value = target.get(index_key(index))
            verdict = function.call(function, receiver, value, index, target)
            if verdict and verdict == verdict:
                return index if wants_index else value
        return -1 if wants_index else undefined


_declare_quantifier("every", decisive=False)
_declare_quantifier("some", decisive=True)
_declare_reducer("reduce", backward=False)
_declare_reducer("reduceRight", backward=True)
_declare_finder("find", backward=False, wants_index=False)
_declare_finder("findIndex", backward=False, wants_index=True)
_declare_finder("findLast", backward=True, wants_index=False)
_declare_finder("findLastIndex", backward=True, wants_index=True)
