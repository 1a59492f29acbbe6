"""The text of `%DebugPrint`. It follows V8's, with a map's number in place of addresses."""

from __future__ import annotations

from collections.abc import Iterator

from .views import MapInfo, ObjectInfo, PropertyInfo

__stops__ = "anywhere"


def format_object(info: ObjectInfo) -> str:
    return "\n".join([*_object_lines(info), *_map_lines(info.map)])


def _object_lines(info: ObjectInfo) -> Iterator[str]:
    map, elements = info.map, info.elements
    mode = "DictionaryProperties" if map.is_dictionary else "FastProperties"
    yield f"DebugPrint: {info.description} [{map.instance_type}]"
    yield f" - map: #{map.id} ({map.elements_kind.name}) [{mode}]"
    yield f" - prototype: {info.prototype}"
    store = "FixedArray" if elements.max_number_key is None else "NumberDictionary"
    size = f"<{store}[{elements.capacity}]>"
    yield f" - elements: {size} [{elements.kind.name}], {elements.count} used"
    if elements.requires_slow_elements:
        yield "   - requires_slow_elements"
    elif elements.max_number_key is not None:
        yield f"   - max_number_key: {elements.max_number_key}"
    if map.is_dictionary:
        yield f" - properties: <NameDictionary>, {len(info.properties)} used"
    else:
        overflow = sum(each.location == "properties" for each in info.properties)
        capacity = overflow and overflow + map.unused_property_fields
        yield f" - properties: <PropertyArray[{capacity}]>"
    yield " - All own properties (excluding elements): {"
    for each in info.properties:
        yield f"    {_property_line(each, map)}"
    yield " }"
    if info.feedback is not None:
        yield f" - feedback vector: {len(info.feedback) or 'no'} slots"
        for number, slot in enumerate(info.feedback):
            yield f"   - slot #{number} {slot}"


def _property_line(info: PropertyInfo, map: MapInfo) -> str:
    flags = zip("WEC", (info.writable, info.enumerable, info.configurable), strict=True)
    attributes = f"attrs: [{''.join(letter if is_set else '_' for letter, is_set in flags)}]"
    name = info.name if info.name.isprintable() else repr(info.name)
    start = f"#{name}: {info.value}"
    if info.location == "dictionary":
        return f"{start} ({info.kind}, dict_index: {info.index}, {attributes})"
    if info.index is None or info.representation is None:
        return f"{start} (const accessor descriptor, {attributes}), location: descriptor"
    in_object = info.location == "in-object"
    field = f"data field {info.index + (0 if in_object else map.in_object_properties)}"
    details = f"{'const ' if info.is_const else ''}{field}, {info.representation.value}"
    location = "in-object" if in_object else f"properties[{info.index}]"
    return f"{start} ({details}, {attributes}), location: {location}"


def _map_lines(map: MapInfo) -> Iterator[str]:
    yield f"#{map.id}: [Map]"
    yield f" - inobject properties: {map.in_object_properties}"
    yield f" - unused property fields: {map.unused_property_fields}"
    yield f" - elements kind: {map.elements_kind.name}"
    yield f" - enum length: {'invalid' if map.enum_length is None else map.enum_length}"
    for flag, is_set in (
        ("stable_map", map.is_stable),
        ("deprecated_map", map.is_deprecated),
        ("dictionary_map", map.is_dictionary),
        ("non-extensible", not map.is_extensible),
    ):
        if is_set:
            yield f" - {flag}"
    yield f" - back pointer: {'none' if map.back_pointer is None else f'#{map.back_pointer}'}"
    yield f" - instance descriptors: {len(map.descriptors)}"
    yield f" - transitions: {len(map.transitions)}"
    yield f" - construction counter: {map.construction_counter}"
