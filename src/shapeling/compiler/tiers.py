"""From a syntax tree to running code: which tier a function is in, and how its code is linked."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from types import FunctionType
from typing import Any, Final

from shapeling.limits.lazy import import_whole
from shapeling.objects.values import undefined
from shapeling.runtime.functions.closures import Entry, SharedFunctionInfo
from shapeling.runtime.helpers import helper, library_helper
from shapeling.runtime.interpreter.activations import Routine
from shapeling.runtime.scripts import Script
from shapeling.runtime.sites.loops import LoopSite
from shapeling.syntax import nodes
from shapeling.syntax.outlines import TOP_LEVEL, FunctionLiteral, literal_of
from shapeling.syntax.parse import Grammar
from shapeling.syntax.scopes import Scope
from shapeling.syntax.source import Goal, Source

from .analysis.inference import Type, type_of_constant
from .cache.code_cache import CodeCache, code_cache, eval_cache
from .cache.script_code import ScriptCode
from .output import SLOW_TIERS, Compiled, Tier
from .trees import Trees

__stops__ = "anywhere"

CO_GENERATOR: Final = 0x20
# After this many, a loop whose locals keep changing their types is compiled for any.
MAX_TYPED_COMPILATIONS: Final = 3


def _translating() -> Any:
    return import_whole("shapeling.compiler.translating")


def _cache_for(goal: Goal) -> CodeCache:
    return eval_cache if goal in ("eval", "function") else code_cache


def _link(shared: SharedFunctionInfo, compiled: Compiled) -> Compiled:
    namespace = shared.namespace
    namespace.update(realm=shared.realm, protectors=shared.realm.protectors)
    find_helper = helper
    if shared.is_library:
        from .library_code import for_library

        compiled, find_helper = for_library(compiled), library_helper
    for name in compiled.helpers:
        namespace[name] = find_helper(name)
    for name, (make, arguments) in compiled.links.items():
        if name not in namespace:
            shared.link(name, make, arguments)
    shared.offsets[compiled.code.co_filename] = compiled.offsets
    return compiled


def _current_hints(shared: SharedFunctionInfo) -> dict[str, int]:
    if shared.routine is not None:
        shared.feedback.learn(shared.routine.hints())
    return shared.feedback.current_hints()


class Compiler:
    """Gives a realm's functions their code, from the cache or by translating them.

    By default a function is interpreted until it is hot, unless the cache has code for it. The
    other tiers compile it at once: to slow paths alone, or to fast paths with no feedback.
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
        return _cache_for(goal).parse(source, grammar, self.tier)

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

    def prepare(self, shared: SharedFunctionInfo, entry: Entry) -> Routine | None:
        trees: Trees = shared.script.trees
        key, code = shared.literal.key, trees.code
        if self.tier != "auto" or (code is not None and (key, entry) in code.compiled):
            return None
        bytecode = None if code is None else code.find_bytecode(key)
        if bytecode is None and (built := trees.build_bytecode(shared)):
            bytecode = built[0]
        return None if bytecode is None else Routine(shared, bytecode, trees.hot_loops)

    def _code_for_hot(self, shared: SharedFunctionInfo) -> ScriptCode | None:
        trees: Trees = shared.script.trees
        code = trees.code
        # What is compiled without having been interpreted need not be hot.
        if code is not None and shared.routine is not None:
            _cache_for(code.grammar.goal).note_hot(code, trees.source.text, self.tier)
        return code

    def compile(self, shared: SharedFunctionInfo, entry: Entry) -> None:
        code, key = self._code_for_hot(shared), (shared.literal.key, entry)
        compiled = None if code is None else code.find(key)
        if compiled is not None:
            shared.feedback.learn(compiled.hints)
            # Its first misses only fill the inline caches, and are no reason to compile it again.
            shared.feedback.generation = max(shared.feedback.generation, 2 * bool(compiled.hints))
        # Code from the cache gets its chance, even with a few more types than it has seen.
        if compiled is None or entry in shared.compiled:
            hints = {} if self.tier in SLOW_TIERS else _current_hints(shared)
            if compiled is None or hints != compiled.hints:
                compiled, _ = _translating().compile_whole(shared, entry, self.tier, hints)
                if code is not None:
                    code.add(key, compiled)
        compiled = _link(shared, compiled)
        function, defaults = shared.entries[entry], (undefined,) * compiled.default_count
        if (function.__code__.co_flags ^ compiled.code.co_flags) & CO_GENERATOR:
            # CPython will not turn the stub into a generator. Callers get this one through `body`.
            function = FunctionType(compiled.code, shared.namespace, None, defaults)
            shared.entries[entry] = shared.body = function
        function.__code__, function.__defaults__ = compiled.code, defaults
        shared.feedback.hints = compiled.hints

    def compile_loop(self, site: LoopSite, frame: dict[str, Any]) -> Callable[..., Any]:
        """The loop's replacement for the types that the locals in `frame` have."""
        shared = site.shared
        entry: Entry = "construct" if "new_target" in frame else "call"
        earlier, function = site.replacements.get(entry, (None, None))
        if earlier is None or function is None or not _admits(earlier, frame):
            compiled = _link(shared, self._loop_code(site, entry, frame, earlier))
            function = FunctionType(compiled.code, shared.namespace)
            site.replacements[entry] = (compiled, function)
        return function

    def _loop_code(
        self, site: LoopSite, entry: Entry, frame: dict[str, Any], earlier: Compiled | None
    ) -> Compiled:
        shared = site.shared
        trees: Trees = shared.script.trees
        code, key = self._code_for_hot(shared), (site.offset, f"loop in {entry}")
        compiled = earlier if code is None else code.find(key)
        if compiled is None or not _admits(compiled, frame):
            site.compilations += 1
            types = _loop_types(site, frame, compiled)
            # A loop that is known to be hot has hardly run here, so its feedback is in the cache.
            shared.feedback.learn(trees.hot_loops.get(site.offset, {}))
            hints = _current_hints(shared)
            compiled, _ = _translating().compile_loop(shared, entry, site.offset, types, hints)
            if code is not None:
                code.add(key, compiled)
            trees.hot_loops[site.offset] = hints
        shared.feedback.learn(compiled.hints)
        return compiled


def _admits(loop: Compiled, frame: dict[str, Any]) -> bool:
    return all(known.admits(frame.get(name)) for name, known in loop.entry_types.items())


def _loop_types(site: LoopSite, frame: dict[str, Any], earlier: Compiled | None) -> dict[str, Type]:
    """Types that these locals have, and that all have which the earlier code admits."""
    if site.compilations > MAX_TYPED_COMPILATIONS:
        return {}
    types = {
        name: type_of_constant(frame[name]).widen()
        for name in site.reads
        if type(frame.get(name)) in (int, float)
    }
    if earlier is None:
        return types
    admitted = earlier.entry_types
    return {name: known.join(admitted[name]) for name, known in types.items() if name in admitted}
