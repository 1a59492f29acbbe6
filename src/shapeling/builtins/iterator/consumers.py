"""The methods of `Iterator.prototype` that run the iterator at once."""

from __future__ import annotations

from shapeling.limits.quota import collect
from shapeling.objects.properties import same_value
from shapeling.objects.values import INFINITY, Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import quote
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_boolean
from shapeling.runtime.operations.iteration import IteratorRecord
from shapeling.runtime.operations.objects import require_callable
from shapeling.runtime.operations.operators import is_strictly_equal

from .helper import require_object
from .prototype import iterator_prototype, open_receiver, require_count

__stops__ = "anywhere"


@iterator_prototype.method("reduce", length=1)
def reduce(
    callee: Builtin,
    this: Value,
    reducer: Value = undefined,
    initial: Value | None = None,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.reduce"""
    record, function = open_receiver(callee, this, require_callable, reducer)
    accumulator = record.step() if initial is None else initial
    if accumulator is None:
        raise type_error("Reduce of a done iterator with no initial value")
    with record:
        for index, value in enumerate(record, 1 if initial is None else 0):
            accumulator = function.call(function, undefined, accumulator, value, index)
    return accumulator


@iterator_prototype.method("toArray", length=0)
def to_array(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.toarray"""
    record = IteratorRecord(callee.realm, require_object(this, "Iterator.prototype.toArray"))
    return callee.realm.create_array(collect(record))


@iterator_prototype.method("forEach", length=1)
def for_each(callee: Builtin, this: Value, procedure: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.foreach"""
    record, function = open_receiver(callee, this, require_callable, procedure)
    with record:
        for index, value in enumerate(record):
            function.call(function, undefined, value, index)
    return undefined


def _search(callee: Builtin, this: Value, predicate: Value, wanted: bool) -> Value | None:
    """The first value for which the predicate gives the wanted answer."""
    record, function = open_receiver(callee, this, require_callable, predicate)
    with record:
        for index, value in enumerate(record):
            if to_boolean(function.call(function, undefined, value, index)) is wanted:
                record.close()
                return value
    return None


@iterator_prototype.method("some", length=1)
def some(callee: Builtin, this: Value, predicate: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.some"""
    return _search(callee, this, predicate, True) is not None


@iterator_prototype.method("every", length=1)
def every(callee: Builtin, this: Value, predicate: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.every"""
    return _search(callee, this, predicate, False) is None


@iterator_prototype.method("find", length=1)
def find(callee: Builtin, this: Value, predicate: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.prototype.find"""
    found = _search(callee, this, predicate, True)
    return undefined if found is None else found


def _require_skipped(skipped: Value) -> int | float:
    if skipped is undefined:
        return 0
    if (type(skipped) is int or type(skipped) is float) and (
        skipped % 1 == 0 or abs(skipped) == INFINITY
    ):
        return require_count(skipped)
    raise type_error(f"{quote(skipped)} is not an integer")


@iterator_prototype.method("includes", length=1)
def includes(
    callee: Builtin, this: Value, wanted: Value = undefined, skipped: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/proposal-iterator-includes/#sec-iterator.prototype.includes"""
    record, first = open_receiver(callee, this, _require_skipped, skipped)
    for index, value in enumerate(record):
        if index >= first and (is_strictly_equal(value, wanted) or same_value(value, wanted)):
            record.close()
            return True
    return False
