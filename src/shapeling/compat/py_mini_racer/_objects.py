"""Live objects, which raise this package's exceptions."""

from __future__ import annotations

import re
import time
from collections.abc import Generator, Iterator, MutableMapping, MutableSequence
from datetime import datetime
from typing import Any, Final

import shapeling

from .._scopes import Scope, Wrapper
from .._shared import describe, ignore
from ._exc import (
    JSArrayIndexError,
    JSKeyError,
    JSPromiseError,
    JSTimeoutException,
    JSValueError,
    translate_errors,
)

__stops__ = "in calls"

_INDEX: Final = re.compile(r"0|[1-9][0-9]{0,8}")
_LEAST_RUNAWAY: Final = 1.0  # Seconds.
_FOR_IN: Final = "o => { const keys = []; for (keys[keys.length] in o); return keys }"
_TO_OBJECT: Final = "value => ({}).valueOf.call(value)"
_TAG_OF: Final = "value => ({}).toString.call(value)"
_BYTES_OF: Final = "view => new Uint8Array(view.buffer, view.byteOffset, view.byteLength)"


class JSUndefinedType:
    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "JSUndefined"

    __reduce__ = __repr__  # It stays the one instance.


JSUndefined: Final = JSUndefinedType()


class JSObject(Wrapper):
    _scope: RacerScope

    def __hash__(self) -> int:
        return hash(self._value)


class _Container(JSObject):
    @property
    def _handle(self) -> Any:
        return self._value

    def __getitem__(self, key: Any) -> Any:
        try:
            with translate_errors():
                return self._scope.wrap(self._handle[self._scope.unwrap(key)])
        except KeyError:
            raise JSKeyError(key) from None

    def __setitem__(self, key: Any, value: Any) -> None:
        with translate_errors():
            self._handle[self._scope.unwrap(key)] = self._scope.unwrap(value)

    def __delitem__(self, key: Any) -> None:
        try:
            with translate_errors():
                del self._handle[self._scope.unwrap(key)]
        except KeyError:
            raise JSKeyError(key) from None
        except IndexError:
            raise JSArrayIndexError("JSArray deletion out of range") from None


class JSMappedObject(_Container, MutableMapping[Any, Any]):
    """It lists what `for...in` does, and an index as an int."""

    def __iter__(self) -> Iterator[Any]:
        with translate_errors():
            keys = self._scope.apply(_FOR_IN, self._value).to_python()
        return (int(key) if _INDEX.fullmatch(key) else key for key in keys)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class JSSymbol(JSMappedObject):
    @property
    def _handle(self) -> Any:
        return self._scope.apply(_TO_OBJECT, self._value)


class JSArray(_Container, MutableSequence[Any]):
    def __len__(self) -> int:
        with translate_errors():
            return len(self._value)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return super().__getitem__(index)

    def insert(self, index: int, value: Any) -> None:
        with translate_errors():
            self._value.insert(index, self._scope.unwrap(value))


class JSFunction(JSMappedObject):
    def __call__(
        self, *args: Any, this: Any = JSUndefined, timeout_sec: float | None = None
    ) -> Any:
        scope = self._scope
        with translate_errors():
            values = scope.unwrap((this, *args))
            return scope.wrap(self._value.call(*values, time_limit=timeout_sec), timeout_sec)


class JSPromise(JSObject):
    def get(self, *, timeout: float | None = None) -> Any:
        """Run timers until it settles, for at most `timeout` seconds."""
        with translate_errors():
            if timeout is not None:
                self._wait(timeout)
            try:
                return self._scope.wrap(self._value.result())
            except shapeling.JSError as error:
                raise JSPromiseError(describe(error)) from error

    def __await__(self) -> Generator[Any, None, Any]:
        with translate_errors():
            try:
                return self._scope.wrap((yield from self._value.__await__()))
            except shapeling.JSError as error:
                raise JSPromiseError(describe(error)) from error

    def _wait(self, timeout: float) -> None:
        """Only a runaway is stopped, since that drops the timers that a later wait would need."""
        deadline = time.monotonic() + timeout
        while True:
            delay = self._scope.context.run_pending(time_limit=max(timeout, _LEAST_RUNAWAY))
            if self._value.done():
                return
            left = deadline - time.monotonic()
            if delay is None or left <= 0:
                raise JSTimeoutException("JavaScript was terminated by timeout")
            time.sleep(min(delay, left))


class RacerScope(Scope):
    def __init__(self) -> None:
        super().__init__(console=ignore, on_unhandled=ignore)

    def wrap(self, value: Any, time_limit: float | None = None) -> Any:
        """Telling what an object is can run its getters, so a call's limit holds here too."""
        if isinstance(value, shapeling.Handle | shapeling.Symbol):
            return self.wrap_reference(value, time_limit)
        return JSUndefined if value is shapeling.undefined else value

    def wrap_reference(self, value: Any, time_limit: float | None = None) -> Any:
        match value:
            case shapeling.Symbol():
                return JSSymbol(self, value)
            case shapeling.JSArray():
                return JSArray(self, value)
            case shapeling.JSFunction():
                return JSFunction(self, value)
            case shapeling.JSPromise():
                return JSPromise(self, value)
            case shapeling.JSTypedArray():
                view = self.apply(_BYTES_OF, value, time_limit=time_limit)
                return memoryview(bytes(view.to_python(time_limit=time_limit)))
        if hasattr(value, "__bytes__"):
            return memoryview(bytes(value))
        may_be_date = type(value) is shapeling.Handle
        if may_be_date and self.apply(_TAG_OF, value, time_limit=time_limit) == "[object Date]":
            moment = value.to_python(time_limit=time_limit)
            if isinstance(moment, datetime | None):  # A tag can be forged.
                return moment
        return JSMappedObject(self, value)

    def unwrap(self, value: Any) -> Any:
        if isinstance(value, JSObject) and value._scope is not self:
            raise JSValueError("the value belongs to another context")
        return shapeling.undefined if value is JSUndefined else super().unwrap(value)
