"""Calls. Several results come as a tuple, and a tail call is returned for the caller to make."""

from __future__ import annotations

from shapeling.codegen.code import Code, attribute, call, py, tuple_of

from ..binary.opcodes import Opcode
from .blocks import leave
from .names import linked
from .state import Lowering, lowers
from .tables import member

__stops__ = "anywhere"


@lowers("call return_call")
def call_direct(g: Lowering, opcode: Opcode, index: int) -> None:
    params, results = g.module.functions[index]
    arguments = g.pop_values(len(params))
    if opcode.name == "call":
        g.perform(linked("call", index), arguments, *results)
    else:
        _tail_call(g, linked("function", index), arguments)


@lowers("call_indirect return_call_indirect")
def call_indirect(g: Lowering, opcode: Opcode, indices: tuple[int, int]) -> None:
    params, results = g.module.types[indices[0]]
    index = g.value(g.pop())
    g.before_effect()  # A load among the arguments traps before the table can.
    function = call(member(indices[1], "function"), index, linked("type", indices[0]))
    arguments = g.pop_values(len(params))
    if opcode.name == "call_indirect":
        g.perform(attribute(function, "call"), arguments, *results)
    else:
        _tail_call(g, function, arguments)


def _tail_call(g: Lowering, function: Code, arguments: list[Code]) -> None:
    g.has_tail_calls = True
    leave(g, py("return TailCall({}, {})", function, tuple_of(arguments)))
