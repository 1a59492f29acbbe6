"""https://tc39.es/ecma262/#sec-array-constructor"""

from __future__ import annotations

from shapeling.limits.quota import SIZABLE, collect, reserve_list
from shapeling.objects import symbols
from shapeling.objects.elements import MAX_FAST_LENGTH
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.object import JSObject
from shapeling.objects.values import Oddball, Value, index_key, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import invalid_array_length
from shapeling.runtime.errors.stack_traces import hidden_from_traces
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.proxies import JSProxy, is_array
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor
from shapeling.runtime.operations.conversions import to_object, to_uint32
from shapeling.runtime.operations.iteration import (
    get_iterator_from_method,
    has_original_iterator,
    iterable_to_list,
)
from shapeling.runtime.operations.objects import (
    get_v,
    length_of_array_like,
    ordinary_create_from_constructor,
    require_callable,
    set_or_throw,
)

from .array_likes import create_with, define_element
from .prototype import array_prototype

__stops__ = "anywhere"

array_constructor = Constructor("Array", length=1, instances=array_prototype)
array_constructor.protect("array_species", symbols.species)


@array_constructor.call
@hidden_from_traces
def call_array(callee: Builtin, this: Value, *values: Value) -> Value:
    return construct_array(callee, callee, *values)


@array_constructor.construct
def construct_array(callee: Builtin, new_target: JSCallable, *values: Value) -> JSObject:
    """https://tc39.es/ecma262/#sec-array"""
    if new_target is callee:
        array = callee.realm.array_class()
    else:
        array = ordinary_create_from_constructor(JSArray, new_target, "Array.prototype")
    if len(values) != 1 or (type(values[0]) is not int and type(values[0]) is not float):
        array.elements = [*values]
        array.length = len(values)
        return array
    length = values[0]
    if type(length) is int and 0 <= length <= MAX_FAST_LENGTH:
        if length > SIZABLE:
            reserve_list(length)
        array.elements = [None] * length
        array.length = length
        return array
    length = to_uint32(length)
    if length != values[0]:
        raise invalid_array_length()
    array.elements = []
    array.length = 0
    array.set_length(length)
    return array


@array_constructor.method("isArray", length=1)
def array_is_array(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.isarray"""
    return isinstance(value, JSArray) or (isinstance(value, JSProxy) and is_array(value))


def _custom_constructor(callee: Builtin, this: Value) -> JSCallable | None:
    return this if this is not callee.realm.intrinsics["Array"] and is_constructor(this) else None


@array_constructor.method("from", length=1)
def array_from(
    callee: Builtin,
    this: Value,
    items: Value = undefined,
    mapping: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-array.from"""
    realm = callee.realm
    mapper = None if mapping is undefined else require_callable(mapping)
    constructor = _custom_constructor(callee, this)
    is_plain = mapper is None and constructor is None
    if isinstance(items, Oddball):
        iterable_to_list(realm, items)  # It throws the usual error.
    if is_plain and has_original_iterator(realm, items):
        return realm.create_array(iterable_to_list(realm, items))
    method = get_v(realm, items, symbols.iterator)
    if isinstance(method, JSCallable):
        if is_plain:
            return realm.create_array(collect(get_iterator_from_method(realm, items, method)))
        if constructor is None:
            result: JSObject = realm.create_array([])
        else:
            result = constructor.construct(constructor, constructor)
        length = 0
        with get_iterator_from_method(realm, items, method) as record:
            for value in record:
                if mapper is not None:
                    value = mapper.call(mapper, receiver, value, length)
                define_element(result, length, value)
                length += 1
    elif isinstance(method, Oddball):
        source = to_object(realm, items)
        length = length_of_array_like(source)
        result = create_with(realm, constructor, length)
        for index in range(length):
            value = source.get(index_key(index))
            if mapper is not None:
                value = mapper.call(mapper, receiver, value, index)
            define_element(result, index, value)
    else:
        raise type_error(
            "%Array%.from requires that the property of the first argument, "
            "items[Symbol.iterator], when exists, be a function"
        )
    if constructor is not None:
        set_or_throw(result, "length", length)
    return result


@array_constructor.method("fromAsync", length=1)
def array_from_async(callee: Builtin, this: Value, *arguments: Value) -> Value:
    from .from_async import from_async  # Arrays alone have no need of promises.

    return from_async(callee, this, *arguments)


@array_constructor.method("of", length=0)
def array_of(callee: Builtin, this: Value, *items: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.of"""
    constructor = _custom_constructor(callee, this)
    if constructor is None:
        return callee.realm.create_array([*items])
    result = create_with(callee.realm, constructor, len(items))
    for index, value in enumerate(items):
        define_element(result, index, value)
    set_or_throw(result, "length", len(items))
    return result


array_constructor.species()
