"""%TypedArray%.prototype: its accessors, iterators and conversions to strings."""

from __future__ import annotations

from typing import Any

from shapeling.limits.quota import MAX_UNCHECKED, is_limited
from shapeling.objects import symbols
from shapeling.objects.object import allocate
from shapeling.objects.values import MAX_STRING_LENGTH, Value, undefined
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic, reads_slot
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.objects import invoke

from ..array import JSArrayIterator, Kind, create_array_iterator, join_elements
from .creation import validate_typed_array

__stops__ = "anywhere"

# More characters than any number's text has.
_NUMBER_WIDTH = 32

typed_array_prototype = Intrinsic("TypedArray.prototype")
typed_array_prototype.reference("toString", "Array.prototype.toString")
typed_array_prototype.reference(symbols.iterator, "TypedArray.prototype.values")


def _receiver(this: Value, name: str) -> JSTypedArray:
    if isinstance(this, JSTypedArray):
        return this
    raise incompatible_receiver(f"get TypedArray.prototype.{name}", this)


@typed_array_prototype.getter("buffer")
def get_buffer(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-%typedarray%.prototype.buffer"""
    return _receiver(this, "buffer").get_buffer()


@typed_array_prototype.getter("byteLength")
def get_byte_length(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-%typedarray%.prototype.bytelength"""
    return _receiver(this, "byteLength").items.nbytes


@typed_array_prototype.getter("byteOffset")
def get_byte_offset(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-%typedarray%.prototype.byteoffset"""
    array = _receiver(this, "byteOffset")
    return 0 if array.out_of_bounds else array.byte_offset


@typed_array_prototype.getter("length")
@reads_slot("array_length")
def get_length(callee: Builtin, this: Any, *_: Value) -> Any:
    """https://tc39.es/ecma262/#sec-get-%typedarray%.prototype.length"""
    try:
        return this.array_length
    except AttributeError:
        raise incompatible_receiver("get TypedArray.prototype.length", this) from None


@typed_array_prototype.getter(symbols.to_string_tag)
def get_to_string_tag(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-%typedarray%.prototype-%symbol.tostringtag%"""
    return this.kind.name if isinstance(this, JSTypedArray) else undefined


def _declare_iterator(name: str, kind: Kind) -> None:
    @typed_array_prototype.method(name, length=0)
    def create_iterator(callee: Builtin, this: Value, *_: Value) -> Value:
        """https://tc39.es/ecma262/#sec-%typedarray%.prototype.entries"""
        return create_array_iterator(callee.realm, validate_typed_array(callee, this), kind)


_declare_iterator("entries", "key+value")
_declare_iterator("keys", "key")


class JSTypedArrayValueIterator(JSArrayIterator):
    """An array iterator with a shortcut for each step but the last."""

    __slots__ = ()
    target: JSTypedArray | None

    def step(self) -> Value | None:
        target, index = self.target, self.index
        if target is None or index >= len(target.elements):
            return super().step()
        self.index = index + 1
        return target.elements[index]  # type: ignore[no-any-return]


@typed_array_prototype.method("values", length=0)
def values(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.values"""
    realm = callee.realm
    iterator = allocate(JSTypedArrayValueIterator, realm.intrinsics["ArrayIteratorPrototype"])
    iterator.target = validate_typed_array(callee, this)
    iterator.realm = realm
    iterator.index = 0
    iterator.kind = "value"
    return iterator


@typed_array_prototype.method("join", length=1)
def join(callee: Builtin, this: Value, separator: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.join"""
    array = validate_typed_array(callee, this)
    length = array.array_length
    glue = "," if separator is undefined else to_string(separator)
    most = MAX_UNCHECKED if is_limited() else MAX_STRING_LENGTH
    if array.array_length != length or length * (len(glue) + _NUMBER_WIDTH) > most:
        return join_elements(callee.realm, array, length, glue, to_string)
    if array.kind.is_float:
        return glue.join([to_string(value) for value in array.to_list()])
    return glue.join(map(str, array.items))


@typed_array_prototype.method("toLocaleString", length=0)
def to_locale_string(
    callee: Builtin, this: Value, locales: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.prototype.tolocalestring"""

    def convert(value: Value) -> str:
        return to_string(invoke(callee.realm, value, "toLocaleString", locales, options))

    array = validate_typed_array(callee, this)
    return join_elements(callee.realm, array, array.array_length, ",", convert)
