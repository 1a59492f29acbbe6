"""Instructions that read and write properties. They fill no inline cache: cold code needs none."""

from __future__ import annotations

from typing import Any

from shapeling.objects import feedback as seen
from shapeling.objects.caches import meet_receiver, python_name
from shapeling.objects.feedback import site_name
from shapeling.objects.modes import make_prototypes_fast
from shapeling.objects.object import JSObject
from shapeling.objects.properties import ACCESSOR_TYPES
from shapeling.objects.values import Value

from ..operations import keyed_access
from ..operations.objects import create_data_property_or_throw, get_v
from ..sites.properties import (
    classify_access,
    classify_primitive,
    classify_store,
    classify_stored,
    store_by_cache,
)
from .activations import RUN, Activation, Op, instruction

__stops__ = "anywhere"


@instruction
def load_named(op: Op, frame: Activation) -> Any:
    _, operand, name, slot, position = op
    base = RUN[operand[0]](operand, frame)
    frame.position = position
    return get_named(frame, base, name, slot)


def get_named(frame: Activation, base: Value, name: str, slot: int) -> Any:
    if frame.routine.is_library:
        return _get_original(frame, base, name, slot)
    if not isinstance(base, JSObject):
        frame.seen[slot] |= classify_primitive(base)
        return get_v(frame.realm, base, name)
    if base.exotic and base.intercepts(name):
        frame.seen[slot] |= seen.OTHER
        return base.get(name)
    if not (map := base.map).prototype_info.should_be_fast:
        meet_receiver(base, frame.routine.count_run(slot))
        map = base.map
    if map.is_dictionary:
        entry = base.properties.get(name)
        if entry is not None and type(entry.value) not in ACCESSOR_TYPES:
            frame.seen[slot] |= seen.DICTIONARY_ENTRY
            return entry.value
    elif (found := map.descriptors.get(name)) and found.number < map.count and found.field:
        frame.seen[slot] |= seen.OBJECT if found.field.slot else seen.OVERFLOW_FIELD
        return found.field.read(base)
    frame.seen[slot] |= seen.OBJECT
    return base.get(name)


def _get_original(frame: Activation, base: Value, name: str, slot: int) -> Any:
    from ..sites.originals import OriginalLoadSite

    offset = frame.routine.bytecode.site_offsets[slot]
    return frame.link(site_name("load", offset), OriginalLoadSite, name).load(base)


@instruction
def store_named(op: Op, frame: Activation) -> Any:
    _, holder, name, operand, is_strict, slot, position = op
    base, value = RUN[holder[0]](holder, frame), RUN[operand[0]](operand, frame)
    frame.position = position
    map = base.map if isinstance(base, JSObject) and not base.exotic else None
    if map is not None and keyed_access.store_plain(base, name, value, keyed=False):
        frame.seen[slot] |= classify_stored(map, base.map, name)
        if not map.prototype_info.should_be_fast and map is not base.map and not map.own_info:
            make_prototypes_fast(map.prototype)  # As a store's cache does for a transition.
    else:
        attribute = f"w_{python_name(name)}"
        frame.seen[slot] |= store_by_cache(frame.realm, base, name, attribute, value, is_strict)
    return value


@instruction
def define_named(op: Op, frame: Activation) -> None:
    _, holder, name, operand, slot, position = op
    target, value = RUN[holder[0]](holder, frame), RUN[operand[0]](operand, frame)
    frame.position = position
    frame.seen[slot] = seen.OBJECT
    if target.exotic or target.find_own(name) is not None or not target.add_property(name, value):
        create_data_property_or_throw(target, name, value)


@instruction
def load_keyed(op: Op, frame: Activation) -> Value:
    _, holder, index, slot, position = op
    base, key = RUN[holder[0]](holder, frame), RUN[index[0]](index, frame)
    frame.position = position
    kind = classify_access(base, key)
    frame.seen[slot] |= kind
    if kind == seen.ELEMENT:
        return base.elements[key]  # type: ignore[no-any-return]
    return keyed_access.load_keyed(frame.realm, base, key)


@instruction
def store_keyed(op: Op, frame: Activation) -> Any:
    _, holder, index, operand, is_strict, slot, position = op
    base, key = RUN[holder[0]](holder, frame), RUN[index[0]](index, frame)
    value = RUN[operand[0]](operand, frame)
    frame.position = position
    frame.seen[slot] |= classify_store(base, key, value)
    keyed_access.store_keyed(frame.realm, base, key, value, is_strict)
    return value
