"""Where a refused value lay. It is searched for afterwards, so that copying keeps no paths."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from ..handles import Handle
from .substitutes import Members

if TYPE_CHECKING:
    from ..arguments import Subject

__stops__ = "in calls"

_STEPS_SHOWN: Final = 8  # At each end of a long path.
_MAX_KEY_LENGTH: Final = 60
_MEMBER: Final = object()


class _Place(NamedTuple):
    value: Any
    key: Any
    holder: int | None  # Its position among the places, if this is not one of the first.


def find_place(
    wanted: object, values: Sequence[object], subject: Subject, substitutes: Mapping[int, object]
) -> str:
    """Such as `argument 1[4031]["price"]`. `substitutes` is by the `id` of the original."""
    places = [_Place(value, number, None) for number, value in enumerate(values)]
    seen = set()
    for position, place in enumerate(places):  # The list grows meanwhile.
        value = place.value
        while value is not wanted and id(value) in substitutes and id(value) not in seen:
            seen.add(id(value))
            value = substitutes[id(value)]
        if value is wanted:
            return _spell(place, places, subject)
        if id(value) not in seen:
            seen.add(id(value))
            places += (_Place(item, key, position) for key, item in _contents(value))
    return "a place that has changed meanwhile"


def _contents(value: Any) -> Iterable[tuple[object, object]]:
    if isinstance(value, Handle):
        return ()
    if isinstance(value, set | frozenset | Members):
        return ((_MEMBER, member) for member in value)
    if isinstance(value, list | tuple):
        return enumerate(value)
    return value.items() if isinstance(value, dict) else ()


def _spell(place: _Place, places: list[_Place], subject: Subject) -> str:
    keys: deque[object] = deque()
    while place.holder is not None:
        keys.appendleft(place.key)
        place = places[place.holder]
    steps = [_spell_step(key) for key in keys]
    if len(steps) > 2 * _STEPS_SHOWN:
        steps[_STEPS_SHOWN:-_STEPS_SHOWN] = ["..."]
    return subject(place.key) + "".join(steps)


def _spell_step(key: object) -> str:
    if key is _MEMBER:
        return "{a member}"
    if isinstance(key, str):
        return f"[{json.dumps(key[:_MAX_KEY_LENGTH], ensure_ascii=False)}]"
    return f"[{key!r}]"
