"""Private fields and methods.

A field is a named property whose key is its `PrivateName`. Methods are not stored in instances:
each carries one brand per class, and the name itself holds the method.
"""

from __future__ import annotations

from itertools import count

from shapeling.objects.caches import cache_define, cache_own_field
from shapeling.objects.modes import has_own_class
from shapeling.objects.named import add_named, find_named, replace_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE, AccessorPair, Property
from shapeling.objects.values import PrivateName, Value

from ..errors.exceptions import type_error
from ..operations.operators import cannot_search
from .function_objects import JSFunction

__stops__ = "anywhere"

_numbers = count()


class PrivateMemberName(PrivateName):
    """A `#name`, made anew each time its class is evaluated.

    Compiled code tries `getattr(o, name.load)` and `setattr(o, name.store, value)`, which work
    once the slow path has cached the field or method on the class of `o`.
    """

    __slots__ = ("brand", "define", "load", "method", "store")

    def __init__(self, description: str) -> None:
        super().__init__(description)
        self.brand: PrivateName | None = None
        self.method: Property | None = None
        number = next(_numbers)
        self.load = self.store = f"q{number}"
        self.define = f"qd{number}"


def define_private_method(
    name: PrivateMemberName, brand: PrivateName, function: JSFunction, kind: str, home: JSObject
) -> None:
    function.home_object = home
    name.brand = brand
    name.store = "q_method"  # Never cached.
    if kind == "method":
        name.method = Property(function, NONE)
        return
    if name.method is None:
        name.method = Property(AccessorPair(None, None), NONE)
    setattr(name.method.value, f"{kind}ter", function)


def add_brand(target: JSObject, brand: PrivateName) -> None:
    if find_named(target, brand) is not None:
        raise type_error(f"Cannot initialize private methods of class {brand.description} twice")
    add_named(target, brand, True, NONE)


def define_private_field(target: JSObject, name: PrivateMemberName, value: Value) -> None:
    if find_named(target, name) is not None:
        raise type_error(f"Cannot initialize {name.description} twice on the same object")
    cache_define(target, name, name.define)
    add_named(target, name, value, NONE)


def _find(target: Value, name: PrivateMemberName, failure: str) -> tuple[JSObject, Property]:
    if isinstance(target, JSObject):
        found = find_named(target, name.brand or name)
        if found is not None:
            return target, name.method or found
    if name.brand is not None:
        raise type_error(f"Receiver must be an instance of class {name.brand.description}")
    raise type_error(f"Cannot {failure.format(name.description)} whose class did not declare it")


def load_private(target: Value, name: PrivateMemberName) -> Value:
    holder, found = _find(target, name, "read private member {} from an object")
    if isinstance(found.value, AccessorPair):
        if found.value.getter is None:
            raise type_error(f"'{name.description}' was defined without a getter")
    elif name.method is None:
        cache_own_field(holder, name, name.load)
    elif not holder.map.is_dictionary and has_own_class(holder):
        setattr(type(holder), name.load, found.value)
    return found.read(holder, holder)


def store_private(target: Value, name: PrivateMemberName, value: Value) -> None:
    holder, found = _find(target, name, "write private member {} to an object")
    if name.method is None:
        cache_own_field(holder, name, name.store)
        replace_named(holder, name, value, NONE)
    elif not isinstance(found.value, AccessorPair):
        raise type_error(f"Private method '{name.description}' is not writable")
    elif found.value.setter is None:
        raise type_error(f"'{name.description}' was defined without a setter")
    else:
        found.value.setter.call(found.value.setter, holder, value)


def has_private(target: Value, name: PrivateMemberName) -> bool:
    if not isinstance(target, JSObject):
        raise cannot_search(str(name.description), target)
    return find_named(target, name.brand or name) is not None
