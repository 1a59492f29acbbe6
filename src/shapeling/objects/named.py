"""The store of named properties, in fast mode and in dictionary mode.

Nothing here checks attributes or runs script code: that is for the internal methods.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from .dictionary import NameDictionary
from .maps import MAX_NUMBER_OF_DESCRIPTORS, Descriptor, Map, accepts_accessor
from .properties import (
    ACCESSOR_TYPES,
    READ_ONLY,
    Accessor,
    AccessorInfo,
    AccessorPair,
    Property,
    Stored,
)
from .prototypes import PrototypeInfo
from .values import Name, PrivateName

if TYPE_CHECKING:
    from .object import JSObject

FAST_PROPERTIES_SOFT_LIMIT: Final = 12
FIELDS_ADDED: Final = 3  # V8 grows the overflow array in such steps, and decides when it is full.


def find_named(holder: JSObject, key: Name) -> Property | None:
    map = holder.map
    if map.is_dictionary:
        return holder.properties.get(key)  # type: ignore[no-any-return]
    descriptor = map.descriptors.get(key)
    if descriptor is None or descriptor.number >= map.count:
        return None
    return Property(_stored(holder, descriptor), descriptor.attributes)


def _stored(holder: JSObject, descriptor: Descriptor) -> Any:
    return descriptor.accessor if descriptor.field is None else descriptor.field.read(holder)


def _accessor_in(value: Stored) -> Accessor | None:
    return value if type(value) in ACCESSOR_TYPES else None  # type: ignore[return-value]


def add_named(
    holder: JSObject, key: Name, value: Stored, attributes: int, keyed: bool = False
) -> None:
    """Add a property that is not there. `keyed` stores suggest a hash map, and give up sooner."""
    map = holder.map
    if not map.is_dictionary:
        accessor = _accessor_in(value)
        target = None if attributes or accessor else map.transitions.get(key)
        if target is None and _stays_fast(map, key, attributes, accessor, keyed):
            target = map.with_property(key, attributes, accessor)
        if target is not None:
            field = target.descriptors[key].field
            if field is None:
                pass
            elif field.slot is not None:
                setattr(holder, field.slot, value)
            elif field.index:
                holder.properties.append(value)
            else:
                holder.properties = [value]
            holder.__class__ = target.class_for(holder.layout)
            return
        normalize_properties(holder)
    dictionary = holder.properties
    dictionary[key] = Property(value, attributes)
    if dictionary.prototype_info is not None:
        dictionary.prototype_info.invalidate(key)


def _stays_fast(
    map: Map, key: Name, attributes: int, accessor: Accessor | None, keyed: bool
) -> bool:
    if map.count >= MAX_NUMBER_OF_DESCRIPTORS:
        return False
    if accessor is not None:
        return accepts_accessor(map, key, attributes, accessor)
    overflow = map.field_count - map.in_object
    limit = max(FAST_PROPERTIES_SOFT_LIMIT, map.in_object)
    return not (keyed and overflow > limit and overflow % FIELDS_ADDED == 0)


def replace_named(holder: JSObject, key: Name, value: Stored, attributes: int) -> None:
    """Give a property that is there a new value, new attributes or both."""
    map = holder.map
    if not map.is_dictionary:
        descriptor = map.descriptors[key]
        if descriptor.attributes == attributes:
            if descriptor.accessor is value:
                return
            if descriptor.field is not None and type(value) not in ACCESSOR_TYPES:
                descriptor.field.write(holder, value)  # type: ignore[arg-type]
                return
        if not isinstance(value, AccessorPair) and type(descriptor.accessor) is not AccessorPair:
            properties = own_named(holder)
            properties[key] = Property(value, attributes)
            _migrate(holder, map.root(), properties)
            return
        normalize_properties(holder)
    dictionary = holder.properties
    entry = dictionary[key]
    entry.value = value
    entry.attributes = attributes
    if dictionary.prototype_info is not None:
        dictionary.prototype_info.invalidate(key)


def remove_named(holder: JSObject, key: Name) -> None:
    dictionary = normalize_properties(holder)
    del dictionary[key]
    if dictionary.prototype_info is not None:
        dictionary.prototype_info.invalidate(key)


def own_named(holder: JSObject) -> dict[Name, Property]:
    """Every named property, in the order of creation."""
    map = holder.map
    if map.is_dictionary:
        return holder.properties  # type: ignore[no-any-return]
    return {
        descriptor.key: Property(_stored(holder, descriptor), descriptor.attributes)
        for descriptor in map.own_descriptors()
    }


def _migrate(holder: JSObject, root: Map, properties: dict[Name, Property]) -> None:
    """Move to the map that `properties` lead to from `root`."""
    steps = ((key, each.attributes, _accessor_in(each.value)) for key, each in properties.items())
    _adopt(holder, root.replay(steps, holder.map.extensible), properties)


def _adopt(holder: JSObject, target: Map, properties: dict[Name, Property]) -> None:
    holder.properties = [None] * (target.field_count - target.in_object)
    for descriptor in target.own_descriptors():
        if descriptor.field is not None:
            value: Any = properties[descriptor.key].value
            descriptor.field.write(holder, value)
    holder.__class__ = target.class_for(holder.layout)


def normalize_properties(holder: JSObject) -> NameDictionary:
    """Switch to dictionary mode."""
    map = holder.map
    if map.is_dictionary:
        return holder.properties  # type: ignore[no-any-return]
    dictionary = NameDictionary()
    dictionary.update(own_named(holder))
    for descriptor in map.own_descriptors():
        if descriptor.field is not None and descriptor.field.slot is not None:
            delattr(holder, descriptor.field.slot)
    target = map.prototype_info.dictionary_map(map.instance_type, map.extensible)
    holder.properties = dictionary
    holder.__class__ = target.class_for(holder.layout)
    return dictionary


def migrate_slow_to_fast(holder: JSObject) -> None:
    """Leave dictionary mode for a map of the object's own. Prototypes stay as they are."""
    map = holder.map
    if not map.is_dictionary:
        return
    dictionary = holder.properties
    if dictionary.prototype_info is not None or len(dictionary) > MAX_NUMBER_OF_DESCRIPTORS:
        return
    root = Map(map.prototype_info, map.instance_type, len(holder.layout.__slots__))
    _migrate(holder, root, dictionary)


