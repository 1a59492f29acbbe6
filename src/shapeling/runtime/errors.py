"""Error objects, and the value that a caught Python exception stands for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.named import add_named
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import DONT_ENUM, AccessorInfo
from shapeling.objects.values import Value, undefined

from .exceptions import PendingError, Throw
from .messages import describe, get_data_property
from .stack_traces import CallSite, capture_stack, format_stack, throwing_realm

if TYPE_CHECKING:
    from .realm import Realm


class JSErrorObject(JSObject):
    """An object with [[ErrorData]]. Its `stack` is captured at once but formatted when read."""

    __slots__ = ("call_sites", "header", "stack")

    call_sites: list[CallSite]
    header: str
    stack: Value | None

    def _get_stack(self) -> Value:
        if self.stack is None:
            self.stack = format_stack(self.header, self.call_sites)
        return self.stack

    def _set_stack(self, value: Value) -> bool:
        self.stack = value
        return True

    initial_properties = (("stack", DONT_ENUM, AccessorInfo(_get_stack, _set_stack)),)


def error_header(error: JSObject) -> str:
    """What `Error.prototype.toString` would say, as far as that is known without running code."""
    name, message = get_data_property(error, "name"), get_data_property(error, "message")
    parts = (
        "Error" if name is undefined else describe(name),
        "" if message is undefined else describe(message),
    )
    return ": ".join(part for part in parts if part)


def record_stack(
    realm: Realm,
    error: JSErrorObject,
    above: JSCallable | None = None,
    exception: BaseException | None = None,
) -> None:
    """Fill a new error's internal slots. Frames from the call of `above` on are left out."""
    error.header = error_header(error)
    sites = capture_stack(realm, above, exception)
    error.call_sites = sites or []
    error.stack = undefined if sites is None else None


def create_error(
    realm: Realm, kind: str, message: str, exception: BaseException | None = None
) -> JSErrorObject:
    """An error of a kind such as "TypeError"."""
    error = allocate(JSErrorObject, realm.intrinsics[f"{kind}.prototype"], 1)
    add_named(error, "message", message, DONT_ENUM)
    record_stack(realm, error, exception=exception)
    return error


def thrown_value(realm: Realm, exception: BaseException) -> Value:
    """The value of an exception in `ABRUPT`. Call it in the frame that caught the exception."""
    if isinstance(exception, Throw):
        return exception.value
    if isinstance(exception, PendingError):
        kind, message = exception.kind, exception.message
    elif isinstance(exception, RecursionError):
        kind, message = "RangeError", "Maximum call stack size exceeded"
    else:
        kind, message = "RangeError", "Out of memory"
    return create_error(throwing_realm(exception) or realm, kind, message, exception)
