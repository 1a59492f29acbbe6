"""The first thing that tells two maps apart."""

from __future__ import annotations

from itertools import zip_longest

from shapeling.objects.descriptors import Descriptor
from shapeling.objects.maps import Map
from shapeling.objects.properties import AccessorPair

from ..v8_model.inline_caches import Shape
from ..v8_model.strings import is_string_map
from .model import Difference
from .wording import a, attribute_letters, class_name, key_text, plural

__stops__ = "anywhere"


def first_difference(usual: Shape, other: Shape) -> Difference:
    """What `other` has that `usual` has not, in the order in which an object comes by it."""
    if is_string_map(usual) and is_string_map(other):
        return Difference("string kind", f"is {_type_text(other)}, not {_type_text(usual)}")
    if isinstance(usual, str) or isinstance(other, str):
        return Difference("type", f"is {_type_text(other)}, not {_type_text(usual)}")
    if other.prototype is not usual.prototype:
        theirs, ours = class_name(other), class_name(usual)
        if theirs == ours:
            return Difference("prototype", f"inherits from another object, though also {ours}")
        return Difference("prototype", f"is {a(theirs)}, not {a(ours)}")
    if other.instance_type is not usual.instance_type:
        return Difference("type", f"is another kind of {other.instance_type.class_name.lower()}")
    if other.is_dictionary != usual.is_dictionary:
        text = "is a dictionary" if other.is_dictionary else "is fast, not a dictionary"
        return Difference("dictionary mode", text)
    return _property_difference(usual, other) or _storage_difference(usual, other)


def _type_text(shape: Shape) -> str:
    return a(shape if isinstance(shape, str) else class_name(shape))


def _property_difference(usual: Map, other: Map) -> Difference | None:
    for ours, theirs in zip_longest(usual.own_descriptors(), other.own_descriptors()):
        if ours is not None and other.find(ours.key) is None:
            return Difference("missing key", f"lacks `{key_text(ours.key)}`")
        if theirs is not None and usual.find(theirs.key) is None:
            return Difference("missing key", f"has an extra `{key_text(theirs.key)}`")
        if ours.key != theirs.key:
            return Difference(
                "order", f"has `{key_text(theirs.key)}` before `{key_text(ours.key)}`"
            )
        if usual.extensible == other.extensible and (text := _details_text(ours, theirs)):
            return Difference("attributes", f"has `{key_text(ours.key)}` {text}")
    return None


def _details_text(ours: Descriptor, theirs: Descriptor) -> str | None:
    was, now = ours.accessor, theirs.accessor
    if isinstance(was, AccessorPair) and isinstance(now, AccessorPair):
        if (was.getter, was.setter) != (now.getter, now.setter):
            return "with another getter or setter"
    elif isinstance(was, AccessorPair) or isinstance(now, AccessorPair):
        return "as an accessor" if isinstance(now, AccessorPair) else "as data, not an accessor"
    if ours.attributes != theirs.attributes:
        letters = attribute_letters(theirs.attributes), attribute_letters(ours.attributes)
        return "as [{}], not [{}]".format(*letters)
    return None


def _storage_difference(usual: Map, other: Map) -> Difference:
    if other.extensible != usual.extensible:
        text = "is open to new keys" if other.extensible else "is frozen, sealed or non-extensible"
        return Difference("attributes", text)
    if other.elements_kind is not usual.elements_kind:
        kinds = other.elements_kind.name, usual.elements_kind.name
        return Difference("elements kind", "has {}, not {}".format(*kinds))
    if other.in_object != usual.in_object:
        slots = plural(other.in_object, "in-object slot")
        return Difference("allocation", f"was born with {slots}, not {usual.in_object}")
    return Difference("unshared map", "has the same layout, in another transition tree")
