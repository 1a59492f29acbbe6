"""The bytes of instructions, by their names in the engine's table."""

from __future__ import annotations

from typing import Final

from shapeling.wasm.binary.opcodes import OPCODES
from shapeling.wasm.binary.types import I32, I64, REFERENCE_TYPES, TYPE_NAMES, ValueType
from tools.wasm_binary import leb, signed_leb

_CODES: Final = {
    opcode.name: bytes([number >> 8]) + leb(number & 0xFF) if number >> 8 else bytes([number])
    for number, opcode in OPCODES.items()
    if opcode.immediate != "types"
}
BY_NAME: Final = {opcode.name: opcode for opcode in OPCODES.values()}
TYPED_SELECT: Final = b"\x1c\1"  # It has the other's name. The type comes next.


def op(name: str, *immediates: int | bytes) -> bytes:
    return _CODES[name] + b"".join(leb(e) if isinstance(e, int) else e for e in immediates)


def const(type: ValueType, bits: int) -> bytes:
    """A reference is null."""
    if type in REFERENCE_TYPES:
        return op("ref.null", type)
    opcode = BY_NAME[f"{TYPE_NAMES[type]}.const"]
    data = (bits % (1 << 8 * opcode.size)).to_bytes(opcode.size, "little")
    if type in (I32, I64):
        data = signed_leb(int.from_bytes(data, "little", signed=True))
    return op(opcode.name, data)
