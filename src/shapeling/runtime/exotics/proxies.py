"""https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots"""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.object import JSObject
from shapeling.objects.properties import PropertyDescriptor, same_value
from shapeling.objects.values import (
    ConsString,
    Key,
    Oddball,
    Symbol,
    Value,
    index_key,
    key_value,
    null,
    undefined,
)

from ..errors.exceptions import PendingError, type_error
from ..errors.messages import describe
from ..errors.stack_traces import running_realm
from ..operations.conversions import to_boolean, to_property_key
from ..operations.descriptors import (
    complete_property_descriptor,
    from_property_descriptor,
    to_property_descriptor,
)
from ..operations.objects import call_with, length_of_array_like
from .arrays import JSArray

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


def _violation(trap: str, problem: str, key: Key = "") -> PendingError:
    """A broken invariant. The key goes where the problem has a `%`."""
    return type_error(f"'{trap}' on proxy: " + problem.replace("%", f"'{describe(key)}'", 1))


class JSProxy(JSObject):
    """Revoking it makes `target` and `handler` None. Its subclasses add the slots."""

    if not TYPE_CHECKING:  # A callable proxy cannot have two bases that both have slots.
        __slots__ = ()
    exotic = True

    target: JSObject | None
    handler: JSObject | None
    creation_realm: Realm

    def live_target(self, operation: str) -> JSObject:
        if self.target is None:
            raise type_error(f"Cannot perform '{operation}' on a proxy that has been revoked")
        return self.target

    def _trap(self, name: str) -> tuple[JSObject, JSObject, JSCallable | None]:
        """The target, the handler and the trap. Fetching the trap may well revoke the proxy."""
        target, handler = self.live_target(name), self.handler
        assert handler is not None
        trap = handler.get(name)
        if isinstance(trap, JSCallable):
            return target, handler, trap
        if isinstance(trap, Oddball):
            return target, handler, None
        raise type_error(
            f"'{describe(trap)}' returned for property '{name}' of object "
            f"'{describe(handler)}' is not a function"
        )

    def get_prototype_of(self) -> JSObject | None:
        target, handler, trap = self._trap("getPrototypeOf")
        if trap is None:
            return target.get_prototype_of()
        result = trap.call(trap, handler, target)
        prototype = result if isinstance(result, JSObject) else None
        if prototype is None and result is not null:
            raise _violation("getPrototypeOf", "trap returned neither object nor null")
        if not target.is_extensible() and prototype is not target.get_prototype_of():
            raise _violation(
                "getPrototypeOf",
                "proxy target is non-extensible but the trap did not return its actual prototype",
            )
        return prototype

    def set_prototype_of(self, prototype: JSObject | None) -> bool:
        target, handler, trap = self._trap("setPrototypeOf")
        if trap is None:
            return target.set_prototype_of(prototype)
        if not to_boolean(trap.call(trap, handler, target, prototype or null)):
            return False
        if not target.is_extensible() and prototype is not target.get_prototype_of():
            raise _violation(
                "setPrototypeOf",
                "trap returned truish for setting a new prototype on the non-extensible proxy "
                "target",
            )
        return True

    def is_extensible(self) -> bool:
        target, handler, trap = self._trap("isExtensible")
        if trap is None:
            return target.is_extensible()
        result = to_boolean(trap.call(trap, handler, target))
        if result != target.is_extensible():
            raise _violation(
                "isExtensible",
                "trap result does not reflect extensibility of proxy target (which is %)",
                describe(not result),
            )
        return result

    def prevent_extensions(self) -> bool:
        target, handler, trap = self._trap("preventExtensions")
        if trap is None:
            return target.prevent_extensions()
        result = to_boolean(trap.call(trap, handler, target))
        if result and target.is_extensible():
            raise _violation(
                "preventExtensions", "trap returned truish but the proxy target is extensible"
            )
        return result

    def get_own_property(self, key: Key) -> PropertyDescriptor | None:
        name = "getOwnPropertyDescriptor"
        target, handler, trap = self._trap(name)
        if trap is None:
            return target.get_own_property(key)
        result = trap.call(trap, handler, target, key_value(key))
        if result is not undefined and not isinstance(result, JSObject):
            raise _violation(name, "trap returned neither object nor undefined for property %", key)
        actual = target.get_own_property(key)
        if result is undefined:
            if actual is None or (actual.configurable and target.is_extensible()):
                return None
            state = "exists in the non-extensible" if actual.configurable else _FIXED
            problem = f"trap returned undefined for property % which {state} proxy target"
            raise _violation(name, problem, key)
        extensible = target.is_extensible()
        reported = to_property_descriptor(result)
        complete_property_descriptor(reported)
        if not (extensible if actual is None else reported.is_compatible_with(actual)):
            problem = f"trap returned descriptor for property % {_INCOMPATIBLE}"
        elif reported.configurable:
            return reported
        elif actual is None or actual.configurable:
            problem = f"trap reported non-configurability for property % {_NOT_FIXED}"
        elif reported.writable is False and actual.writable:
            problem = (
                "trap reported non-configurable and writable for property % which is "
                "non-configurable, non-writable in the proxy target"
            )
        else:
            return reported
        raise _violation(name, problem, key)

    def define_own_property(self, key: Key, descriptor: PropertyDescriptor) -> bool:
        target, handler, trap = self._trap("defineProperty")
        if trap is None:
            return target.define_own_property(key, descriptor)
        shown = from_property_descriptor(running_realm() or self.creation_realm, descriptor)
        if not to_boolean(trap.call(trap, handler, target, key_value(key), shown)):
            return False
        actual = target.get_own_property(key)
        extensible = target.is_extensible()
        if actual is None and not extensible:
            problem = "adding property %  to the non-extensible proxy target"
        elif actual is not None and not descriptor.is_compatible_with(actual):
            problem = f"adding property %  {_INCOMPATIBLE}"
        elif actual is None or actual.configurable:
            if descriptor.configurable is not False:
                return True
            problem = f"defining non-configurable property % {_NOT_FIXED}"
        elif actual.writable and descriptor.writable is False:
            problem = (
                "defining non-configurable property % which cannot be non-writable, unless there "
                "exists a corresponding non-configurable, non-writable own property of the target "
                "object."
            )
        else:
            return True
        raise _violation("defineProperty", f"trap returned truish for {problem}", key)

    def has_property(self, key: Key) -> bool:
        target, handler, trap = self._trap("has")
        if trap is None:
            return target.has_property(key)
        if to_boolean(trap.call(trap, handler, target, key_value(key))):
            return True
        actual = target.get_own_property(key)
        if actual is None or (actual.configurable and target.is_extensible()):
            return False
        if actual.configurable:
            problem = "but the proxy target is not extensible"
        else:
            problem = "which exists in the proxy target as non-configurable"
        raise _violation("has", f"trap returned falsish for property % {problem}", key)

    def get(self, key: Key, receiver: Value | None = None) -> Value:
        if receiver is None:
            receiver = self
        target, handler, trap = self._trap("get")
        if trap is None:
            return target.get(key, receiver)
        value = trap.call(trap, handler, target, key_value(key), receiver)
        actual = target.get_own_property(key)
        if actual is None or actual.configurable:
            return value
        if actual.value is not None and not (actual.writable or same_value(value, actual.value)):
            problem = (
                "read-only and non-configurable data property on the proxy target but the proxy "
                f"did not return its actual value (expected '{describe(actual.value)}' but got"
            )
        elif actual.get is undefined and value is not undefined:
            problem = (
                "non-configurable accessor property on the proxy target and does not have a "
                "getter function, but the trap did not return 'undefined' (got"
            )
        else:
            return value
        raise _violation("get", f"property % is a {problem} '{describe(value)}')", key)

    def set(self, key: Key, value: Value, receiver: Value | None = None) -> bool:
        if receiver is None:
            receiver = self
        target, handler, trap = self._trap("set")
        if trap is None:
            return target.set(key, value, receiver)
        if not to_boolean(trap.call(trap, handler, target, key_value(key), value, receiver)):
            return False
        actual = target.get_own_property(key)
        if actual is None or actual.configurable:
            return True
        if actual.writable is False and not same_value(value, actual.value):
            kind = "data property with a different value"
        elif actual.set is undefined:
            kind = "accessor property without a setter"
        else:
            return True
        raise _violation(
            "set",
            "trap returned truish for property % which exists in the proxy target as a "
            f"non-configurable and non-writable {kind}",
            key,
        )

    def delete(self, key: Key) -> bool:
        target, handler, trap = self._trap("deleteProperty")
        if trap is None:
            return target.delete(key)
        if not to_boolean(trap.call(trap, handler, target, key_value(key))):
            return False
        actual = target.get_own_property(key)
        if actual is None or (actual.configurable and target.is_extensible()):
            return True
        if actual.configurable:
            problem = "but the proxy target is non-extensible"
        else:
            problem = f"which {_FIXED} proxy target"
        raise _violation("deleteProperty", f"trap returned truish for property % {problem}", key)

    def own_keys(self) -> list[Key]:
        target, handler, trap = self._trap("ownKeys")
        if trap is None:
            return target.own_keys()
        keys = _to_key_list(trap.call(trap, handler, target))
        listed = frozenset(keys)
        if len(listed) != len(keys):
            raise _violation("ownKeys", "trap returned duplicate entries")
        extensible = target.is_extensible()
        actual_keys = target.own_keys()
        fixed = [
            key
            for key in actual_keys
            if (actual := target.get_own_property(key)) is not None and not actual.configurable
        ]
        for key in fixed if extensible else fixed + actual_keys:
            if key not in listed:
                raise _violation("ownKeys", "trap result did not include %", key)
        if not extensible and len(keys) != len(actual_keys):
            raise _violation(
                "ownKeys", "trap returned extra keys but proxy target is non-extensible"
            )
        return keys


