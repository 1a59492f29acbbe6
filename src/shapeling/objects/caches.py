"""Inline caches, as attributes of a map's class.

Compiled code loads `o.x` as `o.p_x` and stores it as `o.w_x`. The first time, that raises
AttributeError, and the fallback comes here to put the right descriptor on the class. From then
on CPython's own inline caches do the work. What cannot be cached simply keeps raising.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, Final

from .layouts import Field
from .maps import MAX_NUMBER_OF_DESCRIPTORS
from .modes import has_own_class, make_prototypes_fast, migrate_instance
from .named import add_named, find_named, replace_named
from .object import JSObject
from .properties import (
    ACCESSOR_TYPES,
    NONE,
    READ_ONLY,
    AccessorInfo,
    AccessorPair,
    Property,
    SlotAccessor,
)
from .prototypes import TRANSITIONS, PrototypeInfo
from .values import Name, Value, undefined

__stops__ = "anywhere"

# A prototype's property that has been rewritten this often is no longer cached by value.
MAX_REWRITES: Final = 3
# V8 gives a small function its feedback vector in time for this call.
FIRST_RECORDED_RUN: Final = 10

# An overflow field's attribute has a twin with its index, for `o.properties[o.ip_x]` to use.
INDEX_PREFIX: Final = "i"

_UNSAFE = re.compile(r"[^A-Za-z0-9]")


def python_name(name: str) -> str:
    """Escape any string, injectively, to ASCII that may follow a prefix in an identifier."""
    if name.isascii() and (name.isalnum() or name.isidentifier()):
        return name.replace("_", "__")
    return _UNSAFE.sub(lambda found: "__" if found[0] == "_" else f"_{ord(found[0]):x}_", name)


def _chain(receiver: JSObject) -> Iterator[PrototypeInfo]:
    info = receiver.map.prototype_info
    while info.prototype is not None:
        yield info
        info = info.prototype.map.prototype_info


def _inherited(receiver: JSObject, key: Name) -> tuple[list[PrototypeInfo], Property | None] | None:
    """The prototypes that a lookup visits and what it finds; None if that cannot be cached."""
    visited = []
    for info in _chain(receiver):
        assert info.prototype is not None
        if info.prototype.intercepts(key) or not info.values_are_stable:
            return None
        visited.append(info)
        found = find_named(info.prototype, key)
        if found is not None:
            return visited, found
    return visited, None


def _install(
    receiver: JSObject, key: Name, attribute: str, handler: object, visited: list[PrototypeInfo]
) -> None:
    cls = type(receiver)
    if not visited and cls.__dict__.get(attribute) is handler:
        return  # Its slot was unset. Storing it again would cost CPython its own caches.
    for info in visited:
        info.add_dependent(key, cls, attribute)
    setattr(cls, attribute, handler)


def meet_receiver(receiver: JSObject, runs: int) -> None:
    """What one of V8's inline caches does to the receiver, at a site that has run so often."""
    migrate_instance(receiver)
    if runs >= FIRST_RECORDED_RUN:
        make_prototypes_fast(receiver)


def meet_hot_receiver(receiver: JSObject) -> None:
    """The same in compiled code, which is hot, and comes here only on a miss."""
    map = receiver.map
    if not (map.prototype_info.should_be_fast or map.heap.is_tracking):
        make_prototypes_fast(receiver)


def cache_load(receiver: JSObject, key: Name, attribute: str, data_only: bool = False) -> None:
    """Teach the receiver's class to load `key`. A stand-in for a primitive wants `data_only`."""
    if receiver.intercepts(key) or not has_own_class(receiver):
        return
    map = receiver.map
    visited: list[PrototypeInfo] = []
    if map.is_dictionary:
        handler: object = _dictionary_loader(key)
    elif (descriptor := map.find(key)) is not None:
        if descriptor.field is not None:
            handler = _field_handler(receiver, descriptor.field, attribute)
        elif isinstance(descriptor.accessor, AccessorInfo):
            slot = descriptor.accessor.slot
            handler = getattr(type(receiver), slot) if slot else property(descriptor.accessor.get)
        else:
            handler = _getter_handler(descriptor.accessor)
    else:
        lookup = _inherited(receiver, key)
        if lookup is None:
            return
        visited, found = lookup
        if found is None:
            handler = undefined
        elif isinstance(found.value, AccessorPair):
            if data_only:
                return
            handler = _getter_handler(found.value)
            # A built-in getter may say that all it does is read an internal slot.
            slot = getattr(getattr(found.value.getter, "call", None), "slot", "")
            handler = getattr(type(receiver), slot, handler)
        elif isinstance(found.value, AccessorInfo):
            holder: Any = visited[-1].prototype
            handler = property(lambda _: found.read(holder, holder))
        elif visited[-1].rewrites.get(key, 0) >= MAX_REWRITES and not data_only:
            handler = _forwarder(visited.pop(), key)
        else:
            handler = found.value
    _install(receiver, key, attribute, handler, visited)


