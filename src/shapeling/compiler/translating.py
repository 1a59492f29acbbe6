"""From a function's syntax tree to a code object. Only code that gets hot needs this imported."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from shapeling.codegen.compiling import compile_function, names_used, require_time_to_compile
from shapeling.limits.cpython.garbage import without_collections
from shapeling.runtime.functions.closures import Entry, SharedFunctionInfo
from shapeling.runtime.helpers import HELPER_MODULES

from .analysis.inference import Type
from .lowering import translate, translate_loop
from .lowering.state import Options
from .output import SLOW_TIERS, Compiled, LinkedNodes, Listing, Tier
from .trees import Trees

__stops__ = "anywhere"


def compile_whole(
    shared: SharedFunctionInfo, entry: Entry, tier: Tier, hints: dict[str, int]
) -> tuple[Compiled, LinkedNodes]:
    options = Options(hints, eager=tier == "optimized")
    if tier in SLOW_TIERS:
        options = Options({}, may_speculate=False, replace_loops=False)
        if not shared.is_library:
            options = options._replace(records=tier != "baseline", steps=tier == "stepping")
    return _compile(translate, shared, entry, options)


def compile_loop(
    shared: SharedFunctionInfo,
    entry: Entry,
    offset: int,
    types: dict[str, Type],
    hints: dict[str, int],
) -> tuple[Compiled, LinkedNodes]:
    trees: Trees = shared.script.trees
    if offset not in trees.loops and not trees.build_bytecode(shared):
        # The code around the loop came from the cache.
        trees.add(translate(shared.node, trees.source, shared.name, entry, Options({})).nodes)
    options = Options(hints, eager=True)
    return _compile(translate_loop, shared, entry, options, trees.loops[offset], types)


def _compile(
    lower: Callable[..., Listing],
    shared: SharedFunctionInfo,
    entry: Entry,
    options: Options,
    *details: Any,
) -> tuple[Compiled, LinkedNodes]:
    trees: Trees = shared.script.trees
    arguments = (shared.node, trees.source, shared.name, entry, options, *details)
    listing = without_collections(lower, *arguments)
    require_time_to_compile(listing.text)
    code = compile_function(listing.text)
    helpers = tuple([name for name in names_used(code) if name in HELPER_MODULES])
    trees.add(listing.nodes)
    _, offsets, links, default_count, linked, types = listing
    return Compiled(code, offsets, links, default_count, helpers, options.hints, types), linked
