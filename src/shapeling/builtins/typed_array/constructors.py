"""%TypedArray% and the constructor of each element type."""

from __future__ import annotations

from shapeling.limits.quota import collect
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Oddball, Value, index_key, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.exotics.array_buffers import JSArrayBuffer
from shapeling.runtime.exotics.element_types import ELEMENT_TYPES, ElementType
from shapeling.runtime.exotics.typed_arrays import JSTypedArray, typed_array_class
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_object
from shapeling.runtime.operations.iteration import get_iterator_from_method, iterable_to_list
from shapeling.runtime.operations.objects import (
    get_method,
    length_of_array_like,
    ordinary_create_from_constructor,
    require_callable,
    require_constructor,
)
from shapeling.runtime.realm import Realm

from .creation import (
    allocate_items,
    create_from_constructor,
    initialize_from_buffer,
    items_as,
    store_array_like,
    store_values,
    to_array_length,
)
from .prototype import typed_array_prototype

__stops__ = "anywhere"

typed_array_constructor = Constructor("TypedArray", length=0, instances=typed_array_prototype)
typed_array_constructor.species()
typed_array_constructor.protect("typed_array_species", symbols.species)


@typed_array_constructor.call
@typed_array_constructor.construct
def refuse(callee: Builtin, *_: Value) -> JSObject:
    """https://tc39.es/ecma262/#sec-%typedarray%"""
    raise type_error("Abstract class TypedArray not directly constructable")


def _iterated_values(realm: Realm, source: Value) -> list[Value] | None:
    """None if the source has no iterator."""
    if isinstance(source, Oddball) or (
        type(source) is realm.array_class and realm.protectors.array_iterator
    ):
        return iterable_to_list(realm, source)
    method = get_method(realm, source, symbols.iterator)
    return None if method is None else collect(get_iterator_from_method(realm, source, method))


@typed_array_constructor.method("of", length=0)
def of(callee: Builtin, this: Value, *values: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.of"""
    created = create_from_constructor("%TypedArray%.of", require_constructor(this), len(values))
    store_values(created, values)
    return created


@typed_array_constructor.method("from", length=1)
def from_(
    callee: Builtin,
    this: Value,
    source: Value = undefined,
    mapper: Value = undefined,
    receiver: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-%typedarray%.from"""
    realm = callee.realm
    constructor = require_constructor(this)
    function = None if mapper is undefined else require_callable(mapper)
    values = _iterated_values(realm, source)
    origin = to_object(realm, source) if values is None else realm.create_array(values)
    length = length_of_array_like(origin)
    created = create_from_constructor("%TypedArray%.from", constructor, length)
    if function is None:
        store_array_like(created, origin, length)
        return created
    for index in range(length):
        created.set(index, function.call(function, receiver, origin.get(index_key(index)), index))
    return created


def _initialize_from_object(
    realm: Realm, array: JSTypedArray, kind: ElementType, source: JSObject
) -> None:
    if isinstance(source, JSTypedArray):
        array.own(realm, kind, allocate_items(kind, source.validate("Construct")))
        array.items[:] = items_as(kind, source)
    elif (values := _iterated_values(realm, source)) is not None:
        array.own(realm, kind, kind.pack_values(values).cast("B"))
    else:
        length = length_of_array_like(source)
        array.own(realm, kind, allocate_items(kind, length))
        store_array_like(array, source, length)


def _declare_constructor(kind: ElementType) -> tuple[Constructor, Intrinsic]:
    prototype = Intrinsic(f"{kind.name}.prototype", "TypedArray.prototype")
    constructor = Constructor(kind.name, length=3, instances=prototype, prototype="TypedArray")
    for holder in (constructor, prototype):
        holder.value("BYTES_PER_ELEMENT", kind.size)
    prototype.protect("typed_array_species", "constructor")
    constructor.protect("typed_array_species", symbols.species)

    @constructor.construct
    def construct_typed_array(
        callee: Builtin,
        new_target: JSCallable,
        source: Value = 0,
        byte_offset: Value = 0,
        length: Value = undefined,
        *_: Value,
    ) -> JSObject:
        """https://tc39.es/ecma262/#sec-typedarray"""
        realm = callee.realm
        count = 0 if isinstance(source, JSObject) else to_array_length(source)
        if new_target is callee:
            array = typed_array_class(realm, kind)()
        else:
            array = ordinary_create_from_constructor(JSTypedArray, new_target, prototype.name)
        if not isinstance(source, JSObject):
            array.own(realm, kind, allocate_items(kind, count))
        elif isinstance(source, JSArrayBuffer):
            initialize_from_buffer(array, kind, source, byte_offset, length)
        else:
            _initialize_from_object(realm, array, kind, source)
        return array

    return constructor, prototype


# The constructor and the prototype of each type.
DECLARATIONS = {kind: _declare_constructor(kind) for kind in ELEMENT_TYPES}
