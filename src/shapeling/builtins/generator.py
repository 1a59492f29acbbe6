"""https://tc39.es/ecma262/#sec-properties-of-generator-prototype"""

from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.generators import Abrupt, JSGenerator
from shapeling.runtime.errors.exceptions import GeneratorReturn, Throw
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.iteration import create_iterator_result

from .function_kinds import declare_function_kind

__stops__ = "anywhere"

generator_prototype = Intrinsic("GeneratorPrototype", "Iterator.prototype")
declare_function_kind("GeneratorFunction", "function*", generator_prototype)
generator_prototype.to_string_tag("Generator")


def _resume(callee: Builtin, this: Value, value: Value, abrupt: Abrupt | None) -> Value:
    if not isinstance(this, JSGenerator):
        raise incompatible_receiver(f"[Generator].prototype.{callee.name}", this)
    yielded = this.resume(value, abrupt)
    if isinstance(yielded, tuple):
        return yielded[0]
    return create_iterator_result(this.realm, yielded, False)


@generator_prototype.method("next", length=1)
def next_(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-generator.prototype.next"""
    return _resume(callee, this, value, None)


@generator_prototype.method("return", length=1)
def return_(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-generator.prototype.return"""
    return _resume(callee, this, undefined, GeneratorReturn(value))


@generator_prototype.method("throw", length=1)
def throw(callee: Builtin, this: Value, exception: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-generator.prototype.throw"""
    return _resume(callee, this, undefined, Throw(exception))