_FIXED = "is non-configurable in the"
_NOT_FIXED = "which is either non-existent or configurable in the proxy target"
_INCOMPATIBLE = "that is incompatible with the existing property in the proxy target"


def _to_key_list(value: Value) -> list[Key]:
    if not isinstance(value, JSObject):
        raise type_error("CreateListFromArrayLike called on non-object")
    keys = []
    for index in range(length_of_array_like(value)):
        key = value.get(index_key(index))
        if not isinstance(key, str | ConsString | Symbol):
            raise type_error(f"{describe(key)} is not a valid property name")
        keys.append(to_property_key(key))
    return keys


class JSPlainProxy(JSProxy):
    __slots__ = ("creation_realm", "handler", "target")


class JSCallableProxy(JSProxy, JSCallable):
    __slots__ = ("creation_realm", "handler", "target")

    def function_realm(self) -> Realm:
        target = self.live_target("GetFunctionRealm")
        assert isinstance(target, JSCallable)
        return target.function_realm()  # type: ignore[no-any-return]

    def _call(self, this: Value, *arguments: Value) -> Value:
        target, handler, trap = self._trap("apply")
        if trap is None:
            assert isinstance(target, JSCallable)
            return call_with(target, this, arguments)
        return trap.call(trap, handler, target, this, self._array_of(arguments))

    def _construct(self, new_target: Value, *arguments: Value) -> JSObject:
        target, handler, trap = self._trap("construct")
        if trap is None:
            assert isinstance(target, JSCallable)
            return target.construct(target, new_target, *arguments)
        result = trap.call(trap, handler, target, self._array_of(arguments), new_target)
        if not isinstance(result, JSObject):
            raise _violation("construct", "trap returned non-object (%)", describe(result))
        return result

    def _array_of(self, arguments: tuple[Value, ...]) -> JSArray:
        return (running_realm() or self.creation_realm).create_array([*arguments])


def proxy_create(realm: Realm, target: Value, handler: Value) -> JSProxy:
    """https://tc39.es/ecma262/#sec-proxycreate"""
    if not isinstance(target, JSObject) or not isinstance(handler, JSObject):
        raise type_error("Cannot create proxy with a non-object as target or handler")
    instance_type = JSCallableProxy if isinstance(target, JSCallable) else JSPlainProxy
    proxy = realm.null_prototype_info.root_map(instance_type, 0).instance_class()()
    assert isinstance(proxy, JSProxy)
    proxy.elements = ()
    proxy.target = target
    proxy.handler = handler
    proxy.creation_realm = realm
    if isinstance(proxy, JSCallableProxy):
        proxy.call = JSCallableProxy._call
        if is_constructor(target):
            proxy.construct = JSCallableProxy._construct
    return proxy


def is_array(value: Value, operation: str = "IsArray") -> bool:
    """https://tc39.es/ecma262/#sec-isarray"""
    while isinstance(value, JSProxy):
        value = value.live_target(operation)
    return isinstance(value, JSArray)
