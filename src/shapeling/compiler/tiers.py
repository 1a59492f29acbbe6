"""From a syntax tree to running code: when to speculate, what to cache, and how to link."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count
from types import CodeType, FunctionType
from typing import Any, Final, Literal, TypeAlias

from shapeling.objects.feedback import Site
from shapeling.objects.values import undefined
from shapeling.runtime.closures import Entry, SharedFunctionInfo
from shapeling.runtime.loop_sites import LoopSite
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Scope, Variable
from shapeling.syntax.source import Source

from . import literals  # noqa: F401 (it registers its handlers)
from .functions import lower_function, lower_loop, lower_program
from .helpers import HELPER_MODULES, helper
from .inference import ANY, MAX_TRACKED_VARIABLES, Type, type_of_constant
from .lowering import Lowering, Options
from .output import Compiled, Listing
from .variables import local_name

Tier: TypeAlias = Literal["auto", "baseline", "optimized"]

CO_GENERATOR: Final = 0x20

_file_numbers = count()


def translate(
    node: nodes.Function | nodes.Program, source: Source, name: str, entry: Entry, options: Options
) -> Listing:
    g = Lowering(node, source, options)
    g.is_construct = entry is Entry.CONSTRUCT
    return (
        lower_program(g, node) if isinstance(node, nodes.Program) else lower_function(g, node, name)
    )


def _names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_used(inner)


def _compile(listing: Listing) -> Compiled:
    module = compile(listing.text, f"<javascript {next(_file_numbers)}>", "exec", dont_inherit=True)
    code = next(each for each in module.co_consts if isinstance(each, CodeType))
    helpers = {name: helper(name) for name in _names_used(code) if name in HELPER_MODULES}
    return Compiled(code, listing.offsets, listing.links, listing.default_count, helpers)


def _link(shared: SharedFunctionInfo, compiled: Compiled) -> None:
    namespace = shared.namespace
    namespace.update(compiled.helpers, realm=shared.realm, protectors=shared.realm.protectors)
    for name, (make, arguments) in compiled.links.items():
        if name not in namespace:
            made = namespace[name] = make(shared, *arguments)
            if isinstance(made, Site):
                shared.feedback.slots[name] = made
    shared.offsets[compiled.code.co_filename] = compiled.offsets


class Compiler:
    """By default a function starts on its slow paths, and is compiled again once they are hot.

    The other tiers hold it at one end or the other, which tests use to compare the two.
    """

    def __init__(self, tier: Tier = "auto") -> None:
        self.tier = tier

    def _options(self, hints: dict[str, int]) -> Options:
        if self.tier == "baseline":
            return Options({}, may_speculate=False, replace_loops=False)
        return Options(hints, eager=self.tier == "optimized")

    def compile(self, shared: SharedFunctionInfo, entry: Entry) -> None:
        node, options = shared.node, self._options(shared.feedback.hints)
        # Without feedback the code is the same for every realm, so the tree keeps it.
        if node.scope.code_cache is None:
            node.scope.code_cache = {}
        cache = {} if options.hints else node.scope.code_cache
        compiled = cache.get((self.tier, entry))
        if compiled is None:
            listing = translate(node, shared.script.source, shared.name, entry, options)
            compiled = cache[self.tier, entry] = _compile(listing)
        _link(shared, compiled)
        function = shared.entries[entry]
        if (function.__code__.co_flags ^ compiled.code.co_flags) & CO_GENERATOR:
            # CPython will not turn the stub into a generator. Callers get this one through `body`.
            function = shared.body = FunctionType(compiled.code, shared.namespace)
            shared.entries[entry] = function
        function.__code__ = compiled.code
        function.__defaults__ = (undefined,) * compiled.default_count

    def compile_loop(self, site: LoopSite, frame: dict[str, Any]) -> Callable[..., Any]:
        """The loop's replacement for the types that the locals in `frame` have."""
        shared = site.shared
        g = Lowering(shared.node, shared.script.source, Options({}, eager=True))
        types = {
            variable: known
            for variable in _visible_locals(site.scope, shared.node.scope)
            if (known := _type_on_entry(frame.get(local_name(g, variable)))) is not ANY
        }
        # Each new mix of types costs a compilation, so after a few only the general one is made.
        if len(site.replacements) >= 2 or len(types) > MAX_TRACKED_VARIABLES:
            types = {}
        signature = tuple(types.items())
        if signature not in site.replacements:
            g.hints = shared.feedback.current_hints()
            g.is_construct = "new_target" in frame
            compiled = _compile(lower_loop(g, site, types))
            _link(shared, compiled)
            site.replacements[signature] = FunctionType(compiled.code, shared.namespace)
        return site.replacements[signature]


def _visible_locals(scope: Scope, outermost: Scope) -> Iterator[Variable]:
    while True:
        yield from (variable for variable in scope.variables.values() if not variable.slot)
        if scope is outermost or scope.outer is None:
            return
        scope = scope.outer


def _type_on_entry(value: object) -> Type:
    known = type_of_constant(value)
    return known.widen() if type(value) in (int, float) else ANY
