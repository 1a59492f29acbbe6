"""https://tc39.es/ecma262/#sec-dataview-objects"""

from __future__ import annotations

from struct import Struct
from struct import error as struct_error
from typing import Any, Final

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import INFINITY, Value, undefined
from shapeling.runtime.errors.exceptions import PendingError, range_error, type_error
from shapeling.runtime.errors.messages import describe, incompatible_receiver
from shapeling.runtime.exotics.array_buffers import (
    JSArrayBuffer,
    JSArrayBufferView,
    detached_buffer,
)
from shapeling.runtime.exotics.element_types import ELEMENT_TYPES, UINT8_CLAMPED, ElementType
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_index
from shapeling.runtime.operations.objects import ordinary_create_from_constructor

__stops__ = "anywhere"

_OUTSIDE: Final = "Offset is outside the bounds of the DataView"

view_prototype = Intrinsic("DataView.prototype")
view_constructor = Constructor("DataView", length=1, instances=view_prototype)
view_prototype.to_string_tag("DataView")


class JSDataView(JSArrayBufferView):
    __slots__ = ()


@view_constructor.construct
def construct_data_view(
    callee: Builtin,
    new_target: JSCallable,
    buffer: Value = undefined,
    byte_offset: Value = undefined,
    byte_length: Value = undefined,
    *_: Value,
) -> JSObject:
    """https://tc39.es/ecma262/#sec-dataview-buffer-byteoffset-bytelength"""
    if not isinstance(buffer, JSArrayBuffer):
        raise type_error("First argument to DataView constructor must be an ArrayBuffer")
    store = buffer.store
    bad_offset = f"Start offset {describe(byte_offset)} is outside the bounds of the buffer"
    bad_length = f"Invalid DataView length {describe(byte_length)}"
    offset = to_index(byte_offset, bad_offset)

    def room() -> int:
        if store.detached:
            raise detached_buffer("DataView constructor")
        if offset > len(store.bytes):
            raise range_error(bad_offset)
        return len(store.bytes) - offset

    available = room()
    if byte_length is undefined:
        length = available if store.max_byte_length is None else None
    elif (length := to_index(byte_length, bad_length)) > available:
        raise range_error(bad_length)
    created = ordinary_create_from_constructor(JSDataView, new_target, "DataView.prototype")
    if (length or 0) > room():  # Getting the prototype may have changed the buffer.
        raise range_error(bad_length)
    created.attach(buffer, offset, length)
    return created


def _view_in_bounds(this: Value, name: str) -> JSDataView:
    if not isinstance(this, JSDataView):
        raise incompatible_receiver(f"get DataView.prototype.{name}", this)
    if this.out_of_bounds:
        raise detached_buffer(f"DataView.prototype.{name}")
    return this


@view_prototype.getter("buffer")
def get_buffer(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-dataview.prototype.buffer"""
    if not isinstance(this, JSDataView):
        raise incompatible_receiver("get DataView.prototype.buffer", this)
    return this.buffer


@view_prototype.getter("byteLength")
def get_byte_length(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-dataview.prototype.bytelength"""
    return len(_view_in_bounds(this, "byteLength").items)


@view_prototype.getter("byteOffset")
def get_byte_offset(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-dataview.prototype.byteoffset"""
    return _view_in_bounds(this, "byteOffset").byte_offset


def _does_not_fit(callee: Builtin, view: JSDataView) -> PendingError:
    if view.out_of_bounds:
        return detached_buffer(f"DataView.prototype.{callee.name}")
    return range_error(_OUTSIDE)


def _declare_accessors(kind: ElementType) -> None:
    name = kind.name.removesuffix("Array")
    little, big = Struct(f"<{kind.format}"), Struct(f">{kind.format}")
    size, encode, decode = kind.size, kind.encode, kind.decode

    @view_prototype.method(f"get{name}", length=1)
    def get_view_value(
        callee: Builtin, this: Value, index: Value = undefined, order: Value = False, *_: Value
    ) -> Any:
        """https://tc39.es/ecma262/#sec-getviewvalue"""
        if not isinstance(this, JSDataView):
            raise incompatible_receiver(f"DataView.prototype.{callee.name}", this)
        if type(index) is not int or index < 0:
            index = to_index(index, _OUTSIDE)
        try:
            item = (little if order and order == order else big).unpack_from(this.items, index)[0]
        except (struct_error, OverflowError):
            raise _does_not_fit(callee, this) from None
        return item if decode is None else decode(item)

    @view_prototype.method(f"set{name}", length=2)
    def set_view_value(
        callee: Builtin,
        this: Value,
        index: Value = undefined,
        value: Value = undefined,
        order: Value = False,
        *_: Value,
    ) -> Value:
        """https://tc39.es/ecma262/#sec-setviewvalue"""
        if not isinstance(this, JSDataView):
            raise incompatible_receiver(f"DataView.prototype.{callee.name}", this)
        if type(index) is not int or index < 0:
            index = to_index(index, _OUTSIDE)
        item = encode(value)
        if index + size > len(this.items):
            raise _does_not_fit(callee, this)
        layout = little if order and order == order else big
        try:
            layout.pack_into(this.items, index, item)
        except OverflowError:  # Too large for a Float32.
            layout.pack_into(this.items, index, item * INFINITY)
        return undefined


for _kind in ELEMENT_TYPES:
    if _kind is not UINT8_CLAMPED:
        _declare_accessors(_kind)
