"""https://webassembly.github.io/spec/js-api/#webassembly-namespace

Many scripts only look whether it is there, so the rest is imported when it is used.
"""

from __future__ import annotations

from typing import Final

from shapeling.limits.lazy import import_whole
from shapeling.objects.properties import NONE
from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Namespace

__stops__ = "anywhere"

_FUNCTIONS: Final = {
    "compile": "compile_",
    "validate": "validate",
    "instantiate": "instantiate",
    "compileStreaming": "compile_streaming",
    "instantiateStreaming": "instantiate_streaming",
}

namespace = Namespace("WebAssembly")


def _declare(name: str, function: str) -> None:
    @namespace.method(name, length=1, attributes=NONE)
    def behavior(
        callee: Builtin,
        this: Value,
        source: Value = undefined,
        second: Value = undefined,
        *_: Value,
    ) -> Value:
        operation = getattr(import_whole(f"{__name__}.operations"), function)
        return operation(callee.realm, f"WebAssembly.{name}()", source, second)  # type: ignore[no-any-return]


for _name, _function in _FUNCTIONS.items():
    _declare(_name, _function)
namespace.has_members(
    "Module Instance Table Memory Global Tag JSTag Exception CompileError LinkError RuntimeError"
)
namespace.to_string_tag("WebAssembly")
