"""Instructions that call: a script's functions, and the runtime's."""

from __future__ import annotations

from typing import Any

from shapeling.objects import feedback as seen
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.values import Value, undefined

from ..functions.function_objects import Builtin
from ..helpers import helper, library_helper
from ..sites.calls import refuse_callee
from .activations import RUN, Activation, Op, instruction
from .properties import get_named

__stops__ = "anywhere"

# A call's `site` is its slot, its position, and where its callee starts and ends.


@instruction
def call(op: Op, frame: Activation) -> Any:
    _, callee, receiver, operands, site = op
    function = RUN[callee[0]](callee, frame)
    this = undefined if receiver is None else RUN[receiver[0]](receiver, frame)
    return _call(frame, function, this, operands, site)


@instruction
def call_method(op: Op, frame: Activation) -> Any:
    _, receiver, name, slot, position, operands, site = op
    this = RUN[receiver[0]](receiver, frame)
    frame.position = position
    return _call(frame, get_named(frame, this, name, slot), this, operands, site)


def _call(frame: Activation, function: Value, this: Value, operands: Op, site: Op) -> Value:
    arguments = [function, this]
    for operand in operands:
        if operand[0] == "spread":
            arguments += RUN[operand[1][0]](operand[1], frame)
        else:
            arguments.append(RUN[operand[0]](operand, frame))
    slot, frame.position, start, end = site
    if not isinstance(function, JSCallable):
        raise refuse_callee(start, end)
    frame.seen[slot] |= seen.OTHER if isinstance(function, Builtin) else seen.OBJECT
    return function.call(*arguments)


@instruction
def construct(op: Op, frame: Activation) -> Value:
    function, arguments = frame.evaluate_all(op[1:3])
    slot, frame.position, start, end = op[3]
    if not is_constructor(function):
        raise refuse_callee(start, end)
    frame.seen[slot] = seen.OBJECT
    return function.construct(function, function, *arguments)


@instruction
def call_runtime(op: Op, frame: Activation) -> Any:
    _, name, operands, position = op
    arguments = frame.evaluate_all(operands)
    frame.position = position
    return (library_helper if frame.routine.is_library else helper)(name)(*arguments)


@instruction
def invoke(op: Op, frame: Activation) -> Any:
    """Call a Python method of the first operand."""
    _, name, operands, position = op
    receiver, *arguments = frame.evaluate_all(operands)
    frame.position = position
    return getattr(receiver, name)(*arguments)


@instruction
def attribute(op: Op, frame: Activation) -> Any:
    _, holder, name = op
    return getattr(RUN[holder[0]](holder, frame), name)
