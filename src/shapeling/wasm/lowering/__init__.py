"""From a function's body to Python, in one pass. The body has to be valid."""

from __future__ import annotations

from collections import defaultdict
from typing import Final, NamedTuple

from shapeling.codegen.code import NONE, Code, assign_all, parameter

from ..binary.instructions import Instruction, instructions, read_locals
from ..binary.module import Module
from ..binary.types import REFERENCE_TYPES, FunctionType
from ..flow.layout import lay_out
from . import branches, calls, exceptions, floats, integers, memory, tables, variables, vectors  # noqa: F401
from .blocks import Frame
from .names import linked, local_variable
from .operands import constant
from .state import HANDLERS, Lowering

__stops__ = "anywhere"

_OPENERS: Final = frozenset(("block", "loop", "if", "try", "try_table"))
_CLOSERS: Final = frozenset(("end", "delegate"))
_CLAUSES: Final = _CLOSERS | {"else", "catch", "catch_all"}


class Listing(NamedTuple):
    text: str
    offsets: list[int]  # In the module, for each line.
    has_tail_calls: bool


def lower(module: Module, index: int) -> Listing:
    reader, type = module.body(index), module.functions[index]
    start = reader.position
    g = Lowering(module, type, read_locals(reader, type.params))
    g.frames.append(Frame(g, "function", FunctionType(b"", type.results)))
    _lower_instructions(g, list(instructions(reader)))
    emitter = g.emitter
    emitter.position = start
    _clear_locals(g)
    lay_out(emitter, g.nodes)
    emitter.position = start
    parameters = [parameter(local_variable(each)) for each in range(len(type.params))]
    return Listing(*emitter.finish(linked("call", index).text, parameters), g.has_tail_calls)


def _lower_instructions(g: Lowering, code: list[Instruction]) -> None:
    skipped_blocks = 0  # That are open, in code that nothing reaches.
    stack, frames, emitter = g.stack, g.frames, g.emitter
    for (g.position, opcode, immediate), g.following in zip(code, [*code[1:], None], strict=True):
        name = opcode.name
        if not g.is_reachable and (skipped_blocks or name not in _CLAUSES):
            skipped_blocks += (name in _OPENERS) - (name in _CLOSERS)
            continue
        if emitter.temporaries > (frame := frames[-1]).temporaries and len(stack) == frame.height:
            emitter.temporaries = frame.temporaries
        HANDLERS[name](g, opcode, immediate)


def _clear_locals(g: Lowering) -> None:
    by_type: defaultdict[int, list[Code]] = defaultdict(list)
    for index in sorted(g.zeroed):
        by_type[g.locals[index]].append(local_variable(index))
    for type, names in by_type.items():
        zero = NONE if type in REFERENCE_TYPES else constant(type, 0).code
        g.emitter.emit(assign_all(names, zero))
