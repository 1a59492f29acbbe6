"""Js2Py's rules for the values that cross."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from inspect import Signature, signature
from types import FunctionType, MethodType
from typing import Any

import shapeling

from .._scopes import Scope
from ._arguments import PyJs, create_argument
from ._errors import translate_errors
from ._wrapper import JsObjectWrapper
from .internals import JsException

__stops__ = "in calls"


class Js2PyScope(Scope):
    """Its methods take and give the context's own values, but for keys and what is to be stored."""

    def __init__(self, has_require: bool) -> None:
        super().__init__(
            module_root=os.getcwd() if has_require else None,
            host_globals=has_require,
            console=lambda _, text: print(text),
        )
        if has_require:
            self.context._define_require()
        names = self.context.globals
        self._to_object = names["Object"]
        self._keys = names["Object"]["keys"]
        self._tag_of = names["Object"]["prototype"]["toString"].call
        self.source_of = names["Function"]["prototype"]["toString"].call
        window = {"value": names, "writable": True, "configurable": True}
        names["Object"]["defineProperty"](names, "window", window)

    def class_of(self, value: Any) -> str:
        with translate_errors():
            return str(self._tag_of(value)).removeprefix("[object ").removesuffix("]")

    def keys(self, value: Any) -> list[str]:
        with translate_errors():
            return list(self._keys(value).to_python())

    def get(self, value: Any, key: object) -> Any:
        """A function remembers what it was read from."""
        with translate_errors():
            try:
                return self._handle(value)[_property_name(key)]
            except KeyError:
                return shapeling.undefined

    def put(self, value: Any, key: object, item: Any) -> None:
        with translate_errors():
            self._handle(value)[_property_name(key)] = self.unwrap(item)

    def call(self, function: Any, arguments: Sequence[Any]) -> Any:
        if not callable(function):
            raise JsException("TypeError: object is not a function")
        with translate_errors():
            return function(*self.unwrap(arguments))

    def _handle(self, value: Any) -> Any:
        return value if isinstance(value, shapeling.Handle) else self._to_object(value)

    def wrap_reference(self, value: Any) -> JsObjectWrapper:
        return JsObjectWrapper(self, value)

    def unwrap(self, value: Any) -> Any:
        if value is None:
            return shapeling.undefined
        if isinstance(value, PyJs | JsObjectWrapper) and value._scope is not self:
            if isinstance(value._value, shapeling.Handle):
                # Js2Py lets an object pass from one context to another. Here it goes as a copy.
                other = JsObjectWrapper(value._scope, value._value)
                return self.adapt(other) if callable(value._value) else self.unwrap(other._plain())
        return super().unwrap(value)

    def adapt(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A plain function gets a `PyJs` for each parameter. Other callables get Python values."""
        if not isinstance(function, FunctionType | MethodType):
            return super().adapt(function)
        taken = signature(function)
        is_method = isinstance(function, MethodType)
        adapted = super().adapt(function) if is_method else self._pad(function, taken)
        # By this the context knows to drop the arguments that the function does not take.
        vars(adapted)["__signature__"] = taken
        adapted.__name__ = function.__name__
        return adapted

    def _pad(self, function: Callable[..., Any], taken: Signature) -> Callable[..., Any]:
        count = sum(each.kind < each.VAR_POSITIONAL for each in taken.parameters.values())

        def call(*given: Any) -> Any:
            padded = (*given, *[shapeling.undefined] * (count - len(given)))
            return self.unwrap(function(*(create_argument(self, each) for each in padded)))

        return call


def _property_name(key: object) -> str:
    return str(key.to_string().value if isinstance(key, PyJs) else key)
