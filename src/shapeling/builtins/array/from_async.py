"""https://tc39.es/proposal-array-from-async/#sec-array.fromAsync"""

from shapeling.objects.function import is_constructor
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, index_key, undefined
from shapeling.runtime.coroutines.async_functions import Awaiting, start_async
from shapeling.runtime.coroutines.async_iteration import (
    async_close,
    async_step,
    find_async_iterator,
)
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_object
from shapeling.runtime.operations.objects import (
    construct,
    create_data_property_or_throw,
    length_of_array_like,
    require_callable,
    set_or_throw,
)

__stops__ = "anywhere"


def from_async(
    callee: Builtin,
    this: Value,
    items: Value = undefined,
    mapper: Value = undefined,
    this_argument: Value = undefined,
    *_: Value,
) -> Value:
    return start_async(callee.realm, _collect(callee, this, items, mapper, this_argument))


def _collect(
    callee: Builtin, this: Value, items: Value, mapper: Value, this_argument: Value
) -> Awaiting[JSObject]:
    realm = callee.realm
    function = None if mapper is undefined else require_callable(mapper)
    constructor = this if is_constructor(this) else realm.intrinsics["Array"]

    def store(index: int, value: Value) -> Awaiting[None]:
        if function is not None:
            value = yield function.call(function, this_argument, value, index)
        create_data_property_or_throw(result, index_key(index), value)

    start_iteration = find_async_iterator(realm, items)
    if start_iteration is None:
        source = to_object(realm, items)
        length = length_of_array_like(source)
        result = construct(constructor, length)
        for index in range(length):
            yield from store(index, (yield source.get(index_key(index))))
    else:
        result = construct(constructor)
        record = start_iteration()
        length = 0
        while (value := (yield from async_step(record))) is not None:
            try:
                yield from store(length, value)
            except ABRUPT as error:
                yield from async_close(record, error)
                raise
            length += 1
    set_or_throw(result, "length", length)
    return result
