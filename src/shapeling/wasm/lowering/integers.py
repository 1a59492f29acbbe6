"""https://webassembly.github.io/spec/core/exec/numerics.html#integer-operations"""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import Code, call, grouped, infix, literal, negated, py

from ..binary.opcodes import Opcode
from .operands import (
    BITS,
    MODULUS,
    OPERATORS,
    Condition,
    Operand,
    constant,
    integer,
    low_bits,
    sign_extended,
    truth,
    unsigned,
)
from .state import Lowering, lowers, signed_constant

__stops__ = "anywhere"

_INTEGERS: Final = "i32 i64"
# A constant that is added to an index, or that scales one, is below these.
_MAX_DISPLACEMENT: Final = 1 << 22
_MAX_SCALE: Final = 1 << 8
_MAX_CHEAP_FACTOR: Final = 4  # In bits. CPython multiplies small numbers faster than it shifts.


def _is_constant_below(operand: Operand, limit: int) -> bool:
    return operand.code.integer is not None and abs(operand.low) < limit


def _bounded(operand: Operand) -> Operand:
    """For a product or a shift, which would make a long number longer still."""
    limit = MODULUS[operand.type] << 8
    return operand if operand.is_within(-limit, limit) else unsigned(operand)


# Arithmetic


@lowers("add sub", _INTEGERS)
def add(g: Lowering, opcode: Opcode, _: None) -> None:
    b, a = signed_constant(g.pop()), signed_constant(g.pop())
    is_sum = opcode.operation == "add"
    if is_sum and a.code.form == "literal":
        a, b = b, a
    if b.code.form == "literal" and b.low < 0:
        is_sum, b = not is_sum, constant(b.type, -b.low)
    if is_sum:
        code, low, high = infix(a.code, "+", b.code), a.low + b.low, a.high + b.high
    else:
        code, low, high = infix(a.code, "-", b.code), a.low - b.high, a.high - b.low
    is_index = a.is_index or b.is_index or _is_constant_below(b, _MAX_DISPLACEMENT)
    g.push(integer(a.type, code, low, high, is_index))


@lowers("mul", _INTEGERS)
def mul(g: Lowering, *_: object) -> None:
    b, a = g.pop(), _bounded(g.pop())
    b = negative if _is_constant_below(negative := signed_constant(b), 1 << 30) else _bounded(b)
    corners = a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high
    code, is_index = infix(a.code, "*", b.code), _is_constant_below(b, _MAX_SCALE)
    g.push(integer(a.type, code, min(corners), max(corners), is_index))


@lowers("div_s div_u rem_s rem_u", _INTEGERS)
def divide(g: Lowering, opcode: Opcode, _: None) -> None:
    b, a = unsigned(g.pop()), unsigned(g.pop())
    type, modulus = a.type, MODULUS[a.type]
    operation, sign = opcode.operation.split("_")
    is_signed = sign == "s" and not (a.is_signed and b.is_signed)
    operator = "//" if operation == "div" else "%"
    if b.low == 0 or (is_signed and not b.is_signed):  # It may trap.
        if is_signed:
            code = call(f"{operation}_s", a.code, b.code, literal(modulus))
        else:
            code = py("{} {} ({} or {}_by_zero())", a.code, operator, b.code, operation)
        g.before_effect()
        g.push_result(type, code)
    elif is_signed:
        a, b, half = g.atom(a), g.atom(b), modulus >> 1
        template = "{0} {1} {2} if {0} < {3} else -(({4} - {0}) {1} {2})"
        code = grouped(template, a.code, operator, b.code, half, modulus)
        high = half // b.low if operation == "div" else b.high - 1
        g.push(integer(type, code, -high, high))
    else:
        high = a.high // b.low if operation == "div" else min(a.high, b.high - 1)
        g.push(integer(type, infix(a.code, operator, b.code), 0, high))


# Bits


@lowers("and or xor", _INTEGERS)
def bitwise(g: Lowering, opcode: Opcode, _: None) -> None:
    b, a, operation = g.pop(), g.pop(), opcode.operation
    if a.test and b.test and operation != "xor" and not (a.may_trap and b.may_trap):
        first, second = (b.test, a.test) if b.may_trap else (a.test, b.test)
        return g.push(Condition(infix(first, operation, second)))
    if operation == "and" and b.low == b.high and not b.low & b.low + 1 and not b.may_trap:
        return g.push(low_bits(a, b.low.bit_length()))
    code = infix(a.code, OPERATORS[operation], b.code)
    if operation == "and" and (highs := [each.high for each in (a, b) if each.low >= 0]):
        return g.push(integer(a.type, code, 0, min(highs)))
    limit = 1 << max(a.high, b.high, ~a.low, ~b.low).bit_length()
    return g.push(integer(a.type, code, 0 if a.low >= 0 <= b.low else -limit, limit - 1))


