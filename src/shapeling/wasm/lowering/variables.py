"""Locals, globals, constants, and the instructions that only move values."""

from __future__ import annotations

from functools import lru_cache

from shapeling.codegen.code import NONE, Code, assign, attribute, grouped, py

from ..binary.opcodes import Opcode
from ..binary.types import FUNCREF, ValueType
from .names import linked, local_variable
from .operands import GLOBALS, MODULUS, Condition, Operand, constant, integer, truth, unsigned
from .state import Lowering, lowers

__stops__ = "anywhere"


@lowers("const", "i32 i64 f32 f64 v128")
def const(g: Lowering, opcode: Opcode, bits: int) -> None:
    g.stack.append(constant(opcode.type, bits))


@lru_cache(1024)
def _anything(type: ValueType, index: int) -> Operand:
    """A local of which nothing more is known."""
    return Operand(type, local_variable(index))


@lowers("local.get")
def local_get(g: Lowering, _: Opcode, index: int) -> None:
    if (operand := g.known.get(index)) is None:
        if index not in g.assigned:
            g.zeroed.add(index)
        operand = _anything(g.locals[index], index)
    g.stack.append(operand)


@lowers("local.set local.tee")
def local_set(g: Lowering, opcode: Opcode, index: int) -> None:
    operand, variable = g.pop(), local_variable(index)
    g.spill_readers(*variable.reads)
    held = _anything(operand.type, index)
    if operand.type in MODULUS:
        operand = unsigned(operand)
        if operand.low or operand.high < held.high:
            held = integer(operand.type, variable, operand.low, operand.high)
    g.store(variable, operand)
    g.known[index], g.assigned[index] = held, None
    if opcode.name == "local.tee":
        g.stack.append(held)


def _global_value(index: int) -> Code:
    return attribute(linked("global", index, GLOBALS), "value")


@lowers("global.get")
def global_get(g: Lowering, _: Opcode, index: int) -> None:
    type, is_mutable = g.module.globals[index]
    initial = g.module.initial_values.get(index)
    if initial and not is_mutable and initial.instruction.endswith(".const"):
        g.push(constant(type, initial.immediate))
    else:
        g.push(Operand(type, _global_value(index)))


@lowers("global.set")
def global_set(g: Lowering, _: Opcode, index: int) -> None:
    value = g.value(g.pop())
    g.before_effect()
    g.emit(assign(_global_value(index), value))


@lowers("nop")
def nop(g: Lowering, *_: object) -> None:
    pass


@lowers("drop")
def drop(g: Lowering, *_: object) -> None:
    if (operand := g.pop()).may_trap:
        g.emit(operand.code)


@lowers("select")
def select(g: Lowering, *_: object) -> None:
    test = truth(g.pop())
    first, second = (g.spill(each) if each.may_trap else each for each in g.pop_many(2))
    if first.type in MODULUS:
        code = grouped("{} if {} else {}", first.code, test, second.code)
        g.push(integer(first.type, code, min(first.low, second.low), max(first.high, second.high)))
    else:
        code = grouped("{} if {} else {}", g.value(first), test, g.value(second))
        g.push(Operand(first.type, code))


@lowers("ref.null")
def ref_null(g: Lowering, _: Opcode, type: ValueType) -> None:
    g.push(Operand(type, NONE))


@lowers("ref.is_null")
def ref_is_null(g: Lowering, *_: object) -> None:
    g.push(Condition(py("{} is None", g.pop().code)))


@lowers("ref.func")
def ref_func(g: Lowering, _: Opcode, index: int) -> None:
    g.push(Operand(FUNCREF, linked("function", index)))
