"""`Context.load_wasm`."""

from __future__ import annotations

from typing import Final

from shapeling.builtins.webassembly.boundary import TO_WASM
from shapeling.builtins.webassembly.instance import check_import_object, instantiate, read_imports
from shapeling.builtins.webassembly.interfaces import Call
from shapeling.builtins.webassembly.module import compile_module
from shapeling.objects.values import BigInt, Value
from shapeling.runtime.realm import Realm
from shapeling.wasm.binary.types import I64

__stops__ = "anywhere"

# A Python callback's `int` has become a Number on its way, unless it is large.
_FROM_PYTHON: Final = {
    **TO_WASM,
    I64: lambda value: TO_WASM[I64](BigInt(value) if type(value) is int else value),
}


def load(realm: Realm, data: bytes, imports: Value) -> Value:
    """The exports of a new instance."""
    call = Call(realm, "load_wasm()")
    check_import_object(call, imports)
    compiled = compile_module(call, data)
    return instantiate(call, compiled, read_imports(call, compiled, imports, _FROM_PYTHON)).object
