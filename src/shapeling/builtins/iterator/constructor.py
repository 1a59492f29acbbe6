"""https://tc39.es/ecma262/#sec-iterator-constructor"""

from collections.abc import Iterator

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe, incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.iteration import (
    IteratorRecord,
    create_iterator_result,
    get_iterator_from_method,
)
from shapeling.runtime.operations.objects import call, get_method, ordinary_create_from_constructor
from shapeling.runtime.operations.operators import ordinary_has_instance

from .helper import create_helper, get_iterator_flattenable, require_object
from .prototype import iterator_prototype

__stops__ = "anywhere"

iterator_constructor = Constructor("Iterator", length=0, instances=iterator_prototype)

wrapper_prototype = Intrinsic("WrapForValidIteratorPrototype", "Iterator.prototype")


class JSValidIteratorWrapper(JSObject):
    __slots__ = ("iterated",)
    iterated: IteratorRecord


@iterator_constructor.construct
def construct_iterator(callee: Builtin, new_target: JSCallable, *_: Value) -> JSObject:
    """https://tc39.es/ecma262/#sec-iterator"""
    if new_target is callee:
        raise type_error("Abstract class Iterator not directly constructable")
    return ordinary_create_from_constructor(JSObject, new_target, "Iterator.prototype")


@iterator_constructor.method("from", length=1)
def from_(callee: Builtin, this: Value, source: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.from"""
    realm = callee.realm
    record = get_iterator_flattenable(realm, source, "Iterator.from", allows_strings=True)
    if ordinary_has_instance(realm, realm.intrinsics["Iterator"], record.iterator):
        return record.iterator
    wrapper = allocate(JSValidIteratorWrapper, realm.intrinsics[wrapper_prototype.name])
    wrapper.iterated = record
    return wrapper


@iterator_constructor.method("concat", length=0)
def concat(callee: Builtin, this: Value, *items: Value) -> Value:
    """https://tc39.es/ecma262/#sec-iterator.concat"""
    realm = callee.realm
    sources: list[tuple[Value, JSCallable]] = []
    for item in items:
        method = get_method(realm, require_object(item, "Iterator.concat"), symbols.iterator)
        if method is None:
            raise type_error(f"{describe(item)} is not iterable")
        sources.append((item, method))
    underlying: list[IteratorRecord] = []

    def values() -> Iterator[Value]:
        for iterable, method in sources:
            underlying[:] = [get_iterator_from_method(realm, iterable, method)]
            yield from underlying[0]

    return create_helper(realm, values(), underlying)


def _unwrap(callee: Builtin, this: Value) -> IteratorRecord:
    if isinstance(this, JSValidIteratorWrapper):
        return this.iterated
    raise incompatible_receiver(f"%WrapForValidIteratorPrototype%.{callee.name}", this)


@wrapper_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%wrapforvaliditeratorprototype%.next"""
    record = _unwrap(callee, this)
    return call(record.next_method, record.iterator)


@wrapper_prototype.method("return", length=0)
def return_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%wrapforvaliditeratorprototype%.return"""
    iterator = _unwrap(callee, this).iterator
    method = get_method(callee.realm, iterator, "return")
    if method is None:
        return create_iterator_result(callee.realm, undefined, True)
    return method.call(method, iterator)
