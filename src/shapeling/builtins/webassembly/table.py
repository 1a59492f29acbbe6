"""https://webassembly.github.io/spec/js-api/#tables"""

from __future__ import annotations

from typing import Any

from shapeling.objects.values import Value, undefined
from shapeling.wasm.binary.types import MAX_TABLE_SIZE, REFERENCE_TYPES, TableType, ValueType
from shapeling.wasm.execution.numerics import FAILED
from shapeling.wasm.execution.table import Table

from .boundary import TO_WASM, default_value, to_js
from .interfaces import Call, Interface

__stops__ = "anywhere"

table_interface = Interface("Table", Table)


def _item(type: ValueType, value: Value | None) -> Any:
    """None is an argument that was left out."""
    return default_value(type) if value is None else TO_WASM[type](value)


def _check_index(call: Call, table: Table, index: int) -> None:
    if index >= table.size:
        raise call.range_error(f"invalid index {index} into a table of size {table.size}")


@table_interface.construct
def construct(call: Call, given: Value = undefined, value: Value = undefined, *_: Value) -> Table:
    descriptor = call.descriptor(given)
    type = call.value_type(descriptor.get("element"), "Property 'element'")
    if type not in REFERENCE_TYPES:
        raise call.type_error("Property 'element' must be externref or anyfunc")
    call.address_type(descriptor)
    limits = call.limits(descriptor, MAX_TABLE_SIZE, 2**32 - 1)
    return Table(TableType(type, limits), _item(type, None if value is undefined else value))


@table_interface.getter("length")
def length(call: Call, this: Table, *_: Value) -> Value:
    return this.size


@table_interface.method("grow", length=1)
def grow(
    call: Call, this: Table, delta: Value = undefined, value: Value | None = None, *_: Value
) -> Value:
    count = call.unsigned(delta, "Argument 0")
    if (before := this.grow(_item(this.element, value), count)) == FAILED:
        raise call.range_error(f"failed to grow table by {count}")
    return before


@table_interface.method("set", length=1)
def set_(
    call: Call, this: Table, index: Value = undefined, value: Value | None = None, *_: Value
) -> Value:
    number = call.unsigned(index, "Argument 0")
    _check_index(call, this, number)
    this.set(number, _item(this.element, value))
    return undefined


@table_interface.method("get", length=1)
def get(call: Call, this: Table, index: Value = undefined, *_: Value) -> Value:
    number = call.unsigned(index, "Argument 0")
    _check_index(call, this, number)
    return to_js(call.realm, this.element)(this.get(number))  # type: ignore[no-any-return]
