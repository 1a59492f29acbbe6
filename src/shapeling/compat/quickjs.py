"""Stands in for the quickjs package."""

from __future__ import annotations

import builtins
import gc
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final
from urllib.parse import quote

import shapeling

from ._scopes import Scope, Wrapper
from ._shared import JSONCodec, describe, headline, ignore

__stops__ = "in calls"

__all__ = ["Context", "Function", "JSException", "Object", "StackOverflow"]

_STACK_OVERFLOW: Final = "RangeError: Maximum call stack size exceeded"


class JSException(Exception):
    """The script threw, does not parse, or ran into a limit."""


class StackOverflow(JSException):
    pass


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except shapeling.TimeLimitError as error:
        raise JSException("InternalError: interrupted") from error
    except shapeling.MemoryLimitError as error:
        raise JSException("InternalError: out of memory") from error
    except shapeling.JSError as error:
        kind = StackOverflow if headline(error) == _STACK_OVERFLOW else JSException
        raise kind(describe(error)) from error


class Object(Wrapper):
    """An object or a symbol."""

    _scope: _Scope

    def __call__(self, *args: Any) -> Any:
        if not isinstance(self._value, shapeling.JSFunction):
            raise JSException("TypeError: not a function")
        with _errors():
            result = self._value.call(shapeling.undefined, *self._scope.unwrap(args))
        return self._scope.wrap(result)

    def json(self) -> str | None:
        with _errors():
            text: str | None = self._scope.wrap(self._scope.codec.stringify(self._value))
        return text


class _Scope(Scope):
    def __init__(self) -> None:
        super().__init__(host_globals=False, on_unhandled=ignore)
        self.codec = JSONCodec(self.context)

    def wrap_reference(self, value: Any) -> Object:
        return Object(self, value)


class _Engine:
    """What Context and Function share."""

    def __init__(self, scope: _Scope) -> None:
        self._scope = scope
        self._engine = scope.context

    @property
    def globalThis(self) -> Object:
        return Object(self._scope, self._engine.globals)

    def add_callable(self, global_name: str, callable: Callable[..., Any]) -> None:
        if not builtins.callable(callable):
            raise TypeError("Argument must be callable.")
        with _errors():
            self._engine.globals[global_name] = self._scope.adapt(callable)

    def set_time_limit(self, limit: float) -> None:
        """Seconds for each call. A negative number lifts the limit."""
        self._engine.time_limit = limit if limit > 0 else None

    def set_memory_limit(self, limit: int) -> None:
        """Bytes. A negative number lifts the limit."""
        self._engine.memory_limit = limit if limit > 0 else None

    def set_max_stack_size(self, limit: int) -> None:
        """Has no effect: the stack's depth is fixed."""

    def execute_pending_job(self) -> bool:
        """Always False, since promise jobs run before each call returns."""
        return False

    def gc(self) -> None:
        gc.collect()


class Context(_Engine):
    def __init__(self) -> None:
        super().__init__(_Scope())
        self._module_count = 0

    def eval(self, code: str) -> Any:
        with _errors():
            return self._scope.wrap(self._engine.eval(code, filename="<input>"))

    def module(self, code: str) -> None:
        """Run an ES module."""
        self._module_count += 1  # The same URL would run only once.
        with _errors():
            self._engine.import_module(f"data:text/javascript,{quote(code)}#{self._module_count}")

    def get(self, name: str) -> Any:
        with _errors():
            return self._scope.wrap(self._engine.globals.get(name))

    def set(self, name: str, value: Any) -> None:
        with _errors():
            self._engine.globals[name] = self._scope.unwrap(value)

    def parse_json(self, text: str) -> Any:
        with _errors():
            return self._scope.wrap(self._scope.codec.parse(text))


class Function(_Engine):
    """The global function `name` that `code` defines. Objects cross as JSON."""

    def __init__(self, name: str, code: str, *, own_executor: bool = False) -> None:
        self._context = Context()
        super().__init__(self._context._scope)
        self._context.eval(code)
        self._function = self._context.get(name)

    def __call__(self, *args: Any, run_gc: bool = True) -> Any:
        result = self._function(*map(self._convert, args))
        return json.loads(result.json() or "null") if isinstance(result, Object) else result

    def _convert(self, value: object) -> Any:
        if isinstance(value, str | int | float | None):
            return value
        return self._context.parse_json(json.dumps(value))
