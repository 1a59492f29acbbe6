"""Loads and stores. Each is one subscript of a view, whose `IndexError` is the trap."""

from __future__ import annotations

from functools import partial
from typing import Final

from shapeling.codegen.code import (
    Code,
    assign,
    attribute,
    call,
    global_name,
    literal,
    py,
    subscript,
)

from ..binary.opcodes import Opcode
from ..binary.types import F32, F64, I32
from .names import view
from .operands import MEMORY, Operand, integer, low_bits, unsigned
from .state import Lowering, lowers

__stops__ = "anywhere"

_MEMORY: Final = global_name("memory")


def item(address: Operand, offset: int, size: int, kind: str = "U") -> Code:
    code = unsigned(address, is_index=True).code
    if code.form == "literal":
        return subscript(view(kind, size, 0), literal(address.low + offset))
    return subscript(view(kind, size, offset), code)


def write(g: Lowering, target: Code, value: Code) -> None:
    g.spill_readers(MEMORY)
    g.emit(assign(target, value))


@lowers("load load8_s load8_u load16_s load16_u load32_s load32_u", "i32 i64")
def load_integer(g: Lowering, opcode: Opcode, offset: int) -> None:
    address, size, count = g.pop(), opcode.size, 1 << 8 * opcode.size
    if opcode.operation == "load":
        loaded = Operand(opcode.type, item(address, offset, size))
        loaded.reload = partial(item, address, offset, size)
    elif opcode.operation.endswith("_s"):
        loaded = integer(opcode.type, item(address, offset, size, "I"), -count // 2, count // 2 - 1)
    else:
        loaded = integer(opcode.type, item(address, offset, size), 0, count - 1)
    g.push(loaded)


@lowers("load", "f32 f64")
def load_float(g: Lowering, opcode: Opcode, offset: int) -> None:
    address = g.pop()
    loaded = Operand(opcode.type, item(address, offset, opcode.size, "F"))
    if opcode.type == F32:
        loaded.reload = partial(item, address, offset, 4)
    g.push(loaded)


@lowers("store store8 store16 store32", "i32 i64")
def store_integer(g: Lowering, opcode: Opcode, offset: int) -> None:
    value, address, bits = g.pop(), g.pop(), 8 * opcode.size
    if value.low < 0 and value.is_within(-1 << bits - 1, (1 << bits - 1) - 1):
        write(g, item(address, offset, opcode.size, "I"), value.code)
    else:
        write(g, item(address, offset, opcode.size), low_bits(value, bits).code)


@lowers("store", "f32 f64")
def store_float(g: Lowering, opcode: Opcode, offset: int) -> None:
    value, address = g.pop(), g.pop()
    target = item(address, offset, opcode.size, "F")
    if opcode.type == F64 or not value.is_rounded or value.code.form == "literal":
        write(g, target, value.code)
    elif value.reload:
        write(g, item(address, offset, 4), value.reload("U"))
    else:  # Narrowing would make a signalling NaN quiet.
        number = g.atom(value).code
        g.before_effect()
        exactly = assign(item(address, offset, 4), call("f32_bits", number))
        g.emit_if(py("{0} == {0}", number), assign(target, number), exactly)


@lowers("memory.size")
def memory_size(g: Lowering, *_: object) -> None:
    g.push_result(I32, attribute(_MEMORY, "size"))


@lowers("memory.grow")
def memory_grow(g: Lowering, *_: object) -> None:
    g.perform(attribute(_MEMORY, "grow"), g.pop_values(1), I32)


@lowers("memory.copy memory.fill")
def memory_bulk(g: Lowering, opcode: Opcode, _: None) -> None:
    g.perform(attribute(_MEMORY, opcode.operation), g.pop_values(3))


@lowers("memory.init")
def memory_init(g: Lowering, _: Opcode, indices: tuple[int, int]) -> None:
    g.perform(attribute(_MEMORY, "init"), [py("data_segments[{}]", indices[0]), *g.pop_values(3)])


@lowers("data.drop")
def data_drop(g: Lowering, _: Opcode, index: int) -> None:
    g.before_effect()
    g.emit(py("data_segments[{}] = b''", index))
