"""https://tc39.es/ecma262/#sec-array-iterator-objects"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.values import Value, index_key
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_length, to_object
from shapeling.runtime.operations.iteration import NativeIterator, native_next

from .prototype import array_prototype

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

Kind = Literal["key", "value", "key+value"]

array_iterator_prototype = Intrinsic("ArrayIteratorPrototype", "Iterator.prototype")
array_iterator_prototype.protect("array_iterator", "next", "return")


class JSArrayIterator(NativeIterator):
    __slots__ = ("index", "kind", "realm", "target")
    next_name = "ArrayIteratorPrototype.next"

    index: int
    kind: Kind
    realm: Realm
    target: JSObject | None  # None once it is exhausted.

    def step(self) -> Value | None:
        target = self.target
        if target is None:
            return None
        index = self.index
        if index >= (target.length if isinstance(target, JSArray) else _current_length(target)):
            self.target = None
            return None
        self.index = index + 1
        if self.kind == "key":
            return index
        elements = target.elements
        value = elements[index] if type(elements) is list and index < len(elements) else None
        if value is None:
            value = target.get(index_key(index))
        return value if self.kind == "value" else self.realm.create_array([index, value])


def _current_length(target: JSObject) -> int:
    if target.exotic:
        from shapeling.runtime.exotics.typed_arrays import JSTypedArray

        if isinstance(target, JSTypedArray):
            return target.validate("Array Iterator.prototype.next")
    return to_length(target.get("length"))


def create_array_iterator(realm: Realm, target: JSObject, kind: Kind) -> JSArrayIterator:
    """https://tc39.es/ecma262/#sec-createarrayiterator"""
    cls: type[JSArrayIterator] | None = realm.data.get(JSArrayIterator)
    if cls is None:
        prototype = realm.intrinsics["ArrayIteratorPrototype"]
        cls = realm.data[JSArrayIterator] = instance_class(JSArrayIterator, prototype)
    iterator = cls()
    iterator.elements = ()
    iterator.realm = realm
    iterator.target = target
    iterator.index = 0
    iterator.kind = kind
    return iterator


@array_iterator_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%arrayiteratorprototype%.next"""
    if not isinstance(this, JSArrayIterator):
        raise incompatible_receiver("Array Iterator.prototype.next", this)
    return native_next(callee, this)


array_iterator_prototype.to_string_tag("Array Iterator")


@array_prototype.method("keys", length=0)
def keys(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.keys"""
    return create_array_iterator(callee.realm, to_object(callee.realm, this), "key")


@array_prototype.method("entries", length=0)
def entries(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.entries"""
    return create_array_iterator(callee.realm, to_object(callee.realm, this), "key+value")


@array_prototype.method("values", length=0)
def values(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-array.prototype.values"""
    return create_array_iterator(callee.realm, to_object(callee.realm, this), "value")
