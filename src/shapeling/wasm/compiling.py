"""A module that is known to be valid, and the code of its functions as they are needed."""

from __future__ import annotations

import marshal
import math
import re
import time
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
from shapeling.compiler.cache.code_cache import MIN_SCRIPT_LENGTH_ON_DISK, code_cache, eval_cache
from shapeling.compiler.cache.entries import CacheEntry
from shapeling.limits.cpython.garbage import without_collections
from shapeling.limits.lazy import import_whole, lazy_attribute
from shapeling.limits.quota import running

from .binary.decoder import decode
from .binary.module import Module
from .binary.names import Names, read_names
from .binary.validator import validate_bodies

__stops__ = "anywhere"

_PATH: Final = "<wasm>"  # The file name of generated code.
_NUMBERED: Final = re.compile(r"([a-z]+)(\d+)")
_MAX_PREPARED_SIZE: Final = 1 << 18  # Of all a module's code. Compiling that takes about a second.


def split_name(name: str) -> tuple[str, int] | None:
    """The parts of a global's name such as `table0`, or None if it has no index."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else None


class CompiledFunction(NamedTuple):
    definition: CodeType
    names: tuple[str, ...]  # Of the globals and attributes that it uses.
    offsets: list[int]  # In the module, for each line.
    has_tail_calls: bool

    @property
    def callees(self) -> list[int]:
        numbered = filter(None, map(split_name, self.names))
        return [index for space, index in numbered if space == "call"]


class ModuleCode(CacheEntry):
    """What the code cache keeps of a module. Only a valid one gets this far.

    Each instance unmarshals code of its own, since CPython specializes that to its globals.
    """

    def __init__(self, module: Module) -> None:
        validate_bodies(module)
        self.functions: dict[int, bytes] = {}
        self.is_prepared = False


class CompiledModule:
    def __init__(self, data: bytes, use_cache: bool) -> None:
        """Raises `CompileError`."""
        self.module = without_collections(decode, data)
        make = partial(ModuleCode, self.module)
        # Scripts make small modules by the thousand, to test for features or as a JIT.
        cache = code_cache if len(data) >= MIN_SCRIPT_LENGTH_ON_DISK else eval_cache
        self.code = cache.find_module(data, make) if use_cache else make()
        self.wrapper: Any = None

    @lazy_attribute
    def names(self) -> Names:
        return read_names(self.module)

    @lazy_attribute
    def url(self) -> str:
        name = self.names.module
        return f"wasm://wasm/{name and f'{name}-'}{zlib.crc32(self.module.data):08x}"

    def prepare(self) -> None:
        """If it is small, compile its exports and all that they call directly.

        A script that has awaited a module takes it to be ready, and may give up on a first call
        that is slow. For a large module, that wait would be long and mostly for nothing.
        """
        if self.code.is_prepared:
            return
        module, limits = self.module, running.limits
        if sum(end - start for start, end in module.bodies.values()) > _MAX_PREPARED_SIZE:
            return
        # Most of a time limit is left for what the script does need.
        now = time.monotonic()
        give_up_at = now + (limits.deadline - now) / 4 if limits else math.inf
        pending = [each.number for each in module.exports.values() if each.kind == "function"]
        seen: set[int] = set()
        while pending and time.monotonic() < give_up_at:
            if (index := pending.pop()) in module.bodies and index not in seen:
                seen.add(index)
                pending += self.function(index).callees
        self.code.is_prepared = not pending

    def function(self, index: int) -> CompiledFunction:
        return CompiledFunction(*marshal.loads(self.ensure_compiled(index)))

    def ensure_compiled(self, index: int) -> bytes:
        """The function as the code cache keeps it."""
        code = self.code
        if index not in code.functions:
            compiled = marshal.dumps(tuple(_compile(self.module, index)))
            code.functions[index], code.is_saved = compiled, False
        return code.functions[index]


def _compile(module: Module, index: int) -> CompiledFunction:
    lower = import_whole(f"{__package__}.lowering").lower
    text, offsets, has_tail_calls = without_collections(lower, module, index)
    require_time_to_compile(text)
    require_memory_to_compile(text)
    # A stack trace tells a function by its code's name, even in the moment that it is defined.
    definition = compile_definition(text, _PATH).replace(co_name=f"call{index}")
    return CompiledFunction(definition, tuple(names_used(definition)), offsets, has_tail_calls)
