"""What the constructors of generator, async and async generator functions have in common."""

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM, READ_ONLY
from shapeling.objects.values import Value
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.scripts import create_dynamic_function

__stops__ = "anywhere"


def declare_function_kind(name: str, prefix: str, results: Intrinsic | None = None) -> None:
    """`prefix` starts such a function's source, and `results` is what its generators inherit."""
    prototype = Intrinsic(f"{name}.prototype", "Function.prototype")
    prototype.reference("constructor", name, READ_ONLY | DONT_ENUM)
    constructor = Constructor(name, length=1, instances=prototype, prototype="Function")
    prototype.to_string_tag(name)
    if results is not None:
        prototype.reference("prototype", results.name, READ_ONLY | DONT_ENUM)
        results.reference("constructor", prototype.name, READ_ONLY | DONT_ENUM)

    @constructor.call
    def call(callee: Builtin, this: Value, *arguments: Value) -> Value:
        return create_dynamic_function(callee.realm, prefix, arguments, None)

    @constructor.construct
    def construct(callee: Builtin, new_target: JSCallable, *arguments: Value) -> JSObject:
        return create_dynamic_function(callee.realm, prefix, arguments, new_target)
