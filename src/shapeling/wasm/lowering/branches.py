"""The instructions that branch."""

from __future__ import annotations

from shapeling.codegen.code import py

from ..binary.opcodes import Opcode
from ..flow.nodes import If, Label, Nodes, Switch, block
from .blocks import branch, leave
from .operands import truth, unsigned
from .state import Lowering, lowers

__stops__ = "anywhere"


def _branch_aside(g: Lowering, depth: int) -> Nodes:
    """The nodes of a branch that may not be taken. The stack has to be ready for it."""
    start, count = len(g.nodes), len(g.frames[-1 - depth].variables)
    values = g.stack[len(g.stack) - count :]
    branch(g, depth)
    g.stack += values
    g.is_reachable = True
    return g.cut(start)


@lowers("br")
def br(g: Lowering, _: Opcode, depth: int) -> None:
    branch(g, depth)


@lowers("return")
def return_(g: Lowering, *_: object) -> None:
    branch(g, len(g.frames) - 1)


@lowers("unreachable")
def unreachable(g: Lowering, *_: object) -> None:
    leave(g, py("raise Trap('unreachable')"))


@lowers("br_if")
def br_if(g: Lowering, _: Opcode, depth: int) -> None:
    test = truth(g.pop())
    g.settle()
    then = _branch_aside(g, depth)
    g.nodes.append(If(test, then, [], g.position))


@lowers("br_table")
def br_table(g: Lowering, _: Opcode, depths: list[int]) -> None:
    index = g.atom(unsigned(g.pop(), is_index=True)).code
    g.settle()
    # A branch that is more than a jump gets a label of its own, which comes after the switch.
    frames = {depth: g.frames[-1 - depth] for depth in depths}
    labels = {
        depth: Label() if frame.variables or frame.kind == "function" else frame.label
        for depth, frame in frames.items()
    }
    nodes: Nodes = [Switch(index, [labels[depth] for depth in depths], g.position)]
    for depth, label in labels.items():
        if label is not frames[depth].label:
            nodes = [block(label, nodes, g.position), *_branch_aside(g, depth)]
    g.nodes += nodes
    g.is_reachable = False
