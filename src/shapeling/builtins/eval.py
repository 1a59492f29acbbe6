"""https://tc39.es/ecma262/#sec-eval-x"""

from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.scripts import perform_eval

__stops__ = "anywhere"


@Intrinsic("Eval").method("eval", length=1)
def indirect_eval(callee: Builtin, this: Value, source: Value = undefined, *_: Value) -> Value:
    return perform_eval(callee.realm, source)
