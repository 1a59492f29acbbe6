"""https://webassembly.github.io/spec/js-api/#memories"""

from __future__ import annotations

from shapeling.objects.values import Value, undefined
from shapeling.runtime.exotics.array_buffers import BackingStore, create_array_buffer
from shapeling.runtime.operations.conversions import to_boolean
from shapeling.wasm.binary.types import MAX_PAGES
from shapeling.wasm.execution.memory import Memory
from shapeling.wasm.execution.numerics import FAILED

from .interfaces import Call, Interface

__stops__ = "anywhere"

memory_interface = Interface("Memory", Memory)


@memory_interface.construct
def construct(call: Call, given: Value = undefined, *_: Value) -> Memory:
    descriptor = call.descriptor(given)
    call.address_type(descriptor)
    limits = call.limits(descriptor, MAX_PAGES, MAX_PAGES)
    if to_boolean(descriptor.get("shared")):
        raise call.type_error("A shared memory needs the threads proposal, which is not supported")
    try:
        return Memory(limits)
    except MemoryError:
        raise call.range_error("could not allocate memory") from None


@memory_interface.method("grow", length=1)
def grow(call: Call, this: Memory, delta: Value = undefined, *_: Value) -> Value:
    if (before := this.grow(call.unsigned(delta, "Argument 0"))) == FAILED:
        raise call.range_error("Maximum memory size exceeded")
    return before


@memory_interface.getter("buffer")
def buffer(call: Call, this: Memory, *_: Value) -> Value:
    if this.buffer is None:
        store = BackingStore(this.bytes)
        store.is_detachable = False
        this.buffer = create_array_buffer(call.realm, store)
    return this.buffer
