"""The one way from Python into a realm, for a context and for all of its handles."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.arrays import JSArray
from shapeling.runtime.conversions import to_string
from shapeling.runtime.entry import enter
from shapeling.runtime.errors import create_error, thrown_value
from shapeling.runtime.exceptions import ABRUPT
from shapeling.runtime.messages import constructor_name, describe
from shapeling.runtime.promises import JSPromise
from shapeling.runtime.proxies import JSProxy
from shapeling.runtime.realm import Realm
from shapeling.syntax.source import ParseError
from shapeling.unicode.utf16 import from_utf16

from . import handles
from .callbacks import CallbackError
from .console import show_thrown
from .errors import JSError, JSSyntaxError
from .faults import describe_fault
from .inbound import InboundCopier
from .outbound import OutboundCopier
from .primitives import primitive_to_python

T = TypeVar("T")

# Each call from a callback back into its context takes C stack, which has no guard of its own.
MAX_NESTED_ENTRIES: Final = 100


class Bridge:
    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self._lock = threading.RLock()  # Threads take turns.
        self._depth = 0

    @property
    def is_running(self) -> bool:
        """Whether the caller is a callback, with script code below it."""
        with self._lock:
            return self._depth > 0

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call engine code, and then the promise jobs, unless a script is still mid-call."""
        with self._lock:
            self._depth += 1
            try:
                if self._depth == 1:
                    return enter(lambda: self._run_and_drain(function, arguments))
                if self._depth > MAX_NESTED_ENTRIES:
                    raise RecursionError("too many calls between Python and JavaScript")
                return self._run(function, arguments)
            finally:
                self._depth -= 1

    def _run_and_drain(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            result = self._run(function, arguments)
        except JSError:
            self._drain()
            raise
        self._drain()
        return result

    def _drain(self) -> None:
        agent = self.realm.agent
        self._run(agent.run_jobs, ())
        agent.unhandled_rejections.clear()  # Python may yet ask any promise for its result.

    def _run(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        cause: Exception | None = None
        try:
            try:
                return function(*arguments)
            except ABRUPT as abrupt:
                value = thrown_value(self.realm, abrupt)
                error = self._describe_thrown(value)
                cause = value.exception if isinstance(value, CallbackError) else None
            except ParseError as early:
                error = self._describe_syntax_error(early)
        except (OSError, RecursionError):
            raise  # The console could not write, or a callback has no stack left for a report.
        except Exception as fault:
            error, cause = JSError("InternalError", describe_fault(fault)), fault
        raise error from cause

    def _describe_thrown(self, value: Value) -> JSError:
        if not isinstance(value, JSObject):
            return JSError("", from_utf16(describe(value)), "", primitive_to_python(value))
        name, message, stack = (_read_text(value, key) for key in ("name", "message", "stack"))
        if name is None and message is None:
            message = show_thrown(value)
        elif name is None:
            name = from_utf16(constructor_name(value))
        return JSError(name or "", message or "", stack or "", self.to_python(value))

    def _describe_syntax_error(self, early: ParseError) -> JSSyntaxError:
        value = create_error(self.realm, "SyntaxError", early.message)
        value.stack = f"{early.excerpt()}\nSyntaxError: {early.message}"
        message, stack = from_utf16(early.message), from_utf16(value.stack)
        error = JSSyntaxError("SyntaxError", message, stack, self.to_python(value))
        error.filename = from_utf16(early.source.filename)
        error.line, error.column = early.source.locate(early.offset)
        return error

    def to_python(self, value: Value, receiver: Value = undefined) -> Any:
        """A primitive's value or an object's handle. A function is to get `receiver` as `this`."""
        if not isinstance(value, JSObject):
            return primitive_to_python(value)
        if isinstance(value, JSCallable):
            return handles.JSFunction(self, value, receiver)
        if isinstance(value, JSPromise):
            return handles.JSPromise(self, value)
        target: JSObject | None = value
        while isinstance(target, JSProxy):  # Unlike IsArray, this takes a revoked proxy.
            target = target.target
        return (handles.JSArray if isinstance(target, JSArray) else handles.JSObject)(self, value)

    def copy_to_python(self, value: Value) -> Any:
        return self.run(OutboundCopier(self).copy, value)

    def from_python(self, value: object) -> Value:
        return self.all_from_python((value,))[0]

    def all_from_python(self, values: Iterable[object]) -> list[Value]:
        with self._lock:
            return list(map(InboundCopier(self).copy, values))


def _read_text(error: JSObject, key: str) -> str | None:
    """A string property of a thrown object, whose getter may throw in turn."""
    try:
        value = error.get(key)
    except ABRUPT:
        return None
    return from_utf16(to_string(value)) if isinstance(value, str | ConsString) else None
