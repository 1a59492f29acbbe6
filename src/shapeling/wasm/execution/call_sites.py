"""A WebAssembly function's frame in a stack trace."""

from __future__ import annotations

from types import CodeType
from typing import TYPE_CHECKING

from shapeling.objects.values import undefined
from shapeling.runtime.errors.call_sites import CallSite
from shapeling.unicode.utf16 import to_utf16

if TYPE_CHECKING:
    from ..compiling import CompiledModule

__stops__ = "anywhere"


class WasmCallSite(CallSite):
    """To V8, a module is a script of one line."""

    __slots__ = ("index", "module")

    def __init__(self, module: CompiledModule, code: CodeType, instruction: int) -> None:
        super().__init__(undefined, undefined, code=code, instruction=instruction)
        self.module = module
        self.index = int(code.co_name.removeprefix("call"))

    @property
    def numbered_name(self) -> str:
        return f"wasm-function[{self.index}]"

    def position(self) -> int:
        assert self.code is not None
        lines = (line for _, end, line in self.code.co_lines() if self.instruction < end)
        return self.module.function(self.index).offsets[(next(lines, None) or 1) - 1]

    def url(self) -> str:
        return to_utf16(self.module.url)

    def is_toplevel(self) -> bool:
        return False

    def is_method_call(self) -> bool:
        return False

    def function_name(self) -> str:
        return to_utf16(self.module.names.functions.get(self.index, ""))

    def method_name(self) -> str:
        return ""

    def __str__(self) -> str:
        name = ".".join(filter(None, (to_utf16(self.module.names.module), self.function_name())))
        place = f"{self.url()}:{self.numbered_name}:{self.position():#x}"
        return f"{name} ({place})" if name else place
