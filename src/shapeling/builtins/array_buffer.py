"""https://tc39.es/ecma262/#sec-structured-data: ArrayBuffer and SharedArrayBuffer."""

from __future__ import annotations

from typing import Final

from shapeling.limits.cpython.threads import process_lock
from shapeling.limits.pages import map_pages
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.exotics.array_buffers import (
    MAX_BYTE_LENGTH,
    BackingStore,
    JSArrayBuffer,
    JSArrayBufferView,
    allocate_bytes,
    allocation_failed,
    create_array_buffer,
    detached_buffer,
)
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import relative_index, to_index
from shapeling.runtime.operations.objects import (
    construct,
    ordinary_create_from_constructor,
    species_constructor,
)

__stops__ = "anywhere"

_INVALID_LENGTH: Final = "Invalid array buffer length"
_INVALID_MAX_LENGTH: Final = "Invalid array buffer max length"
_growing = process_lock()

buffer_prototype = Intrinsic("ArrayBuffer.prototype")
buffer_constructor = Constructor("ArrayBuffer", length=1, instances=buffer_prototype)
buffer_constructor.species()
buffer_prototype.to_string_tag("ArrayBuffer")

shared_prototype = Intrinsic("SharedArrayBuffer.prototype")
shared_constructor = Constructor("SharedArrayBuffer", length=1, instances=shared_prototype)
shared_constructor.species()
shared_prototype.to_string_tag("SharedArrayBuffer")


def _store_of(this: Value, method: str, shared: bool = False) -> BackingStore:
    if isinstance(this, JSArrayBuffer) and this.store.shared is shared:
        return this.store
    raise incompatible_receiver(method, this)


def _attached_store_of(this: Value, method: str, shared: bool = False) -> BackingStore:
    store = _store_of(this, method, shared)
    if store.detached:
        raise detached_buffer(method)
    return store


def _reserve(byte_length: int, max_byte_length: int) -> memoryview:
    """Memory that grows without moving, since other agents may be writing to it."""
    try:
        return map_pages(max_byte_length, is_counted=False)[:byte_length]
    except MemoryError:
        raise allocation_failed() from None


