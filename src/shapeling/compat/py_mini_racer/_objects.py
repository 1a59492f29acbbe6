"""Live objects, which raise this package's exceptions."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterator, MutableMapping, MutableSequence
from typing import Any

import shapeling

from .._shared import describe, is_handle, without_bigint
from ._errors import JSKeyError, JSPromiseError, JSTimeoutException, translate_errors

__stops__ = "in calls"


class JSObject:
    def __init__(self, context: shapeling.Context, handle: Any) -> None:
        self._context = context
        self._handle = handle

    def __hash__(self) -> int:
        return hash(self._handle)


class _Container(JSObject):
    def __len__(self) -> int:
        with translate_errors():
            return len(self._handle)

    def __getitem__(self, key: Any) -> Any:
        try:
            with translate_errors():
                return wrap(self._context, self._handle[key])
        except KeyError:
            raise JSKeyError(key) from None

    def __setitem__(self, key: Any, value: Any) -> None:
        with translate_errors():
            self._handle[key] = _unwrap(value)

    def __delitem__(self, key: Any) -> None:
        with translate_errors():
            del self._handle[key]


class JSMappedObject(_Container, MutableMapping[str, Any]):
    def __iter__(self) -> Iterator[str]:
        with translate_errors():
            return iter([*self._handle])


class JSArray(_Container, MutableSequence[Any]):
    def insert(self, index: int, value: Any) -> None:
        with translate_errors():
            self._handle.insert(index, _unwrap(value))


class JSFunction(JSMappedObject):
    def __call__(self, *args: Any, this: Any = None, timeout_sec: float | None = None) -> Any:
        receiver = shapeling.undefined if this is None else _unwrap(this)
        self._context.time_limit = timeout_sec
        try:
            with translate_errors():
                return wrap(self._context, self._handle.call(receiver, *map(_unwrap, args)))
        finally:
            self._context.time_limit = None


class JSPromise(JSObject):
    def get(self, *, timeout: float | None = None) -> Any:
        """Run timers until it settles, for at most `timeout` seconds."""
        with translate_errors():
            if timeout is not None:
                self._wait(time.monotonic() + timeout)
            try:
                return wrap(self._context, self._handle.result())
            except shapeling.JSError as error:
                raise _rejection(error) from error

    def __await__(self) -> Generator[Any, None, Any]:
        with translate_errors():
            try:
                return wrap(self._context, (yield from self._handle.__await__()))
            except shapeling.JSError as error:
                raise _rejection(error) from error

    def _wait(self, deadline: float) -> None:
        while True:
            delay = self._context.run_pending()
            if self._handle.done():
                return
            left = deadline - time.monotonic()
            if delay is None or left <= 0:
                raise JSTimeoutException("JavaScript was terminated by timeout")
            time.sleep(min(delay, left))


def _rejection(error: shapeling.JSError) -> JSPromiseError:
    return JSPromiseError(f"JavaScript rejected promise with reason: {describe(error)}")


def wrap(context: shapeling.Context, value: Any) -> Any:
    if not is_handle(value):
        return value
    if isinstance(value, shapeling.JSArray):
        return JSArray(context, value)
    if isinstance(value, shapeling.JSFunction):
        return JSFunction(context, value)
    if isinstance(value, shapeling.JSPromise):
        return JSPromise(context, value)
    tag = context.call("Object.prototype.toString.call", value)
    if tag == "[object Date]":
        return value.to_python()
    if tag in ("[object ArrayBuffer]", "[object Uint8Array]"):
        return memoryview(value.to_python())
    return JSMappedObject(context, value)


def _unwrap(value: Any) -> Any:
    return value._handle if isinstance(value, JSObject) else without_bigint(value)
