"""The generated Python of a whole program, for people to read."""

from __future__ import annotations

from shapeling.syntax import nodes
from shapeling.syntax.nodes import FunctionKind
from shapeling.syntax.outlines import top_level

from .lowering import translate
from .lowering.state import Options
from .output import Tier

__stops__ = "anywhere"


def dump_python(program: nodes.Program, tier: Tier = "optimized") -> str:
    """Each function as it would be compiled with no feedback, outer ones first."""
    options = Options({}, eager=tier == "optimized")
    source = program.source
    texts = []
    pending: list[tuple[nodes.Function | nodes.Program, str]] = [(top_level(program), "")]
    while pending:
        node, name = pending.pop()
        is_class = isinstance(node, nodes.Function) and node.kind in (
            FunctionKind.BASE_CONSTRUCTOR,
            FunctionKind.DERIVED_CONSTRUCTOR,
        )
        listing = translate(node, source, name, "construct" if is_class else "call", options)
        line, column = source.locate(node.start)
        texts.append(f"# line {line}, column {column}\n{listing.text}")
        inner = reversed(listing.nodes.functions.values())
        pending += [(each, closure.name or closure.inferred_name) for each, closure in inner]
    return "\n\n".join(texts)
