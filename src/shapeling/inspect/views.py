"""Objects and maps as plain data. Taking a view runs no script code and changes no map."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from shapeling.objects.descriptors import Descriptor
from shapeling.objects.dictionary import NumberDictionary
from shapeling.objects.elements import elements_capacity
from shapeling.objects.function import JSCallable
from shapeling.objects.kinds import ElementsKind, Representation
from shapeling.objects.maps import Map
from shapeling.objects.modes import info_if_prototype, stored
from shapeling.objects.object import JSObject
from shapeling.objects.properties import (
    DONT_DELETE,
    DONT_ENUM,
    READ_ONLY,
    AccessorInfo,
    AccessorPair,
    LazyValue,
    Property,
    Stored,
)
from shapeling.objects.values import BigInt, ConsString, Name, PrivateName
from shapeling.runtime.errors.messages import constructor_name, describe
from shapeling.runtime.exotics.arguments import JSArguments
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import JSFunction
from shapeling.unicode.utf16 import from_utf16

from .feedback import FeedbackSlot, feedback_slots

__stops__ = "anywhere"

_LONGEST_STRING = 80


@dataclass(frozen=True, slots=True)
class PropertyInfo:
    """A named property. `value` is a short description, and None in a map's descriptors."""

    name: str
    kind: Literal["data", "accessor"]
    location: Literal["in-object", "properties", "descriptor", "dictionary"]
    index: int | None  # Of the slot, into `properties`, or a dictionary's enumeration index.
    writable: bool
    enumerable: bool
    configurable: bool
    representation: Representation | None = None
    is_const: bool | None = None
    value: str | None = None


@dataclass(frozen=True, slots=True)
class MapInfo:
    """Within one context, equal `id`s mean the same map."""

    id: int
    instance_type: str
    is_dictionary: bool
    is_deprecated: bool
    is_extensible: bool
    is_stable: bool  # No object has left it by a transition.
    elements_kind: ElementsKind
    in_object_properties: int
    unused_property_fields: int
    enum_length: int | None  # None until for-in or `Object.keys` has filled the enum cache.
    back_pointer: int | None
    transitions: tuple[int, ...]
    construction_counter: int
    descriptors: tuple[PropertyInfo, ...]


@dataclass(frozen=True, slots=True)
class ElementsInfo:
    kind: ElementsKind
    count: int  # Holes aside.
    capacity: int
    max_number_key: int | None = None  # These two are for dictionary elements.
    requires_slow_elements: bool = False


@dataclass(frozen=True, slots=True)
class ObjectInfo:
    """`str()` gives what `%DebugPrint` prints."""

    description: str
    map: MapInfo
    prototype: str
    is_prototype: bool
    properties: tuple[PropertyInfo, ...]
    elements: ElementsInfo
    feedback: tuple[FeedbackSlot, ...] | None  # For a function that a script has defined.

    @property
    def has_fast_properties(self) -> bool:
        return not self.map.is_dictionary

    def __str__(self) -> str:
        from .printing import format_object

        return format_object(self)


def view_object(holder: JSObject) -> ObjectInfo:
    map = holder.map
    if map.is_dictionary:
        properties = [_view_entry(key, entry) for key, entry in holder.properties.items()]
    else:
        properties = [
            _view_descriptor(each, summarize(stored(holder, each)))
            for each in map.own_descriptors()
        ]
    return ObjectInfo(
        description=summarize(holder),
        map=view_map(map),
        prototype="null" if map.prototype is None else summarize(map.prototype),
        is_prototype=info_if_prototype(holder) is not None,
        properties=tuple(properties),
        elements=_view_elements(holder),
        feedback=feedback_slots(holder) if isinstance(holder, JSFunction) else None,
    )