@buffer_constructor.construct
@shared_constructor.construct
def construct_buffer(
    callee: Builtin,
    new_target: JSCallable,
    length: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> JSObject:
    """https://tc39.es/ecma262/#sec-arraybuffer-length"""
    byte_length = to_index(length, _INVALID_LENGTH)
    option = options.get("maxByteLength") if isinstance(options, JSObject) else undefined
    maximum = None if option is undefined else to_index(option, _INVALID_MAX_LENGTH)
    if maximum is not None and byte_length > maximum:
        raise range_error(_INVALID_MAX_LENGTH)
    created = ordinary_create_from_constructor(
        JSArrayBuffer, new_target, f"{callee.name}.prototype"
    )
    if maximum is not None and maximum > MAX_BYTE_LENGTH + 1:  # A round 4 GiB is a common choice.
        raise range_error(_INVALID_MAX_LENGTH)
    shared = callee.name == "SharedArrayBuffer"
    if shared and maximum is not None and byte_length <= MAX_BYTE_LENGTH:
        memory = _reserve(byte_length, min(maximum, MAX_BYTE_LENGTH))
    else:
        memory = allocate_bytes(byte_length)
    created.store = BackingStore(memory, maximum, shared)
    return created


@buffer_constructor.method("isView", length=1)
def is_view(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-arraybuffer.isview"""
    return isinstance(value, JSArrayBufferView)


def _declare_common_members(prototype: Intrinsic, shared: bool, flexible: str) -> None:
    owner = prototype.name
    class_name = owner.removesuffix(".prototype")

    @prototype.getter("byteLength")
    def byte_length(callee: Builtin, this: Value, *_: Value) -> Value:
        """https://tc39.es/ecma262/#sec-get-arraybuffer.prototype.bytelength"""
        return len(_store_of(this, f"get {owner}.byteLength", shared).bytes)

    @prototype.method("slice", length=2)
    def slice_(
        callee: Builtin, this: Value, start: Value = undefined, end: Value = undefined, *_: Value
    ) -> Value:
        """https://tc39.es/ecma262/#sec-arraybuffer.prototype.slice"""
        method = f"{owner}.slice"
        store = _attached_store_of(this, method, shared)
        assert isinstance(this, JSObject)
        length = len(store.bytes)
        first = relative_index(start, length)
        count = max(relative_index(end, length, length) - first, 0)
        result = construct(species_constructor(this, callee.realm.intrinsics[class_name]), count)
        target = _attached_store_of(result, method, shared)
        if target is store:
            raise type_error(f"{class_name} subclass returned this from species constructor")
        if len(target.bytes) < count:
            raise type_error(
                f"Derived {class_name} constructor created a buffer which was too small"
            )
        source = _attached_store_of(this, method, shared).bytes[first : first + count]
        target.bytes[: len(source)] = source
        return result

    @prototype.getter("maxByteLength")
    def max_byte_length(callee: Builtin, this: Value, *_: Value) -> Value:
        """https://tc39.es/ecma262/#sec-get-arraybuffer.prototype.maxbytelength"""
        store = _store_of(this, f"get {owner}.maxByteLength", shared)
        if store.detached or store.max_byte_length is None:
            return len(store.bytes)
        return store.max_byte_length

    @prototype.getter(flexible)
    def is_flexible(callee: Builtin, this: Value, *_: Value) -> Value:
        """https://tc39.es/ecma262/#sec-get-arraybuffer.prototype.resizable"""
        return _store_of(this, f"get {owner}.{flexible}", shared).max_byte_length is not None


_declare_common_members(buffer_prototype, shared=False, flexible="resizable")
_declare_common_members(shared_prototype, shared=True, flexible="growable")


def _resize(this: Value, length: Value, method: str, shared: bool) -> Value:
    store = _store_of(this, method, shared)
    if store.max_byte_length is None:
        raise incompatible_receiver(method, this)
    invalid = f"{method}: Invalid length parameter"
    byte_length = to_index(length, invalid)
    if store.detached:
        raise detached_buffer(method)
    with _growing:
        if not (len(store.bytes) if shared else 0) <= byte_length <= store.max_byte_length:
            raise range_error(invalid)
        store.resize(byte_length)
    return undefined


@buffer_prototype.method("resize", length=1)
def resize(callee: Builtin, this: Value, length: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-arraybuffer.prototype.resize"""
    return _resize(this, length, "ArrayBuffer.prototype.resize", shared=False)


@shared_prototype.method("grow", length=1)
def grow(callee: Builtin, this: Value, length: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-sharedarraybuffer.prototype.grow"""
    return _resize(this, length, "SharedArrayBuffer.prototype.grow", shared=True)


def _copy_and_detach(callee: Builtin, this: Value, length: Value, keep_resizable: bool) -> Value:
    """https://tc39.es/ecma262/#sec-arraybuffercopyanddetach, copying only to change the length."""
    method = f"ArrayBuffer.prototype.{callee.name}"
    store = _store_of(this, method)
    byte_length = len(store.bytes) if length is undefined else to_index(length, _INVALID_LENGTH)
    if store.detached:
        raise detached_buffer(method)
    if not store.is_detachable:
        raise type_error(f"{method}: ArrayBuffer is not detachable")
    maximum = store.max_byte_length if keep_resizable else None
    if maximum is not None and byte_length > maximum:
        raise range_error(_INVALID_LENGTH)
    memory = store.bytes
    if byte_length != len(memory):
        kept = memory[:byte_length]
        memory = allocate_bytes(byte_length)
        memory[: len(kept)] = kept
    store.detach()
    return create_array_buffer(callee.realm, BackingStore(memory, maximum))


@buffer_prototype.method("transfer", length=0)
def transfer(callee: Builtin, this: Value, length: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-arraybuffer.prototype.transfer"""
    return _copy_and_detach(callee, this, length, keep_resizable=True)


@buffer_prototype.method("transferToFixedLength", length=0)
def transfer_to_fixed_length(
    callee: Builtin, this: Value, length: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-arraybuffer.prototype.transfertofixedlength"""
    return _copy_and_detach(callee, this, length, keep_resizable=False)


@buffer_prototype.getter("detached")
def detached(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-arraybuffer.prototype.detached"""
    return _store_of(this, "get ArrayBuffer.prototype.detached").detached
