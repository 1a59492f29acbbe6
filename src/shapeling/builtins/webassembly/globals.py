"""https://webassembly.github.io/spec/js-api/#globals"""

from __future__ import annotations

from shapeling.objects.values import Value, undefined
from shapeling.runtime.operations.conversions import to_boolean
from shapeling.wasm.binary.types import GlobalType
from shapeling.wasm.execution.globals import Global

from .boundary import TO_WASM, default_value, to_js
from .interfaces import Call, Interface

__stops__ = "anywhere"

global_interface = Interface("Global", Global)


@global_interface.construct
def construct(call: Call, given: Value = undefined, value: Value = undefined, *_: Value) -> Global:
    descriptor = call.descriptor(given)
    is_mutable = to_boolean(descriptor.get("mutable"))
    type = call.value_type(descriptor.get("value"), "Property 'value'")
    initial = default_value(type) if value is undefined else TO_WASM[type](value)
    return Global(GlobalType(type, is_mutable), initial)


@global_interface.method("valueOf", length=0)
@global_interface.getter("value")
def get_value(call: Call, this: Global, *_: Value) -> Value:
    return to_js(call.realm, this.type.value)(this.value)  # type: ignore[no-any-return]


@global_interface.setter("value")
def set_value(call: Call, this: Global, value: Value | None = None, *_: Value) -> Value:
    if not this.type.is_mutable:
        raise call.type_error("Can't set the value of an immutable global.")
    if value is None:
        raise call.type_error("Argument 0 is required")
    this.value = TO_WASM[this.type.value](value)
    return undefined
