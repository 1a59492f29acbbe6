"""https://tc39.es/ecma262/#sec-async-function-objects

Async code is a Python generator in which `x = yield v` means `x = await v`. That goes for
compiled functions and modules, and for the built-ins that await.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from shapeling.objects.values import Value, undefined

from ..errors.async_frames import AsyncCode
from ..errors.error_objects import thrown_value
from ..errors.exceptions import ABRUPT, Throw
from ..functions.function_objects import JSFunction
from .promises import JSPromise, new_promise, try_await

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

T = TypeVar("T")
Awaiting: TypeAlias = Generator[Value, Value, T]


class AsyncActivation(AsyncCode):
    """A call of async code, which reacts to each promise that the code awaits."""

    __slots__ = ("body", "promise")

    body: Awaiting[Any]
    promise: JSPromise

    def next_link(self) -> object:
        return self.promise

    def on_fulfilled(self, value: Any, thrown: Throw | None = None) -> None:
        promise = self.promise
        while True:
            try:
                awaited = self.body.send(value) if thrown is None else self.body.throw(thrown)
            except StopIteration as end:
                value = end.value
                break
            except ABRUPT as error:
                promise.reject(thrown_value(promise.realm, error))
                return
            thrown = try_await(promise.realm, awaited, self)
            if thrown is None:
                return
        promise.resolve(undefined if value is None else value)

    def on_rejected(self, reason: Value) -> None:
        self.on_fulfilled(None, Throw(reason))


def start_async(realm: Realm, body: Awaiting[Any]) -> JSPromise:
    """https://tc39.es/ecma262/#sec-asyncblockstart"""
    activation = AsyncActivation()
    activation.body = body
    activation.promise = promise = new_promise(realm)
    activation.on_fulfilled(None)
    return promise


def call_async_function(callee: JSFunction, this: Value, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-runtime-semantics-evaluateasyncfunctionbody"""
    shared = callee.shared
    return start_async(shared.realm, shared.body(callee, this, *arguments))
