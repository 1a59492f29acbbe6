"""The Python of a whole module, for people to read."""

from __future__ import annotations

from collections.abc import Iterator

from .compiling import CompiledModule
from .lowering import lower

__stops__ = "anywhere"


def dump_module(data: bytes) -> Iterator[str]:
    """Each function, under what the module calls it. Raises `CompileError`."""
    compiled = CompiledModule(data, use_cache=False)
    module = compiled.module
    exported = {
        each.number: name for name, each in module.exports.items() if each.kind == "function"
    }
    imports = (each for each in module.imports if each.kind == "function")
    for index, each in enumerate(imports):
        yield f"# call{index} is the import {each.module!a} {each.name!a}: {each.type}"
    for index in module.bodies:
        name = compiled.names.functions.get(index, exported.get(index))
        title = f"function {index}" if name is None else f"function {index}, {name!a}"
        yield f"\n# {title}: {module.functions[index]}\n{lower(module, index).text}".rstrip("\n")
