"""Instructions that call: a script's functions, and the runtime's."""

from __future__ import annotations

from typing import Any

from shapeling.objects import feedback as seen
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.values import Value

from ..functions.function_objects import Builtin
from ..helpers import helper, library_helper
from ..sites.calls import refuse_callee
from .activations import RUN, Activation, Op, instruction
from .properties import get_named

__stops__ = "anywhere"

# A call's `site` is its slot, its position, and where its callee starts and ends.


@instruction
def call(op: Op, frame: Activation) -> Value:
    _, callee, receiver, operands, site = op
    function, this = RUN[callee[0]](callee, frame), RUN[receiver[0]](receiver, frame)
    arguments = frame.evaluate_all(operands)
    return _behavior(frame, function, site)(function, this, *arguments)  # type: ignore[no-any-return]


@instruction
def call_method(op: Op, frame: Activation) -> Value:
    _, receiver, name, slot, position, operands, site = op
    this = RUN[receiver[0]](receiver, frame)
    frame.position = position
    function = get_named(frame, this, name, slot)
    arguments = frame.evaluate_all(operands)
    return _behavior(frame, function, site)(function, this, *arguments)  # type: ignore[no-any-return]


@instruction
def call_with_list(op: Op, frame: Activation) -> Value:
    function, this, arguments = frame.evaluate_all(op[1:4])
    return _behavior(frame, function, op[4])(function, this, *arguments)  # type: ignore[no-any-return]


def _behavior(frame: Activation, function: Value, site: tuple[int, ...]) -> Any:
    slot, frame.position, start, end = site
    if not isinstance(function, JSCallable):
        raise refuse_callee(start, end)
    frame.seen[slot] |= seen.OTHER if isinstance(function, Builtin) else seen.OBJECT
    return function.call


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
