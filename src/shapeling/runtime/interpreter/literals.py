"""Instructions that make functions, arrays and objects."""

from __future__ import annotations

from typing import Any

from shapeling.objects import feedback as seen
from shapeling.objects.values import Value

from ..operations.objects import create_data_property_or_throw
from ..sites import links
from .activations import RUN, Activation, Op, instruction

__stops__ = "anywhere"


@instruction
def link(op: Op, frame: Activation) -> Any:
    _, name, maker, arguments = op
    return frame.link(name, getattr(links, maker), *arguments)


@instruction
def closure(op: Op, frame: Activation) -> Any:
    _, name, description, context = op
    shared = frame.link(name, links.inner_function, *description)
    return shared.instantiate(context and frame.locals[context])


@instruction
def list_(op: Op, frame: Activation) -> list[Any]:
    return frame.evaluate_all(op[1])


@instruction
def flatten(op: Op, frame: Activation) -> list[Any]:
    """One list, of the items of several."""
    items = []
    for operand in op[1]:
        items += RUN[operand[0]](operand, frame)
    return items


@instruction
def array(op: Op, frame: Activation) -> Value:
    _, operand, position = op
    items = RUN[operand[0]](operand, frame)
    frame.position = position
    return frame.realm.create_array_literal(items)


@instruction
def constant_array(op: Op, frame: Activation) -> Value:
    return frame.realm.create_array_literal([*op[1]])


@instruction
def object_(op: Op, frame: Activation) -> Value:
    _, names, operands, spare_slots, slot, position = op
    values = frame.evaluate_all(operands)
    frame.position = position
    frame.seen[slot] = seen.OBJECT
    return frame.realm.create_literal(names, values, spare_slots)


@instruction
def define_keyed(op: Op, frame: Activation) -> None:
    _, holder, index, operand, position = op
    target, key = RUN[holder[0]](holder, frame), RUN[index[0]](index, frame)
    value = RUN[operand[0]](operand, frame)
    frame.position = position
    create_data_property_or_throw(target, key, value)
