"""https://webassembly.github.io/spec/core/exec/instructions.html#table-instructions"""

from __future__ import annotations

from shapeling.codegen.code import Code, attribute, py

from ..binary.opcodes import Opcode
from ..binary.types import I32
from .names import linked
from .state import Lowering, lowers

__stops__ = "anywhere"


def member(table: int, name: str) -> Code:
    return attribute(linked("table", table), name)


@lowers("table.get")
def table_get(g: Lowering, _: Opcode, index: int) -> None:
    g.perform(member(index, "get"), g.pop_values(1), g.module.tables[index].element)


@lowers("table.set")
def table_set(g: Lowering, _: Opcode, index: int) -> None:
    g.perform(member(index, "set"), g.pop_values(2))


@lowers("table.size")
def table_size(g: Lowering, _: Opcode, index: int) -> None:
    g.push_result(I32, member(index, "size"))


@lowers("table.grow")
def table_grow(g: Lowering, _: Opcode, index: int) -> None:
    g.perform(member(index, "grow"), g.pop_values(2), I32)


@lowers("table.fill")
def table_fill(g: Lowering, _: Opcode, index: int) -> None:
    g.perform(member(index, "fill"), g.pop_values(3))


@lowers("table.copy")
def table_copy(g: Lowering, _: Opcode, tables: tuple[int, int]) -> None:
    g.perform(member(tables[0], "copy"), [member(tables[1], "items"), *g.pop_values(3)])


@lowers("table.init")
def table_init(g: Lowering, _: Opcode, indices: tuple[int, int]) -> None:
    segment = py("element_segments[{}]", indices[0])
    g.perform(member(indices[1], "init"), [segment, *g.pop_values(3)])


@lowers("elem.drop")
def elem_drop(g: Lowering, _: Opcode, index: int) -> None:
    g.before_effect()
    g.emit(py("element_segments[{}] = ()", index))
