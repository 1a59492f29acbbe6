"""What a map promises about the values in its objects: representations and elements kinds."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from math import copysign
from typing import Final

__stops__ = "anywhere"

MIN_SMI: Final = -(2**31)
MAX_SMI: Final = 2**31 - 1


class Representation(Enum):
    """What a field has held. It only widens."""

    SMI = "smi"
    DOUBLE = "double"
    HEAP_OBJECT = "heap object"
    TAGGED = "tagged"

    def generalized(self, other: Representation) -> Representation:
        if self is other:
            return self
        return DOUBLE if {self, other} == {SMI, DOUBLE} else TAGGED


SMI, DOUBLE, HEAP_OBJECT, TAGGED = Representation


def representation_of(value: object) -> Representation:
    if type(value) is int:
        return SMI if MIN_SMI <= value <= MAX_SMI else DOUBLE
    if type(value) is not float:
        return HEAP_OBJECT
    whole = value.is_integer() and (value != 0 or copysign(1, value) > 0)
    return SMI if whole and MIN_SMI <= value <= MAX_SMI else DOUBLE


class ElementsKind(Enum):
    """In the first twelve, the low bit says holey. The first six are ordered by generality."""

    PACKED_SMI_ELEMENTS = 0
    HOLEY_SMI_ELEMENTS = 1
    PACKED_DOUBLE_ELEMENTS = 2
    HOLEY_DOUBLE_ELEMENTS = 3
    PACKED_ELEMENTS = 4
    HOLEY_ELEMENTS = 5
    PACKED_NONEXTENSIBLE_ELEMENTS = 6
    HOLEY_NONEXTENSIBLE_ELEMENTS = 7
    PACKED_SEALED_ELEMENTS = 8
    HOLEY_SEALED_ELEMENTS = 9
    PACKED_FROZEN_ELEMENTS = 10
    HOLEY_FROZEN_ELEMENTS = 11
    DICTIONARY_ELEMENTS = 12
    FAST_STRING_WRAPPER_ELEMENTS = 13
    SLOW_STRING_WRAPPER_ELEMENTS = 14
    SLOPPY_ARGUMENTS_ELEMENTS = 15
    TYPED_ARRAY_ELEMENTS = 16

    __hash__ = object.__hash__  # Enum's own is written in Python.

    @property
    def is_fast(self) -> bool:
        """Whether it is one of the six that stores move between."""
        return self.value <= 5

    @property
    def is_holey(self) -> bool:
        return self.value <= 11 and bool(self.value & 1)

    def generalized(self, other: ElementsKind) -> ElementsKind:
        """The narrowest kind that covers both. One that is not fast stays as it is."""
        if self is other or not self.is_fast:
            return self
        a, b = self.value, other.value if other.is_fast else HOLEY_ELEMENTS.value
        return ElementsKind(max(a & 6, b & 6) | (a | b) & 1)


PACKED_SMI_ELEMENTS: Final = ElementsKind.PACKED_SMI_ELEMENTS
HOLEY_SMI_ELEMENTS: Final = ElementsKind.HOLEY_SMI_ELEMENTS
PACKED_DOUBLE_ELEMENTS: Final = ElementsKind.PACKED_DOUBLE_ELEMENTS
PACKED_ELEMENTS: Final = ElementsKind.PACKED_ELEMENTS
HOLEY_ELEMENTS: Final = ElementsKind.HOLEY_ELEMENTS
DICTIONARY_ELEMENTS: Final = ElementsKind.DICTIONARY_ELEMENTS
FAST_STRING_WRAPPER_ELEMENTS: Final = ElementsKind.FAST_STRING_WRAPPER_ELEMENTS
SLOW_STRING_WRAPPER_ELEMENTS: Final = ElementsKind.SLOW_STRING_WRAPPER_ELEMENTS


def kind_for(values: Iterable[object]) -> ElementsKind:
    """The narrowest kind that can hold the values, among which None is a hole."""
    level = holey = 0
    for value in values:
        if value is None:
            holey = 1
        elif level < 4 and (representation := representation_of(value)) is not SMI:
            level = 2 if representation is DOUBLE else 4
    return ElementsKind(level | holey)
