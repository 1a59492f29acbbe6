"""V8's CallPrinter: how an error message spells an expression.

It is printed from the tree, so it has no comments or line breaks, and leaves out arguments.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Final, TypeAlias

from shapeling.objects.values import null
from shapeling.syntax import nodes
from shapeling.syntax.tokens import words

from .messages import quote

__stops__ = "anywhere"

Piece: TypeAlias = str | nodes.Node

INTERMEDIATE: Final = "(intermediate value)"
MAX_LENGTH: Final = 500

_COMPARISONS: Final = words("== != === !== < > <= >= in instanceof")
_NEGATED: Final = {"!=": "==", "!==": "==="}


def print_expression(node: nodes.Node, text: str, shows_calls: bool = True) -> str:
    """`text` is its script's. It is written from the right, as one too long keeps its end."""
    printed = ""
    pending: list[Piece] = [node]
    while pending:
        piece = pending.pop()
        if not isinstance(piece, str):
            pending += _pieces(piece, text, shows_calls) or [INTERMEDIATE]
        elif len(piece) + len(printed) > MAX_LENGTH:
            return INTERMEDIATE + printed
        else:
            printed = piece + printed
    return printed


def _pieces(node: nodes.Node, text: str, shows_calls: bool) -> list[Piece]:
    """What a node is printed as, or nothing if V8 has no spelling for it."""
    if (constant := _constant(node)) is not None:
        return [quote(null if constant.value is None else constant.value)]
    call = "(...)" if shows_calls else ""
    match node:
        case nodes.Identifier(name=name):
            return [name]
        case nodes.This():
            return ["this"]
        case nodes.NewTarget():
            return [".new.target"]
        case nodes.Member(object=base, name=name, optional=optional):
            return [base, "?." if optional else ".", name]
        case nodes.Index(object=base, key=key) | nodes.PrivateMember(object=base, name=key):
            return [base, *_keyed(key, node.optional)]
        case nodes.SuperMember(key=key):
            return [INTERMEDIATE, *_keyed(key, False)]
        case nodes.Call(callee=callee) | nodes.TaggedTemplate(tag=callee):
            return [callee, call]
        case nodes.SuperCall():
            return ["super", call]
        case nodes.ImportCall(specifier=specifier):
            return ["import(", specifier, ")"]
        case nodes.Assignment(target=target) | nodes.Element(target=target):
            return [target]
    return _operation(node) or _literal(node, text)


def _keyed(key: nodes.Expression, is_optional: bool) -> list[Piece]:
    constant = _constant(key)
    if constant is not None and isinstance(constant.value, str):
        return ["?." if is_optional else ".", constant.value]
    return ["?.[" if is_optional else "[", key, "]"]


def _operation(node: nodes.Node) -> list[Piece]:
    match node:
        case nodes.Unary(operator=operator, argument=argument):
            return ["(", f"{operator} " if operator.isalpha() else operator, argument, ")"]
        case nodes.Update(operator=operator, target=target):
            return ["(", operator, target, ")"] if node.prefix else ["(", target, operator, ")"]
        case nodes.Binary(operator="!=" | "!==" as operator, left=left, right=right):
            return ["(!(", left, f" {_NEGATED[operator]} ", right, "))"]
        case nodes.Binary(operator=operator) | nodes.Logical(operator=operator):
            return ["(", *_separated(_operands(node), f" {operator} "), ")"]
        case nodes.PrivateIn(name=name, object=base):
            return ["(", name, " in ", base, ")"]
        case nodes.Sequence(expressions=expressions):
            return ["(", *_separated(expressions, " , "), ")"]
        case nodes.Spread(argument=argument):
            return ["(...", argument, ")"]
        case nodes.Conditional():
            return [INTERMEDIATE] * 3
    return []


def _operands(node: nodes.Binary | nodes.Logical) -> list[nodes.Expression]:
    """A run of one operator is one operation, unless it is a comparison."""
    operands, left = [node.right], node.left
    while (
        isinstance(left, nodes.Binary | nodes.Logical)
        and left.operator == node.operator
        and left.operator not in _COMPARISONS
    ):
        operands.append(left.right)
        left = left.left
    return [left, *reversed(operands)]


def _literal(node: nodes.Node, text: str) -> list[Piece]:
    """V8 visits the parts of some, and prints each as an intermediate value."""
    match node:
        case nodes.RegExpLiteral(pattern=pattern, flags=flags):
            return [f"/{pattern}/{''.join(sorted(flags))}"]
        case nodes.TemplateLiteral(expressions=expressions):
            return [*expressions]
        case nodes.ArrayLiteral(elements=elements) | nodes.ArrayPattern(elements=elements):
            return ["[", *_separated((each or "" for each in elements), ","), "]"]
        case nodes.ObjectLiteral(properties=entries) | nodes.ObjectPattern(properties=entries):
            return ["{", *[INTERMEDIATE] * len(entries), "}"]
        case nodes.Class(heritage=heritage, members=members):
            methods = sum(isinstance(each, nodes.Method) for each in members)
            return [INTERMEDIATE] * (methods + (heritage is not None))
        case nodes.Function(body=body) if text[node.start - 1] == "(":  # It is parsed eagerly.
            idle = nodes.FunctionDeclaration | nodes.Empty
            statements = sum(not isinstance(each, idle) for each in body)
            return [INTERMEDIATE] * (statements + node.is_generator)
    return []


def _separated(pieces: Iterable[Piece], separator: str) -> Iterator[Piece]:
    for index, piece in enumerate(pieces):
        if index:
            yield separator
        yield piece


def _constant(node: nodes.Node) -> nodes.Constant | None:
    """A literal, or what V8's parser makes one of."""
    match node:
        case nodes.Constant():
            return node
        case nodes.TemplateLiteral(cooked=[text]):
            return nodes.Constant(node.start, node.end, text)
        case nodes.Unary(operator="!", argument=nodes.Constant(value=value)):
            return nodes.Constant(node.start, node.end, not value)
        case nodes.Unary(
            operator="-" | "+", argument=nodes.Constant(value=int() | float() as value)
        ):
            return nodes.Constant(node.start, node.end, -value if node.operator == "-" else value)
    return None
