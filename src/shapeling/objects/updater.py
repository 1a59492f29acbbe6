"""Finding the map that differs from another in more than its last property, as V8's MapUpdater.

The way from the root is walked again, from a root that has the wanted prototype and elements kind.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, NamedTuple

from shapeling.limits.stops import atomic

from .kinds import TAGGED, ElementsKind, Representation
from .maps import Map
from .properties import Accessor
from .values import Name

if TYPE_CHECKING:
    from .prototypes import PrototypeInfo

__stops__ = "anywhere"

# Slack tracking: a constructor's instances get spare slots until this many have been made.
SLACK_TRACKING_COUNT: Final = 7
SLACK: Final = 8


class Change(NamedTuple):
    """What one property is to become."""

    key: Name
    attributes: int
    accessor: Accessor | None
    representation: Representation = TAGGED


def variant(root: Map, info: PrototypeInfo | None = None, kind: ElementsKind | None = None) -> Map:
    """The root that is like this one but for its prototype or its elements kind."""
    info, kind = info or root.prototype_info, kind or root.elements_kind
    origin = root.origin or root
    if info is origin.prototype_info and kind is origin.elements_kind:
        return origin
    found = info.roots.get((origin, kind))
    if found is None:
        info.count_map()
        found = origin.copy(info)
        found.elements_kind = kind
        found.origin = origin
        if origin.construction_counter:
            origin.variants.append(found)
        info.roots[origin, kind] = found.announced()
    return found


def rebuild(map: Map, root: Map | None = None, change: Change | None = None) -> Map | None:
    """Take the transitions that led to `map` from `root`. None if an accessor is in the way."""
    path = []
    while map.back_pointer is not None:
        path.append(map)
        map = map.back_pointer
    current = root or map
    descriptors = path[0].own_descriptors() if path else []
    for step in reversed(path):
        if step.integrity_level is not None:
            current = current.closed(step.integrity_level)
            continue
        old = step.descriptors[descriptors[step.count - 1].key]
        new = Change(old.key, old.attributes, old.accessor, old.representation)
        if change is not None and change.key == old.key:
            if current.count == step.count:  # The second half of an accessor that is no more.
                continue
            new = change
        if new.accessor and not current.accepts_accessor(new.key, new.attributes, new.accessor):
            return None
        current = current.with_property(*new)
        current.descriptors[old.key].is_const &= old.is_const
    return current


def reconfigured_root(root: Map, change: Change) -> Map:
    """The root that is like this one but for one of the properties that it starts with."""
    label = (root, root.in_object, change)
    found = root.prototype_info.roots.get(label)
    if found is None:
        root.prototype_info.count_map()
        found = root.copy()
        found.descriptors, found.count, found.field_count = {}, 0, 0
        for each in root.own_descriptors():
            old = Change(each.key, each.attributes, each.accessor, each.representation)
            found.append(*(change if each.key == change.key else old))
        root.prototype_info.roots[label] = found.announced()
    return found


def start_slack_tracking(initial_map: Map) -> None:
    initial_map.construction_counter = SLACK_TRACKING_COUNT
    initial_map.variants = []


def count_construction(initial_map: Map) -> None:
    if initial_map.construction_counter > 1:
        initial_map.construction_counter -= 1
    else:
        _complete_slack_tracking(initial_map)


@atomic
def _complete_slack_tracking(initial_map: Map) -> None:
    """Give up the in-object slots that no map of the constructor's uses."""
    maps = [each for root in (initial_map, *initial_map.variants) for each in root.tree()]
    used = min(initial_map.in_object, max(each.field_count for each in maps))
    for each in maps:
        each.in_object = used
    initial_map.construction_counter = 0
    del initial_map.variants
