"""The store of named properties, in fast mode and in dictionary mode.

Nothing here checks attributes or runs script code: that is for the internal methods.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from .descriptors import Descriptor, restricted_attributes
from .kinds import DOUBLE, SMI, TAGGED, representation_of
from .maps import MAX_NUMBER_OF_DESCRIPTORS, Map
from .modes import (
    accessor_in,
    append_fields,
    change_prototype,
    field_representation,
    info_if_prototype,
    migrate,
    migrate_instance,
    normalize_properties,
    prototype_info_of,
    reoptimize_if_prototype,
    set_map,
    stored,
)
from .observer import Rule
from .properties import (
    ACCESSOR_TYPES,
    DONT_DELETE,
    NONE,
    SEALED,
    Accessor,
    AccessorPair,
    LazyValue,
    Property,
    Stored,
)
from .protectors import GUARDED_KEYS
from .updater import Change, rebuild, reconfigured_root
from .values import Name, Value

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

__all__ = [
    "add_all_named",
    "add_named",
    "change_prototype",
    "close_named",
    "find_named",
    "is_closed",
    "lazy_property",
    "normalize_properties",
    "own_named",
    "prototype_info_of",
    "reconfigure",
    "remove_named",
    "replace_named",
]

FAST_PROPERTIES_SOFT_LIMIT: Final = 12
_FEW_FIELDS: Final = 4  # So few are added sooner one by one.


def find_named(holder: JSObject, key: Name) -> Property | None:
    map = holder.map
    if map.is_dictionary:
        return holder.properties.get(key)  # type: ignore[no-any-return]
    descriptor = map.descriptors.get(key)
    if descriptor is None or descriptor.number >= map.count:
        return None
    return Property(stored(holder, descriptor), descriptor.attributes)


def add_named(
    holder: JSObject, key: Name, value: Stored, attributes: int, keyed: bool = False
) -> None:
    """Add a property that is not there. `keyed` stores suggest a hash map, and give up sooner."""
    map = holder.map
    if not map.is_dictionary:
        is_usual = not (attributes or type(value) in ACCESSOR_TYPES or map.heap.is_tracking)
        target = (is_usual and map.transitions.get(key)) or _transition(
            holder, key, value, attributes, keyed
        )
        if target is not None:
            if target.own_info is not None:
                target.own_info.invalidate(key)
            field = target.descriptors[key].field
            cls = None if type(holder) is holder.layout else target.class_for(holder.layout)
            if field is None:
                pass
            elif field.slot is not None:
                setattr(holder, field.slot, value)
            elif field.index:
                holder.properties += (value,)
            else:
                holder.properties = [value]
            if cls is None:
                holder.map = target  # type: ignore[misc]
            else:
                holder.__class__ = cls
            return
    dictionary = holder.properties
    if key in GUARDED_KEYS:
        map.heap.protectors.note_own_key(map.instance_type, key)
    if dictionary.prototype_info is not None:
        dictionary.prototype_info.invalidate(key)
    dictionary.add(key, value, attributes)


def add_all_named(holder: JSObject, fields: dict[Name, Value]) -> None:
    """`add_named` for each, on a new object that no script has seen."""
    migrate_instance(holder)
    if holder.map.count + len(fields) > MAX_NUMBER_OF_DESCRIPTORS:
        normalize_properties(holder, Rule.TOO_MANY_NAMED)
    if holder.map.is_dictionary or len(fields) <= _FEW_FIELDS:
        for key, value in fields.items():
            add_named(holder, key, value, NONE)
    else:
        append_fields(holder, fields)


def _transition(
    holder: JSObject, key: Name, value: Stored, attributes: int, keyed: bool
) -> Map | None:
    """The map with the new property; None if the holder had to become a dictionary instead."""
    migrate_instance(holder)
    map, accessor = holder.map, accessor_in(value)
    if map.is_dictionary:
        return None
    if map.count >= MAX_NUMBER_OF_DESCRIPTORS:
        rule = Rule.TOO_MANY_NAMED
    elif accessor is not None and not map.accepts_accessor(key, attributes, accessor):
        rule = Rule.ACCESSOR_DIFFERS
    elif keyed and _has_too_many_fields(map) and map.transition(key) is None:
        rule = Rule.TOO_MANY_KEYED
    else:
        representation = TAGGED if accessor else field_representation(map, value)
        return map.with_property(key, attributes, accessor, representation)
    normalize_properties(holder, rule, key)
    return None


def _has_too_many_fields(map: Map) -> bool:
    limit = max(FAST_PROPERTIES_SOFT_LIMIT, map.in_object)
    return map.field_count - map.in_object > limit and not (map.unused_fields or map.own_info)


def replace_named(holder: JSObject, key: Name, value: Stored, attributes: int) -> None:
    """Give a property that is there a new value, new attributes or both."""
    map = holder.map
    if map.is_deprecated:
        migrate_instance(holder)
        map = holder.map
    if map.is_dictionary:
        if (info := holder.properties.prototype_info) is not None:
            info.invalidate(key)
        holder.properties.put(key, value, attributes)
        return
    descriptor = map.descriptors[key]
    is_data = descriptor.field is not None and type(value) not in ACCESSOR_TYPES
    if not is_data and descriptor.attributes == attributes and descriptor.accessor == value:
        return
    if map.own_info is not None:
        map.own_info.invalidate(key)
    if descriptor.attributes != attributes or not is_data:
        _redefine(holder, descriptor, value, attributes)
    elif map.heap.is_tracking:
        _store_tracked(holder, descriptor, value)
    else:
        descriptor.field.write(holder, value)  # type: ignore[union-attr, arg-type]


def _store_tracked(holder: JSObject, descriptor: Descriptor, value: Any) -> None:
    descriptor.is_const = False
    old = descriptor.representation
    new = old.generalized(representation_of(value))
    if old is SMI and new is DOUBLE and descriptor.number >= holder.map.root().count:
        reconfigure(holder, descriptor.key, value, descriptor.attributes)
    else:
        descriptor.representation = new
        descriptor.field.write(holder, value)  # type: ignore[union-attr]


def _redefine(holder: JSObject, old: Descriptor, value: Stored, attributes: int) -> None:
    map, key = holder.map, old.key
    if isinstance(value, AccessorPair):
        if not isinstance(old.accessor, AccessorPair):
            rule = Rule.DATA_TO_ACCESSOR
        elif (
            old.number < map.count - 1
            or old.attributes != attributes
            or not value.completes(old.accessor)
        ):
            rule = Rule.ACCESSOR_REPLACED
        elif not map.accepts_accessor(key, attributes, value):
            rule = Rule.ACCESSOR_DIFFERS
        else:
            set_map(holder, map.with_property(key, attributes, value))
            return
    # Compiled code gains from keeping a function fast when its `prototype` is made read-only.
    elif old.number >= map.root().count or not (map.heap.is_tracking or map.own_info):
        reconfigure(holder, key, value, attributes)
        return
    else:
        rule = Rule.UNSHARED_RECONFIGURED
    normalize_properties(holder, rule, key).put(key, value, attributes)
    if rule is not Rule.UNSHARED_RECONFIGURED:
        reoptimize_if_prototype(holder)


def reconfigure(holder: JSObject, key: Name, value: Stored, attributes: int) -> None:
    """Move a fast object that is no prototype to the map in which one data property differs."""
    map, accessor = holder.map, accessor_in(value)
    old, root = map.descriptors[key], map.root()
    representation = TAGGED if accessor else field_representation(map, value)
    if old.field is not None:
        representation = representation.generalized(old.representation)
    if attributes == old.attributes and not map.extensible:
        # The transitions are to be the ones that it took before it was sealed.
        first = map
        while first.back_pointer is not None and first.back_pointer.count > old.number:
            first = first.back_pointer
        attributes = first.descriptors[key].attributes
    change = Change(key, attributes, accessor, representation)
    if old.number < root.count:
        root = reconfigured_root(root, change)
    target = rebuild(map, root, change)
    if target is None:
        attributes |= old.attributes & DONT_DELETE
        normalize_properties(holder, Rule.ACCESSOR_DIFFERS, key).put(key, value, attributes)
        return
    migrate(holder, target, old.number, value)


def remove_named(holder: JSObject, key: Name) -> None:
    dictionary = normalize_properties(holder, Rule.DELETE, key)
    if (info := dictionary.prototype_info) is not None:
        info.invalidate(key)
    dictionary.delete(key)
    if info is not None:
        reoptimize_if_prototype(holder)


def own_named(holder: JSObject) -> dict[Name, Property]:
    """Every named property, in the order of creation."""
    map = holder.map
    if map.is_dictionary:
        return holder.properties  # type: ignore[no-any-return]
    return {
        descriptor.key: Property(stored(holder, descriptor), descriptor.attributes)
        for descriptor in map.own_descriptors()
    }


def is_closed(holder: JSObject, level: int) -> bool:
    """Whether every named property already has the attributes of an integrity level."""
    if holder.map.is_dictionary and level == SEALED and not holder.properties.count_keys(SEALED):
        return True
    return all(
        restricted_attributes(key, each.value, each.attributes, level) == each.attributes
        for key, each in own_named(holder).items()
    )


def close_named(holder: JSObject, level: int) -> None:
    """Forbid new properties, and add attributes (SEALED or FROZEN) to all that are there."""
    migrate_instance(holder)
    map, info = holder.map, info_if_prototype(holder)
    if not map.is_dictionary:
        target = map.closed(level)
        for descriptor in map.own_descriptors() if info and level else ():
            if target.descriptors[descriptor.key].attributes != descriptor.attributes:
                info.invalidate(descriptor.key)  # type: ignore[union-attr]
        set_map(holder, target)
        return
    for key, entry in holder.properties.items():
        attributes = restricted_attributes(key, entry.value, entry.attributes, level)
        if attributes != entry.attributes:
            replace_named(holder, key, entry.value, attributes)
    if map.heap.is_tracking:
        set_map(holder, map.closed(level))
    else:
        set_map(holder, map.prototype_info.dictionary_map(map.instance_type, False))


def lazy_property(key: Name, make: Callable[[], Value]) -> Accessor:
    """A dictionary entry that becomes the value of `make()` when it is first read."""

    def materialize(holder: JSObject) -> Value:
        entry = holder.properties[key]
        entry.value = value = make()
        return value

    return LazyValue(materialize)
