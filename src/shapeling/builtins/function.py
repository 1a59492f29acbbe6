"""https://tc39.es/ecma262/#sec-function-objects"""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.numeric.parsing import integer_to_number
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import CONSTANT, DONT_ENUM, FROZEN, AccessorPair
from shapeling.objects.values import INFINITY, ConsString, Number, Oddball, Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import cannot_apply, not_a_function
from shapeling.runtime.errors.stack_traces import hidden_from_traces
from shapeling.runtime.functions.function_objects import (
    Builtin,
    JSBoundFunction,
    JSFunction,
    function_text,
)
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_integer_or_infinity, to_string
from shapeling.runtime.operations.objects import call_with, create_list_from_array_like
from shapeling.runtime.operations.operators import ordinary_has_instance
from shapeling.runtime.scripts import create_dynamic_function

if TYPE_CHECKING:
    from shapeling.objects.function import CallBehavior
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

function_prototype = Intrinsic("Function.prototype", instance_type=Builtin)
function_constructor = Constructor("Function", length=1, instances=function_prototype)
throw_type_error = Intrinsic("ThrowTypeError", "Function.prototype", Builtin)


def _fill_anonymous(realm: Realm, function: Builtin, behavior: CallBehavior) -> None:
    function.realm = realm
    function.name = ""
    function.length = 0
    function.call = behavior


def _do_nothing(callee: Builtin, this: Value, *_: Value) -> Value:
    return undefined


def _refuse_access(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%throwtypeerror%"""
    raise type_error(
        "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode "
        "functions or the arguments objects for calls to them"
    )


@function_prototype.setup
def _set_up_prototype(realm: Realm, function: Builtin) -> None:
    _fill_anonymous(realm, function, _do_nothing)
    thrower = realm.intrinsics["ThrowTypeError"]
    assert isinstance(thrower, Builtin)
    for key in ("arguments", "caller"):
        function.add_property(key, AccessorPair(thrower, thrower), DONT_ENUM)


@throw_type_error.setup
def _set_up_thrower(realm: Realm, function: Builtin) -> None:
    _fill_anonymous(realm, function, _refuse_access)
    function.close(FROZEN)


@function_constructor.call
def call_function(callee: Builtin, this: Value, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-function-p1-p2-pn-body"""
    return create_dynamic_function(callee.realm, "function", arguments, None)


@function_constructor.construct
def construct_function(callee: Builtin, new_target: JSCallable, *arguments: Value) -> JSObject:
    return create_dynamic_function(callee.realm, "function", arguments, new_target)


@function_prototype.method("apply", length=2)
@hidden_from_traces
def apply(
    callee: Builtin,
    this: Value,
    receiver: Value = undefined,
    arguments: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-function.prototype.apply"""
    if not isinstance(this, JSCallable):
        raise cannot_apply(this)
    if type(arguments) is Oddball:
        return this.call(this, receiver)
    return call_with(this, receiver, create_list_from_array_like(arguments))


@function_prototype.method("bind", length=1)
def bind(callee: Builtin, this: Value, receiver: Value = undefined, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-function.prototype.bind"""
    if not isinstance(this, JSCallable):
        raise type_error("Bind must be called on a function")
    prototype = this.get_prototype_of()
    bound = allocate(JSBoundFunction, prototype or callee.realm.intrinsics["Function.prototype"])
    bound.target = this
    bound.bound_this = receiver
    bound.bound_arguments = arguments
    bound.call = _call_bound
    if is_constructor(this):
        bound.construct = _construct_bound
    if isinstance(this, JSFunction) and type(this) is this.shared.function_class:
        bound.length = max(0, this.shared.length - len(arguments))
        bound.name = "bound " + this.shared.name
    else:
        bound.length = _remaining_length(this, len(arguments))
        name = this.get("name")
        bound.name = "bound " + (to_string(name) if isinstance(name, str | ConsString) else "")
    if prototype is None:
        bound.set_prototype_of(None)
    return bound


def _remaining_length(target: JSCallable, bound_count: int) -> Number:
    length = target.get("length") if target.has_own_property("length") else undefined
    if type(length) is not int and type(length) is not float:
        return 0
    remaining = max(0, to_integer_or_infinity(length) - bound_count)
    return INFINITY if remaining == INFINITY else integer_to_number(int(remaining))


def _call_bound(bound: JSBoundFunction, this: Value, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-bound-function-exotic-objects-call-thisargument-argumentslist"""
    return call_with(bound.target, bound.bound_this, bound.bound_arguments + arguments)


def _construct_bound(bound: JSBoundFunction, new_target: Value, *arguments: Value) -> JSObject:
    target = bound.target
    if new_target is bound:
        new_target = target
    return target.construct(target, new_target, *bound.bound_arguments, *arguments)


@function_prototype.method("call", length=1)
@hidden_from_traces
def call(
    callee: Builtin,
    this: Value,
    receiver: Value = undefined,
    first: Value | None = None,
    second: Value | None = None,
    *rest: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-function.prototype.call"""
    if not isinstance(this, JSCallable):
        raise not_a_function(this)
    if first is None:
        return this.call(this, receiver)
    if second is None:
        return this.call(this, receiver, first)
    if not rest:
        return this.call(this, receiver, first, second)
    return call_with(this, receiver, (first, second, *rest))


@function_prototype.method("toString", length=0)
def function_to_string(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-function.prototype.tostring"""
    if not isinstance(this, JSCallable):
        raise type_error("Function.prototype.toString requires that 'this' be a Function")
    return function_text(this)


@function_prototype.method(symbols.has_instance, length=1, attributes=CONSTANT)
def has_instance(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-function.prototype-%symbol.hasinstance%"""
    return ordinary_has_instance(callee.realm, this, value)
