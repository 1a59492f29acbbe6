"""The objects that hold a primitive, as `new Number(1)` and `Object("a")` make."""

from __future__ import annotations

from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import CONSTANT, FROZEN, AccessorInfo, Property
from shapeling.objects.values import ConsString, Key, Primitive


class JSPrimitiveWrapper(JSObject):
    __slots__ = ("value",)
    value: Primitive


class JSStringWrapper(JSPrimitiveWrapper):
    """https://tc39.es/ecma262/#sec-string-exotic-objects

    Characters come from the string, and any further indices from the store of elements.
    """

    __slots__ = ()
    initial_properties = (("length", CONSTANT, AccessorInfo(lambda holder: len(holder.value))),)
    value: str

    def find_own(self, key: Key) -> Property | None:
        if isinstance(key, int) and key < len(self.value):
            return Property(self.value[key], FROZEN)
        return super().find_own(key)

    def own_indices(self) -> list[int]:
        return [*range(len(self.value)), *super().own_indices()]


def wrap_primitive(value: Primitive, prototype: JSObject) -> JSPrimitiveWrapper:
    if isinstance(value, ConsString):
        value = value.flatten()
    wrapper = allocate(JSStringWrapper if isinstance(value, str) else JSPrimitiveWrapper, prototype)
    wrapper.value = value
    return wrapper
