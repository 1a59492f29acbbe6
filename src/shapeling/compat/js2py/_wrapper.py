"""An object as Python code gets it from a script."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import shapeling

from .._scopes import Wrapper
from .internals import JsException

if TYPE_CHECKING:
    from ._scope import Js2PyScope

__stops__ = "in calls"


class JsObjectWrapper(Wrapper):
    """A live object, whose properties are both attributes and items. A missing one is None."""

    _scope: Js2PyScope

    def __getattr__(self, name: str) -> Any:
        if is_special(name):
            raise AttributeError(name)
        if name == "new" and callable(self._value):
            return lambda *args: self._scope.wrap(self._scope.call(self._value.new, args))
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __getitem__(self, key: object) -> Any:
        return self._scope.wrap(self._scope.get(self._value, key))

    def __setitem__(self, key: object, value: Any) -> None:
        self._scope.put(self._value, key, value)

    def __call__(self, *args: Any) -> Any:
        return self._scope.wrap(self._scope.call(self._value, args))

    def __iter__(self) -> Iterator[Any]:
        if self._kind() is None:
            name = self._scope.class_of(self._value)
            raise JsException(f"TypeError: {name} is not iterable in Python")
        yield from self._plain()

    def __len__(self) -> int:
        length = self["length"]
        return length if isinstance(length, int) else 0

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        if callable(self._value) or isinstance(self._value, shapeling.Symbol):
            return repr(self._value)
        return repr(self._plain())

    def to_dict(self) -> dict[str, Any]:
        """A deep copy. Objects that are neither plain nor arrays stay wrapped."""
        copy: dict[str, Any] = self._copy({}, {})
        return copy

    def to_list(self) -> list[Any]:
        """A deep copy, as for `to_dict`."""
        copy: list[Any] = self._copy([], {})
        return copy

    def _kind(self) -> type | None:
        """The Python type that it is copied to."""
        name = self._scope.class_of(self._value)
        if name.endswith("Array") or name == "Arguments":
            return list
        return dict if name == "Object" else None

    def _plain(self) -> Any:
        return self.to_list() if self._kind() is list else self.to_dict()

    def _copy(self, copy: Any, copies: dict[object, Any]) -> Any:
        def convert(value: Any) -> Any:
            if not isinstance(value, JsObjectWrapper):
                return value
            if value._value in copies:
                return copies[value._value]
            kind = value._kind()
            return value if kind is None else value._copy(kind(), copies)

        copies[self._value] = copy
        if isinstance(copy, list):
            copy.extend([convert(self[index]) for index in range(len(self))])
        else:
            copy.update({key: convert(self[key]) for key in self._scope.keys(self._value)})
        return copy


def is_special(name: str) -> bool:
    """Whether Python itself may be asking, as `copy` and `pickle` do of a half-made object."""
    return name in ("_value", "_scope") or (
        name.startswith("__") and name.endswith("__") and name != "__proto__"
    )
