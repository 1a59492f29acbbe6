"""Async iterators, and the adapter that makes one of a sync iterator."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined

from ..errors.async_frames import AsyncLink
from ..errors.error_objects import thrown_value
from ..errors.exceptions import ABRUPT, Throw, type_error
from ..errors.messages import describe, not_iterable
from ..operations.conversions import to_boolean
from ..operations.iteration import (
    IteratorRecord,
    create_iterator_result,
    get_iterator_from_method,
    require_iterator_result,
)
from ..operations.objects import call, call_with, get_method, require_callable
from .async_functions import Awaiting
from .generators import missing_throw_method
from .promises import JSPromise, new_promise, try_await

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


class AsyncIteratorRecord:
    """Each of the iterator's methods gives something to await."""

    __slots__ = ("done", "iterator", "next_method", "realm")

    def __init__(self, realm: Realm, iterator: JSObject, next_method: Value) -> None:
        self.realm = realm
        self.iterator = iterator
        self.next_method = next_method
        self.done = False

    def next(self, *arguments: Value) -> Value:
        return call_with(require_callable(self.next_method), self.iterator, arguments)

    def method(self, name: str) -> Callable[..., Value] | None:
        """`return` or `throw`, bound to the iterator."""
        method = get_method(self.realm, self.iterator, name)
        return None if method is None else partial(call, method, self.iterator)


class AsyncFromSyncIteratorRecord(AsyncIteratorRecord):
    """https://tc39.es/ecma262/#sec-async-from-sync-iterator-objects

    No script can reach the adapter, so it needs no object of its own.
    """

    __slots__ = ("sync",)

    def __init__(self, sync: IteratorRecord) -> None:
        super().__init__(sync.realm, sync.iterator, sync.next_method)
        self.sync = sync

    def next(self, *arguments: Value) -> Value:
        return self._forward("next", *arguments)

    def method(self, name: str) -> Callable[..., Value]:
        return partial(self._forward, name)

    def _forward(self, name: str, *arguments: Value) -> JSPromise:
        realm, sync = self.realm, self.sync
        promise = new_promise(realm)
        try:
            if name == "next":
                result = sync.next(*arguments)
            elif (method := super().method(name)) is not None:
                result = require_iterator_result(method(*arguments))
            elif name == "return":
                value = arguments[0] if arguments else undefined
                promise.resolve(create_iterator_result(realm, value, True))
                return promise
            else:
                sync.close()
                raise missing_throw_method()
            done = to_boolean(result.get("done"))
            value = result.get("value")
        except ABRUPT as error:
            promise.reject(thrown_value(realm, error))
            return promise
        continuation = _Continuation(promise, done, None if done or name == "return" else sync)
        if thrown := try_await(realm, value, continuation):
            continuation.on_rejected(thrown.value)
        return promise


class _Continuation(AsyncLink):
    """https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation"""

    __slots__ = ("close_on_rejection", "done", "promise")

    def __init__(
        self, promise: JSPromise, done: bool, close_on_rejection: IteratorRecord | None
    ) -> None:
        self.promise = promise
        self.done = done
        self.close_on_rejection = close_on_rejection

    def next_link(self) -> object:
        return self.promise

    def on_fulfilled(self, value: Value) -> None:
        self.promise.resolve(create_iterator_result(self.promise.realm, value, self.done))

    def on_rejected(self, reason: Value) -> None:
        if self.close_on_rejection is not None:
            self.close_on_rejection.abandon(Throw(reason))
        self.promise.reject(reason)


def get_async_iterator_from_method(
    realm: Realm, iterable: Value, method: JSCallable
) -> AsyncIteratorRecord:
    iterator = method.call(method, iterable)
    if not isinstance(iterator, JSObject):
        raise type_error("Result of the Symbol.asyncIterator method is not an object")
    return AsyncIteratorRecord(realm, iterator, iterator.get("next"))


def find_async_iterator(realm: Realm, iterable: Value) -> Callable[[], AsyncIteratorRecord] | None:
    """Looks up the iterable's method, and gives what will call it."""
    method = get_method(realm, iterable, symbols.async_iterator)
    if method is not None:
        return partial(get_async_iterator_from_method, realm, iterable, method)
    sync = get_method(realm, iterable, symbols.iterator)
    if sync is None:
        return None
    return lambda: AsyncFromSyncIteratorRecord(get_iterator_from_method(realm, iterable, sync))


def get_async_iterator(
    realm: Realm, iterable: Value, position: int | None = None
) -> AsyncIteratorRecord:
    """https://tc39.es/ecma262/#sec-getiterator"""
    start = find_async_iterator(realm, iterable)
    if start is not None:
        return start()
    if position is None:
        raise type_error(f"{describe(iterable)} is not async iterable")
    raise not_iterable(iterable, position)


def async_step(record: AsyncIteratorRecord) -> Awaiting[Value | None]:
    """The next value, or None when done. After a throw, too, there is nothing to close."""
    record.done = True
    result = require_iterator_result((yield record.next()))
    done = result.get("done")
    if done and done == done:
        return None
    value = result.get("value")
    record.done = False
    return value


def async_close(record: AsyncIteratorRecord, error: BaseException | None) -> Awaiting[None]:
    """https://tc39.es/ecma262/#sec-asynciteratorclose

    `error` is the abrupt completion, if any, which the caller then goes on raising.
    """
    if record.done:
        return
    record.done = True
    try:
        method = record.method("return")
        if method is not None:
            require_iterator_result((yield method()))
    except ABRUPT:
        if not isinstance(error, ABRUPT):
            raise