def load_cached(receiver: JSObject, key: Name, attribute: str) -> Value:
    """[[Get]] through an inline cache, for the fixed keys that the runtime itself reads."""
    value: Value | None = getattr(receiver, attribute, None)
    if value is not None:
        return value
    cache_load(receiver, key, attribute)
    return receiver.get(key)


def cache_inherited(receiver: JSObject, key: Name, attribute: str) -> None:
    """Teach the receiver's class the data property that its prototypes have for `key`."""
    visited, found = (has_own_class(receiver) and _inherited(receiver, key)) or ([], None)
    if found is None or type(found.value) in ACCESSOR_TYPES:
        return
    if visited[-1].rewrites.get(key, 0) < MAX_REWRITES:
        _install(receiver, key, attribute, found.value, visited)


def _field_handler(receiver: JSObject, field: Field, attribute: str) -> object:
    if field.slot is not None:
        return getattr(receiver.layout, field.slot)
    setattr(type(receiver), INDEX_PREFIX + attribute, field.index)
    return property(field.read, field.write)


def _getter_handler(pair: Any) -> object:
    getter = pair.getter
    if getter is None:
        return undefined
    call = getter.call
    return property(lambda receiver: call(getter, receiver))


def _forwarder(info: PrototypeInfo, key: Name) -> property:
    holder: Any = info.prototype
    return property(lambda receiver: holder.get(key, receiver))


def _dictionary_loader(key: Name) -> property:
    def load(receiver: Any) -> Any:
        entry = receiver.properties.get(key)
        if entry is None:  # Most likely a method, which the prototype has.
            prototype = receiver.map.prototype
            return undefined if prototype is None else prototype.get(key, receiver)
        if type(entry.value) in ACCESSOR_TYPES:
            return receiver.get(key)
        return entry.value

    return property(load)


def cache_store(receiver: JSObject, key: Name, attribute: str) -> bool:
    """Teach the receiver's class to store `key`; False if the store must take the general path."""
    map = receiver.map
    if receiver.intercepts(key) or map.own_info is not None or not has_own_class(receiver):
        return False
    visited: list[PrototypeInfo] = []
    if map.is_dictionary:
        # The handler refuses whatever it cannot do, so this store is not sure to succeed.
        if attribute not in type(receiver).__dict__:
            setattr(type(receiver), attribute, _dictionary_storer(key))
        return False
    descriptor = map.find(key)
    handler: object = None
    if descriptor is None:
        lookup = _inherited(receiver, key)
        if lookup is None:
            return False
        visited, found = lookup
        if found is not None and isinstance(found.value, AccessorPair):
            handler = _setter_handler(found.value)
        elif _may_add(receiver, found, 1):
            handler = _transition_handler(receiver, key, attribute)
    elif descriptor.attributes & READ_ONLY:
        return False
    elif descriptor.field is not None and map.heap.is_tracking:
        attributes = descriptor.attributes
        handler = property(None, lambda holder, new: replace_named(holder, key, new, attributes))
    elif descriptor.field is not None:
        handler = _field_handler(receiver, descriptor.field, attribute)
    elif isinstance(descriptor.accessor, SlotAccessor):
        handler = getattr(type(receiver), str(descriptor.accessor.slot))
    elif isinstance(descriptor.accessor, AccessorPair):
        handler = _setter_handler(descriptor.accessor)
    if handler is None:
        return False
    _install(receiver, key, attribute, handler, visited)
    if descriptor is None:
        make_prototypes_fast(map.prototype)
    return True


