"""https://tc39.es/ecma262/#sec-array-exotic-objects"""

from __future__ import annotations

from shapeling.limits.quota import SIZABLE, reserve_list
from shapeling.limits.stops import atomic
from shapeling.objects import symbols
from shapeling.objects.elements import (
    MAX_FAST_LENGTH,
    elements_capacity,
    forbid_growth,
    normalize_elements,
    note_length,
    put_element,
    widen_elements,
)
from shapeling.objects.object import JSObject
from shapeling.objects.observer import Rule
from shapeling.objects.properties import (
    DONT_DELETE,
    DONT_ENUM,
    READ_ONLY,
    AccessorInfo,
    PropertyDescriptor,
    Stored,
)
from shapeling.objects.shifted import flattened
from shapeling.objects.values import Key, Value

from ..errors.messages import invalid_array_length
from ..operations.conversions import to_number, to_uint32

__stops__ = "anywhere"


class JSArray(JSObject):
    """If `elements` is a list, its size is `length`, and the array may grow and shrink freely.

    Code that resizes the list must set `length` too, in the same step.
    """

    __slots__ = ("length",)
    class_name = "Array"
    protected_keys = {"constructor": "array_species", symbols.iterator: "array_iterator"}  # noqa: RUF012
    length: int

    def _length_is_writable(self) -> bool:
        if type(self.elements) is list:
            return True
        found = self.find_own("length")
        return found is not None and not found.attributes & READ_ONLY

    def add_element(self, index: int, value: Stored, attributes: int) -> bool:
        if index >= self.length and not self._length_is_writable():
            return False
        put_element(self, index, value, attributes, max(self.length, index + 1))
        return True

    def set_length(self, length: int) -> bool:
        """False if an element that cannot be deleted is in the way."""
        elements = flattened(self)
        if type(elements) is list and length <= max(MAX_FAST_LENGTH, self.length):
            if length > SIZABLE:
                reserve_list(2 * (length - len(elements)))
            if self.map.heap.is_tracking:
                elements_capacity(self)
                note_length(self, self.length, length)
                widen_elements(self, [None] if length > self.length else [])
            holes = [None] * (length - len(elements))
            del elements[length:]
            elements += holes
            self.length = length
        elif length != self.length:
            rule = Rule.HUGE_LENGTH if self.map.extensible else Rule.NOT_EXTENSIBLE
            dictionary = normalize_elements(self, rule)
            self.length = dictionary.remove_number_entries(length, max(length, self.length))
        return self.length == length

    def _store_length(self, value: Value) -> bool:
        if type(value) is int and 0 <= value <= self.length and not self.map.heap.is_tracking:
            if type(elements := self.elements) is list:
                del elements[value:]
                self.length = value
                return True
        length = _to_array_length(value)
        # Converting the value may have frozen the array.
        return length == self.length or (self._length_is_writable() and self.set_length(length))

    def define_own_property(self, key: Key, descriptor: PropertyDescriptor) -> bool:
        """https://tc39.es/ecma262/#sec-arraysetlength"""
        if key != "length":
            return super().define_own_property(key, descriptor)
        length = None if descriptor.value is None else _to_array_length(descriptor.value)
        converted = PropertyDescriptor(
            length,
            descriptor.writable,
            descriptor.enumerable,
            descriptor.configurable,
            descriptor.get,
            descriptor.set,
        )
        if descriptor.writable is False:
            is_defined = self._fix_length(converted)
        else:
            is_defined = super().define_own_property(key, converted)
        return is_defined and length in (None, self.length)

    @atomic
    def _fix_length(self, descriptor: PropertyDescriptor) -> bool:
        is_defined = super().define_own_property("length", descriptor)
        if is_defined:
            forbid_growth(self)
        return is_defined

    initial_properties = (
        (
            "length",
            DONT_ENUM | DONT_DELETE,
            AccessorInfo(lambda array: array.length, _store_length, slot="length"),
        ),
    )


def _to_array_length(value: Value) -> int:
    length = to_uint32(value)
    if length != to_number(value):
        raise invalid_array_length()
    return length
