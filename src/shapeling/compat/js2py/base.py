"""Objects, and how values cross between them and Python."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import signature
from types import FunctionType, MethodType
from typing import Any

import shapeling

from .._shared import headline, is_handle, without_bigint
from .internals import JsException

__stops__ = "in calls"

__all__ = ["JsObjectWrapper", "PyJsException"]

PyJsException = JsException


class JsObjectWrapper:
    """A live object, whose properties are both attributes and items. A missing one is None."""

    _handle: Any
    _scope: _Scope

    def __init__(self, scope: _Scope, handle: Any) -> None:
        vars(self).update(_scope=scope, _handle=handle)

    def __getattr__(self, name: str) -> Any:
        if _is_special(name):
            raise AttributeError(name)
        if name == "new" and isinstance(self._handle, shapeling.JSFunction):
            return lambda *args: self._scope.call(self._handle.new, args)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __getitem__(self, key: object) -> Any:
        try:
            with _errors():
                return self._scope.wrap(self._handle[str(key)])
        except KeyError:
            return None

    def __setitem__(self, key: object, value: Any) -> None:
        with _errors():
            self._handle[str(key)] = self._scope.unwrap(value)

    def __call__(self, *args: Any) -> Any:
        if not isinstance(self._handle, shapeling.JSFunction):
            raise JsException("TypeError: object is not a function")
        return self._scope.call(self._handle, args)

    def __iter__(self) -> Iterator[Any]:
        yield from self._plain()

    def __len__(self) -> int:
        length = self["length"]
        return length if isinstance(length, int) else 0

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return repr(self._handle if callable(self._handle) else self._plain())

    def to_dict(self) -> dict[str, Any]:
        """A deep copy. Objects that are neither plain nor arrays stay wrapped."""
        copy: dict[str, Any] = self._copy({}, {})
        return copy

    def to_list(self) -> list[Any]:
        """A deep copy, as for `to_dict`."""
        copy: list[Any] = self._copy([], {})
        return copy

    def _plain(self) -> Any:
        return self.to_list() if self._scope.kind(self._handle) is list else self.to_dict()

    def _copy(self, copy: Any, copies: dict[object, Any]) -> Any:
        def convert(value: Any) -> Any:
            if not isinstance(value, JsObjectWrapper):
                return value
            if value._handle in copies:
                return copies[value._handle]
            kind = self._scope.kind(value._handle)
            return value if kind is None else value._copy(kind(), copies)

        copies[self._handle] = copy
        if isinstance(copy, list):
            copy.extend([convert(self[index]) for index in range(len(self))])
        else:
            copy.update({key: convert(self[key]) for key in self._scope.keys(self._handle)})
        return copy


class _Scope:
    """A context, and Js2Py's rules for the values that cross into and out of it."""

    def __init__(self) -> None:
        self.context = shapeling.Context(host_globals=False, console=lambda _, text: print(text))
        names = self.context.globals
        self.keys = names["Object"]["keys"]
        self.source_of = names["Function"]["prototype"]["toString"].call
        self._tag_of = names["Object"]["prototype"]["toString"].call

    def kind(self, handle: Any) -> type | None:
        """The Python type that an object is copied to."""
        tag = self._tag_of(handle).removeprefix("[object ").removesuffix("]")
        if tag.endswith("Array") or tag == "Arguments":
            return list
        return dict if tag == "Object" else None

    def call(self, function: Any, arguments: tuple[Any, ...]) -> Any:
        with _errors():
            return self.wrap(function(*self.unwrap(arguments)))

    def wrap(self, value: Any) -> Any:
        return JsObjectWrapper(self, value) if is_handle(value) else value

    def unwrap(self, value: Any) -> Any:
        if value is None:
            return shapeling.undefined
        if isinstance(value, JsObjectWrapper):
            if value._scope is self:
                return value._handle
            # Js2Py lets an object pass from one context to another. Here it goes as a copy.
            if not callable(value._handle):
                return self.unwrap(value._plain())
        if isinstance(value, dict):
            return {str(key): self.unwrap(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.unwrap(item) for item in value]
        if callable(value):
            return self._adapt(value)
        return without_bigint(value)

    def _adapt(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            return self.unwrap(function(*map(self.wrap, arguments)))

        if isinstance(function, FunctionType | MethodType):
            # By this the context knows to drop the arguments that the function does not take.
            vars(call)["__signature__"] = signature(function)
        return call


def _is_special(name: str) -> bool:
    """Whether Python itself may be asking, as `copy` and `pickle` do of a half-made object."""
    return name in ("_handle", "_scope") or (
        name.startswith("__") and name.endswith("__") and name != "__proto__"
    )


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except shapeling.JSError as error:
        if error.__cause__ is not None:
            raise error.__cause__ from None  # A Python function's exception comes out as itself.
        raise JsException(headline(error)) from error
