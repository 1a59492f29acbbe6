"""https://tc39.es/ecma262/#sec-generator-objects

A generator's body is a Python generator, and that holds all of its state: one that has finished
stops at once, or raises what is thrown into it, just as the specification asks.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, TypeAlias

from shapeling.objects.object import JSObject, allocate
from shapeling.objects.values import Value, undefined

from .conversions import to_boolean
from .exceptions import GeneratorReturn, PendingError, Throw, type_error
from .functions import JSFunction
from .iteration import (
    IteratorRecord,
    NativeIterator,
    create_iterator_result,
    get_iterator,
    require_iterator_result,
)
from .operations import get_method

if TYPE_CHECKING:
    from types import GeneratorType

    from .realm import Realm

# A yielded value, or in a tuple a whole result object, which `yield*` must hand on untouched.
Yielded: TypeAlias = "Value | tuple[JSObject]"


class JSGenerator(NativeIterator):
    __slots__ = ("body", "realm")
    next_name = "GeneratorPrototype.next"

    body: GeneratorType[Yielded, Value, Value | None]
    realm: Realm

    def resume(self, value: Value, abrupt: Throw | GeneratorReturn | None = None) -> Yielded:
        """GeneratorResume, or GeneratorResumeAbrupt. The final result is a whole object."""
        try:
            return self.body.send(value) if abrupt is None else self.body.throw(abrupt)
        except (StopIteration, GeneratorReturn) as end:
            result = undefined if end.value is None else end.value
        except ValueError:
            if self.body.gi_running:
                raise already_running() from None
            raise
        return (create_iterator_result(self.realm, result, True),)

    def step(self) -> Value | None:
        yielded = self.resume(undefined)
        if not isinstance(yielded, tuple):
            return yielded
        (result,) = yielded
        return None if to_boolean(result.get("done")) else result.get("value")


def already_running() -> PendingError:
    return type_error("Generator is already running")


def missing_throw_method() -> PendingError:
    return type_error("The iterator does not provide a 'throw' method.")


def generator_prototype(callee: JSFunction, default: str) -> JSObject:
    prototype = callee.get("prototype")
    return prototype if isinstance(prototype, JSObject) else callee.realm.intrinsics[default]


def call_generator(callee: JSFunction, this: Value, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-runtime-semantics-evaluategeneratorbody"""
    body = callee.shared.body(callee, this, *arguments)
    next(body)  # Binds the parameters, which may replace the prototype.
    generator = allocate(JSGenerator, generator_prototype(callee, "GeneratorPrototype"))
    generator.body = body
    generator.realm = callee.realm
    return generator


def delegate_yield(
    realm: Realm, iterable: Value, text: str | None = None
) -> Generator[Yielded, Value, Value]:
    """`yield*`. https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation"""
    record = get_iterator(realm, iterable, text)
    iterator, step = record.iterator, record.native_step
    resume = iterator.resume if step and isinstance(iterator, JSGenerator) else None
    received: Value = undefined
    abrupt: Throw | GeneratorReturn | None = None
    while True:
        yielded: Yielded | None
        if abrupt is not None:
            yielded = (_forward_abrupt(record, abrupt),)
        elif resume is not None:
            yielded = resume(received)
        elif step is None:
            yielded = (record.next(received),)
        elif (yielded := step()) is None:
            return undefined
        if isinstance(yielded, tuple) and to_boolean(yielded[0].get("done")):
            value = yielded[0].get("value")
            if isinstance(abrupt, GeneratorReturn):
                raise GeneratorReturn(value)
            return value
        try:
            received = yield yielded
            abrupt = None
        except (Throw, GeneratorReturn) as completion:
            abrupt = completion


def _forward_abrupt(record: IteratorRecord, abrupt: Throw | GeneratorReturn) -> JSObject:
    is_throw = isinstance(abrupt, Throw)
    method = get_method(record.realm, record.iterator, "throw" if is_throw else "return")
    if method is not None:
        return require_iterator_result(method.call(method, record.iterator, abrupt.value))
    if not is_throw:
        raise abrupt
    record.close()
    raise missing_throw_method()
