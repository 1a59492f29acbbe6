"""Python's buffers of numbers, such as numpy's arrays, as typed arrays."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Sized
from typing import Any, Final

from shapeling.runtime.exotics.element_types import ELEMENT_TYPES, ElementType

__stops__ = "in calls"

_KINDS: Final = {kind.name: kind for kind in ELEMENT_TYPES}
# https://docs.python.org/3/library/struct.html#format-characters
_FAMILIES: Final = {
    **dict.fromkeys("bhilqn", "Int"),
    **dict.fromkeys("BHILQNc", "Uint"),
    **dict.fromkeys("efd", "Float"),
}
_FOREIGN_ORDERS: Final = (">", "!") if sys.byteorder == "little" else ("<",)


class Numbers:
    """The contents of a typed array, in this machine's byte order."""

    __slots__ = ("data", "kind")

    def __init__(self, name: str, data: bytes) -> None:
        self.kind = _KINDS[name]
        self.data = data


def read_buffer(value: Any) -> Numbers | bool | float | None:
    """One dimension gives `Numbers`, and none gives a scalar. None if it has no exact form."""
    try:
        view = memoryview(value)
    except (TypeError, ValueError, BufferError):
        return None
    with view:
        if getattr(value, "mask", None) is not None:  # The buffer has the masked items too.
            return None
        code = view.format.lstrip("@=<>!")
        if code == "?" and view.ndim == 0:
            return any(view.tobytes())
        if (kind := _element_type(code, view.itemsize)) is None:
            return None
        data = view.tobytes()
        if view.format.startswith(_FOREIGN_ORDERS):
            (items := array(kind.format, data)).byteswap()
            data = items.tobytes()
        if view.ndim == 0:
            item = memoryview(data).cast(kind.format)[0]
            return kind.decode(item) if kind.decode and kind.is_float else item  # type: ignore[return-value]
        # Some scalars, such as numpy's dates, show their bytes as a buffer, but have no length.
        is_row = view.ndim == 1 and isinstance(value, Sized)
        is_bytes = type(value) is memoryview and code == "B"
        return Numbers(kind.name, data) if is_row or is_bytes else None


def _element_type(code: str, size: int) -> ElementType | None:
    name = f"{_FAMILIES.get(code)}{8 * size}Array"
    return _KINDS.get(name) or _KINDS.get(f"Big{name}")
