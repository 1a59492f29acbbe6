"""https://tc39.es/ecma262/#sec-boolean-objects"""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_boolean
from shapeling.runtime.operations.objects import ordinary_create_from_constructor

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

boolean_prototype = Intrinsic("Boolean.prototype", instance_type=JSPrimitiveWrapper)
boolean_constructor = Constructor("Boolean", length=1, instances=boolean_prototype)


@boolean_prototype.setup
def _wrap_false(realm: Realm, prototype: JSPrimitiveWrapper) -> None:
    prototype.value = False


def this_boolean_value(this: Value, method: str) -> bool:
    """https://tc39.es/ecma262/#sec-thisbooleanvalue"""
    value = this.value if isinstance(this, JSPrimitiveWrapper) else this
    if isinstance(value, bool):
        return value
    raise type_error(f"Boolean.prototype.{method} requires that 'this' be a Boolean")


@boolean_constructor.call
def call_boolean(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-boolean-constructor-boolean-value"""
    return to_boolean(value)


@boolean_constructor.construct
def construct_boolean(
    callee: Builtin, new_target: JSCallable, value: Value = undefined, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-boolean-constructor-boolean-value"""
    wrapper = ordinary_create_from_constructor(JSPrimitiveWrapper, new_target, "Boolean.prototype")
    wrapper.value = to_boolean(value)
    return wrapper


@boolean_prototype.method("toString", length=0)
def to_string(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-boolean.prototype.tostring"""
    return "true" if this_boolean_value(this, "toString") else "false"


@boolean_prototype.method("valueOf", length=0)
def value_of(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-boolean.prototype.valueof"""
    return this_boolean_value(this, "valueOf")
