"""Loads and stores. Each is one subscript of a view, whose `IndexError` is the trap."""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import Code, assign, global_name, primary, py, ungrouped

from ..binary.opcodes import Opcode
from ..binary.types import F32, F64, I32
from .names import view
from .operands import BITS, MEMORY, Operand, call, integer, low_bits, unsigned
from .state import Lowering, lowers

__stops__ = "anywhere"

_MEMORY: Final = global_name("memory")


def item(kind: str, size: int, address: Operand, offset: int) -> Code:
    """`kind` is "U", "I" or "F"."""
    address = unsigned(address, is_index=True)
    if address.code.integer is not None:
        return primary("{}[{}]", view(f"{kind}{8 * size}", 0), address.low + offset)
    return primary("{}[{}]", view(f"{kind}{8 * size}", offset), ungrouped(address.code))


def write(g: Lowering, target: Code, value: Code) -> None:
    g.spill_readers(MEMORY)
    g.emit(assign(target, value))


@lowers("load load8_s load8_u load16_s load16_u load32_s load32_u", "i32 i64")
def load_integer(g: Lowering, opcode: Opcode, offset: int) -> None:
    address, size, count = g.pop(), opcode.size, 1 << 8 * opcode.size
    if opcode.operation.endswith("_s"):
        loaded = integer(opcode.type, item("I", size, address, offset), -count // 2, count // 2 - 1)
    else:
        loaded = integer(opcode.type, item("U", size, address, offset), 0, count - 1)
        if 8 * size == BITS[opcode.type]:
            loaded.reinterpreted = item("I", size, address, offset)
    g.push(loaded)


@lowers("load", "f32 f64")
def load_float(g: Lowering, opcode: Opcode, offset: int) -> None:
    address = g.pop()
    loaded = Operand(opcode.type, item("F", opcode.size, address, offset))
    if opcode.type == F32:
        loaded.reinterpreted = item("U", 4, address, offset)
    g.push(loaded)


@lowers("store store8 store16 store32", "i32 i64")
def store_integer(g: Lowering, opcode: Opcode, offset: int) -> None:
    value, address, bits = g.pop(), g.pop(), 8 * opcode.size
    if value.low < 0 and value.is_within(-1 << bits - 1, (1 << bits - 1) - 1):
        write(g, item("I", opcode.size, address, offset), value.code)
    else:
        write(g, item("U", opcode.size, address, offset), low_bits(value, bits).code)


@lowers("store", "f32 f64")
def store_float(g: Lowering, opcode: Opcode, offset: int) -> None:
    value, address = g.pop(), g.pop()
    target = item("F", opcode.size, address, offset)
    if opcode.type == F64 or not value.is_rounded or value.code.form == "literal":
        write(g, target, value.code)
    elif value.reinterpreted:
        write(g, item("U", 4, address, offset), value.reinterpreted)
    else:  # Narrowing would make a signalling NaN quiet.
        number = g.atom(value).code
        g.before_effect()
        exactly = assign(item("U", 4, address, offset), call("f32_bits", number))
        g.emit_if(py("{0} == {0}", number), assign(target, number), exactly)


@lowers("memory.size")
def memory_size(g: Lowering, *_: object) -> None:
    g.push_result(I32, py("{}.size", _MEMORY))


@lowers("memory.grow")
def memory_grow(g: Lowering, *_: object) -> None:
    g.perform(py("{}.grow", _MEMORY), g.pop_values(1), I32)


@lowers("memory.copy memory.fill")
def memory_bulk(g: Lowering, opcode: Opcode, _: None) -> None:
    g.perform(py("{}.{}", _MEMORY, opcode.operation), g.pop_values(3))


@lowers("memory.init")
def memory_init(g: Lowering, _: Opcode, indices: tuple[int, int]) -> None:
    g.perform(py("{}.init", _MEMORY), [py("data_segments[{}]", indices[0]), *g.pop_values(3)])


@lowers("data.drop")
def data_drop(g: Lowering, _: Opcode, index: int) -> None:
    g.before_effect()
    g.emit("data_segments[{}] = b''", index)
