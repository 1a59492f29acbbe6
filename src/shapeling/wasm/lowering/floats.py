"""https://webassembly.github.io/spec/core/exec/numerics.html#floating-point-operations

An f32 is worked out as a double and then rounded. For these operations that gives the same.
"""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import Code, call, grouped, infix, literal

from ..binary.opcodes import Opcode
from ..binary.types import F32, I32, I64, ValueType
from .operands import MODULUS, OPERATORS, Condition, Operand, from_bits, integer, unsigned
from .state import Lowering, lowers

__stops__ = "anywhere"

_FLOATS: Final = "f32 f64"
_EXACT_IN_F32: Final = 1 << 24


def _result(type: ValueType, code: Code) -> Operand:
    """What is yet to be rounded, if it is an f32."""
    operand = Operand(type, code)
    operand.is_rounded = type != F32
    return operand


def _pop_numbers(g: Lowering, opcode: Opcode) -> list[Code]:
    return [g.number(operand) for operand in g.pop_many(len(opcode.params))]


def float_bits(g: Lowering, operand: Operand) -> Operand:
    if operand.type == F32:
        reload = operand.reload
        return Operand(I32, reload("U") if reload else call("f32_bits", g.value(operand)))
    return Operand(I64, call("f64_bits", operand.code))


@lowers("add sub mul", _FLOATS)
def arithmetic(g: Lowering, opcode: Opcode, _: None) -> None:
    a, b = _pop_numbers(g, opcode)
    g.push(_result(opcode.type, infix(a, OPERATORS[opcode.operation], b)))


@lowers("div", _FLOATS)
def div(g: Lowering, opcode: Opcode, _: None) -> None:
    b, a = g.atom(g.pop()).code, g.pop()
    if b.constant:
        code = infix(g.number(a), "/", b)
    else:
        code = grouped("{0} / {1} if {1} else fdiv({0}, {1})", g.atom(a).code, b)
    g.push(_result(opcode.type, code))


@lowers("sqrt", _FLOATS)
def sqrt(g: Lowering, opcode: Opcode, _: None) -> None:
    g.push(_result(opcode.type, call("fsqrt", *_pop_numbers(g, opcode))))


@lowers("ceil floor trunc nearest min max", _FLOATS)
def exact(g: Lowering, opcode: Opcode, _: None) -> None:
    g.push(Operand(opcode.type, call(f"f{opcode.operation}", *_pop_numbers(g, opcode))))


@lowers("abs neg copysign", _FLOATS)
def sign(g: Lowering, opcode: Opcode, _: None) -> None:
    """These keep a NaN's payload."""
    values = g.pop_values(len(opcode.params))
    is_neg = opcode.operation == "neg"
    code = grouped("-{}", *values) if is_neg else call(f"f{opcode.operation}", *values)
    g.push(Operand(opcode.type, code))


@lowers("eq ne lt gt le ge", _FLOATS)
def compare(g: Lowering, opcode: Opcode, _: None) -> None:
    a, b = _pop_numbers(g, opcode)
    g.push(Condition(infix(a, OPERATORS[opcode.operation], b)))


@lowers("f32.demote_f64 f64.promote_f32")
def resize(g: Lowering, opcode: Opcode, _: None) -> None:
    """The product makes a NaN quiet."""
    g.push(_result(opcode.type, grouped("{} * 1.0", *_pop_numbers(g, opcode))))


@lowers("convert_i32_s convert_i32_u convert_i64_s convert_i64_u", _FLOATS)
def convert(g: Lowering, opcode: Opcode, _: None) -> None:
    a = g.signed(g.pop()) if opcode.operation.endswith("_s") else unsigned(g.pop())
    if opcode.type == F32 and a.type == I64:
        return g.push(_result(F32, call("round_to_odd", a.code)))
    make = Operand if a.is_within(-_EXACT_IN_F32, _EXACT_IN_F32) else _result
    return g.push(make(opcode.type, grouped("{} + 0.0", a.code)))


@lowers("trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u", "i32 i64")
@lowers("trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u", "i32 i64")
def truncate(g: Lowering, opcode: Opcode, _: None) -> None:
    type, modulus = opcode.type, MODULUS[opcode.type]
    low = -(modulus >> 1) if opcode.operation.endswith("_s") else 0
    high = low + modulus - 1
    arguments = *_pop_numbers(g, opcode), literal(low), literal(high)
    if "sat" in opcode.operation:
        g.push(integer(type, call("saturate", *arguments), low, high))
    else:
        g.before_effect()
        g.push(g.spill(integer(type, call("truncate", *arguments), low, high)))


@lowers("i32.reinterpret_f32 i64.reinterpret_f64")
def reinterpret_float(g: Lowering, *_: object) -> None:
    g.push(float_bits(g, g.pop()))


@lowers("f32.reinterpret_i32 f64.reinterpret_i64")
def reinterpret_integer(g: Lowering, opcode: Opcode, _: None) -> None:
    g.push(from_bits(opcode.type, g.value(g.pop())))
