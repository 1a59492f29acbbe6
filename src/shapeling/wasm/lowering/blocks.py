"""Blocks, and the ways out of them. A branch leaves its values in its label's temporaries."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from shapeling.codegen.code import Code, listed, py, ungrouped, unpack

from ..binary.instructions import BlockType
from ..binary.opcodes import Opcode
from ..binary.types import FunctionType
from ..flow.nodes import CAUGHT, Exit, Guard, If, Jump, Label, Loop, Nodes, block, falls_through
from .operands import MEMORY, Operand, truth
from .state import Lowering, lowers

__stops__ = "anywhere"

RETHROW: Final = "raise {}.with_traceback(None)"  # Or each handler would add to the traceback.


class Frame:
    """A block that is open, or the function itself."""

    def __init__(self, g: Lowering, kind: str, type: FunctionType) -> None:
        self.kind = kind
        self.position = g.position
        self.label = Label()
        taken = type.params if kind == "loop" else type.results
        self.variables = [Operand(each, g.emitter.temporary()) for each in taken]
        self.height = len(g.stack) - len(type.params)
        self.params = g.stack[self.height :]
        self.temporaries = g.emitter.temporaries  # Those that stay in use throughout.
        self.assigned = len(g.assigned)
        self.start = len(g.nodes)  # Of the clause that is being written.
        self.test: Code | None = None  # Of an `if`, or of the latest `catch`.
        self.first: Nodes | None = None  # The body, once an `else` or a `catch` has followed it.
        self.handler: Nodes = []  # What catches for the body.
        self.exception: Code | None = None  # Where a `catch` keeps it.
        self.delegation: Label | None = None  # From there, the clause throws what was `CAUGHT`.


def open_block(g: Lowering, kind: str, block_type: BlockType) -> Frame:
    type = g.module.block_type(block_type)
    g.settle()
    frame = Frame(g, kind, type)
    g.frames.append(frame)
    if kind == "loop":
        _move(g, frame.variables, g.pop_to(frame.height))
        g.stack += frame.variables
        g.known.clear()
        frame.start = len(g.nodes)
    return frame


def close_clause(g: Lowering, frame: Frame) -> Nodes:
    """Its nodes, which leave its results in the frame's variables. The next starts afresh."""
    results = g.pop_to(frame.height)
    if g.is_reachable:
        _move(g, frame.variables, results)
    _rethrow_delegated(g, frame)
    while len(g.assigned) > frame.assigned:
        g.assigned.popitem()
    g.known.clear()
    g.is_reachable = True
    return g.cut(frame.start)


def _rethrow_delegated(g: Lowering, frame: Frame) -> None:
    if frame.delegation is not None:
        body, end, position = g.cut(frame.start), Label(), g.position
        body += [Jump(end, position)] if falls_through(body) else []
        nodes: Nodes = [
            block(frame.delegation, body, position),
            Exit(py(RETHROW, CAUGHT), position),
        ]
        g.nodes += [block(end, nodes, position)] if end.sources else nodes
        frame.delegation = None


def _move(g: Lowering, variables: Sequence[Operand], operands: Sequence[Operand]) -> None:
    if len(variables) == 1:
        g.store(variables[0].code, operands[0])
    elif variables:  # All at once, since a loop's may be among the operands.
        g.emit(unpack([each.code for each in variables], listed(map(g.value, operands))))


@lowers("block loop")
def block_(g: Lowering, opcode: Opcode, type: BlockType) -> None:
    open_block(g, opcode.name, type)


@lowers("if")
def if_(g: Lowering, _: Opcode, type: BlockType) -> None:
    test = truth(g.pop())
    open_block(g, "if", type).test = test


@lowers("else")
def else_(g: Lowering, *_: object) -> None:
    frame = g.frames[-1]
    frame.first = close_clause(g, frame)
    g.stack += frame.params


@lowers("end")
def end(g: Lowering, *_: object) -> None:
    frame = g.frames[-1]
    if frame.kind == "function":
        if g.is_reachable:
            branch(g, 0)
        _rethrow_delegated(g, frame)
    elif frame.kind == "loop":
        _end_loop(g, frame)
    elif frame.kind != "block" or frame.label.sources or frame.delegation:
        _end_block(g, frame)
    g.frames.pop()
    g.is_reachable = falls_through(g.nodes)


def _end_loop(g: Lowering, frame: Frame) -> None:
    """The only way on is from its last instruction, so what is known there still holds."""
    _rethrow_delegated(g, frame)
    if frame.label.sources:
        g.nodes.append(Loop(frame.label, g.cut(frame.start), frame.position))


def _end_block(g: Lowering, frame: Frame) -> None:
    if frame.kind == "if" and frame.first is None:
        else_(g)
    nodes = close_clause(g, frame)
    if frame.kind == "if":
        assert frame.test is not None and frame.first is not None
        nodes = [If(frame.test, frame.first, nodes, frame.position)]
    elif frame.first is not None:
        nodes = [Guard(frame.first, finish_catch(g, frame, nodes, is_last=True), frame.position)]
    elif frame.handler:
        nodes = [Guard(nodes, frame.handler, frame.position)]
    g.nodes += [block(frame.label, nodes, frame.position)] if frame.label.sources else nodes
    g.stack += frame.variables


def finish_catch(g: Lowering, frame: Frame, nodes: Nodes, is_last: bool) -> Nodes:
    """Add a clause to the handler. One with no test is a `catch_all`, which is always the last."""
    if frame.test is None:
        frame.handler += nodes
        return frame.handler
    nodes += [Jump(frame.label, g.position)] if falls_through(nodes) else []
    frame.handler.append(If(frame.test, nodes, [], g.position))
    if is_last:
        assert frame.exception is not None
        frame.handler.append(Exit(py(RETHROW, frame.exception), g.position))
    return frame.handler


def leave(g: Lowering, code: Code) -> None:
    """Write a `return` or a `raise`."""
    g.spill_readers(MEMORY)
    g.nodes.append(Exit(code, g.position))
    g.is_reachable = False


def branch(g: Lowering, depth: int) -> None:
    """It takes its values off the stack."""
    frame = g.frames[-1 - depth]
    operands = g.pop_many(len(frame.variables))
    if frame.kind == "function":
        values = listed([ungrouped(g.value(operand)) for operand in operands])
        return leave(g, py("return {}", values) if operands else py("return"))
    g.spill_readers(MEMORY)
    _move(g, frame.variables, operands)
    g.is_reachable = False
    return g.nodes.append(Jump(frame.label, g.position))
