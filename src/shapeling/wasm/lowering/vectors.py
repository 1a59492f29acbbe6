"""SIMD. A vector is one `int`, so what treats it as bits is inline. The rest calls `lanes`."""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import Code, call, grouped, infix, literal, py

from ..binary.opcodes import OPCODES, Opcode
from ..binary.types import F32, F64, I32, I64, V128, ValueType
from .floats import float_bits
from .memory import item, write
from .operands import Condition, Operand, from_bits, integer, low_bits, sign_extended, unsigned
from .state import HANDLERS, Lowering, lowers

__stops__ = "anywhere"

_SHAPES: Final = "i8x16 i16x8 i32x4 i64x2 f32x4 f64x2"
_ALL: Final = (1 << 128) - 1
_BITWISE: Final = {
    "not": f"{{0}} ^ {_ALL}",
    "and": "{0} & {1}",
    "andnot": "{0} & ~{1}",
    "or": "{0} | {1}",
    "xor": "{0} ^ {1}",
}


def _vector(code: Code) -> Operand:
    return Operand(V128, code)


def _pop_lane(g: Lowering, size: int) -> Code:
    """The bits of a scalar."""
    operand = g.pop()
    return low_bits(
        float_bits(g, operand) if operand.type in (F32, F64) else operand, 8 * size
    ).code


def _splat(lane: Code, size: int) -> Operand:
    return _vector(grouped("{} * {}", lane, _ALL // ((1 << 8 * size) - 1)))


def _lane(vector: Code, type: ValueType, size: int, lane: int) -> Operand:
    """It has the lanes above it too."""
    shift = 8 * size * lane
    return integer(type, infix(vector, ">>", literal(shift)) if lane else vector, 0, _ALL >> shift)


def _with_lane(vector: Code, bits: Code, size: int, lane: int) -> Operand:
    shift, mask = 8 * size * lane, (1 << 8 * size) - 1
    return _vector(grouped("{} & {} | {} << {}", vector, _ALL ^ mask << shift, bits, shift))


@lowers("not and andnot or xor", "v128")
def bitwise(g: Lowering, opcode: Opcode, _: None) -> None:
    g.push(_vector(grouped(_BITWISE[opcode.operation], *g.pop_values(len(opcode.params)))))


@lowers("v128.any_true")
def any_true(g: Lowering, *_: object) -> None:
    g.push(Condition(py("{} != 0", g.pop().code)))


@lowers("splat", _SHAPES)
def splat(g: Lowering, opcode: Opcode, _: None) -> None:
    size = 16 // int(opcode.name.partition(".")[0].rpartition("x")[2])
    g.push(_splat(_pop_lane(g, size), size))


@lowers("extract_lane extract_lane_s extract_lane_u", _SHAPES)
def extract_lane(g: Lowering, opcode: Opcode, lane: int) -> None:
    type, size = opcode.results[0], opcode.size
    bits = _lane(g.pop().code, I64 if size == 8 else I32, size, lane)
    if opcode.operation.endswith("_s"):
        return g.push(sign_extended(bits, 8 * size))
    bits = low_bits(bits, 8 * size)
    return g.push(from_bits(type, bits.code) if type in (F32, F64) else bits)


@lowers("replace_lane", _SHAPES)
def replace_lane(g: Lowering, opcode: Opcode, lane: int) -> None:
    bits = _pop_lane(g, opcode.size)
    g.push(_with_lane(g.pop().code, bits, opcode.size, lane))


@lowers("i8x16.shuffle")
def shuffle(g: Lowering, _: Opcode, lanes: bytes) -> None:
    g.push(_vector(call("i8x16_shuffle", *g.pop_values(2), literal(lanes))))


# Memory


@lowers("v128.load")
def load(g: Lowering, _: Opcode, offset: int) -> None:
    address = g.atom(unsigned(g.pop(), is_index=True))
    low, high = item(address, offset, 8), item(address, offset + 8, 8)
    g.push(_vector(grouped("{} | {} << 64", low, high)))


@lowers("v128.store")
def store(g: Lowering, _: Opcode, offset: int) -> None:
    """The upper half goes first, so that nothing is written unless both fit."""
    vector, address = g.atom(g.pop()).code, g.atom(unsigned(g.pop(), is_index=True))
    write(g, item(address, offset + 8, 8), py("{} >> 64", vector))
    write(g, item(address, offset, 8), py("{} & {}", vector, _ALL >> 64))


@lowers("load32_zero load64_zero", "v128")
def load_zero(g: Lowering, opcode: Opcode, offset: int) -> None:
    g.push(_vector(item(g.pop(), offset, opcode.size)))


@lowers("load8_splat load16_splat load32_splat load64_splat", "v128")
def load_splat(g: Lowering, opcode: Opcode, offset: int) -> None:
    g.push(_splat(item(g.pop(), offset, opcode.size), opcode.size))


@lowers("load8x8_s load8x8_u load16x4_s load16x4_u load32x2_s load32x2_u", "v128")
def load_extend(g: Lowering, opcode: Opcode, offset: int) -> None:
    bits, sign = int(opcode.operation.removeprefix("load").partition("x")[0]), opcode.name[-1]
    helper = f"i{2 * bits}x{64 // bits}_extend_low_i{bits}x{128 // bits}_{sign}"
    g.push(_vector(call(helper, item(g.pop(), offset, 8))))


@lowers("load8_lane load16_lane load32_lane load64_lane", "v128")
def load_lane(g: Lowering, opcode: Opcode, immediate: tuple[int, int]) -> None:
    vector, (offset, lane) = g.pop().code, immediate
    g.push(_with_lane(vector, item(g.pop(), offset, opcode.size), opcode.size, lane))


@lowers("store8_lane store16_lane store32_lane store64_lane", "v128")
def store_lane(g: Lowering, opcode: Opcode, immediate: tuple[int, int]) -> None:
    size, (offset, lane) = opcode.size, immediate
    bits = low_bits(_lane(g.pop().code, I64, size, lane), 8 * size)
    write(g, item(g.pop(), offset, size), bits.code)


def by_helper(g: Lowering, opcode: Opcode, _: None) -> None:
    code = call(opcode.name.replace(".", "_"), *g.pop_values(len(opcode.params)))
    g.push(Operand(opcode.results[0], code))


for _opcode in OPCODES.values():
    if V128 in _opcode.params:
        HANDLERS.setdefault(_opcode.name, by_helper)
