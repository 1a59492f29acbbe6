"""Classes that are only fields. `dataclasses` would take a sixth of the engine's start-up."""

from __future__ import annotations

from typing import Any, TypeVar, dataclass_transform

__stops__ = "anywhere"

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def record(declared: type[T]) -> type[T]:
    """Gives a class a slot and a parameter for each annotation, after those of its base.

    `FIELDS` has their names. Only the last class in a line of them may have defaults.
    """
    own = tuple(declared.__annotations__)
    fields = (*getattr(declared, "FIELDS", ()), *own)
    made: dict[str, Any] = {}
    stores = "; ".join(f"self.{name} = {name}" for name in fields)
    exec(f"def __init__(self, {', '.join(fields)}): {stores}", globals(), made)
    members = dict(vars(declared))
    made["__init__"].__defaults__ = tuple([members.pop(name) for name in own if name in members])
    for name in ("__dict__", "__weakref__"):
        members.pop(name, None)
    members |= {**made, "__slots__": own, "FIELDS": fields}
    return type(declared.__name__, declared.__bases__, members)
