"""Code with no branches. Effects come between operands, while the earlier ones wait."""

from __future__ import annotations

from typing import Final

from shapeling.wasm.binary.opcodes import Opcode
from shapeling.wasm.binary.types import (
    F32,
    F64,
    FUNCREF,
    I32,
    I64,
    PAGE_SIZE,
    REFERENCE_TYPES,
    TYPE_NAMES,
    ValueType,
)

from .body import Body
from .instructions import BY_NAME, TYPED_SELECT, const, op
from .observing import fix_bits, note, replace_nans
from .plan import ROLL

_words = str.split

_MAKE_NANS: Final = _words("add sub mul div sqrt min max ceil floor trunc nearest demote promote")
_SHOW_BITS: Final = _words("store reinterpret copysign splat replace")
_RELATIONS: Final = _words("eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u")
_OFFSETS: Final = (0, 0, 0, 0, 1, 2, 3, 4, 7, 8, 16, 33)
_FAR_OFFSETS: Final = (PAGE_SIZE - 64, PAGE_SIZE - 8, PAGE_SIZE, 2**31, 2**32 - 8, 2**32 - 1)


def produce(b: Body, type: ValueType, depth: int = 2) -> None:
    """Push one value."""
    roll = b.rng.random()
    if depth <= 0 or roll < 0.15:
        _leaf(b, type)
    elif roll < 0.23:
        produce(b, type, depth - 1)
        b.emit(op("local.tee", b.local(type)))
    elif roll < 0.3:
        select(b, type, depth - 1)
    elif roll < 0.4 and type in (I32, I64):
        _narrow(b, type, depth - 1)
    elif roll < 0.48 and type == I32:
        compare(b, depth - 1)
    elif makers := [each for each in b.plan.operations if type in each.results]:
        operate(b, b.rng.choice(makers), depth - 1)
    else:
        _leaf(b, type)
    if depth > 0 and b.chance(0.06):
        effect(b)


def _leaf(b: Body, type: ValueType) -> None:
    roll = b.rng.random()
    if type == I32 and b.chance(b.plan.risk / 4):
        return load_out_of_bounds(b)
    if roll < 0.45:
        code = op("local.get", b.local(type))
    elif roll < 0.55:
        found = [index for index, each in enumerate(b.plan.globals) if each.value == type]
        code = op("global.get", b.rng.choice(found))
    elif type == FUNCREF and roll < 0.9:
        code = op("ref.func", b.rng.choice(b.plan.own_functions))
    else:
        code = const(type, b.plan.constant(type))
    return b.emit(code, pushes=type)


def load_out_of_bounds(b: Body) -> None:
    """It must trap, and in its turn, even if nothing uses its value."""
    b.emit(const(I32, 2 * PAGE_SIZE), op("i32.load", 0, 0), pushes=I32)


def _narrow(b: Body, type: ValueType, depth: int) -> None:
    """Push an integer whose range is known."""
    produce(b, type, depth)
    name, bits = TYPE_NAMES[type], b.rng.randrange(1, 32 if type == I32 else 64)
    operation = b.rng.choice(("and", "rem_u", "shr_u", "shr_s"))
    operand = bits if operation.startswith("shr") else (1 << bits) - b.rng.choice((0, 1, 1))
    b.emit(const(type, operand), op(f"{name}.{operation}"))


def compare(b: Body, depth: int) -> None:
    """Push 1 or 0."""
    if b.chance(0.25):
        compare(b, depth - 1)
        compare(b, depth - 1)
        b.emit(op(f"i32.{b.rng.choice(('and', 'or', 'xor'))}"), pops=1)
    else:
        name = "i64" if I64 in b.plan.value_types and b.chance(0.4) else "i32"
        operate(b, BY_NAME[f"{name}.{b.rng.choice(_RELATIONS)}"], depth)


def supply(b: Body, types: bytes, depth: int = 1) -> None:
    """Have these on top. What is there already is used, if it can be."""
    frame = b.frames[-1]
    if frame.is_unreachable and not frame.stack and b.chance(0.5):
        return b.emit(pushes=types)  # Such code may take what is not there.
    present = next(n for n in range(len(types), -1, -1) if frame.stack.endswith(types[:n]))
    for type in types[present:]:
        produce(b, type, depth)
    return None


def select(b: Body, type: ValueType, depth: int) -> None:
    for each in (type, type, I32):
        produce(b, each, depth)
    is_typed = type in REFERENCE_TYPES or b.chance(0.2)
    b.emit(TYPED_SELECT + bytes([type]) if is_typed else op("select"), pops=3, pushes=type)


def roll_below(b: Body, limit: int) -> None:
    """Push a number that differs each time."""
    b.emit(op("call", ROLL), const(I32, limit), op("i32.rem_u"), pushes=I32)


def confine(b: Body, mask: int) -> None:
    """Keep the i32 on top from causing a trap, as a rule."""
    if not b.chance(b.plan.risk):
        b.emit(const(I32, mask), op("i32.and"))
    elif b.chance(0.5):  # Either side of the end of the memory, or of the address space.
        edge = b.rng.choice((PAGE_SIZE, 0))
        b.emit(const(I32, 15), op("i32.and"), const(I32, edge - 12), op("i32.add"))


