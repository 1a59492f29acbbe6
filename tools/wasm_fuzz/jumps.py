"""Branches, calls and throws."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from shapeling.wasm.binary.types import EXNREF, I32
from tools.wasm_binary import leb, vector

from .body import Body
from .expressions import confine, load_out_of_bounds, produce, roll_below, supply
from .instructions import const, op
from .plan import FAIL, IS_SPENT

EMPTY_BLOCK: Final = b"\x40"  # The type of one that takes and gives nothing.


def condition(b: Body, likely: bool | None = None) -> None:
    if likely is None:
        return roll_below(b, 2) if b.chance(0.3) else produce(b, I32)
    roll_below(b, len(b.frames) + 3)  # So that a run gets to the bottom of a deep nest.
    return b.emit(b"" if likely else op("i32.eqz"))


def spend_fuel(b: Body) -> None:
    """Return if there is none left."""
    zeros = [const(type, 0) for type in b.type.results]
    b.emit(op("call", IS_SPENT), op("if", EMPTY_BLOCK), *zeros, op("return"), op("end"))


def some_depth(b: Body) -> int:
    return b.rng.randrange(min(len(b.frames), b.rng.choice((1, 2, 4, 1000))))


def depths_taking(b: Body, types: bytes) -> list[int]:
    return [depth for depth, frame in enumerate(reversed(b.frames)) if frame.label == types]


def br_if(b: Body) -> None:
    depth = some_depth(b)
    supply(b, b.frames[-1 - depth].label)
    condition(b, False if len(b.frames) > 8 else None)
    b.emit(op("br_if", depth), pops=1)


def call(b: Body, is_tail: bool = False) -> None:
    plan, prefix = b.plan, "return_" * is_tail
    fitting = [
        each for each in plan.own_functions if plan.functions[each].results == b.type.results
    ]
    index = b.rng.choice(fitting if is_tail else plan.own_functions)
    type = plan.functions[index]
    supply(b, type.params)
    if b.chance(0.7):
        return b.emit(op(f"{prefix}call", index), pops=len(type.params), pushes=type.results)
    if b.chance(2 * plan.risk):
        produce(b, I32)
        confine(b, 7)
    else:
        b.emit(const(I32, plan.own_functions.index(index)), pushes=I32)
    code = op(f"{prefix}call_indirect", plan.type_index(type), 0)
    return b.emit(code, pops=len(type.params) + 1, pushes=type.results)


# Those that nothing follows


def _br(b: Body) -> None:
    depth = some_depth(b)
    supply(b, b.frames[-1 - depth].label)
    b.emit(op("br", depth))


def br_table(b: Body) -> None:
    types = b.frames[-1 - some_depth(b)].label
    depths, count = depths_taking(b, types), b.rng.choice((0, 1, 2, 5, len(b.frames)))
    *table, default = depths if b.chance(0.3) else b.rng.choices(depths, k=count + 1)
    supply(b, types)
    if b.chance(0.6):
        roll_below(b, len(table) + 2)
    else:
        produce(b, I32)
    b.emit(op("br_table", vector([*map(leb, table)]), default))


def _return(b: Body) -> None:
    supply(b, b.type.results)
    b.emit(op("return"))


def _tail_call(b: Body) -> None:
    call(b, is_tail=True)


def throw(b: Body, tag: int | None = None) -> None:
    tag = b.rng.randrange(len(b.plan.tags)) if tag is None else tag
    supply(b, b.plan.tags[tag])
    b.emit(op("throw", tag))


def _rethrow(b: Body) -> None:
    depths = [depth for depth, frame in enumerate(reversed(b.frames)) if "catch" in frame.kind]
    if depths:
        b.emit(op("rethrow", b.rng.choice(depths)))
    elif b.stack.endswith(bytes([EXNREF])) or (b.plan.has_try_table and b.chance(0.2)):
        supply(b, bytes([EXNREF]))
        b.emit(op("throw_ref"))
    else:
        throw(b)


def _fail(b: Body) -> None:
    b.emit(op("call", FAIL) if b.chance(0.7) else b"", op("unreachable"))


_EXITS: Final[dict[Callable[[Body], None], int]] = {
    _br: 10,
    br_table: 5,
    _return: 1,
    _tail_call: 1,
    throw: 2,
    _rethrow: 3,
    _fail: 1,
}


def leave(b: Body, how: Callable[[Body], None] | None = None) -> None:
    if b.chance(b.plan.risk):
        load_out_of_bounds(b)
    (how or b.rng.choices(list(_EXITS), list(_EXITS.values()))[0])(b)
    b.stack.clear()
    b.frames[-1].is_unreachable = True
