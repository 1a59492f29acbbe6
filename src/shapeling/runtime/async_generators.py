"""https://tc39.es/ecma262/#sec-asyncgenerator-objects"""

from __future__ import annotations

from collections import deque
from collections.abc import Generator
from typing import TYPE_CHECKING, TypeAlias

from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import Value, undefined

from .async_iteration import async_close, get_async_iterator
from .conversions import to_boolean
from .errors import thrown_value
from .exceptions import ABRUPT, GeneratorReturn, Throw
from .functions import JSFunction
from .generators import generator_prototype, missing_throw_method
from .iteration import create_iterator_result, require_iterator_result
from .promises import JSPromise, await_value, new_promise

if TYPE_CHECKING:
    from .realm import Realm

# The body suspends with a value to await it, and with a value in a tuple to yield it.
AsyncBody: TypeAlias = "Generator[Value | tuple[Value], Value, Value]"
Abrupt: TypeAlias = Throw | GeneratorReturn


class JSAsyncGenerator(JSObject):
    """It is busy with the first request in its queue, and idle when there is none."""

    __slots__ = ("body", "is_at_yield", "queue", "realm")

    body: AsyncBody
    is_at_yield: bool  # False before the start and after the end.
    queue: deque[tuple[JSPromise, Value, Abrupt | None]]
    realm: Realm

    def enqueue(self, realm: Realm, value: Value, abrupt: Abrupt | None = None) -> JSPromise:
        """https://tc39.es/ecma262/#sec-asyncgeneratorenqueue"""
        promise = new_promise(realm)
        queue = self.queue
        queue.append((promise, value, abrupt))
        if len(queue) == 1:
            self._prepare_for(abrupt)
            self.on_fulfilled(value, abrupt)
        return promise

    def _prepare_for(self, abrupt: Abrupt | None) -> None:
        if isinstance(abrupt, GeneratorReturn) and not self.is_at_yield:
            # AsyncGeneratorAwaitReturn: an empty body, at a yield, awaits the value and ends.
            self.body = _suspend(undefined)
            next(self.body)

    def on_fulfilled(self, value: Value, abrupt: Abrupt | None = None) -> None:
        """Runs the body, through one request after another, until it awaits or none is left."""
        realm, queue = self.realm, self.queue
        while True:
            promise = queue[0][0]
            try:
                suspended = self.body.send(value) if abrupt is None else self.body.throw(abrupt)
            except (StopIteration, GeneratorReturn) as end:
                self.is_at_yield = False
                value = undefined if end.value is None else end.value
                promise.resolve(create_iterator_result(realm, value, True))
            except ABRUPT as error:
                self.is_at_yield = False
                promise.reject(thrown_value(realm, error))
            else:
                if not isinstance(suspended, tuple):
                    try:
                        await_value(realm, suspended, self)
                        return
                    except ABRUPT as error:
                        abrupt = Throw(thrown_value(realm, error))
                        continue
                self.is_at_yield = True
                promise.resolve(create_iterator_result(realm, suspended[0], False))
            # Only now: resolving may have run a `then` getter that made another request.
            queue.popleft()
            if not queue:
                return
            _, value, abrupt = queue[0]
            self._prepare_for(abrupt)

    def on_rejected(self, reason: Value) -> None:
        self.on_fulfilled(undefined, Throw(reason))


def call_async_generator(callee: JSFunction, this: Value, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-runtime-semantics-evaluateasyncgeneratorbody"""
    body = callee.shared.body(callee, this, *arguments)
    next(body)  # Binds the parameters, which may replace the prototype.
    generator = allocate(JSAsyncGenerator, generator_prototype(callee, "AsyncGeneratorPrototype"))
    generator.body = body
    generator.is_at_yield = False
    generator.queue = deque()
    generator.realm = callee.realm
    return generator


def _suspend(value: Value) -> AsyncBody:
    """https://tc39.es/ecma262/#sec-asyncgeneratoryield"""
    try:
        return (yield (value,))
    except GeneratorReturn as request:
        returned = request.value
    raise GeneratorReturn((yield returned))


def async_generator_yield(realm: Realm, value: Value) -> AsyncBody:
    """https://tc39.es/ecma262/#sec-yield"""
    return (yield from _suspend((yield value)))


def async_delegate_yield(realm: Realm, iterable: Value, text: str | None = None) -> AsyncBody:
    """`yield*` in an async generator."""
    record = get_async_iterator(realm, iterable, text)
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
            received = yield from _suspend(value)
            abrupt = None
        except (Throw, GeneratorReturn) as completion:
            abrupt = completion