def view_map(map: Map) -> MapInfo:
    return MapInfo(
        id=map.id,
        instance_type=map.instance_type.__name__,
        is_dictionary=map.is_dictionary,
        is_deprecated=map.is_deprecated,
        is_extensible=map.extensible,
        is_stable=not (map.transitions or map.is_dictionary or map.is_deprecated),
        elements_kind=_kind_of_map(map),
        in_object_properties=map.in_object,
        unused_property_fields=map.unused_fields,
        enum_length=None if map.enum_cache is None else len(map.enum_cache),
        back_pointer=None if map.back_pointer is None else map.back_pointer.id,
        transitions=tuple(each.id for each in map.transitions.values()),
        construction_counter=map.root().construction_counter,
        descriptors=tuple(_view_descriptor(each, None) for each in map.own_descriptors()),
    )


def _kind_of_map(map: Map) -> ElementsKind:
    is_typed = issubclass(map.instance_type, JSTypedArray)
    return ElementsKind.TYPED_ARRAY_ELEMENTS if is_typed else map.elements_kind


def elements_kind(holder: JSObject) -> ElementsKind:
    if isinstance(holder, JSArguments) and hasattr(holder, "context"):
        return ElementsKind.SLOPPY_ARGUMENTS_ELEMENTS
    if isinstance(holder.elements, NumberDictionary) and not holder.map.heap.is_tracking:
        return ElementsKind.DICTIONARY_ELEMENTS  # Only the store itself says so.
    return _kind_of_map(holder.map)


def _view_elements(holder: JSObject) -> ElementsInfo:
    elements, kind = holder.elements, elements_kind(holder)
    if isinstance(holder, JSTypedArray):
        return ElementsInfo(kind, holder.current_length(), holder.current_length())
    if isinstance(elements, NumberDictionary):
        slow = elements.requires_slow_elements
        count = elements.count_keys()
        return ElementsInfo(kind, count, elements.capacity, elements.max_number_key, slow)
    capacity = elements_capacity(holder) if elements != () else 0
    return ElementsInfo(kind, len(elements) - elements.count(None), capacity)


def _flags(attributes: int) -> tuple[bool, bool, bool]:
    return not attributes & READ_ONLY, not attributes & DONT_ENUM, not attributes & DONT_DELETE


def _name(key: Name) -> str:
    return from_utf16(str(key.description if isinstance(key, PrivateName) else key))


def _view_descriptor(descriptor: Descriptor, value: str | None) -> PropertyInfo:
    name, flags, field = _name(descriptor.key), _flags(descriptor.attributes), descriptor.field
    if field is None:
        return PropertyInfo(name, "accessor", "descriptor", None, *flags, None, True, value)
    details = (descriptor.representation, descriptor.is_const, value)
    if field.slot is None:
        return PropertyInfo(name, "data", "properties", field.index, *flags, *details)
    return PropertyInfo(name, "data", "in-object", field.index, *flags, *details)


def _view_entry(key: Name, entry: Property) -> PropertyInfo:
    value = entry.value
    is_accessor = isinstance(value, AccessorPair | AccessorInfo) and type(value) is not LazyValue
    return PropertyInfo(
        _name(key),
        "accessor" if is_accessor else "data",
        "dictionary",
        entry.enumeration_index,
        *_flags(entry.attributes),
        value=summarize(value),
    )


def summarize(value: Stored) -> str:
    """A value in a few words."""
    if isinstance(value, LazyValue):
        return "<built-in, not made yet>"
    if isinstance(value, AccessorPair | AccessorInfo):
        return "<AccessorPair>" if isinstance(value, AccessorPair) else "<AccessorInfo>"
    if isinstance(value, str | ConsString):
        text = value if isinstance(value, str) else value.flatten()
        return repr(from_utf16(text[:_LONGEST_STRING])) + "..." * (len(text) > _LONGEST_STRING)
    if isinstance(value, JSArray):
        return f"<Array[{value.length}]>"
    if isinstance(value, JSCallable):
        name = value.shared.name if isinstance(value, JSFunction) else getattr(value, "name", "")
        return f"<Function {from_utf16(name)}>" if name else "<Function>"
    if isinstance(value, JSObject):
        return f"<{from_utf16(constructor_name(value))}>"
    return from_utf16(describe(value)) + "n" * isinstance(value, BigInt)
