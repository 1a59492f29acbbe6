"""The methods of `Iterator.prototype` that give another, lazy iterator."""

from collections.abc import Iterator
from typing import Final

from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe, quote
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_boolean, to_number
from shapeling.runtime.operations.objects import require_callable

from .helper import create_helper, get_iterator_flattenable
from .prototype import iterator_prototype, open_receiver, require_count

__stops__ = "anywhere"

MAX_GROUP_SIZE: Final = 2**32 - 1


@iterator_prototype.method("map", length=1)
def map_(callee: Builtin, this: Value, mapper: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.map"""
    record, function = open_receiver(callee, this, require_callable, mapper)

    def values() -> Iterator[Value]:
        for index, value in enumerate(record):
            yield function.call(function, undefined, value, index)

    return create_helper(callee.realm, values(), [record])


@iterator_prototype.method("filter", length=1)
def filter_(callee: Builtin, this: Value, predicate: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.filter"""
    record, function = open_receiver(callee, this, require_callable, predicate)

    def values() -> Iterator[Value]:
        for index, value in enumerate(record):
            if to_boolean(function.call(function, undefined, value, index)):
                yield value

    return create_helper(callee.realm, values(), [record])


@iterator_prototype.method("flatMap", length=1)
def flat_map(callee: Builtin, this: Value, mapper: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.flatmap"""
    record, function = open_receiver(callee, this, require_callable, mapper)
    underlying = [record]

    def values() -> Iterator[Value]:
        for index, value in enumerate(record):
            mapped = function.call(function, undefined, value, index)
            inner = get_iterator_flattenable(callee.realm, mapped, "Iterator.prototype.flatMap")
            underlying[1:] = [inner]
            yield from inner

    return create_helper(callee.realm, values(), underlying)


def _to_limit(limit: Value) -> int | float:
    return require_count(to_number(limit))


@iterator_prototype.method("take", length=1)
def take(callee: Builtin, this: Value, limit: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.take"""
    record, count = open_receiver(callee, this, _to_limit, limit)

    def values() -> Iterator[Value]:
        remaining = count
        while remaining and (value := record.step()) is not None:
            remaining -= 1
            yield value
        record.close()

    return create_helper(callee.realm, values(), [record])


@iterator_prototype.method("drop", length=1)
def drop(callee: Builtin, this: Value, limit: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.drop"""
    record, count = open_receiver(callee, this, _to_limit, limit)

    def values() -> Iterator[Value]:
        remaining = count
        while remaining and record.step(want_value=False) is not None:
            remaining -= 1
        yield from record

    return create_helper(callee.realm, values(), [record])


def _require_size(size: Value) -> int:
    if (type(size) is not int and type(size) is not float) or size % 1 != 0:
        raise type_error(f"{quote(size)} is not an integer")
    if not 1 <= size <= MAX_GROUP_SIZE:
        raise range_error(f"{describe(size)} must be between 1 and {MAX_GROUP_SIZE}")
    return int(size)


@iterator_prototype.method("chunks", length=1)
def chunks(callee: Builtin, this: Value, chunk_size: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/proposal-iterator-chunking/#sec-iterator.prototype.chunks"""
    record, size = open_receiver(callee, this, _require_size, chunk_size)
    realm = callee.realm

    def values() -> Iterator[Value]:
        chunk: list[Value] = []
        for value in record:
            chunk.append(value)
            if len(chunk) == size:
                yield realm.create_array(chunk)
                chunk = []
        if chunk:
            yield realm.create_array(chunk)

    return create_helper(realm, values(), [record])


def _require_window(window_size: Value, undersized: Value) -> int:
    size = _require_size(window_size)
    if undersized not in (undefined, "only-full", "allow-partial"):
        raise type_error(f'{quote(undersized)} is neither "only-full" nor "allow-partial"')
    return size


@iterator_prototype.method("windows", length=1)
def windows(
    callee: Builtin,
    this: Value,
    window_size: Value = undefined,
    undersized: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/proposal-iterator-chunking/#sec-iterator.prototype.windows"""
    record, size = open_receiver(callee, this, _require_window, window_size, undersized)
    realm = callee.realm

    def values() -> Iterator[Value]:
        window: list[Value] = []
        for value in record:
            if len(window) == size:
                del window[0]
            window.append(value)
            if len(window) == size:
                yield realm.create_array(window[:])
        if undersized == "allow-partial" and 0 < len(window) < size:
            yield realm.create_array(window)

    return create_helper(realm, values(), [record])
