"""The objects that hold a primitive, as `new Number(1)` and `Object("a")` make."""

from __future__ import annotations

from shapeling.limits.quota import NUMBER_SIZE, reserve_list
from shapeling.objects import symbols
from shapeling.objects.kinds import FAST_STRING_WRAPPER_ELEMENTS
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import CONSTANT, FROZEN, AccessorInfo, Property
from shapeling.objects.values import ConsString, Key, Primitive

__stops__ = "anywhere"


class JSPrimitiveWrapper(JSObject):
    __slots__ = ("value",)
    value: Primitive


class JSStringWrapper(JSPrimitiveWrapper):
    """https://tc39.es/ecma262/#sec-string-exotic-objects

    Characters come from the string, and any further indices from the store of elements.
    """

    __slots__ = ()
    initial_properties = (("length", CONSTANT, AccessorInfo(lambda holder: len(holder.value))),)
    initial_elements_kind = FAST_STRING_WRAPPER_ELEMENTS
    protected_keys = dict.fromkeys(("valueOf", symbols.to_primitive), "string_wrapper_to_primitive")
    value: str

    def set_prototype_of(self, prototype: JSObject | None) -> bool:
        if prototype is not self.map.prototype and self.map.extensible:
            for each in (self, prototype or self):  # They may be of two realms.
                each.map.heap.protectors.string_wrapper_to_primitive = False
        return super().set_prototype_of(prototype)

    def find_own(self, key: Key) -> Property | None:
        if isinstance(key, int) and key < len(self.value):
            return Property(self.value[key], FROZEN)
        return super().find_own(key)

    def own_indices(self) -> list[int]:
        reserve_list(len(self.value), NUMBER_SIZE)
        return [*range(len(self.value)), *super().own_indices()]


def wrap_primitive(value: Primitive, prototype: JSObject) -> JSPrimitiveWrapper:
    if isinstance(value, ConsString):
        value = value.flatten()
    wrapper = allocate(JSStringWrapper if isinstance(value, str) else JSPrimitiveWrapper, prototype)
    wrapper.value = value
    return wrapper
