"""https://tc39.es/ecma262/#sec-properties-of-the-object-prototype-object"""

from __future__ import annotations

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import chain_lacks, is_enumerable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import PropertyDescriptor
from shapeling.objects.prototypes import ELEMENTS
from shapeling.objects.values import ConsString, Oddball, Value, null, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import called_on_nullish, describe, operation_refused
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_object, to_property_key, to_string
from shapeling.runtime.operations.objects import define_property_or_throw, invoke
from shapeling.runtime.operations.operators import inherits_from

__stops__ = "anywhere"

_TAG_ONLY = (symbols.to_string_tag,)
_PRIMITIVE_TAGS: dict[type, str] = {
    str: "String",
    ConsString: "String",
    int: "Number",
    float: "Number",
    bool: "Boolean",
}


class JSImmutablePrototype(JSObject):
    """https://tc39.es/ecma262/#sec-immutable-prototype-exotic-objects"""

    __slots__ = ()

    def set_prototype_of(self, prototype: JSObject | None) -> bool:
        return prototype is self.map.prototype


object_prototype = Intrinsic("Object.prototype", None, JSImmutablePrototype)
object_prototype.reference("constructor", "Object")
object_prototype.protect("no_elements", ELEMENTS)
object_prototype.protect("concat_spreadable", symbols.is_concat_spreadable)
object_prototype.protect("string_wrapper_to_primitive", symbols.to_primitive)
object_prototype.protect("array_iterator", "return")
object_prototype.protect("map_iterator", "return")
object_prototype.protect("set_iterator", "return")
object_prototype.protect("string_iterator", "return")


def set_prototype_or_throw(target: JSObject, prototype: JSObject | None) -> None:
    if target.set_prototype_of(prototype):
        return
    if isinstance(target, JSImmutablePrototype):
        message = "Immutable prototype object 'Object.prototype' cannot have their prototype set"
    elif target.map.extensible:
        message = "Cyclic __proto__ value"
    else:
        message = f"{describe(target)} is not extensible"
    raise operation_refused(target, "setPrototypeOf") or type_error(message)


def _define_accessor(callee: Builtin, this: Value, key: Value, half: str, function: Value) -> Value:
    target = to_object(callee.realm, this)
    if not isinstance(function, JSCallable):
        raise type_error(f"Object.prototype.{callee.name}: Expecting function")
    descriptor = PropertyDescriptor(enumerable=True, configurable=True)
    setattr(descriptor, half, function)
    define_property_or_throw(target, to_property_key(key), descriptor)
    return undefined


def _look_up(callee: Builtin, this: Value, name: Value) -> PropertyDescriptor:
    holder: JSObject | None = to_object(callee.realm, this)
    key = to_property_key(name)
    while holder is not None:
        descriptor = holder.get_own_property(key)
        if descriptor is not None:
            return descriptor
        holder = holder.get_prototype_of()
    return PropertyDescriptor()


@object_prototype.method("__defineGetter__", length=2)
def define_getter(
    callee: Builtin, this: Value, key: Value = undefined, getter: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.__defineGetter__"""
    return _define_accessor(callee, this, key, "get", getter)


@object_prototype.method("__defineSetter__", length=2)
def define_setter(
    callee: Builtin, this: Value, key: Value = undefined, setter: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.__defineSetter__"""
    return _define_accessor(callee, this, key, "set", setter)


@object_prototype.method("hasOwnProperty", length=1)
def has_own_property(callee: Builtin, this: Value, name: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.hasownproperty"""
    # A string that sorts after the digits is no index.
    if type(name) is str and name >= ":" and isinstance(this, JSObject) and not this.exotic:
        map = this.map
        if map.is_dictionary:
            return name in this.properties
        descriptor = map.descriptors.get(name)
        return descriptor is not None and descriptor.number < map.count
    key = to_property_key(name)
    return to_object(callee.realm, this).has_own_property(key)


@object_prototype.method("__lookupGetter__", length=1)
def lookup_getter(callee: Builtin, this: Value, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.__lookupGetter__"""
    return _look_up(callee, this, key).get or undefined


@object_prototype.method("__lookupSetter__", length=1)
def lookup_setter(callee: Builtin, this: Value, key: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.__lookupSetter__"""
    return _look_up(callee, this, key).set or undefined


@object_prototype.method("isPrototypeOf", length=1)
def is_prototype_of(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.isprototypeof"""
    return isinstance(value, JSObject) and inherits_from(value, to_object(callee.realm, this))


@object_prototype.method("propertyIsEnumerable", length=1)
def property_is_enumerable(
    callee: Builtin, this: Value, name: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.propertyisenumerable"""
    key = to_property_key(name)
    return is_enumerable(to_object(callee.realm, this), key)


def _builtin_tag(target: JSObject) -> str:
    if target.exotic:
        from shapeling.runtime.exotics.proxies import is_array

        if is_array(target, "Object.prototype.toString"):
            return "Array"
    elif isinstance(target, JSPrimitiveWrapper):
        return _PRIMITIVE_TAGS.get(type(target.value), "Object")
    return target.class_name


@object_prototype.method("toString", length=0)
def object_to_string(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.tostring"""
    if isinstance(this, JSObject):
        builtin_tag = _builtin_tag(this)
        tag = this.get(symbols.to_string_tag)
    elif isinstance(this, Oddball):
        return "[object Null]" if this is null else "[object Undefined]"
    else:
        builtin_tag = _PRIMITIVE_TAGS.get(type(this), "Object")
        if chain_lacks(callee.realm.prototype_of_primitive(this), _TAG_ONLY):
            return f"[object {builtin_tag}]"
        tag = to_object(callee.realm, this).get(symbols.to_string_tag)
    if type(tag) is str or type(tag) is ConsString:
        return f"[object {to_string(tag)}]"
    return f"[object {builtin_tag}]"


@object_prototype.method("valueOf", length=0)
def value_of(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.valueof"""
    return to_object(callee.realm, this)


@object_prototype.getter("__proto__")
def get_proto(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-object.prototype.__proto__"""
    return to_object(callee.realm, this).get_prototype_of() or null


@object_prototype.setter("__proto__")
def set_proto(callee: Builtin, this: Value, prototype: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-set-object.prototype.__proto__"""
    if isinstance(this, Oddball):
        raise called_on_nullish("set Object.prototype.__proto__")
    if isinstance(this, JSObject):
        if isinstance(prototype, JSObject):
            set_prototype_or_throw(this, prototype)
        elif prototype is null:
            set_prototype_or_throw(this, None)
    return undefined


@object_prototype.method("toLocaleString", length=0)
def to_locale_string(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-object.prototype.tolocalestring"""
    if isinstance(this, Oddball):
        raise called_on_nullish("Object.prototype.toLocaleString")
    return invoke(callee.realm, this, "toString")
