"""https://webassembly.github.io/spec/js-api/#runtime-exceptions"""

from __future__ import annotations

from shapeling.objects.object import JSObject
from shapeling.objects.values import Oddball, Value, undefined
from shapeling.runtime.errors.stack_traces import capture_stack, format_stack
from shapeling.runtime.operations.conversions import to_boolean
from shapeling.runtime.operations.iteration import iterable_to_list
from shapeling.wasm.execution.exceptions import Thrown

from .boundary import TO_WASM, to_js
from .interfaces import Call
from .tags import exception_interface, js_tag, tag_interface

__stops__ = "anywhere"


@exception_interface.construct
def construct(
    call: Call,
    tag_object: Value = undefined,
    payload: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> Thrown:
    realm, tag = call.realm, tag_interface.expect(call, tag_object, "Argument 0")
    if not isinstance(payload, JSObject):
        raise call.type_error("Argument 1 must be a list of values")
    values, types = iterable_to_list(realm, payload), tag.type.params
    if not isinstance(options, JSObject | Oddball):
        raise call.type_error("Argument 2 must be an object")
    is_traced = isinstance(options, JSObject) and to_boolean(options.get("traceStack"))
    if tag is js_tag(realm):
        raise call.type_error("Argument 0 cannot be WebAssembly.JSTag")
    if len(values) != len(types):
        raise call.type_error(f"The tag takes {len(types)} values, not {len(values)}")
    thrown = Thrown(
        tag, tuple([TO_WASM[type](each) for type, each in zip(types, values, strict=True)])
    )
    if is_traced:
        constructor = realm.intrinsics[exception_interface.name]
        thrown.stack = format_stack("Error", capture_stack(realm, constructor) or [])  # type: ignore[arg-type]
    return thrown


@exception_interface.method("getArg", length=2)
def get_arg(
    call: Call, this: Thrown, tag_object: Value = undefined, index: Value = undefined, *_: Value
) -> Value:
    tag = tag_interface.expect(call, tag_object, "Argument 0")
    number = call.unsigned(index, "Argument 1")
    if tag is not this.tag:
        raise call.type_error("Argument 0 is not the exception's tag")
    if number >= len(this.payload):
        raise call.range_error(f"The exception has no value {number}")
    return to_js(call.realm, tag.type.params[number])(this.payload[number])  # type: ignore[no-any-return]


@exception_interface.method("is", length=1)
def is_(call: Call, this: Thrown, tag_object: Value = undefined, *_: Value) -> Value:
    return tag_interface.expect(call, tag_object, "Argument 0") is this.tag


@exception_interface.getter("stack")
def stack(call: Call, this: Thrown, *_: Value) -> Value:
    return undefined if this.stack is None else this.stack
