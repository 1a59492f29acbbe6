"""Code that shows a value to the driver, with no bits that an engine is free to choose."""

from __future__ import annotations

from typing import Final

from shapeling.wasm.binary.types import F32, F64, I32, I64, REFERENCE_TYPES, V128

from .body import Body
from .instructions import const, op
from .plan import NOTE

_NANS: Final = {
    "f32": (F32, 0x7FC0_0000),
    "f64": (F64, 0x7FF8 << 48),
    "f32x4": (V128, int("7fc00000" * 4, 16)),
    "f64x2": (V128, int("7ff8000000000000" * 2, 16)),
}
_AS_I64: Final = {
    I32: op("i64.extend_i32_u"),
    I64: b"",
    F32: op("i32.reinterpret_f32") + op("i64.extend_i32_u"),
    F64: op("i64.reinterpret_f64"),
    **dict.fromkeys(REFERENCE_TYPES, op("ref.is_null") + op("i64.extend_i32_u")),
}


def replace_nans(b: Body, shape: str) -> None:
    """In the value on top, with the canonical one. The shape is a prefix, such as `f32x4`."""
    type, nan = _NANS[shape]
    local, select = b.scratch(type), "v128.bitselect" if type == V128 else "select"
    is_number = 2 * op("local.get", local) + op(f"{shape}.eq")
    b.emit(op("local.tee", local), const(type, nan), is_number, op(select))


def fix_bits(b: Body) -> None:
    """Make those of the value on top the same in any engine."""
    if not b.plan.keeps_nans and b.stack[-1] in (F32, F64):
        replace_nans(b, "f32" if b.stack[-1] == F32 else "f64")


def note(b: Body) -> None:
    """It takes the value on top."""
    fix_bits(b)
    if (type := b.stack[-1]) == V128:
        b.emit(op("local.tee", b.scratch(V128)), op("i64x2.extract_lane", 0), op("call", NOTE))
        b.emit(op("local.get", b.scratch(V128)), op("i64x2.extract_lane", 1))
    b.emit(_AS_I64.get(type, b""), op("call", NOTE), pops=1)


def note_variables(b: Body, instruction: str, types: list[int]) -> None:
    for index, type in enumerate(types):
        b.emit(op(instruction, index), pushes=type)
        note(b)
