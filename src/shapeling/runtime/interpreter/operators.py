"""Instructions for operators."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final

from shapeling.objects import feedback as seen
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, null, undefined

from ..operations import operators
from ..sites.operators import classify_operation
from .activations import RUN, Activation, Op, instruction

__stops__ = "anywhere"

OPERATORS: Final[dict[str, Callable[[Any, Any], Value]]] = {
    "+": operators.add,
    "-": operators.subtract,
    "*": operators.multiply,
    "/": operators.divide,
    "%": operators.remainder,
    "**": operators.exponentiate,
    "&": operators.bitwise_and,
    "|": operators.bitwise_or,
    "^": operators.bitwise_xor,
    "<<": operators.shift_left,
    ">>": operators.shift_right,
    ">>>": operators.shift_right_unsigned,
    "<": operators.less_than,
    "<=": operators.less_or_equal,
    ">": operators.greater_than,
    ">=": operators.greater_or_equal,
    "==": operators.is_loosely_equal,
    "unary +": operators.unary_plus,
    "unary -": operators.negate,
    "unary ~": operators.bitwise_not,
    "numeric": operators.unary_numeric,
    "increment": operators.increment,
}
# Python's own operator is right for two integers in this range, and gives a small one.
_LOW, _HIGH = -(2**29), 2**29
_ON_SMALL_INTEGERS: Final[dict[str, Callable[[int, int], Value]]] = {
    "+": operator.add,
    "increment": operator.add,
    "-": operator.sub,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
}


@instruction
def operate(op: Op, frame: Activation) -> Value:
    _, symbol, left, right, slot, position = op
    a, b = RUN[left[0]](left, frame), RUN[right[0]](right, frame)
    if type(a) is int and type(b) is int and symbol in _ON_SMALL_INTEGERS:
        if _LOW < a < _HIGH and _LOW < b < _HIGH:
            frame.seen[slot] |= seen.SMALL_INTEGER
            frame.routine.doubles[slot] -= 1
            return _ON_SMALL_INTEGERS[symbol](a, b)
    frame.position = position
    result = OPERATORS[symbol](a, b)
    frame.seen[slot] |= classify_operation(a, b, result)
    frame.routine.doubles[slot] += 1 if type(result) is float else -1
    return result


@instruction
def strictly_equal(op: Op, frame: Activation) -> Any:
    _, left, right = op
    a, b = RUN[left[0]](left, frame), RUN[right[0]](right, frame)
    return a == b and (type(a) is bool) == (type(b) is bool)


@instruction
def instance_of(op: Op, frame: Activation) -> bool:
    _, left, right, slot, position = op
    value, target = RUN[left[0]](left, frame), RUN[right[0]](right, frame)
    frame.position = position
    frame.seen[slot] |= seen.OBJECT if isinstance(value, JSObject) else seen.OTHER
    return operators.instance_of(frame.realm, value, target)


@instruction
def not_(op: Op, frame: Activation) -> bool:
    _, operand = op
    value = RUN[operand[0]](operand, frame)
    return not value or (type(value) is float and value != value)


@instruction
def is_nullish(op: Op, frame: Activation) -> bool:
    _, operand = op
    value = RUN[operand[0]](operand, frame)
    return value is undefined or value is null


@instruction
def and_(op: Op, frame: Activation) -> Any:
    _, left, right = op
    value = RUN[left[0]](left, frame)
    if value and (type(value) is not float or value == value):
        return RUN[right[0]](right, frame)
    return value


@instruction
def or_(op: Op, frame: Activation) -> Any:
    _, left, right = op
    value = RUN[left[0]](left, frame)
    if value and (type(value) is not float or value == value):
        return value
    return RUN[right[0]](right, frame)


@instruction
def coalesce(op: Op, frame: Activation) -> Any:
    _, left, right = op
    value = RUN[left[0]](left, frame)
    return RUN[right[0]](right, frame) if value is undefined or value is null else value


@instruction
def default(op: Op, frame: Activation) -> Any:
    _, left, right = op
    value = RUN[left[0]](left, frame)
    return RUN[right[0]](right, frame) if value is undefined else value


@instruction
def fill_hole(op: Op, frame: Activation) -> Any:
    _, left, right = op
    value = RUN[left[0]](left, frame)
    return RUN[right[0]](right, frame) if value is None else value


class _ShortCircuit(BaseException):
    """It goes from a link of an optional chain to the chain's end."""


@instruction
def optional_chain(op: Op, frame: Activation) -> Any:
    _, chain, if_cut = op
    try:
        return RUN[chain[0]](chain, frame)
    except _ShortCircuit:
        return RUN[if_cut[0]](if_cut, frame)


@instruction
def optional_link(op: Op, frame: Activation) -> Any:
    _, operand = op
    value = RUN[operand[0]](operand, frame)
    if value is undefined or value is null:
        raise _ShortCircuit
    return value