def _may_add(receiver: JSObject, inherited: Property | None, count: int) -> bool:
    map = receiver.map
    if not map.extensible or map.own_info or map.count + count > MAX_NUMBER_OF_DESCRIPTORS:
        return False
    return inherited is None or not (
        inherited.attributes & READ_ONLY or isinstance(inherited.value, AccessorPair)
    )


def _setter_handler(pair: AccessorPair) -> property | None:
    setter = pair.setter
    if setter is None:
        return None
    call = setter.call

    def store(receiver: JSObject, value: Value) -> None:
        call(setter, receiver, value)

    return property(None, store)


def _transition_handler(receiver: JSObject, key: Name, attribute: str) -> property:
    if receiver.map.heap.is_tracking:  # Which map comes next depends on the value.
        return property(None, lambda holder, value: add_named(holder, key, value, NONE))
    map = receiver.map.with_property(key)
    target = map.class_for(receiver.layout)
    map.prototype_info.add_dependent(TRANSITIONS, type(receiver), attribute)
    field = map.descriptors[key].field
    assert field is not None
    slot = field.slot

    def add_in_object(holder: JSObject, value: Value) -> None:
        setattr(holder, slot, value)  # type: ignore[arg-type]
        holder.__class__ = target

    def add_first_overflow(holder: JSObject, value: Value) -> None:
        holder.properties = [value]
        holder.__class__ = target

    def add_overflow(holder: JSObject, value: Value) -> None:
        holder.properties += (value,)
        holder.__class__ = target

    if slot is not None:
        return property(None, add_in_object)
    return property(None, add_overflow if field.index else add_first_overflow)


def _dictionary_storer(key: Name) -> property:
    def store(receiver: Any, value: Value) -> None:
        dictionary = receiver.properties
        entry = dictionary.get(key)
        if (
            entry is None
            or entry.attributes & READ_ONLY
            or dictionary.prototype_info is not None
            or type(entry.value) in ACCESSOR_TYPES
        ):
            raise AttributeError
        entry.value = value

    return property(None, store)


def cache_transitions(receiver: JSObject, keys: Sequence[str], attribute: str) -> None:
    """Cache, as `attribute`, the class that a run of plain stores to `keys` would end in.

    An object may jump there at once if nothing can see it before the stores are done. Where a
    store could do anything but add an in-object field, the class is the one it has.
    """
    if not has_own_class(receiver):
        return
    map = receiver.map
    visited: list[tuple[Name, list[PrototypeInfo]]] = []
    possible = not map.is_dictionary and map.field_count + len(keys) <= map.in_object
    for key in keys:
        lookup = None if receiver.intercepts(key) else _inherited(receiver, key)
        if not possible or lookup is None or map.find(key) is not None:
            possible = False
            break
        visited.append((key, lookup[0]))
        possible = _may_add(receiver, lookup[1], len(keys))
    if possible:
        make_prototypes_fast(map.prototype)
        map = map.replay((key, NONE, None) for key in keys)
        # The stores then make no call, at which a stop would leave the other fields unset.
        for key in keys:
            slot = getattr(receiver.layout, str(map.descriptors[key].field.slot))  # type: ignore[union-attr]
            setattr(map.class_for(receiver.layout), f"w_{python_name(key)}", slot)
    for name, infos in [*visited, (TRANSITIONS, [map.prototype_info])]:
        for info in infos:
            info.add_dependent(name, type(receiver), attribute)
    setattr(type(receiver), attribute, map.class_for(receiver.layout))


def cache_define(receiver: JSObject, key: Name, attribute: str) -> bool:
    """Teach the receiver's class to define a new field, which no prototype has a say in."""
    map = receiver.map
    private = type(key) is not str
    if map.is_dictionary or (not private and receiver.intercepts(key)) or map.find(key):
        return False
    if not _may_add(receiver, None, 1) or not has_own_class(receiver):
        return False
    setattr(type(receiver), attribute, _transition_handler(receiver, key, attribute))
    return True


def cache_own_field(receiver: JSObject, key: Name, attribute: str) -> None:
    """Teach the receiver's class to load and store a field that it has."""
    descriptor = receiver.map.find(key)
    if descriptor is None or descriptor.field is None or receiver.map.heap.is_tracking:
        return
    if has_own_class(receiver):
        setattr(type(receiver), attribute, _field_handler(receiver, descriptor.field, attribute))
