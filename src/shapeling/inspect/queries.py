"""What the natives tell a script, for Python."""

from __future__ import annotations

from dataclasses import dataclass, fields

import shapeling
from shapeling.embed.handles import Handle
from shapeling.objects.object import JSObject

from .views import ObjectInfo, view_object

__stops__ = "anywhere"


@dataclass(frozen=True, slots=True)
class Protectors:
    """Each is True while its shortcut is safe."""

    array_iterator: bool
    array_species: bool
    concat_spreadable: bool
    map_iterator: bool
    no_elements: bool
    promise_species: bool
    set_iterator: bool
    string_iterator: bool
    string_wrapper_to_primitive: bool
    typed_array_species: bool


def _target(handle: object) -> JSObject:
    if not isinstance(handle, Handle) or not isinstance(handle._target, JSObject):
        raise TypeError(f"expected a JavaScript object, not {type(handle).__name__}")
    if not handle._target.map.heap.is_tracking:
        raise ValueError("the object is not from a shapeling.inspect.Context")
    return handle._target


def describe(handle: Handle) -> ObjectInfo:
    """How an object is stored now."""
    target = _target(handle)
    return handle._bridge.run(view_object, target)


def have_same_map(a: Handle, b: Handle) -> bool:
    return _target(a).map is _target(b).map


def protectors(context: shapeling.Context) -> Protectors:
    if not isinstance(context, shapeling.Context):
        raise TypeError(f"expected a Context, not {type(context).__name__}")
    flags = context._open_bridge().realm.protectors
    return Protectors(*(getattr(flags, each.name) for each in fields(Protectors)))
