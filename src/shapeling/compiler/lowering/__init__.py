"""Templates that turn one function's syntax tree into Python, in one pass.

`state.py` has the vocabulary that they are written in.
"""

from __future__ import annotations

from shapeling.runtime.functions.closures import Entry
from shapeling.syntax import nodes
from shapeling.syntax.source import Source

from ..analysis.inference import Type
from ..output import Listing, LoopPlace
from . import assignments, literals, steps  # noqa: F401 (they register their handlers)
from .functions import lower_function, lower_loop, lower_program
from .state import Lowering, Options

__stops__ = "anywhere"


def translate(
    node: nodes.Function | nodes.Program, source: Source, name: str, entry: Entry, options: Options
) -> Listing:
    g = Lowering(node, source, options, entry == "construct", name)
    if isinstance(node, nodes.Program):
        return lower_program(g, node)
    return lower_function(g, node)


def translate_loop(
    node: nodes.Function | nodes.Program,
    source: Source,
    name: str,
    entry: Entry,
    options: Options,
    loop: LoopPlace,
    types: dict[str, Type],
) -> Listing:
    """One loop of `node` on its own. `types` are those that its locals have as it takes over."""
    return lower_loop(Lowering(node, source, options, entry == "construct", name), loop, types)
