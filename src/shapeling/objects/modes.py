"""Moving an object to another map, and between fast mode and dictionary mode."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

from .descriptors import Descriptor
from .dictionary import NameDictionary
from .kinds import TAGGED, ElementsKind, Representation, representation_of
from .layouts import SLOT_NAMES, slots_filler
from .maps import MAX_NUMBER_OF_DESCRIPTORS, Map
from .observer import Rule
from .properties import ACCESSOR_TYPES, NONE, Accessor, LazyValue, Stored
from .prototypes import PrototypeInfo
from .updater import rebuild, variant
from .values import Key, Name, Value

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

# A class costs as much as a few dozen lookups, so a map that may be short-lived has to earn it.
USES_BEFORE_CLASS: Final = 8
MAX_PROPERTIES_WITHOUT_CLASS: Final = 12
# Each return to fast mode copies every property, so a prototype that is used as a table stops.
MAX_REOPTIMIZATIONS: Final = 16


def stored(holder: JSObject, descriptor: Descriptor) -> Any:
    return descriptor.accessor if descriptor.field is None else descriptor.field.read(holder)


def accessor_in(value: Stored) -> Accessor | None:
    return value if type(value) in ACCESSOR_TYPES else None  # type: ignore[return-value]


def field_representation(map: Map, value: Stored) -> Representation:
    return representation_of(value) if map.heap.is_tracking else TAGGED


def set_map(holder: JSObject, target: Map) -> None:
    """The holder's fields must already be where `target` has them."""
    if type(holder) is holder.layout:
        holder.map = target  # type: ignore[misc]
    else:
        holder.__class__ = target.class_for(holder.layout)


def has_own_class(holder: JSObject) -> bool:
    """Whether the holder's class is its map's, and so may cache. Being asked often makes it so."""
    if type(holder) is holder.layout:
        map = holder.map
        map.uses += 1
        if map.uses < USES_BEFORE_CLASS and map.count < MAX_PROPERTIES_WITHOUT_CLASS:
            return False
        cls = map.class_for(holder.layout)
        del holder.map
        holder.__class__ = cls
    return True


def migrate(holder: JSObject, target: Map, number: int = 0, value: Stored | None = None) -> None:
    """Move to a fast map that has the same keys. The property `number` may get a new `value`."""
    map = holder.map
    if value is not None or target.in_object != map.in_object:
        values = [stored(holder, each) for each in map.own_descriptors()]
        if value is not None:
            values[number] = value
        _move(holder, target, values)
    else:
        set_map(holder, target)


def append_fields(holder: JSObject, fields: dict[Name, Value]) -> None:
    """Add plain properties to a fast object at once, so that the maps on the way need no class."""
    map = holder.map
    values = [*(stored(holder, each) for each in map.own_descriptors()), *fields.values()]
    for key, value in fields.items():
        map = map.with_property(key, NONE, None, field_representation(map, value))
    _move(holder, map, values)


def _move(holder: JSObject, target: Map, values: list[Any]) -> None:
    """`values` has an item for each of the target's descriptors."""
    pairs = zip(target.own_descriptors(), values, strict=True)
    fields = [value for descriptor, value in pairs if descriptor.field is not None]
    _switch(holder, target, fields[: target.in_object], fields[target.in_object :])


def _switch(holder: JSObject, target: Map, slots: Sequence[Value], properties: object) -> None:
    """Change the fields and the map in one step."""
    cls = None if type(holder) is holder.layout else target.class_for(holder.layout)
    if slots:
        slots_filler(len(slots))(holder, slots)
    holder.properties = properties
    if cls is None:
        holder.map = target  # type: ignore[misc]
    else:
        holder.__class__ = cls


def migrate_instance(holder: JSObject) -> None:
    """Leave a deprecated map for its replacement."""
    if holder.map.is_deprecated:
        _move_or_normalize(holder, rebuild(holder.map))


def _move_or_normalize(holder: JSObject, target: Map | None) -> bool:
    if target is None:
        normalize_properties(holder, Rule.ACCESSOR_DIFFERS)
    else:
        migrate(holder, target)
    return target is not None


def report(holder: JSObject, rule: Rule, key: Key | None = None) -> None:
    observer = holder.map.heap.observer
    if observer is not None:
        observer.normalized(holder, rule, key)


def normalize_properties(
    holder: JSObject, rule: Rule | None = None, key: Key | None = None
) -> NameDictionary:
    """Switch to dictionary mode. Without a `rule` it is the engine's own business."""
    map = holder.map
    if map.is_dictionary:
        return holder.properties  # type: ignore[no-any-return]
    if rule is not None:
        report(holder, rule, key)
    dictionary = NameDictionary()
    dictionary.prototype_info = map.own_info
    for descriptor in map.own_descriptors():
        dictionary.add(descriptor.key, stored(holder, descriptor), descriptor.attributes)
    target = map.prototype_info.dictionary_map(map.instance_type, map.extensible, map.elements_kind)
    _switch(holder, target, (), dictionary)
    for slot in SLOT_NAMES[: min(map.field_count, map.in_object)]:
        delattr(holder, slot)
    if map.own_info is not None:
        _unshare(holder)
    return dictionary


