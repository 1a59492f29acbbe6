"""https://tc39.es/ecma262/#sec-asyncgenerator-objects"""

from __future__ import annotations

from collections import deque
from collections.abc import Generator
from typing import TYPE_CHECKING, TypeAlias

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined

from ..errors.async_frames import AsyncCode
from ..errors.error_objects import thrown_value
from ..errors.exceptions import ABRUPT, GeneratorReturn, Throw
from ..functions.function_objects import JSFunctionWithPrototype
from ..operations.conversions import to_boolean
from ..operations.iteration import create_iterator_result, require_iterator_result
from .async_iteration import async_close, get_async_iterator
from .generators import Abrupt, allocate_generator, missing_throw_method
from .promises import JSPromise, new_promise, try_await

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

# The body suspends with a value to await it, and with a value in a tuple to yield it.
AsyncBody: TypeAlias = "Generator[Value | tuple[Value], Value, Value]"


class JSAsyncGenerator(JSObject, AsyncCode):
    """It is busy with the first request in its queue, and idle when there is none."""

    __slots__ = ("body", "queue", "realm")

    body: AsyncBody
    queue: deque[tuple[JSPromise, Value, Abrupt | None]]
    realm: Realm

    def next_link(self) -> object:
        return self.queue[0][0] if self.queue else None

    def enqueue(self, realm: Realm, value: Value, abrupt: Abrupt | None = None) -> JSPromise:
        """https://tc39.es/ecma262/#sec-asyncgeneratorenqueue"""
        promise = new_promise(realm)
        queue = self.queue
        queue.append((promise, value, abrupt))
        if len(queue) == 1:
            self.on_fulfilled(value, abrupt)
        return promise

    def on_fulfilled(
        self, value: Value, abrupt: Abrupt | None = None, is_unwrapped: bool = False
    ) -> None:
        """Runs the body, through one request after another, until it awaits or none is left."""
        realm, queue = self.realm, self.queue
        while True:
            if isinstance(abrupt, GeneratorReturn) and not is_unwrapped:
                abrupt = try_await(realm, abrupt.value, _AwaitReturn(self))
                if abrupt is None:
                    return
            promise = queue[0][0]
            try:
                suspended = self.body.send(value) if abrupt is None else self.body.throw(abrupt)
            except (StopIteration, GeneratorReturn) as end:
                value = undefined if end.value is None else end.value
                promise.resolve(create_iterator_result(realm, value, True))
            except ABRUPT as error:
                promise.reject(thrown_value(realm, error))
            else:
                if not isinstance(suspended, tuple):
                    abrupt = try_await(realm, suspended, self)
                    if abrupt is None:
                        return
                    continue
                promise.resolve(create_iterator_result(realm, suspended[0], False))
            # Only now: resolving may have run a `then` getter that made another request.
            queue.popleft()
            if not queue:
                return
            _, value, abrupt = queue[0]
            is_unwrapped = False

    def on_rejected(self, reason: Value) -> None:
        self.on_fulfilled(undefined, Throw(reason))


class _AwaitReturn:
    """The argument of `return` is awaited first, whether the body is new, at a yield or done."""

    def __init__(self, generator: JSAsyncGenerator) -> None:
        self.generator = generator

    def on_fulfilled(self, value: Value) -> None:
        self.generator.on_fulfilled(undefined, GeneratorReturn(value), is_unwrapped=True)

    def on_rejected(self, reason: Value) -> None:
        self.generator.on_rejected(reason)


def call_async_generator(callee: JSFunctionWithPrototype, this: Value, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-runtime-semantics-evaluateasyncgeneratorbody"""
    body = callee.shared.body(callee, this, *arguments)
    next(body)  # Binds the parameters, which may replace the prototype.
    generator = allocate_generator(callee, JSAsyncGenerator, "AsyncGeneratorPrototype")
    generator.body = body
    generator.queue = deque()
    generator.realm = callee.realm
    return generator


def async_generator_yield(realm: Realm, value: Value) -> AsyncBody:
    """https://tc39.es/ecma262/#sec-yield"""
    awaited = yield value
    return (yield (awaited,))


def async_delegate_yield(realm: Realm, iterable: Value, position: int) -> AsyncBody:
    """`yield*` in an async generator."""
    record = get_async_iterator(realm, iterable, position)
    received: Value = undefined
    abrupt: Abrupt | None = None
    while True:
        if abrupt is None:
            pending = record.next(received)
        elif method := record.method("throw" if isinstance(abrupt, Throw) else "return"):
            pending = method(abrupt.value)
        elif isinstance(abrupt, Throw):
            yield from async_close(record, None)
            raise missing_throw_method()
        else:
            raise GeneratorReturn((yield abrupt.value))
        result = require_iterator_result((yield pending))
        done = to_boolean(result.get("done"))
        value = result.get("value")
        if done:
            if isinstance(abrupt, GeneratorReturn):
                raise GeneratorReturn(value)
            return value
        try:
            received = yield (value,)
            abrupt = None
        except (Throw, GeneratorReturn) as completion:
            abrupt = completion
