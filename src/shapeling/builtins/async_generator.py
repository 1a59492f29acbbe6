"""The prototypes of async iterators and async generators."""

from shapeling.objects import symbols
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.async_functions import Awaiting, start_async
from shapeling.runtime.coroutines.async_generators import JSAsyncGenerator
from shapeling.runtime.coroutines.generators import Abrupt
from shapeling.runtime.coroutines.promises import rejected_promise
from shapeling.runtime.errors.error_objects import create_error
from shapeling.runtime.errors.exceptions import GeneratorReturn, Throw
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.objects import get_method

from .function_kinds import declare_function_kind

__stops__ = "anywhere"

async_iterator_prototype = Intrinsic("AsyncIteratorPrototype")
async_generator_prototype = Intrinsic("AsyncGeneratorPrototype", "AsyncIteratorPrototype")
declare_function_kind("AsyncGeneratorFunction", "async function*", async_generator_prototype)
async_generator_prototype.to_string_tag("AsyncGenerator")


@async_iterator_prototype.method(symbols.async_iterator, length=0)
def async_iterator(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%asynciteratorprototype%-%symbol.asynciterator%"""
    return this


@async_iterator_prototype.method(symbols.async_dispose, length=0)
def async_dispose(callee: Builtin, this: Value, *_: Value) -> Value:
    """Calls `return`, if there is one, and waits for it."""

    def close() -> Awaiting[None]:
        if method := get_method(callee.realm, this, "return"):
            yield method.call(method, this)

    return start_async(callee.realm, close())


def _request(callee: Builtin, this: Value, value: Value, abrupt: Abrupt | None) -> Value:
    realm = callee.realm
    if isinstance(this, JSAsyncGenerator):
        return this.enqueue(realm, value, abrupt)
    error = incompatible_receiver(f"[AsyncGenerator].prototype.{callee.name}", this)
    return rejected_promise(realm, create_error(realm, error.kind, error.message))


@async_generator_prototype.method("next", length=1)
def next_(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-asyncgenerator-prototype-next"""
    return _request(callee, this, value, None)


@async_generator_prototype.method("return", length=1)
def return_(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-asyncgenerator-prototype-return"""
    return _request(callee, this, undefined, GeneratorReturn(value))


@async_generator_prototype.method("throw", length=1)
def throw(callee: Builtin, this: Value, exception: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-asyncgenerator-prototype-throw"""
    return _request(callee, this, undefined, Throw(exception))
