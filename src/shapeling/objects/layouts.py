"""Where fields physically are: in-object slots, and the overflow array behind them.

A layout is a subclass of an instance type with slots `f0`, `f1`... Layouts hold no script data,
so all realms share them. CPython lets an object change class only within one layout, which is
why, as in V8, an object's size is fixed when it is allocated.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.lazy import unique

from .values import Value

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

MAX_IN_OBJECT_PROPERTIES: Final = 252
SLOT_NAMES: Final = tuple(f"f{index}" for index in range(MAX_IN_OBJECT_PROPERTIES))


@unique
def layout_for(instance_type: type[JSObject], size: int) -> type[JSObject]:
    layout: Any = type(
        f"{instance_type.__name__}{size}", (instance_type,), {"__slots__": SLOT_NAMES[:size]}
    )
    layout.layout = layout
    layout.slot_count = size
    return layout  # type: ignore[no-any-return]


@unique
def classless_layout(instance_type: type[JSObject], size: int) -> type[JSObject]:
    """A layout that is itself a class for any map: its instances keep theirs in a slot.

    They cannot use inline caches until they move to their map's own class, which hides the slot.
    """
    base = layout_for(instance_type, size)
    layout: Any = type(base.__name__, (base,), {"__slots__": ("map",)})
    layout.layout = layout
    return layout  # type: ignore[no-any-return]


@cache
def slots_filler(count: int) -> Callable[[JSObject, Sequence[Value]], None]:
    """A function that stores `count` values in the first slots, in one statement."""
    targets = "".join(f"target.{name}, " for name in SLOT_NAMES[:count])
    namespace: dict[str, Any] = {}
    exec(f"def fill(target, values): {targets or '()'} = values", namespace)
    return namespace["fill"]  # type: ignore[no-any-return]


class Field:
    """The location of a value: an in-object slot, or an index into `properties`."""

    __slots__ = ("index", "read", "slot", "write")
    read: Callable[[Any], Value]
    write: Callable[[Any, Value], None]

    def __init__(self, index: int, in_object: bool) -> None:
        self.index = index
        self.slot = slot = SLOT_NAMES[index] if in_object else None
        if slot is not None:
            self.read = attrgetter(slot)
            self.write = lambda holder, value: setattr(holder, slot, value)
        else:

            def write(holder: Any, value: Value) -> None:
                holder.properties[index] = value

            self.read = lambda holder: holder.properties[index]
            self.write = write


field_at = cache(Field)