def prototype_info_of(prototype: JSObject) -> PrototypeInfo:
    """Make an object ready to be a prototype: as a dictionary it reports every change."""
    dictionary = normalize_properties(prototype)
    if dictionary.prototype_info is None:
        dictionary.prototype_info = PrototypeInfo(prototype)
    return dictionary.prototype_info


def change_prototype(holder: JSObject, prototype: JSObject | None) -> None:
    info = (
        holder.map.prototype_info.null_info if prototype is None else prototype_info_of(prototype)
    )
    map = holder.map
    if not map.is_dictionary:
        root = info.root_map(map.instance_type, map.in_object).root()
        _migrate(holder, root, own_named(holder))
        return
    target = info.dictionary_map(map.instance_type, map.extensible)
    holder.__class__ = target.class_for(holder.layout)
    if holder.properties.prototype_info is not None:
        holder.properties.prototype_info.invalidate_all()


def close_named(holder: JSObject, added: int) -> None:
    """Forbid new properties, and add attributes (SEALED or FROZEN) to all that are there."""
    map = holder.map
    if map.is_dictionary:
        target = map.prototype_info.dictionary_map(map.instance_type, False)
        for key, entry in holder.properties.items():
            attributes = _restricted(key, entry.value, entry.attributes, added)
            if attributes != entry.attributes:
                replace_named(holder, key, entry.value, attributes)
    elif not added:
        target = map.non_extensible()
    elif added in map.transitions:
        target = map.transitions[added]
    else:
        steps = (
            (each.key, _restricted(each.key, each.accessor, each.attributes, added), each.accessor)
            for each in map.own_descriptors()
        )
        target = map.root().replay(steps, False)
        if target is not map:
            map.transitions[added] = target
    holder.__class__ = target.class_for(holder.layout)


def _restricted(key: Name, value: Stored | None, attributes: int, added: int) -> int:
    if type(key) is PrivateName:
        return attributes
    return attributes | (added & ~READ_ONLY if isinstance(value, AccessorPair) else added)


def lazy_property(key: Name, make: Any) -> AccessorInfo:
    """A dictionary entry that becomes the value of `make()` when it is first read."""

    def materialize(holder: JSObject) -> Any:
        value = make()
        entry = holder.properties[key]
        entry.value = value
        return value

    return AccessorInfo(materialize)
