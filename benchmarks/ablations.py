"""Ways to take a mechanism out of the engine, to see what it is worth."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Final


def _replace(path: str, value: object) -> None:
    module, _, name = path.rpartition(".")
    getattr(import_module(module), name)  # Fails if the engine no longer has it.
    setattr(import_module(module), name, value)


def _without_optimizing_tier() -> None:
    """Every site stays on its slow path, which still goes through the inline caches."""
    from shapeling.compiler import Compiler

    _replace("shapeling.embed.context.Compiler", partial(Compiler, "baseline"))


def _without_inline_caches() -> None:
    """Every access looks its key up in the map, and then along the prototype chain."""
    for name in ("cache_load", "cache_store", "cache_define", "cache_transitions"):
        _replace(f"shapeling.runtime.sites.properties.{name}", lambda *_, **__: False)


def _without_maps() -> None:
    """Every object that gains a property is a dictionary."""
    for module in ("objects.named", "objects.caches"):
        _replace(f"shapeling.{module}.MAX_NUMBER_OF_DESCRIPTORS", 0)
    for module in ("runtime.realm", "compiler.lowering.literals"):
        _replace(f"shapeling.{module}.MAX_FAST_LITERAL_PROPERTIES", 0)


REMOVALS: Final[dict[str, Callable[[], None]]] = {
    "no-optimizing": _without_optimizing_tier,
    "no-caches": _without_inline_caches,
    "no-maps": _without_maps,
}
