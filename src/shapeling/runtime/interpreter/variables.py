"""Instructions for constants, locals, contexts and globals."""

from __future__ import annotations

from typing import Any

from shapeling.objects import feedback as seen
from shapeling.objects import values
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value

from ..environments.global_environment import not_initialized
from ..sites.calls import coerce_receiver
from ..sites.links import global_cell
from .activations import RUN, Activation, Op, instruction

__stops__ = "anywhere"


@instruction
def constant(op: Op, frame: Activation) -> Any:
    return op[1]


@instruction
def undefined(op: Op, frame: Activation) -> Value:
    return values.undefined


@instruction
def null(op: Op, frame: Activation) -> Value:
    return values.null


@instruction
def realm(op: Op, frame: Activation) -> object:
    return frame.realm


@instruction
def script(op: Op, frame: Activation) -> object:
    return frame.routine.shared.script


@instruction
def local(op: Op, frame: Activation) -> Any:
    return frame.locals[op[1]]


@instruction
def set_local(op: Op, frame: Activation) -> Any:
    _, name, operand = op
    frame.locals[name] = value = RUN[operand[0]](operand, frame)
    return value


@instruction
def declare(op: Op, frame: Activation) -> None:
    """Give a scope's `var`s their first value, and put its other locals in their dead zone."""
    _, variables, holes = op
    locals = frame.locals
    for name in variables:
        locals[name] = values.undefined
    for name in holes:
        locals[name] = None


@instruction
def open_context(op: Op, frame: Activation) -> None:
    _, name, outer, size, variables = op
    context: list[Any] = [None] * size
    context[0] = outer and frame.locals[outer]
    for slot in variables:
        context[slot] = values.undefined
    frame.locals[name] = context


@instruction
def copy_context(op: Op, frame: Activation) -> None:
    """https://tc39.es/ecma262/#sec-createperiterationenvironment"""
    frame.locals[op[1]] = frame.locals[op[1]][:]


@instruction
def slot(op: Op, frame: Activation) -> Any:
    return frame.locals[op[1]][op[2]]


@instruction
def set_slot(op: Op, frame: Activation) -> Any:
    _, context, index, operand = op
    frame.locals[context][index] = value = RUN[operand[0]](operand, frame)
    return value


@instruction
def imported(op: Op, frame: Activation) -> Any:
    context, index = frame.locals[op[1]][op[2]]
    return context[index]


@instruction
def check_hole(op: Op, frame: Activation) -> Any:
    _, operand, name, position = op
    value = RUN[operand[0]](operand, frame)
    if value is None:
        frame.position = position
        raise not_initialized(name)
    return value


@instruction
def global_(op: Op, frame: Activation) -> Any:
    _, cell, name, access, frame.position = op
    routine = frame.routine
    found: Any = routine.cells.get(cell) or global_cell(routine.shared, name, access)
    return found.value


@instruction
def set_global(op: Op, frame: Activation) -> Any:
    _, cell, name, access, operand, position = op
    value = RUN[operand[0]](operand, frame)
    frame.position = position
    routine = frame.routine
    found: Any = routine.cells.get(cell) or global_cell(routine.shared, name, access)
    found.value = value
    return value


@instruction
def sloppy_receiver(op: Op, frame: Activation) -> None:
    this = frame.locals["this"]
    if isinstance(this, JSObject):
        frame.seen[op[1]] |= seen.OBJECT
    else:
        frame.seen[op[1]] |= seen.OTHER
        frame.locals["this"] = coerce_receiver(frame.realm, this)


@instruction
def new_target(op: Op, frame: Activation) -> Any:
    return frame.locals.get("new_target", values.undefined)


@instruction
def argument(op: Op, frame: Activation) -> Any:
    """The argument at an index, or None if there is none."""
    _, operand = op
    index, arguments = RUN[operand[0]](operand, frame), frame.locals["arguments"]
    return arguments[index] if type(index) is int and 0 <= index < len(arguments) else None


@instruction
def rest_arguments(op: Op, frame: Activation) -> list[Value]:
    return [*frame.locals["arguments"][op[1] :]]
