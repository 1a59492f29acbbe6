"""Maps and sampled objects, as tree.js and layout.js take them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from shapeling.objects.descriptors import Descriptor
from shapeling.objects.maps import Map
from shapeling.objects.properties import AccessorPair

from ..samples import Sample
from ..wording import attribute_letters, class_name, key_text, shape_label

__stops__ = "anywhere"


def with_ancestors(maps: Iterable[Map]) -> list[Map]:
    found: dict[int, Map] = {}
    for map in maps:
        current: Map | None = map
        while current is not None and current.id not in found:
            found[current.id] = current
            current = current.back_pointer
    return [found[number] for number in sorted(found)]


def map_data(map: Map) -> dict[str, Any]:
    parent, descriptors = map.back_pointer, map.own_descriptors()
    # The page takes the rest from the parent, which keeps a long chain of maps small.
    inherited = (
        parent.count if parent and descriptors[: parent.count] == parent.own_descriptors() else 0
    )
    return {
        "id": map.id,
        "parent": parent and parent.id,
        "transition": _transition_label(parent, map),
        "label": shape_label(map),
        "className": class_name(map),
        "hasPrototype": map.prototype is not None,
        "inObject": map.in_object,
        "elementsKind": map.elements_kind.name,
        "isDictionary": map.is_dictionary,
        "inherited": inherited,
        "descriptors": [_descriptor_data(each) for each in descriptors[inherited:]],
    }


def sample_data(sample: Sample) -> dict[str, Any]:
    return {
        "properties": [[key_text(key), value] for key, value in sample.properties],
        "propertyCount": sample.property_count,
        "elements": sample.elements,
        "elementCount": sample.element_count,
    }


def _transition_label(parent: Map | None, map: Map) -> str:
    if parent is None:
        return ""
    if map.count > parent.count:
        added = map.own_descriptors()[-1]
        text = ("get " if isinstance(added.accessor, AccessorPair) else "") + key_text(added.key)
        return f"{text} [{attribute_letters(added.attributes)}]" if added.attributes else text
    if map.extensible != parent.extensible:
        return "(closed)"
    return map.elements_kind.name.removesuffix("_ELEMENTS")


def _descriptor_data(descriptor: Descriptor) -> dict[str, Any]:
    field = descriptor.field
    return {
        "key": key_text(descriptor.key),
        "attributes": attribute_letters(descriptor.attributes),
        "store": "descriptor" if field is None else "in-object" if field.slot else "properties",
        "index": field and field.index,
    }
