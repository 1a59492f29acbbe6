"""Exception handling: `try_table`, and the older `try` that most toolchains still emit.

https://github.com/WebAssembly/exception-handling/tree/main/proposals/exception-handling
"""

from __future__ import annotations

from shapeling.codegen.code import Code, assign, attribute, call, py, tuple_of

from ..binary.instructions import BlockType, Catch
from ..binary.opcodes import Opcode
from ..binary.types import EXNREF
from ..flow.nodes import CAUGHT, Exit, If, Jump, Label, Nodes
from .blocks import RETHROW, branch, close_clause, end, finish_catch, leave, open_block
from .names import linked
from .operands import Operand
from .state import Lowering, lowers

__stops__ = "anywhere"


def _take_payload(g: Lowering, exception: Code, tag: int | None) -> Code | None:
    """Push the values that the tag gives it, and return the test for that tag."""
    if tag is None:
        return None
    if types := g.module.tags[tag].params:
        g.push_each(types, attribute(exception, "payload"))
    return py("{}.tag is {}", exception, linked("tag", tag))


@lowers("throw")
def throw(g: Lowering, _: Opcode, tag: int) -> None:
    payload = tuple_of(g.pop_values(len(g.module.tags[tag].params)))
    leave(g, py("raise Thrown({}, {})", linked("tag", tag), payload))


@lowers("throw_ref")
def throw_ref(g: Lowering, *_: object) -> None:
    leave(g, py(RETHROW, call("non_null", g.pop().code)))


@lowers("try_table")
def try_table(g: Lowering, _: Opcode, immediate: tuple[BlockType, list[Catch]]) -> None:
    g.settle()
    handler: Nodes = []
    for tag, keeps_exception, depth in immediate[1]:
        start = len(g.nodes)
        test = _take_payload(g, CAUGHT, tag)
        if keeps_exception:
            g.stack.append(Operand(EXNREF, CAUGHT))
        branch(g, depth)
        if test is None:
            handler += g.cut(start)
            break
        handler.append(If(test, g.cut(start), [], g.position))
    else:
        handler.append(Exit(py(RETHROW, CAUGHT), g.position))
    g.is_reachable = True
    open_block(g, "try", immediate[0]).handler = handler


@lowers("try")
def try_(g: Lowering, _: Opcode, type: BlockType) -> None:
    exception = g.emitter.temporary()
    open_block(g, "try", type).exception = exception


@lowers("catch catch_all")
def catch(g: Lowering, _: Opcode, tag: int | None) -> None:
    frame = g.frames[-1]
    assert frame.exception is not None
    nodes = close_clause(g, frame)
    if frame.first is None:
        frame.first = nodes
        frame.handler.append((assign(frame.exception, CAUGHT), g.position))
    else:
        finish_catch(g, frame, nodes, is_last=False)
    frame.test = _take_payload(g, frame.exception, tag)


@lowers("rethrow")
def rethrow(g: Lowering, _: Opcode, depth: int) -> None:
    exception = g.frames[-1 - depth].exception
    assert exception is not None
    leave(g, py(RETHROW, exception))


@lowers("delegate")
def delegate(g: Lowering, _: Opcode, depth: int) -> None:
    """What the body throws is thrown again from the end of an outer block, past those between."""
    target = g.frames[-2 - depth]
    target.delegation = target.delegation or Label()
    g.frames[-1].handler = [Jump(target.delegation, g.position)]
    end(g)