# Instructions that the table of opcodes describes in full


def operate(b: Body, opcode: Opcode, depth: int, uses_stack: bool = False) -> None:
    """Unless it uses the stack, it leaves what is there alone."""
    if uses_stack and not opcode.uses_memory:
        supply(b, opcode.params, depth)
    else:
        for number, type in enumerate(opcode.params):
            produce(b, type, depth)
            if opcode.uses_memory and (number == 0 or opcode.name.startswith("memory")):
                confine(b, 1 if opcode.name == "memory.grow" else b.rng.choice((15, 56, 63, 255)))
    shape, verb = opcode.name.partition(".")[0], opcode.operation.partition("_")[0]
    if verb in _SHOW_BITS:
        fix_bits(b)
    if not b.chance(b.plan.risk):
        _avoid_trap(b, opcode, verb)
    b.emit(op(opcode.name, *_immediates(b, opcode)), pops=len(opcode.params), pushes=opcode.results)
    if shape.startswith("f") and verb in _MAKE_NANS and (b.plan.keeps_nans or "x" in shape):
        replace_nans(b, shape)


def _avoid_trap(b: Body, opcode: Opcode, verb: str) -> None:
    type, name = opcode.type, TYPE_NAMES[opcode.type]
    if verb in ("div", "rem") and name.startswith("i"):
        if b.chance(0.5):
            b.emit(op("drop"), const(type, b.plan.constant(type) or 3))
        else:
            b.emit(const(type, 1), op(f"{name}.{b.rng.choice(('or', 'add'))}"))
    elif opcode.operation.startswith("trunc_f"):
        saturate = op(opcode.name.replace("trunc", "trunc_sat"))
        convert = op(f"{TYPE_NAMES[opcode.params[0]]}.convert_{name}_u")
        b.emit(saturate, const(type, 0xFF_FFFF), op(f"{name}.and"), convert)


def _immediates(b: Body, opcode: Opcode) -> list[int]:
    rng, kind = b.rng, opcode.immediate
    if kind == "shuffle":
        return rng.choices(range(32), k=16)
    immediates = [0] * {"memory": 1, "memories": 2}.get(kind, 0)
    if kind.endswith("access"):
        offsets = _FAR_OFFSETS if b.chance(b.plan.risk / 2) else _OFFSETS
        immediates += rng.randrange(opcode.size.bit_length()), rng.choice(offsets)
    if kind.startswith("lane"):
        immediates.append(rng.randrange(16 // opcode.size))
    return immediates


# Effects


def consume(b: Body) -> None:
    """Take the value on top."""
    roll, type = b.rng.random(), b.stack[-1]
    if roll < 0.4:
        note(b)
    elif roll < 0.8:
        b.emit(op("local.set", b.local(type)), pops=1)
    elif roll < 0.92:
        b.emit(op("global.set", b.plan.value_types.index(type)), pops=1)
    else:
        b.emit(op("drop"), pops=1)


def effect(b: Body) -> None:
    """It leaves the stack as it was."""
    roll, type = b.rng.random(), b.rng.choice(b.plan.value_types)
    if roll < 0.65 or type in REFERENCE_TYPES:
        produce(b, type, 1)
        consume(b)
    elif roll < 0.8 and type in (F32, F64):
        _store_float(b, type)
    elif roll < 0.95:
        operate(b, BY_NAME[f"{TYPE_NAMES[type]}.store"], 1)
    else:
        operate(b, BY_NAME["memory.grow"], 0)
        consume(b)


def _store_float(b: Body, type: ValueType) -> None:
    """Straight from the arithmetic. A NaN is put right afterwards."""
    address, name = const(I32, b.rng.randrange(64)), TYPE_NAMES[type]
    b.emit(address, pushes=I32)
    produce(b, type)
    b.emit(op(f"{name}.store", 0, 0), address, address, op(f"{name}.load", 0, 0))
    fix_bits(b)
    b.emit(op(f"{name}.store", 0, 0), pops=2)


def use_segment(b: Body) -> None:
    """The second segment of each kind is passive."""
    if b.chance(b.plan.risk):
        return b.emit(op(b.rng.choice(("data.drop", "elem.drop")), 1))
    for _ in range(3):
        produce(b, I32, 1)
        confine(b, 1)
    name = b.rng.choice(("memory.init", "table.init", "table.copy"))
    return b.emit(op(name, int(name != "table.copy"), 0), pops=3)


def use_table(b: Body) -> None:
    if FUNCREF not in b.plan.value_types:
        return b.emit(op("table.size", 0), pushes=I32)
    produce(b, I32, 1)
    confine(b, 1)
    if b.chance(0.5):
        return b.emit(op("table.get", 0), pops=1, pushes=FUNCREF)
    produce(b, FUNCREF, 1)
    if b.chance(0.5):
        return b.emit(op("table.set", 0), pops=2)
    if b.chance(0.5):
        return b.emit(const(I32, 1), op("table.fill", 0), pops=2)
    return b.emit(const(I32, 1), op("table.grow", 0), pops=1, pushes=I32)