def _unshare(holder: JSObject) -> None:
    """Give a dictionary a map of its own, as V8 does. Only an inspector can tell."""
    if holder.map.heap.is_tracking:
        set_map(holder, holder.map.copy().announced())


def migrate_slow_to_fast(holder: JSObject, in_object: bool = True) -> None:
    """Leave dictionary mode for a map of the object's own, if one can describe it."""
    if not holder.map.is_dictionary:
        return
    dictionary: NameDictionary = holder.properties
    info = dictionary.prototype_info
    if len(dictionary) > MAX_NUMBER_OF_DESCRIPTORS or (info and not info.values_are_stable):
        return
    for entry in [each for each in dictionary.values() if type(each.value) is LazyValue]:
        entry.read(holder, holder)
    map = holder.map
    if not map.is_dictionary:  # Making those values has seen to it.
        return
    target = map.copy()
    target.is_dictionary = False
    target.in_object = holder.slot_count if in_object else 0
    target.own_info = info
    for key, entry in dictionary.items():
        value = entry.value
        target.append(key, entry.attributes, accessor_in(value), field_representation(map, value))
    _shed_class(holder)
    _move(holder, target.announced(), dictionary.copy_values())


def _shed_class(holder: JSObject) -> None:
    """A map that is one object's own has a successor for each addition, none worth a class."""
    map, layout = holder.map, holder.layout
    if "map" in layout.__slots__:
        holder.__class__ = layout
        holder.map = map  # type: ignore[misc]


def info_if_prototype(holder: JSObject) -> PrototypeInfo | None:
    map = holder.map
    return holder.properties.prototype_info if map.is_dictionary else map.own_info


def prototype_info_of(prototype: JSObject) -> PrototypeInfo:
    """Make an object ready to be a prototype. Until it is used, it is a dictionary."""
    map = prototype.map
    if map.own_info is not None and map.own_info.should_be_fast:
        return map.own_info
    dictionary = normalize_properties(prototype, Rule.PROTOTYPE)
    if dictionary.prototype_info is None:
        dictionary.prototype_info = PrototypeInfo(prototype)
        _unshare(prototype)
    return dictionary.prototype_info


def make_prototypes_fast(start: Value | None) -> None:
    """A lookup is about to be cached, so the prototypes from `start` on are done being set up."""
    holder: Any = start
    while hasattr(holder, "map"):
        info = info_if_prototype(holder)
        if info is not None:
            if info.should_be_fast:
                return
            info.should_be_fast = True
            if info.heap.is_tracking or not _has_unmade_values(holder):
                migrate_slow_to_fast(holder)
        holder = holder.map.prototype


def _has_unmade_values(holder: JSObject) -> bool:
    """A fast map would need all of a built-in prototype's methods, most of which are never used."""
    entries = holder.properties.values() if holder.map.is_dictionary else ()
    return any(type(each.value) is LazyValue for each in entries)


def reoptimize_if_prototype(holder: JSObject) -> None:
    info = info_if_prototype(holder)
    if info is not None and info.should_be_fast:
        info.reoptimizations += 1
        if info.reoptimizations <= MAX_REOPTIMIZATIONS or info.heap.is_tracking:
            migrate_slow_to_fast(holder)


def change_prototype(holder: JSObject, prototype: JSObject | None) -> None:
    map = holder.map
    info = map.prototype_info.null_info if prototype is None else prototype_info_of(prototype)
    if (own_info := info_if_prototype(holder)) is not None:
        own_info.invalidate_all()
    if map.own_info is not None:
        set_map(holder, map.copy(info).announced())
    elif map.is_dictionary or not _move_or_normalize(
        holder, rebuild(map, variant(map.root(), info))
    ):
        set_map(holder, info.dictionary_map(map.instance_type, map.extensible, map.elements_kind))
        _unshare(holder)


def change_elements_kind(holder: JSObject, kind: ElementsKind) -> None:
    map = holder.map
    if kind is map.elements_kind:
        return
    if kind.is_fast and hasattr(holder, "annex") and (site := holder.annex.allocation_site):
        site.kind = site.kind.generalized(kind)
    has_transitions = (
        map.elements_kind.is_fast or map.elements_kind is ElementsKind.FAST_STRING_WRAPPER_ELEMENTS
    )
    if has_transitions and not map.is_dictionary and map.own_info is None:
        if _move_or_normalize(holder, rebuild(map, variant(map.root(), kind=kind))):
            return
    target = holder.map.copy()
    target.elements_kind = kind
    set_map(holder, target.announced())
