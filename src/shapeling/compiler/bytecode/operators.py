"""Operators, and the expressions that branch."""

from __future__ import annotations

from typing import Final

from shapeling.runtime.environments.global_environment import (
    TYPEOF,
)
from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes

from . import variables
from .builder import UNDEFINED, Builder, constant, expression, sequence
from .references import delete

__stops__ = "anywhere"

LOGICAL: Final = {"&&": "and", "||": "or", "??": "coalesce"}
_NULLISH: Final = (UNDEFINED, ("null",))


def operate(b: Builder, symbol: str, left: Op, right: Op, offset: int) -> Op:
    return "operate", symbol, left, right, b.slot("op", offset), b.position


def apply_operator(b: Builder, symbol: str, left: Op, right: Op, offset: int) -> Op:
    if symbol[0] == "!":
        return "not", apply_operator(b, "=" + symbol[1:], left, right, offset)
    if symbol == "===":
        return "strictly_equal", left, right
    if symbol == "==" and right in _NULLISH:
        return "is_nullish", left
    if symbol == "instanceof":
        return "instance_of", left, right, b.slot("instanceof", offset), b.position
    if symbol == "in":
        return b.runtime("has_in", left, right)
    return operate(b, symbol, left, right, offset)


@expression(nodes.Binary)
def binary(b: Builder, node: nodes.Binary) -> Op:
    left, right = b.value(node.left), b.value(node.right)
    b.position = node.position
    return apply_operator(b, node.operator, left, right, node.right.start)


@expression(nodes.Unary)
def unary(b: Builder, node: nodes.Unary) -> Op:
    symbol, argument = node.operator, node.argument
    if type(argument) is nodes.Constant and symbol in "!-":
        number = argument.value
        if type(number) is int or type(number) is float:
            return constant(not number if symbol == "!" else -number or -float(number))
    if symbol == "delete":
        return b.nested(delete, argument)
    if symbol == "typeof" and type(argument) is nodes.Identifier:
        return b.runtime("type_of", variables.load(b, argument, TYPEOF))
    operand = b.value(argument)
    if symbol == "typeof":
        return b.runtime("type_of", operand)
    if symbol == "!":
        return "not", operand
    b.position = node.start
    if symbol == "void":
        return UNDEFINED if operand[0] == "constant" else sequence([operand, UNDEFINED])
    return operate(b, f"unary {symbol}", operand, constant(0), -node.start - 1)


@expression(nodes.Logical)
def logical(b: Builder, node: nodes.Logical) -> Op:
    return LOGICAL[node.operator], b.value(node.left), b.value(node.right)


@expression(nodes.Conditional)
def conditional(b: Builder, node: nodes.Conditional) -> Op:
    test = b.value(node.test)
    return "if", test, *b.branch(b.value, node.consequent), *b.branch(b.value, node.alternate)


@expression(nodes.Sequence)
def comma(b: Builder, node: nodes.Sequence) -> Op:
    return "sequence", b.values(node.expressions)
