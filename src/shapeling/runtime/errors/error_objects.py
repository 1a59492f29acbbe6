"""Error objects, and the value that a caught Python exception stands for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.named import add_named, replace_named
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import DONT_DELETE, DONT_ENUM, AccessorInfo, PropertyDescriptor
from shapeling.objects.values import PrivateName, Value, undefined

from ..operations.objects import call, define_property_or_throw
from .call_sites import CallSite, CombinatorCallSite
from .exceptions import ABRUPT, PendingError, Throw
from .messages import cannot_define, describe, get_data_property
from .stack_traces import capture_stack, format_stack, throwing_realm

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


class JSErrorObject(JSObject):
    """An object with [[ErrorData]]. Its `stack` is captured at once but formatted when read."""

    __slots__ = ("call_sites", "realm", "stack")
    class_name = "Error"

    call_sites: list[CallSite]
    realm: Realm
    stack: Value | None

    def read_stack(self, subject: JSObject | None = None) -> Value:
        if self.stack is None:
            self.stack = _prepare_stack(self.realm, subject or self, self.call_sites)
        return self.stack

    def write_stack(self, value: Value) -> bool:
        self.stack = value
        return True

    initial_properties = (("stack", DONT_ENUM, AccessorInfo(read_stack, write_stack)),)


class JSCallSite(JSObject):
    __slots__ = ("is_strict", "site")

    is_strict: bool  # It is, or has called, strict code, and so hides its function and receiver.
    site: CallSite


# Any other object that is given a stack keeps it in an error that scripts cannot reach.
_STACK_HOLDER = PrivateName("stack")
_BORROWED_STACK = AccessorInfo(
    lambda subject: subject.get(_STACK_HOLDER).read_stack(subject),
    lambda subject, value: subject.get(_STACK_HOLDER).write_stack(value),
)


def error_header(error: JSObject) -> str:
    """What `Error.prototype.toString` would say, as far as that is known without running code."""
    name, message = get_data_property(error, "name"), get_data_property(error, "message")
    parts = (
        "Error" if name is undefined else describe(name),
        "" if message is undefined else describe(message),
    )
    return ": ".join(part for part in parts if part)


def _prepare_stack(realm: Realm, subject: JSObject, sites: list[CallSite]) -> Value:
    """https://v8.dev/docs/stack-trace-api#customizing-stack-traces"""
    if _prepare_stack in realm.data:  # The script code below has read a stack itself.
        return format_stack(error_header(subject), sites)
    realm.data[_prepare_stack] = True
    try:
        for owner in filter(None, (realm, realm.creator)):
            constructor = owner.intrinsics["Error"]
            hook = constructor.get("prepareStackTrace")
            if isinstance(hook, JSCallable):
                wrapped = realm.create_array([*_wrap_call_sites(realm, sites)])
                return hook.call(hook, constructor, subject, wrapped)
        try:
            header = describe(call(realm.intrinsics["Error.prototype.toString"], subject))
        except ABRUPT:
            header = error_header(subject)
        return format_stack(header, sites)
    finally:
        del realm.data[_prepare_stack]


def _wrap_call_sites(realm: Realm, sites: list[CallSite]) -> Iterator[JSCallSite]:
    is_strict = False
    for site in sites:
        is_strict = is_strict or site.is_strict()
        wrapper = allocate(JSCallSite, realm.intrinsics["CallSitePrototype"])
        wrapper.site = site
        wrapper.is_strict = is_strict and not isinstance(site, CombinatorCallSite)
        yield wrapper


def record_stack(
    realm: Realm,
    error: JSErrorObject,
    above: JSCallable | None = None,
    exception: BaseException | None = None,
) -> None:
    """Fill a new error's internal slots. Frames from the call of `above` on are left out."""
    sites = capture_stack(realm, above, exception)
    error.realm = realm
    error.call_sites = sites or []
    error.stack = undefined if sites is None else None


def install_stack(realm: Realm, target: JSObject, above: JSCallable) -> None:
    """Give any object a `stack` property that holds the current stack."""
    found = target.find_own("stack")
    is_fixed = found is not None and found.attributes & DONT_DELETE
    accessor = JSErrorObject.initial_properties[0][2]
    if isinstance(target, JSErrorObject):
        holder = target
    else:
        holder = allocate(JSErrorObject, realm.intrinsics["Error.prototype"])
        accessor = _BORROWED_STACK
    if target.exotic:
        record_stack(realm, holder, above)
        stack = PropertyDescriptor.data(holder.read_stack(target), DONT_ENUM)
        define_property_or_throw(target, "stack", stack)
        return
    if is_fixed or not target.map.extensible:
        raise cannot_define(target, "stack")
    record_stack(realm, holder, above)
    if holder is not target:
        target.create_data_property(_STACK_HOLDER, holder)
    store = add_named if found is None else replace_named
    store(target, "stack", accessor, DONT_ENUM)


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
