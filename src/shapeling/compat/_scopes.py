"""The boundary of a stand-in that has live objects. No handle of ours gets past it."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import Any, Final

import shapeling

__stops__ = "in calls"

_MAX_SAFE_INTEGER: Final = 2**53 - 1


class Wrapper:
    """A script's value, in a class of the package that is stood in for."""

    _scope: Any
    _value: Any

    def __init__(self, scope: Scope, value: Any) -> None:
        vars(self).update(_scope=scope, _value=value)


class Scope:
    """A context, and a package's rules for the values that cross into and out of it."""

    def __init__(self, **options: Any) -> None:
        self.context = shapeling.Context(**options)
        self.context._keep_undefined()
        self._functions: dict[str, Any] = {}

    def apply(self, source: str, *arguments: Any, time_limit: float | None = None) -> Any:
        """Call a function of the stand-in's own, which is compiled when it is first needed."""
        if source not in self._functions:
            self._functions[source] = self.context.eval(source, filename="<stand-in>")
        return self._functions[source](*arguments, time_limit=time_limit)

    def wrap(self, value: Any) -> Any:
        if isinstance(value, shapeling.Handle | shapeling.Symbol):
            return self.wrap_reference(value)
        return None if value is shapeling.undefined else value

    def wrap_reference(self, value: Any) -> Any:
        """For an object or a symbol."""
        raise NotImplementedError

    def unwrap(self, value: Any) -> Any:
        if isinstance(value, Wrapper):
            return value._value
        if isinstance(value, dict):
            return {_as_key(key): self.unwrap(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.unwrap(item) for item in value]
        if isinstance(value, Coroutine):
            return self._unwrap_result(value)
        if isinstance(value, int) and abs(value) > _MAX_SAFE_INTEGER:
            return float(value)  # The other packages pass every int as a Number.
        return self.adapt(value) if callable(value) else value

    def adapt(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *arguments: self.unwrap(function(*map(self.wrap, arguments)))

    async def _unwrap_result(self, coroutine: Coroutine[Any, Any, Any]) -> Any:
        return self.unwrap(await coroutine)


def _as_key(key: object) -> object:
    """An int stays, so that the context refuses to merge it with its text."""
    return key if type(key) is int else str(key)
