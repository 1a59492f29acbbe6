"""What class definitions, `super` and method definitions do at run time."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from shapeling.objects.caches import cache_inherited
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.modes import make_prototypes_fast, migrate_slow_to_fast
from shapeling.objects.named import add_named, reconfigure
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import DONT_ENUM, READ_ONLY, PropertyDescriptor
from shapeling.objects.values import Key, Value, null, undefined

from ..environments.global_environment import not_initialized
from ..errors.call_sites import CallSite
from ..errors.error_objects import create_error
from ..errors.exceptions import Throw, reference_error, type_error
from ..errors.messages import cannot_read, cannot_set, describe, store_refused
from ..errors.stack_traces import calling_realm, traced_as
from ..exotics.wrappers import JSStringWrapper
from ..operations.conversions import to_property_key
from ..operations.objects import call_with, define_property_or_throw
from .function_objects import JSClassConstructor, JSFunction, debug_name, function_name
from .private_names import add_brand

if TYPE_CHECKING:
    from ..scripts import Context
    from .closures import SharedFunctionInfo

__stops__ = "anywhere"


def create_class(
    shared: SharedFunctionInfo, context: Context, heritage: Value | None, forwards: bool
) -> JSClassConstructor:
    """The constructor, with its `prototype`. One that `forwards` is a derived class's default."""
    realm = shared.realm
    constructor_parent = realm.intrinsics["Function.prototype"]
    parent: Value = realm.intrinsics["Object.prototype"]
    if heritage is null:
        parent = null
    elif heritage is not None:
        if not is_constructor(heritage):
            raise type_error(
                f"Class extends value {describe(heritage)} is not a constructor or null"
            )
        constructor_parent, parent = heritage, heritage.get("prototype")
        if parent is not null and not isinstance(parent, JSObject):
            raise type_error(
                f"Class extends value does not have valid prototype property {describe(parent)}"
            )
    constructor = allocate(JSClassConstructor, constructor_parent)
    assert shared.construct is not None
    constructor.call = shared.call
    constructor.construct = _default_derived_constructor if forwards else shared.construct
    constructor.shared = shared
    constructor.context = context
    constructor.brand = constructor.initializer = None
    prototype = realm.create_prototype(parent if isinstance(parent, JSObject) else None)
    add_named(prototype, "constructor", constructor, DONT_ENUM)
    constructor.prototype = constructor.home_object = prototype
    if isinstance(parent, JSStringWrapper):
        realm.protectors.string_wrapper_to_primitive = False
    # V8 makes a class from a template, with all its methods at once.
    make_prototypes_fast(constructor_parent)
    migrate_slow_to_fast(prototype)
    return constructor


def _default_constructor_site(variables: Mapping[str, Any]) -> CallSite | None:
    """V8 does not call one that stands between two others and has nothing to do."""
    callee = variables["callee"]
    if callee is variables["new_target"] or callee.initializer is not None:
        return CallSite(callee, undefined, True, callee.shared)
    return None


@traced_as(_default_constructor_site)
def _default_derived_constructor(
    callee: JSClassConstructor, new_target: JSCallable, *arguments: Value
) -> JSObject:
    instance = construct_super(callee, callee.map.prototype, new_target, arguments)
    initialize_instance(callee, instance)
    return instance


def super_constructor(callee: JSFunction, parent: JSObject | None) -> Any:
    """The [[Construct]] behaviour of a class's parent."""
    if parent is None or not is_constructor(parent):
        shown = "null" if parent is None else describe(parent)
        if isinstance(parent, JSCallable):
            shown = debug_name(parent) or "null"
        owner = callee.shared.name or "anonymous class"
        raise type_error(f"Super constructor {shown} of {owner} is not a constructor")
    return parent.construct


def construct_super(
    callee: JSFunction, parent: JSObject | None, new_target: JSCallable, arguments: Sequence[Value]
) -> JSObject:
    return super_constructor(callee, parent)(parent, new_target, *arguments)  # type: ignore[no-any-return]


def super_called_twice() -> Exception:
    return reference_error("Super constructor may only be called once")


def initialize_instance(constructor: JSClassConstructor, instance: JSObject) -> None:
    """https://tc39.es/ecma262/#sec-initializeinstanceelements"""
    if constructor.brand is not None:
        add_brand(instance, constructor.brand)
    initializer = constructor.initializer
    if initializer is not None:
        initializer.call(initializer, instance)


def derived_result(result: Value, this: JSObject | None) -> JSObject:
    """What a derived constructor gives, if its body returns `result`."""
    chosen = this if result is undefined else result
    if not isinstance(chosen, JSObject):
        raise bad_derived_result(result)
    return chosen


def bad_derived_result(result: Value) -> Exception:
    """Why a derived constructor has nothing to return. The error is of its caller's realm."""
    if result is undefined:
        error = not_initialized("this")
    else:
        error = type_error("Derived constructors may only return object or undefined")
    realm = calling_realm()
    return error if realm is None else Throw(create_error(realm, error.kind, error.message))


def set_function_name(function: JSFunction, key: Key, prefix: str = "") -> None:
    name = function_name(key, prefix)
    if name != function.shared.name:
        reconfigure(function, "name", name, READ_ONLY | DONT_ENUM)


def define_method(
    target: JSObject, key: Key, function: JSFunction, kind: str, enumerable: bool
) -> None:
    """`kind` is "method", "get" or "set"."""
    function.home_object = target
    set_function_name(function, key, "" if kind == "method" else kind)
    descriptor = PropertyDescriptor(enumerable=enumerable, configurable=True)
    if kind == "method":
        descriptor.value, descriptor.writable = function, True
    else:
        setattr(descriptor, kind, function)
    if key == "prototype" and isinstance(target, JSClassConstructor):
        raise type_error("Classes may not have a static property named 'prototype'")
    define_property_or_throw(target, key, descriptor)
    if not enumerable:
        migrate_slow_to_fast(target)


def run_initializer(function: JSFunction, home_object: JSObject) -> None:
    """Run a class's static initialiser, or a static block."""
    function.home_object = home_object
    call_with(function, home_object, ())


def load_super(base: JSObject | None, key: Value, this: Value) -> Value:
    if base is None:
        raise cannot_read(null, key)
    return base.get(to_property_key(key), this)


def load_super_named(home: JSObject, name: str, attribute: str, this: Value) -> Value:
    """`super.name`, which compiled code first tries as an attribute of the home object."""
    if home.map.prototype is not None:
        cache_inherited(home, name, attribute)
    return load_super(home.map.prototype, name, this)


def store_super(base: JSObject | None, key: Value, value: Value, this: Value, strict: bool) -> None:
    if base is None:
        raise cannot_set(null, key)
    name = to_property_key(key)
    if not base.set(name, value, this) and strict:
        raise store_refused(base, name, this)
