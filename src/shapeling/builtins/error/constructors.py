"""Error, the native errors, AggregateError and SuppressedError."""

from __future__ import annotations

from collections.abc import Callable

from shapeling.objects.function import JSCallable
from shapeling.objects.named import add_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM, NONE
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.error_objects import JSErrorObject, install_stack, record_stack
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe, incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin, JSFunction
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.iteration import iterable_to_list
from shapeling.runtime.operations.objects import get_if_present, ordinary_create_from_constructor
from shapeling.runtime.operations.operators import concat

__stops__ = "anywhere"

_NATIVE_ERRORS = (
    "EvalError",
    "RangeError",
    "ReferenceError",
    "SyntaxError",
    "TypeError",
    "URIError",
)


def construct_error(
    callee: Builtin,
    new_target: JSCallable,
    message: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> JSObject:
    """https://tc39.es/ecma262/#sec-error-message"""
    prototype = f"{callee.realm.intrinsics.names[callee]}.prototype"
    error = ordinary_create_from_constructor(JSErrorObject, new_target, prototype)
    if message is not undefined:
        add_named(error, "message", to_string(message), DONT_ENUM)
    if isinstance(options, JSObject) and (cause := get_if_present(options, "cause")) is not None:
        add_named(error, "cause", cause, DONT_ENUM)
    record_stack(callee.realm, error, new_target if isinstance(new_target, JSFunction) else callee)
    return error


def construct_aggregate_error(
    callee: Builtin,
    new_target: JSCallable,
    errors: Value = undefined,
    message: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> JSObject:
    """https://tc39.es/ecma262/#sec-aggregate-error"""
    error = construct_error(callee, new_target, message, options)
    listed = callee.realm.create_array(iterable_to_list(callee.realm, errors))
    add_named(error, "errors", listed, DONT_ENUM)
    return error


def construct_suppressed_error(
    callee: Builtin,
    new_target: JSCallable,
    latest: Value = undefined,
    suppressed: Value = undefined,
    message: Value = undefined,
    *_: Value,
) -> JSObject:
    """https://tc39.es/ecma262/#sec-suppressederror"""
    error = construct_error(callee, new_target, message)
    add_named(error, "error", latest, DONT_ENUM)
    add_named(error, "suppressed", suppressed, DONT_ENUM)
    return error


def _call_as_constructor(callee: Builtin, this: Value, *arguments: Value) -> Value:
    return callee.construct(callee, callee, *arguments)


def declare_error(
    name: str, length: int = 1, construct: Callable[..., JSObject] = construct_error
) -> tuple[Constructor, Intrinsic]:
    is_base = name == "Error"
    prototype = Intrinsic(f"{name}.prototype", "Object.prototype" if is_base else "Error.prototype")
    constructor = Constructor(name, length, prototype, "Function.prototype" if is_base else "Error")
    constructor.construct(construct)
    constructor.call(_call_as_constructor)
    prototype.value("name", name.rpartition(".")[2], DONT_ENUM)
    prototype.value("message", "", DONT_ENUM)
    return constructor, prototype


error_constructor, error_prototype = declare_error("Error")
for _name in _NATIVE_ERRORS:
    declare_error(_name)
declare_error("AggregateError", 2, construct_aggregate_error)
declare_error("SuppressedError", 3, construct_suppressed_error)


@error_constructor.method("captureStackTrace", length=2)
def capture_stack_trace(
    callee: Builtin, this: Value, target: Value = undefined, above: Value = undefined, *_: Value
) -> Value:
    """https://v8.dev/docs/stack-trace-api#stack-trace-collection-for-custom-exceptions"""
    if not isinstance(target, JSObject):
        raise type_error(f"Invalid argument {describe(target)}")
    install_stack(
        callee.realm, target, above if isinstance(above, JSFunction | Builtin) else callee
    )
    return undefined


@error_constructor.method("isError", length=1)
def is_error(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-error.iserror"""
    return isinstance(value, JSErrorObject)


error_constructor.value("stackTraceLimit", 10, NONE)


@error_prototype.method("toString", length=0)
def error_to_string(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-error.prototype.tostring"""
    if not isinstance(this, JSObject):
        raise incompatible_receiver("Error.prototype.toString", this)
    name = "Error" if (value := this.get("name")) is undefined else to_string(value)
    message = "" if (value := this.get("message")) is undefined else to_string(value)
    return concat(concat(name, ": "), message) if name and message else name or message
