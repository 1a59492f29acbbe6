"""Instructions that branch, loop, jump and catch.

A branch has a weight, which is how many instructions it has. Those add up to a function's work.
"""

from __future__ import annotations

from typing import Any, Final

from shapeling.objects import feedback as seen
from shapeling.objects.feedback import site_name
from shapeling.objects.values import undefined

from ..errors.error_objects import thrown_value
from ..errors.exceptions import ABRUPT, UNWINDING, Throw
from ..helpers import helper, library_helper
from ..sites.loops import LoopSite
from .activations import RUN, Activation, Jump, Op, budget_for, instruction

__stops__ = "anywhere"

# What moving a loop to its compiled code and back costs, in instructions.
_TRANSFER: Final = 60
# A loop is often compiled once more, as a part of its function or of another loop.
_LOOP_OVERHEAD: Final = 100


@instruction
def sequence(op: Op, frame: Activation) -> Any:
    """A block, or the comma operator."""
    outcome = None
    for each in op[1]:
        outcome = RUN[each[0]](each, frame)
        if type(outcome) is tuple:
            break
    return outcome


@instruction
def if_(op: Op, frame: Activation) -> Any:
    _, test, consequent, consequent_weight, alternate, alternate_weight = op
    value = RUN[test[0]](test, frame)
    if value and (type(value) is not float or value == value):
        frame.routine.work += consequent_weight
        return RUN[consequent[0]](consequent, frame)
    frame.routine.work += alternate_weight
    return alternate and RUN[alternate[0]](alternate, frame)


@instruction
def switch(op: Op, frame: Activation) -> Jump | None:
    """`table` has the first cases, as far as they are constants, and `tests` the others."""
    _, operand, table, tests, start, bodies, weights = op
    value = RUN[operand[0]](operand, frame)
    if table and type(value) is not bool and value in table:
        start = table[value]
    else:
        for index, test in tests:
            label = RUN[test[0]](test, frame)
            if value == label and (type(value) is bool) == (type(label) is bool):
                start = index
                break
    for index in range(start, len(bodies)):
        frame.routine.work += weights[index]
        body = bodies[index]
        outcome = RUN[body[0]](body, frame)
        if type(outcome) is tuple:
            return None if outcome[0] == "break" else outcome
    return None


@instruction
def labelled(op: Op, frame: Activation) -> Any:
    _, breaks, body = op
    outcome = RUN[body[0]](body, frame)
    return None if type(outcome) is tuple and outcome[0] in breaks else outcome


@instruction
def return_(op: Op, frame: Activation) -> Jump:
    _, operand = op
    return "return", RUN[operand[0]](operand, frame)


@instruction
def result_of(op: Op, frame: Activation) -> Any:
    _, body = op
    outcome = RUN[body[0]](body, frame)
    return outcome[1] if type(outcome) is tuple else undefined


# Loops


@instruction
def loop(op: Op, frame: Activation) -> Jump | None:
    _, test, body, step, breaks, continues, weight, size, slot, offset, reads = op
    routine = frame.routine
    frame.seen[slot] = seen.OTHER
    work = routine.work
    # One that is known to be hot goes round once, for its locals to get the types that they keep.
    limit = work if offset in routine.hot_loops else work + budget_for(size + _LOOP_OVERHEAD)
    while routine.work <= limit:
        routine.work += weight
        value = RUN[test[0]](test, frame)
        if not value or (type(value) is float and value != value):
            return None
        outcome = RUN[body[0]](body, frame)
        if type(outcome) is tuple and outcome[0] not in continues:
            return None if outcome[0] in breaks else outcome
        if step and type(RUN[step[0]](step, frame)) is tuple:
            return None
    routine.work = work + _TRANSFER  # That work has paid for the loop, and not for the function.
    frame.position = offset
    return _finish_compiled(frame, frame.link(site_name("loop", offset), LoopSite, offset, reads))


def _finish_compiled(frame: Activation, site: LoopSite) -> Jump | None:
    """On-stack replacement."""
    locals = frame.locals
    locals |= site.replacement_for(locals)(locals, locals["callee"])
    del locals["frame"]  # The replacement's parameter, which is this very dict.
    leaving = locals["leaving"]
    return leaving and (("return", locals["result"]) if leaving == "return" else (leaving,))


@instruction
def next_key(op: Op, frame: Activation) -> bool:
    _, keys, item, frame.position = op
    frame.locals[item] = key = next(frame.locals[keys], None)
    return key is not None


@instruction
def for_of(op: Op, frame: Activation) -> Any:
    """As in compiled code, an array with the original iterator is indexed in place."""
    _, (iterator, array, index), operand, body, start, position = op
    subject, realm, record = RUN[operand[0]](operand, frame), frame.realm, None
    frame.position = position
    if type(subject) is not realm.array_class or not realm.protectors.array_iterator:
        find = library_helper if frame.routine.is_library else helper
        record = find("get_iterator")(realm, subject, start)
    frame.locals |= {iterator: record, array: subject, index: 0}
    return RUN[body[0]](body, frame) if record is None else _closing(frame, record, body, start)


@instruction
def next_value(op: Op, frame: Activation) -> bool:
    _, (iterator, array, index), item, frame.position = op
    locals = frame.locals
    if locals[iterator] is not None:
        value = locals[iterator].step()
    elif locals[index] < locals[array].length:
        value = locals[array].get(locals[index])
        locals[index] += 1
    else:
        return False
    locals[item] = value
    return value is not None


@instruction
def closing(op: Op, frame: Activation) -> Any:
    _, operand, body, position = op
    return _closing(frame, RUN[operand[0]](operand, frame), body, position)


def _closing(frame: Activation, record: Any, body: Op, position: int) -> Any:
    outcome, error, raised_at = _attempt(frame, body)
    frame.position = position
    record.finish(error)
    return _resume(frame, outcome, error, raised_at)


# Exceptions


@instruction
def throw(op: Op, frame: Activation) -> None:
    _, operand, position = op
    value = RUN[operand[0]](operand, frame)
    frame.position = position
    raise Throw(value)


@instruction
def fail(op: Op, frame: Activation) -> None:
    """Raise the exception that the runtime has made."""
    _, operand = op
    raise RUN[operand[0]](operand, frame)


@instruction
def try_catch(op: Op, frame: Activation) -> Any:
    _, body, caught, handler, weight = op
    try:
        return RUN[body[0]](body, frame)
    except ABRUPT as error:
        if caught:
            frame.locals[caught] = thrown_value(frame.realm, error)
    # The handler stands outside `except`, or Python would chain every later exception to this.
    frame.routine.work += weight
    return RUN[handler[0]](handler, frame)


@instruction
def try_finally(op: Op, frame: Activation) -> Any:
    _, body, finalizer = op
    ending = _attempt(frame, body)
    outcome = RUN[finalizer[0]](finalizer, frame)
    return outcome if type(outcome) is tuple else _resume(frame, *ending)


def _attempt(frame: Activation, body: Op) -> tuple[Any, BaseException | None, int]:
    """How the body ends: its outcome, or what it raises and where."""
    try:
        return RUN[body[0]](body, frame), None, 0
    except UNWINDING as error:
        return None, error, frame.position


def _resume(frame: Activation, outcome: Any, error: BaseException | None, position: int) -> Any:
    if error is not None:
        frame.position = position  # An error's stack may be read only when it is caught.
        raise error
    return outcome
