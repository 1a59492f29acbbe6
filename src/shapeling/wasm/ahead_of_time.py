"""Compiles every function of a module into the cache that `shapeling compile` fills."""

from __future__ import annotations

from shapeling.compiler.cache.code_cache import MIN_SCRIPT_LENGTH_ON_DISK, WASM_OPTIONS
from shapeling.compiler.cache.shared_folder import SharedFolder

from .compiling import CompiledModule

__stops__ = "in calls"


def compile_ahead_of_time(data: bytes, folder: SharedFolder) -> None:
    """Raises `CompileError`."""
    file = folder.file_for(data, WASM_OPTIONS)
    if not folder.has_stored(file):
        compiled = CompiledModule(data, use_cache=False)
        if len(data) >= MIN_SCRIPT_LENGTH_ON_DISK:
            for index in compiled.module.bodies:
                compiled.ensure_compiled(index)
            folder.store(file, compiled.code)
