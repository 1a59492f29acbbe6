"""Turns one function's syntax tree into what `runtime/interpreter` runs.

It evaluates in the same order as `lowering`, and gives each site the same name and each operation
the same position. What suspends, and what looks names up at run time, is left to `lowering`.
"""

from __future__ import annotations

from shapeling.runtime.interpreter.activations import Bytecode
from shapeling.syntax import nodes
from shapeling.syntax.source import Source

from ..output import LinkedNodes
from . import literals, loops  # noqa: F401 (they register their handlers)
from .builder import Builder, NeedsCompiling
from .functions import build_function, build_program

__stops__ = "anywhere"


def build(
    node: nodes.Function | nodes.Program, source: Source, name: str
) -> tuple[Bytecode, LinkedNodes] | None:
    """None if the interpreter cannot run the function."""
    b = Builder(node, source, name)
    try:
        made = (
            build_program(b, node) if isinstance(node, nodes.Program) else build_function(b, node)
        )
    except NeedsCompiling:
        return None
    return made, b.linked_nodes
