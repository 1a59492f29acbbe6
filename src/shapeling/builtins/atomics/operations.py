"""The Atomics functions that read and write. One lock makes them sequentially consistent."""

from __future__ import annotations

import operator
import time
from collections.abc import Callable
from typing import Final

from shapeling.limits.cpython.threads import process_lock
from shapeling.numeric.parsing import integer_to_number
from shapeling.objects.values import BigInt, Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.exotics.element_types import UINT8_CLAMPED
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_bigint, to_index, to_integer_or_infinity

__stops__ = "anywhere"

_INVALID_INDEX: Final = "Invalid atomic access index"

atomics = Intrinsic("Atomics")
atomics.to_string_tag("Atomics")
critical_section = process_lock()


def validate_integer_typed_array(
    callee: Builtin, array: Value, waitable: bool = False
) -> JSTypedArray:
    """https://tc39.es/ecma262/#sec-validateintegertypedarray"""
    if isinstance(array, JSTypedArray):
        array.validate(f"Atomics.{callee.name}")
        kind = array.kind
        if kind.format in "iq" if waitable else not kind.is_float and kind is not UINT8_CLAMPED:
            return array
    wanted = "an int32 or BigInt64" if waitable else "an integer"
    raise type_error(f"{show_array(array)} is not {wanted} typed array.")


def show_array(array: Value) -> str:
    return f"[object {array.kind.name}]" if isinstance(array, JSTypedArray) else describe(array)


def validate_atomic_access(array: JSTypedArray, index: Value) -> int:
    """https://tc39.es/ecma262/#sec-validateatomicaccess"""
    length = array.array_length
    position = to_index(index, _INVALID_INDEX)
    if position >= length:
        raise range_error(_INVALID_INDEX)
    return position


def _revalidate_atomic_access(callee: Builtin, array: JSTypedArray, position: int) -> None:
    if position >= array.validate(f"Atomics.{callee.name}"):
        raise range_error(_INVALID_INDEX)


def _declare_read_modify_write(name: str, operation: Callable[[int, int], int]) -> None:
    @atomics.method(name, length=3)
    def read_modify_write(
        callee: Builtin,
        this: Value,
        target: Value = undefined,
        index: Value = undefined,
        value: Value = undefined,
        *_: Value,
    ) -> Value:
        """https://tc39.es/ecma262/#sec-atomicreadmodifywrite"""
        array = validate_integer_typed_array(callee, target)
        position = validate_atomic_access(array, index)
        operand = int(array.kind.encode(value))
        _revalidate_atomic_access(callee, array, position)
        with critical_section:
            old = array.get(position)
            new = operation(array.items[position], operand)
            array.set(position, BigInt(new) if array.kind.is_bigint else new)
        return old


@atomics.method("load", length=2)
def load(
    callee: Builtin, this: Value, target: Value = undefined, index: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-atomics.load"""
    array = validate_integer_typed_array(callee, target)
    position = validate_atomic_access(array, index)
    _revalidate_atomic_access(callee, array, position)
    return array.get(position)


@atomics.method("store", length=3)
def store(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    index: Value = undefined,
    value: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-atomics.store"""
    array = validate_integer_typed_array(callee, target)
    position = validate_atomic_access(array, index)
    if array.kind.is_bigint:
        value = BigInt(to_bigint(value))
    else:
        integer = to_integer_or_infinity(value)
        value = integer_to_number(integer) if isinstance(integer, int) else integer
    _revalidate_atomic_access(callee, array, position)
    with critical_section:
        array.set(position, value)
    return value


_declare_read_modify_write("add", operator.add)
_declare_read_modify_write("sub", operator.sub)
_declare_read_modify_write("and", operator.and_)
_declare_read_modify_write("or", operator.or_)
_declare_read_modify_write("xor", operator.xor)
_declare_read_modify_write("exchange", lambda old, new: new)


@atomics.method("compareExchange", length=4)
def compare_exchange(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    index: Value = undefined,
    expected: Value = undefined,
    replacement: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-atomics.compareexchange"""
    array = validate_integer_typed_array(callee, target)
    position = validate_atomic_access(array, index)
    expected_item, new_item = array.kind.encode(expected), array.kind.encode(replacement)
    _revalidate_atomic_access(callee, array, position)
    with critical_section:
        old = array.get(position)
        if array.items[position] == expected_item:
            array.items[position] = new_item
    return old


@atomics.method("isLockFree", length=1)
def is_lock_free(callee: Builtin, this: Value, size: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-atomics.islockfree"""
    return to_integer_or_infinity(size) in (1, 2, 4, 8)


@atomics.method("pause", length=0)
def pause(callee: Builtin, this: Value, count: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/proposal-atomics-microwait/#Atomics.pause"""
    is_integral = type(count) is int or (type(count) is float and count.is_integer())
    if count is not undefined and not is_integral:
        raise type_error("Atomics.pause argument must be undefined or an integer")
    time.sleep(0)  # Lets the thread that is being waited for have the interpreter.
    return undefined
