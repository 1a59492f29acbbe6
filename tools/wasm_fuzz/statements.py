"""Runs of code, and the blocks around them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Final

from shapeling.wasm.binary.types import EXNREF, FunctionType
from tools.wasm_binary import leb, signed_leb, vector

from . import expressions, jumps
from .body import Body, Frame
from .expressions import consume, operate, produce, supply
from .instructions import op
from .observing import note, note_variables

_KINDS: Final = ("block", "loop", "if", "else", "try", "catch")  # Of the clause that goes deeper.
_NEST_DEPTHS: Final = (12, 20, 30, 30, 50, 80, 120, 300)


def write_function(b: Body, has_nest: bool) -> None:
    jumps.spend_fuel(b)
    for _ in range(b.rng.choice((0, 0, 25))):
        _show(b)
    _steps(b, b.rng.choice((2, 6, 12)), room=3)
    if has_nest:
        _nest(b)
    if b.chance(0.7):
        note_variables(b, "local.get", b.locals)
    _end_clause(b)


def _steps(b: Body, most: int, room: int = 0) -> None:
    """`room` is how much deeper blocks may go."""
    for _ in range(b.rng.randint(most // 3, most)):
        if room and b.chance(0.3):
            with _structure(b, b.rng.choice(_KINDS), room - 1):
                _steps(b, 5, room - 1)
        else:
            b.rng.choices(list(_STEPS), list(_STEPS.values()))[0](b)


def _push(b: Body) -> None:
    produce(b, b.rng.choice(b.plan.value_types), b.rng.choice((0, 1, 2, 3, 4)))


def _show(b: Body) -> None:
    """A short expression, since a long one tends to lose a wrong bit."""
    if b.chance(0.3):
        expressions.compare(b, b.rng.randint(0, 1))
    else:
        operate(b, b.rng.choice(b.plan.operations), b.rng.randint(0, 2))
    if b.stack:
        note(b)


def _combine(b: Body) -> None:
    """Mostly with what has been waiting."""
    operations = b.plan.operations
    ready = [each for each in operations if each.params and b.stack.endswith(each.params)]
    operate(b, b.rng.choice(ready if ready and b.chance(0.7) else operations), 1, uses_stack=True)


def _pop(b: Body) -> None:
    if not b.stack:
        _push(b)
    consume(b)


def _pile_up(b: Body) -> None:
    """More operands than may wait, and then expressions longer than one line may be."""
    type, count = b.rng.choice(b.plan.value_types), b.rng.randint(10, 50)
    joins = [e for e in b.plan.operations if e.params == 2 * e.results == bytes([type, type])]
    for _ in range(count):
        produce(b, type, b.chance(0.3))
    for _ in range(count if joins else 0):
        operate(b, b.rng.choice(joins), 0, uses_stack=True)


def _leave_at_times(b: Body) -> None:
    jumps.condition(b, likely=False)
    _open(b, "if", FunctionType(b"", b""), 1)
    jumps.leave(b)
    _close(b, op("end"))


_STEPS: Final[dict[Callable[[Body], None], float]] = {
    _push: 6,
    _combine: 6,
    _pop: 5,
    _show: 2,
    _pile_up: 0.1,
    expressions.effect: 3,
    expressions.use_segment: 0.2,
    expressions.use_table: 0.3,
    jumps.br_if: 2,
    jumps.call: 0.7,
    _leave_at_times: 1,
}


def _nest(b: Body) -> None:
    """Too deep for CPython, so that some of it has to be flattened."""
    kinds, busy = b.plan.some(_KINDS), b.rng.choice((0.0, 0.3, 0.8))
    with ExitStack() as nest:
        for _ in range(b.rng.choice(_NEST_DEPTHS)):
            nest.enter_context(_structure(b, b.rng.choice(kinds), room=0, is_in_nest=True))
            _steps(b, 2 * b.chance(busy), room=b.chance(0.2))
        _steps(b, 4, room=1)
        if b.chance(0.5):
            jumps.leave(b, jumps.br_table)


# Blocks


@contextmanager
def _structure(b: Body, kind: str, room: int, is_in_nest: bool = False) -> Iterator[None]:
    """The caller writes the clause of that kind. In a nest, that one is likely to run."""
    shapes = b.plan.shapes
    type = FunctionType(b.rng.choice(shapes) if b.chance(0.3) else b"", b.rng.choice(shapes))
    supply(b, type.params)
    if kind in ("if", "else"):
        yield from _if(b, type, kind, room, is_in_nest)
    elif kind in ("try", "catch") and not b.plan.has_try_table:
        yield from _try(b, type, kind, room)
    else:
        _open(b, kind if kind in ("block", "loop") else "try_table", type)
        if kind == "loop":
            jumps.spend_fuel(b)
        yield
        _close(b, op("end"))
    if is_in_nest:
        _steps(b, 1)


def _if(b: Body, type: FunctionType, kind: str, room: int, is_in_nest: bool) -> Iterator[None]:
    jumps.condition(b, kind == "if" if is_in_nest else None)
    _open(b, "if", type, 1)
    if kind == "else":
        _steps(b, 2, room)
        _next_clause(b, "else", type.params)
    yield
    if kind == "if" and (type.params != type.results or b.chance(0.3)):
        _next_clause(b, "else", type.params)
        _steps(b, 2, room)
    _close(b, op("end"))


def _try(b: Body, type: FunctionType, kind: str, room: int) -> Iterator[None]:
    tags = b.plan.tags
    caught: list[int | None] = [*b.rng.choices(range(len(tags)), k=b.rng.randint(0, 2))]
    caught += [None] * (b.chance(0.5) or (kind == "catch" and not caught))
    chosen = b.rng.randrange(len(caught)) if kind == "catch" else None
    _open(b, "try", type)
    if chosen is None:
        yield
        if b.chance(0.3):
            depth = b.rng.randrange(min(len(b.frames) - 1, b.rng.choice((1, 3, 1000))))
            _close(b, op("delegate", depth))
            return
    else:
        _steps(b, 2, room)
        jumps.leave(b, partial(jumps.throw, tag=caught[chosen]))
    for number, tag in enumerate(caught):
        if tag is None:
            _next_clause(b, "catch_all", b"")
        else:
            _next_clause(b, "catch", tags[tag], tag)
        if number == chosen:
            yield
        else:
            _steps(b, 2, room)
    _close(b, op("end"))


def _catches(b: Body) -> bytes:
    """The clauses of a `try_table`, to whichever labels take what they give."""
    clauses = []
    for _ in range(b.rng.randint(0, 4)):
        tag, keeps_exception = b.rng.choice((None, *range(len(b.plan.tags)))), b.chance(0.4)
        given = (b"" if tag is None else b.plan.tags[tag]) + bytes([EXNREF] * keeps_exception)
        if depths := jumps.depths_taking(b, given):
            head = leb(2 + keeps_exception) if tag is None else leb(keeps_exception) + leb(tag)
            clauses.append(head + leb(b.rng.choice(depths[: b.rng.choice((2, 1000))])))
    return vector(clauses)


def _open(b: Body, kind: str, type: FunctionType, conditions: int = 0) -> None:
    if type.params or len(type.results) > 1 or b.chance(0.1):
        block_type = signed_leb(b.plan.type_index(type))
    else:
        block_type = type.results or jumps.EMPTY_BLOCK
    catches = _catches(b) if kind == "try_table" else b""
    b.emit(op(kind, block_type, catches), pops=len(type.params) + conditions)
    b.frames.append(Frame(kind, type, bytearray(type.params)))


def _next_clause(b: Body, kind: str, stack: bytes, *immediates: int) -> None:
    _end_clause(b)
    b.emit(op(kind, *immediates))
    b.frames[-1] = Frame(kind, b.frames[-1].type, bytearray(stack))


def _close(b: Body, code: bytes) -> None:
    _end_clause(b)
    results = b.frames.pop().type.results
    b.emit(code, pushes=results)


def _end_clause(b: Body) -> None:
    frame = b.frames[-1]
    if not frame.is_unreachable and b.chance(0.2 if len(b.frames) > 1 else 0.05):
        jumps.leave(b)
    if frame.is_unreachable and b.chance(0.15):
        _steps(b, 2, room=1)
    while not frame.type.results.startswith(frame.stack):
        consume(b)
    if frame.stack or not frame.is_unreachable:
        for type in frame.type.results[len(frame.stack) :]:
            produce(b, type, 1)
