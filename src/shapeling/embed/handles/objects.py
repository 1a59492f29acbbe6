"""An object as a mapping."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping, Sequence
from typing import Any

from shapeling.objects import object as engine
from shapeling.objects.keys import enumerable_own_keys
from shapeling.runtime.errors.error_objects import JSErrorObject
from shapeling.runtime.errors.messages import constructor_name
from shapeling.unicode.utf16 import from_utf16

from .base import Handle

__stops__ = "anywhere"

# What an error keeps, but does not enumerate. The last two are a SuppressedError's.
_ERROR_PARTS = ("cause", "errors", "error", "suppressed")


def listed_names(target: engine.JSObject) -> Sequence[str]:
    """What `Object.keys` gives, and for an error also the properties that say what went wrong."""
    names = enumerable_own_keys(target)
    if not isinstance(target, JSErrorObject):
        return names
    parts = filter(target.has_own_property, _ERROR_PARTS)
    return list(dict.fromkeys(("name", "message", *parts, *names)))


class JSObject(Handle, MutableMapping[str, Any]):
    """An object as a mapping. It lists what `Object.keys` does, and finds what `in` does.

    A function that is read from it remembers it as `this`.
    """

    __slots__ = ()

    def __iter__(self) -> Iterator[str]:
        return map(from_utf16, self._bridge.run(listed_names, self._target))

    def __len__(self) -> int:
        return len(self._bridge.run(listed_names, self._target))

    def clear(self) -> None:
        for name in list(self):  # An error goes on listing its name.
            del self[name]

    def __bool__(self) -> bool:
        """An instance of a class is true, as in Python, though it may list nothing."""
        return len(self) > 0 or self._bridge.run(constructor_name, self._target) != "Object"

    def _equals(self, other: object) -> bool:
        return dict(self) == other if isinstance(other, dict) else super()._equals(other)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        from .interop import numpy_array

        return numpy_array(dict(self), dtype, copy)
