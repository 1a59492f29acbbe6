"""What `using`, `await using` and the disposable stacks have in common.

https://tc39.es/proposal-explicit-resource-management/#sec-operations-on-disposable-objects
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.named import add_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import Oddball, Value, undefined

from ..coroutines.async_functions import Awaiting
from ..coroutines.promises import rejected_promise, to_native_promise
from ..errors.error_objects import create_error, thrown_value
from ..errors.exceptions import ABRUPT, Throw, type_error
from ..errors.messages import not_a_function
from .objects import call, get_method

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


class DisposeCapability:
    __slots__ = ("resources",)

    def __init__(self) -> None:
        # How to dispose of each, and whether to await that. None is `await using x = null`.
        self.resources: list[tuple[Callable[[], Value] | None, bool]] = []

    def add(self, realm: Realm, value: Value, is_async: bool) -> None:
        """AddDisposableResource, for a value that has its own method."""
        if isinstance(value, Oddball):
            if is_async:
                self.resources.append((None, True))
            return
        if not isinstance(value, JSObject):
            raise type_error("An object is expected with `using` declarations")
        key = symbols.async_dispose if is_async else symbols.dispose
        if method := get_method(realm, value, key):
            dispose = partial(call, method, value)
        elif is_async and (method := get_method(realm, value, symbols.dispose)):
            dispose = partial(_dispose_to_promise, realm, method, value)
        else:
            raise not_a_function(key)
        self.defer(dispose, is_async)

    def defer(self, dispose: Callable[[], Value], is_async: bool) -> None:
        self.resources.append((dispose, is_async))

    def dispose(self, realm: Realm, error: BaseException | None) -> None:
        """DisposeResources, when none of them is async.

        `error` is the block's abrupt completion, which the caller goes on raising unless this
        raises something else.
        """
        failure: Throw | None = None
        resources = self.resources
        while resources:
            dispose, _ = resources.pop()
            assert dispose is not None
            try:
                dispose()
            except ABRUPT as new:
                failure = _suppress(realm, thrown_value(realm, new), failure or error)
        if failure is not None:
            raise failure

    def dispose_async(self, realm: Realm, error: BaseException | None) -> Awaiting[None]:
        """DisposeResources, with `error` as in `dispose`."""
        failure: Throw | None = None
        needs_await = has_awaited = False
        resources = self.resources
        while resources:
            dispose, is_async = resources.pop()
            if dispose is None:
                needs_await = True
                continue
            if not is_async and needs_await and not has_awaited:
                yield undefined
                needs_await = False
            try:
                result = dispose()
                if is_async:
                    has_awaited = True
                    yield result
            except ABRUPT as new:
                failure = _suppress(realm, thrown_value(realm, new), failure or error)
        if needs_await and not has_awaited:
            yield undefined
        if failure is not None:
            raise failure


def _dispose_to_promise(realm: Realm, method: JSCallable, resource: Value) -> Value:
    """A sync method standing in for an async one: what it returns is not awaited."""
    try:
        method.call(method, resource)
    except ABRUPT as error:
        return rejected_promise(realm, thrown_value(realm, error))
    return to_native_promise(realm, undefined)


def _suppress(realm: Realm, thrown: Value, earlier: BaseException | None) -> Throw:
    if not isinstance(earlier, ABRUPT):
        return Throw(thrown)
    error = create_error(realm, "SuppressedError", "An error was suppressed during disposal")
    add_named(error, "error", thrown, DONT_ENUM)
    add_named(error, "suppressed", thrown_value(realm, earlier), DONT_ENUM)
    return Throw(error)
