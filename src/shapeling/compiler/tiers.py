"""From a syntax tree to running code: when to speculate, and how to link."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from types import FunctionType
from typing import Any, Final, Literal, TypeAlias

from shapeling.codegen.compiling import compile_function, names_used, require_time_to_compile
from shapeling.limits.cpython.garbage import without_collections
from shapeling.objects.feedback import Site
from shapeling.objects.values import undefined
from shapeling.runtime.functions.closures import Entry, SharedFunctionInfo
from shapeling.runtime.scripts import Script
from shapeling.runtime.sites.loops import LoopSite
from shapeling.syntax import nodes
from shapeling.syntax.outlines import TOP_LEVEL, FunctionLiteral, literal_of
from shapeling.syntax.parse import Grammar
from shapeling.syntax.scopes import Scope
from shapeling.syntax.source import Goal, Source

from .cache.code_cache import code_cache, eval_cache
from .lowering import translate, translate_loop
from .lowering.helpers import HELPER_MODULES, helper
from .lowering.inference import Type, type_of_constant
from .lowering.state import Options
from .output import Compiled, Listing
from .trees import Trees

__stops__ = "anywhere"

Tier: TypeAlias = Literal["auto", "baseline", "optimized"]

CO_GENERATOR: Final = 0x20


def _compile(listing: Listing) -> Compiled:
    code = compile_function(listing.text)
    helpers = tuple(name for name in names_used(code) if name in HELPER_MODULES)
    return Compiled(code, listing.offsets, listing.links, listing.default_count, helpers)


def _link(shared: SharedFunctionInfo, compiled: Compiled) -> Compiled:
    namespace = shared.namespace
    namespace.update(realm=shared.realm, protectors=shared.realm.protectors)
    for name in compiled.helpers:
        namespace[name] = helper(name)
    for name, (make, arguments) in compiled.links.items():
        if name not in namespace:
            made = make(shared, *arguments)
            if isinstance(made, Site):
                shared.feedback.slots[name] = made
            namespace[name] = made
    shared.offsets[compiled.code.co_filename] = compiled.offsets
    return compiled


def _link_library(shared: SharedFunctionInfo, compiled: Compiled) -> Compiled:
    from shapeling.runtime.sites.originals import HELPERS

    from .library_code import for_library

    linked = _link(shared, for_library(compiled))
    shared.namespace.update(HELPERS)
    return linked


def _find_or_compile(
    shared: SharedFunctionInfo, key: Hashable, version: Hashable, lower: Callable[[], Listing]
) -> Compiled:
    """Linked code for the function. `version` must cover all that `lower` depends on."""
    trees: Trees = shared.script.trees
    compiled = None if trees.code is None else trees.code.find(key, version)
    if compiled is None:
        listing = without_collections(lower)
        require_time_to_compile(listing.text)
        compiled = _compile(listing)
        trees.add(listing.nodes)
        if trees.code is not None:
            trees.code.add(key, version, compiled)
    return _link_library(shared, compiled) if shared.is_library else _link(shared, compiled)


class Compiler:
    """Gives a realm's functions their code, from the cache or by translating them.

    By default a function starts on its slow paths, and is compiled again once they are hot.

    The other tiers hold it at one end or the other, which tests use to compare the two.
    """

    def __init__(self, tier: Tier = "auto", *, natives: bool = False, cache: bool = True) -> None:
        self.tier = tier
        self.natives = natives
        self.cache = cache

    def parse(self, source: Source, goal: Goal, *details: Hashable) -> nodes.Program:
        grammar = Grammar(goal, details, self.natives)
        # A scope that is no outline would keep its whole tree alive in the cache.
        if not self.cache or any(
            isinstance(each, Scope) and not each.is_outline for each in details
        ):
            return grammar.parse(source)
        cache = eval_cache if goal in ("eval", "function") else code_cache
        return cache.parse(source, grammar, self.tier)

    def load(self, program: nodes.Program, script: Script) -> FunctionLiteral:
        script.trees = trees = Trees(program)
        return trees.code.literal if trees.code else literal_of(trees.functions[TOP_LEVEL])

    def save(self, program: nodes.Program) -> None:
        # Only the first time, as a host may never exit. What later runs add is written at exit.
        if program.code is not None and not program.scope.is_outline:
            code_cache.save(program.code)

    def tree(self, shared: SharedFunctionInfo) -> nodes.Function | nodes.Program:
        trees: Trees = shared.script.trees
        return trees.function(shared.literal)

    def _options(self, hints: dict[str, int]) -> Options:
        if self.tier == "baseline":
            return Options({}, may_speculate=False, replace_loops=False)
        return Options(hints, eager=self.tier == "optimized")

    def compile(self, shared: SharedFunctionInfo, entry: Entry) -> None:
        options = self._options(shared.feedback.hints)
        compiled = _find_or_compile(
            shared,
            shared.literal.key,
            (entry.value, repr(options.hints)),
            lambda: translate(shared.node, shared.script.source, shared.name, entry, options),
        )
        function, defaults = shared.entries[entry], (undefined,) * compiled.default_count
        if (function.__code__.co_flags ^ compiled.code.co_flags) & CO_GENERATOR:
            # CPython will not turn the stub into a generator. Callers get this one through `body`.
            function = FunctionType(compiled.code, shared.namespace, None, defaults)
            shared.entries[entry] = shared.body = function
        function.__code__, function.__defaults__ = compiled.code, defaults

    def compile_loop(self, site: LoopSite, frame: dict[str, Any]) -> Callable[..., Any]:
        """The loop's replacement for the types that the locals in `frame` have."""
        shared = site.shared
        types = {
            name: type_of_constant(frame[name]).widen()
            for name in site.reads
            if type(frame.get(name)) in (int, float)
        }
        # Each new mix of types costs a compilation, so after a few only the general one is made.
        if len(site.replacements) >= 2:
            types = {}
        entry = Entry.CONSTRUCT if "new_target" in frame else Entry.CALL
        signature = (entry.value, *types.items())
        if signature not in site.replacements:
            options = Options(shared.feedback.current_hints(), eager=True)
            compiled = _find_or_compile(
                shared,
                ("loop", site.offset),
                repr((signature, options.hints)),
                lambda: _translate_loop(site, entry, types, options),
            )
            site.replacements[signature] = FunctionType(compiled.code, shared.namespace)
        return site.replacements[signature]


def _translate_loop(
    site: LoopSite, entry: Entry, types: dict[str, Type], options: Options
) -> Listing:
    shared = site.shared
    node, source, trees = shared.node, shared.script.source, shared.script.trees
    if site.offset not in trees.loops:  # The code around the loop came from the cache.
        trees.add(translate(node, source, "", entry, Options({})).nodes)
    return translate_loop(node, source, trees.loops[site.offset], entry, types, options)
