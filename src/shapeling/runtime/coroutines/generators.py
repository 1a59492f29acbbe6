"""https://tc39.es/ecma262/#sec-generator-objects

A generator's body is a Python generator, and that holds all of its state: one that has finished
stops at once, or raises what is thrown into it, just as the specification asks.
"""

from __future__ import annotations

from collections.abc import Generator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.values import Value, undefined

from ..errors.call_sites import CallSite
from ..errors.exceptions import GeneratorReturn, PendingError, Throw, type_error
from ..errors.stack_traces import traced_as
from ..functions.function_objects import JSFunctionWithPrototype, debug_name
from ..operations.conversions import to_boolean
from ..operations.iteration import (
    IteratorRecord,
    NativeIterator,
    create_iterator_result,
    get_iterator,
    require_iterator_result,
)
from ..operations.objects import get_method

if TYPE_CHECKING:
    from types import GeneratorType

    from ..realm import Realm

__stops__ = "anywhere"

# A yielded value, or in a tuple a whole result object, which `yield*` must hand on untouched.
Yielded: TypeAlias = "Value | tuple[JSObject]"
Abrupt: TypeAlias = Throw | GeneratorReturn
T = TypeVar("T", bound=JSObject)


def _next_site(variables: Mapping[str, Any]) -> CallSite | None:
    """Loops and `yield*` resume a generator without the call of `next` that a trace shows."""
    if variables.get("abrupt") is not None:
        return None
    generator = variables["self"]
    return CallSite(generator.realm.intrinsics[generator.next_name], generator)


class JSGenerator(NativeIterator):
    __slots__ = ("body", "realm")
    next_name = "GeneratorPrototype.next"

    body: GeneratorType[Yielded, Value, Value | None]
    realm: Realm

    @traced_as(_next_site)
    def resume(self, value: Value, abrupt: Abrupt | None = None) -> Yielded:
        """GeneratorResume, or GeneratorResumeAbrupt. The final result is a whole object."""
        try:
            return self.body.send(value) if abrupt is None else self.body.throw(abrupt)
        except (StopIteration, GeneratorReturn) as end:
            result = undefined if end.value is None else end.value
        except ValueError as error:
            raise self._explain(error) from None
        return (create_iterator_result(self.realm, result, True),)

    @traced_as(_next_site)
    def step(self) -> Value | None:
        try:
            yielded = self.body.send(undefined)
        except (StopIteration, GeneratorReturn):
            return None
        except ValueError as error:
            raise self._explain(error) from None
        if type(yielded) is not tuple:
            return yielded  # type: ignore[return-value]
        (result,) = yielded
        return None if to_boolean(result.get("done")) else result.get("value")

    def _explain(self, error: ValueError) -> Exception:
        """Python refuses to resume a running generator, so nothing need check beforehand."""
        return already_running() if self.body.gi_running else error


def already_running() -> PendingError:
    return type_error("Generator is already running")


def missing_throw_method() -> PendingError:
    return type_error("The iterator does not provide a 'throw' method.")


def allocate_generator(callee: JSFunctionWithPrototype, instance_type: type[T], default: str) -> T:
    """The class is kept on the function, which drops it when its `prototype` is written."""
    try:
        generator = callee.instance_class()
    except AttributeError:
        prototype = callee.get_prototype_property()
        if isinstance(prototype, JSObject):
            cls = instance_class(instance_type, prototype)
            cls.map.constructor_name = debug_name(callee)
        else:
            cls = instance_class(instance_type, callee.realm.intrinsics[default])
        callee.instance_class = cls
        generator = callee.instance_class()
    generator.elements = ()
    return generator  # type: ignore[return-value]


def call_generator(callee: JSFunctionWithPrototype, this: Value, *arguments: Value) -> Value:
    """https://tc39.es/ecma262/#sec-runtime-semantics-evaluategeneratorbody"""
    shared = callee.shared
    body = shared.body(callee, this, *arguments)
    next(body)  # Binds the parameters, which may replace the prototype.
    generator = allocate_generator(callee, JSGenerator, "GeneratorPrototype")
    generator.body = body
    generator.realm = shared.realm
    return generator


def delegate_yield(
    realm: Realm, iterable: Value, position: int
) -> Generator[Yielded, Value, Value]:
    """`yield*` in a generator. A native iterator is stepped without result objects."""
    record = get_iterator(realm, iterable, position)
    iterator, step = record.iterator, record.native_step
    resume = iterator.resume if step and isinstance(iterator, JSGenerator) else None
    received: Value = undefined
    abrupt: Abrupt | None = None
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


def _forward_abrupt(record: IteratorRecord, abrupt: Abrupt) -> JSObject:
    is_throw = isinstance(abrupt, Throw)
    method = get_method(record.realm, record.iterator, "throw" if is_throw else "return")
    if method is not None:
        return require_iterator_result(method.call(method, record.iterator, abrupt.value))
    if not is_throw:
        raise abrupt
    record.close()
    raise missing_throw_method()
