"""What the code that makes a function or a class has to know of it."""

from __future__ import annotations

from typing import Any, Final, NamedTuple, TypeGuard

from shapeling.syntax import nodes
from shapeling.syntax.outlines import literal_of

from .inferred_names import NameInferrer

__stops__ = "anywhere"

# Where to look for a constructor's assignments. Those deeper in an expression are too rare to seek.
_PARTS: Final[dict[type, tuple[str, ...]]] = {
    nodes.Assignment: ("value",),
    nodes.Block: ("body",),
    nodes.Case: ("body",),
    nodes.Catch: ("body",),
    nodes.Conditional: ("test", "consequent", "alternate"),
    nodes.DoWhile: ("body",),
    nodes.Element: ("initializer",),
    nodes.ExpressionStatement: ("expression",),
    nodes.For: ("init", "body"),
    nodes.ForEach: ("body",),
    nodes.If: ("test", "consequent", "alternate"),
    nodes.Labelled: ("body",),
    nodes.Logical: ("left", "right"),
    nodes.Return: ("argument",),
    nodes.Sequence: ("expressions",),
    nodes.Switch: ("cases",),
    nodes.Try: ("block", "handler", "finalizer"),
    nodes.VariableDeclaration: ("declarations",),
    nodes.While: ("body",),
}


def _count_fields(body: list[nodes.Statement]) -> int:
    """How many `this.name = ...` there are, from which V8 sizes a constructor's instances."""
    count = 0
    pending: list[object] = list(body)
    while pending:
        node = pending.pop()
        if type(node) is list:
            pending += node
        elif isinstance(node, nodes.Assignment) and node.operator == "=":
            target = node.target
            is_property = isinstance(target, (nodes.Member, nodes.Index))
            count += is_property and isinstance(target.object, nodes.This)  # type: ignore[union-attr]
        for part in _PARTS.get(type(node), ()):
            pending.append(getattr(node, part))
    return count


class Closure(NamedTuple):
    """The arguments of `links.inner_function`."""

    literal: tuple[Any, ...]
    name: str
    inferred_name: str
    fields: int


def describe_closure(
    node: nodes.Function, name: str, inferrer: NameInferrer, fields: int = 0
) -> Closure:
    """`fields` are those that its class declares."""
    if "this" in node.scope.variables and node.kind is not nodes.FunctionKind.METHOD:
        fields += _count_fields(node.body)
    inferred = "" if name else inferrer.names.get(node, "")
    return Closure(literal_of(node).as_plain_data(), name, inferred, fields)


def is_anonymous(node: nodes.Expression) -> TypeGuard[nodes.Function | nodes.Class]:
    """https://tc39.es/ecma262/#sec-isanonymousfunctiondefinition"""
    return isinstance(node, (nodes.Function, nodes.Class)) and not node.name


def is_private(member: nodes.Method | nodes.Field) -> bool:
    return isinstance(member.key, nodes.Identifier) and not member.computed


def is_private_method(member: nodes.Method | nodes.Field) -> bool:
    return isinstance(member, nodes.Method) and is_private(member)
