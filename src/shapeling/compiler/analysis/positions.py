"""Where V8 says that code is, when that is not where a node is."""

from __future__ import annotations

from typing import Final

from shapeling.syntax import nodes

__stops__ = "anywhere"

_OPENING_PARTS: Final[dict[type, str]] = {
    nodes.ExpressionStatement: "expression",
    nodes.If: "test",
    nodes.Return: "argument",
    nodes.Switch: "discriminant",
    nodes.Throw: "argument",
}


def first_evaluated(node: nodes.Statement) -> int:
    """Where the expression that a statement begins with starts. V8 puts it at the statement."""
    first = getattr(node, _OPENING_PARTS.get(type(node), ""), None)
    if type(first) is nodes.Assignment and type(first.target) is nodes.Identifier:
        first = first.value if first.operator == "=" else first
    if type(first) is nodes.Unary:
        first = first.argument
    elif type(first) is nodes.New:
        first = first.callee
    return -1 if first is None else first.start


def constructor_position(node: nodes.Function, text: str) -> int:
    """For what a constructor does besides its body: its parameters, or its class if it has none."""
    return node.scope.start if text[node.scope.start] == "(" else node.start