def _pop_count(g: Lowering) -> Operand:
    """Of a shift, which goes by its low bits."""
    count = g.pop()
    return low_bits(count, BITS[count.type].bit_length() - 1)


@lowers("shl", _INTEGERS)
def shl(g: Lowering, *_: object) -> None:
    count, a = _pop_count(g), _bounded(g.pop())
    is_scaling = _is_constant_below(count, _MAX_CHEAP_FACTOR + 1)
    parts = ("*", literal(1 << count.low)) if is_scaling else ("<<", count.code)
    low, high = min(a.low << count.low, a.low << count.high), max(a.high << count.high, a.high)
    g.push(integer(a.type, infix(a.code, *parts), low, high, is_scaling))


@lowers("shr_s shr_u", _INTEGERS)
def shr(g: Lowering, opcode: Opcode, _: None) -> None:
    count = _pop_count(g)
    a = g.signed(g.pop()) if opcode.operation == "shr_s" else unsigned(g.pop())
    corners = [each >> by for each in (a.low, a.high) for by in (count.low, count.high)]
    g.push(integer(a.type, infix(a.code, ">>", count.code), min(corners), max(corners)))


@lowers("rotl rotr", _INTEGERS)
def rotate(g: Lowering, opcode: Opcode, _: None) -> None:
    count, a = g.atom(_pop_count(g)), g.atom(unsigned(g.pop()))
    bits, is_constant = BITS[a.type], count.code.integer is not None
    rest = literal(bits - count.low) if is_constant else py("{} - {}", bits, count.code)
    left, right = (count.code, rest) if opcode.operation == "rotl" else (rest, count.code)
    code = grouped("{0} << {1} | {0} >> {2}", a.code, left, right)
    g.push(integer(a.type, code, 0, (1 << bits + (left.integer or bits)) - 1))


@lowers("clz ctz popcnt", _INTEGERS)
def count_bits(g: Lowering, opcode: Opcode, _: None) -> None:
    a = unsigned(g.pop())
    bits = BITS[a.type]
    if opcode.operation == "clz":
        code = grouped("{} - {}", bits, call("bit_length", a.code))
    elif opcode.operation == "ctz":
        code = call("bit_count", py("~{0} & {0} - 1 & {1}", g.atom(a).code, (1 << bits) - 1))
    else:
        code = call("bit_count", a.code)
    g.push(integer(a.type, code, 0, bits))


# Comparisons


@lowers("eqz", _INTEGERS)
def eqz(g: Lowering, *_: object) -> None:
    g.push(Condition(negated(truth(g.pop()))))


@lowers("eq ne lt_u gt_u le_u ge_u", _INTEGERS)
def compare(g: Lowering, opcode: Opcode, _: None) -> None:
    b, a = unsigned(g.pop()), unsigned(g.pop())
    g.push(Condition(infix(a.code, OPERATORS[opcode.operation[:2]], b.code)))


@lowers("lt_s gt_s le_s ge_s", _INTEGERS)
def compare_signed(g: Lowering, opcode: Opcode, _: None) -> None:
    b, a, relation = g.signed(g.pop()), g.pop(), opcode.operation[:2]
    if b.code.integer is None or a.is_signed or a.reload:
        test = infix(g.signed(a).code, OPERATORS[relation], b.code)
    else:
        test = _is_at_least(unsigned(a), b.low + (relation in ("gt", "le")))
        test = test if relation in ("gt", "ge") else negated(test)
    g.push(Condition(test))


def _is_at_least(operand: Operand, bound: int) -> Code:
    """A signed test of an unsigned number, in which the negative ones are the upper half."""
    modulus = MODULUS[operand.type]
    if bound < 0:
        return negated(py("{} <= {} < {}", modulus >> 1, operand.code, modulus + bound))
    return py("{}{} < {}", f"{bound} <= " if bound else "", operand.code, modulus >> 1)


# Conversions


@lowers("i32.wrap_i64 i64.extend_i32_s i64.extend_i32_u")
def resize(g: Lowering, opcode: Opcode, _: None) -> None:
    a = g.pop()
    if opcode.operation != "wrap_i64":
        a = g.signed(a) if opcode.operation.endswith("_s") else unsigned(a)
    g.push(integer(opcode.type, a.code, a.low, a.high))


@lowers("extend8_s extend16_s extend32_s", _INTEGERS)
def extend(g: Lowering, opcode: Opcode, _: None) -> None:
    g.push(sign_extended(g.pop(), int(opcode.operation.removeprefix("extend")[:-2])))
