"""`=`, and the assignment operators that read their target first."""

from __future__ import annotations

from shapeling.syntax import nodes

from ..analysis.inference import merge
from .expressions import apply_operator, continues_after
from .operands import Operand
from .patterns import assign_pattern
from .references import Reference, assigned_value, put_value, reference
from .state import Lowering, expression

__stops__ = "anywhere"


@expression(nodes.Assignment)
def assignment(g: Lowering, node: nodes.Assignment) -> Operand:
    if not isinstance(node.target, nodes.Expression):
        value = g.hold(g.value(node.value), node.start, node.target.end)
        assign_pattern(g, node.target, g.named(value), initializes=False, origin=node.position)
        return value
    target = reference(g, node.target, node.end, is_target=True)
    symbol = node.operator[:-1]
    if symbol in ("&&", "||", "??"):
        return _logical_assignment(g, node, target, symbol)
    if symbol:
        target.settle()
        old = g.hold(target.get(), node.value.start, node.end)
        position = g.position  # V8 gives the operation no position of its own.
        operand = g.value(node.value)
        g.position = position
        value = apply_operator(g, symbol, old, operand, node.value.start)
    else:
        value = assigned_value(g, node.target, node.value)
    g.position = node.position
    return put_value(g, target, value)


def _logical_assignment(
    g: Lowering, node: nodes.Assignment, target: Reference, symbol: str
) -> Operand:
    target.settle()
    result = g.compute(target.get())
    skipped = g.flow
    with g.if_(continues_after(g, symbol, result)):
        g.assign(result, assigned_value(g, node.target, node.value))
        g.position = node.position
        target.put(result)
    g.flow = merge(skipped, g.flow)
    return result
