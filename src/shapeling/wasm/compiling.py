"""A module that is known to be valid, and the code of its functions as they are needed."""

from __future__ import annotations

import marshal
import zlib
from functools import partial
from types import CodeType
from typing import Any, Final, NamedTuple

from shapeling.codegen.compiling import (
    compile_definition,
    names_used,
    require_memory_to_compile,
    require_time_to_compile,
)
from shapeling.compiler.cache.code_cache import code_cache
from shapeling.compiler.cache.entries import CacheEntry
from shapeling.limits.cpython.garbage import without_collections
from shapeling.limits.lazy import import_whole, lazy_attribute

from .binary.decoder import decode
from .binary.module import Module
from .binary.names import Names, read_names
from .binary.validator import validate_bodies

__stops__ = "anywhere"

_PATH: Final = "<wasm>"  # The file name of generated code.


class CompiledFunction(NamedTuple):
    definition: CodeType
    names: tuple[str, ...]  # Of the globals and attributes that it uses.
    offsets: list[int]  # In the module, for each line.
    has_tail_calls: bool


class ModuleCode(CacheEntry):
    """What the code cache keeps of a module. Only a valid one gets this far.

    Each instance unmarshals code of its own, since CPython specializes that to its globals.
    """

    def __init__(self, module: Module) -> None:
        validate_bodies(module)
        self.functions: dict[int, bytes] = {}


class CompiledModule:
    def __init__(self, data: bytes, use_cache: bool) -> None:
        """Raises `CompileError`."""
        self.module = without_collections(decode, data)
        make = partial(ModuleCode, self.module)
        self.code = code_cache.find_module(data, make) if use_cache else make()
        self.wrapper: Any = None

    @lazy_attribute
    def names(self) -> Names:
        return read_names(self.module)

    @lazy_attribute
    def url(self) -> str:
        name = self.names.module
        return f"wasm://wasm/{name and f'{name}-'}{zlib.crc32(self.module.data):08x}"

    def function(self, index: int) -> CompiledFunction:
        code = self.code
        if index not in code.functions:
            compiled = marshal.dumps(tuple(_compile(self.module, index)))
            code.functions[index], code.is_saved = compiled, False
        return CompiledFunction(*marshal.loads(code.functions[index]))


def _compile(module: Module, index: int) -> CompiledFunction:
    lower = import_whole(f"{__package__}.lowering").lower

    text, offsets, has_tail_calls = without_collections(lower, module, index)
    require_time_to_compile(text)
    require_memory_to_compile(text)
    # A stack trace tells a function by its code's name, even in the moment that it is defined.
    definition = compile_definition(text, _PATH).replace(co_name=f"call{index}")
    return CompiledFunction(definition, tuple(names_used(definition)), offsets, has_tail_calls)
