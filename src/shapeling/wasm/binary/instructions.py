"""https://webassembly.github.io/spec/core/binary/instructions.html"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple, TypeAlias

from ..errors import CompileError, unsupported
from .opcodes import OPCODES, Opcode
from .reader import Reader
from .types import TYPE_NAMES, FunctionType, ValueType

__stops__ = "anywhere"

Instruction: TypeAlias = tuple[int, Opcode, Any]  # With its offset and its immediate.
BlockType: TypeAlias = FunctionType | int  # Or the index of one.

MAX_LOCALS: Final = 50_000
_MAX_LABELS: Final = 65_520
_MAX_CATCHES: Final = 10_000
_HAS_MEMORY_INDEX: Final = 0x40  # A flag beside the alignment.
_SHORT_BLOCK_TYPES: Final = {
    0x40: FunctionType(b"", b""),
    **{type: FunctionType(b"", bytes([type])) for type in TYPE_NAMES},
}
_PROPOSED: Final = {
    **dict.fromkeys((0x14, 0x15, 0xD4, 0xD5, 0xD6), "typed function references"),
    **dict.fromkeys((0xD3, 0xFB), "GC"),
    **dict.fromkeys(range(0xE0, 0xE6), "stack switching"),
    0xFE: "threads",
}
_PROPOSED_RANGES: Final = {
    0xFC: (range(0x13, 0x17), "wide arithmetic"),
    0xFD: (range(0x100, 0x114), "relaxed SIMD"),
}


class Catch(NamedTuple):
    """A clause of `try_table`."""

    tag: int | None
    keeps_exception: bool
    label: int


def read_locals(reader: Reader, params: bytes) -> bytearray:
    """The type of each local, from the start of a function's body."""
    types = bytearray(params)
    for _ in range(reader.at_most(MAX_LOCALS, "runs of locals")):
        start, count = reader.position, reader.u32()
        if len(types) + count > MAX_LOCALS:
            raise CompileError(f"there are more locals than the limit of {MAX_LOCALS}", start)
        types += bytes([reader.value_type()]) * count
    return types


def instructions(reader: Reader) -> Iterator[Instruction]:
    """Up to the reader's end. The common forms are read here, with no call."""
    data, position, end = reader.data, reader.position, reader.end
    last_with_room = end - 3
    while position < end:
        opcode, form = _SHORT_FORMS[data[position]]
        if form == "-":
            yield position, opcode, None
            position += 1
            continue
        if position <= last_with_room:
            first, second = data[position + 1], data[position + 2]
            if form == "number":
                if first < 0x40:  # It is the same whether or not it is signed.
                    yield position, opcode, first
                    position += 2
                    continue
                if first >= 0x80 and second < 0x40:
                    yield position, opcode, first - 0x80 + (second << 7)
                    position += 3
                    continue
            elif form == "access":
                if second < 0x80 and 1 << first <= opcode.size:
                    yield position, opcode, second
                    position += 3
                    continue
            elif form == "block" and first in _SHORT_BLOCK_TYPES:
                yield position, opcode, _SHORT_BLOCK_TYPES[first]
                position += 2
                continue
        reader.position = position
        yield read_instruction(reader)
        position = reader.position


def read_instruction(reader: Reader) -> Instruction:
    start, byte = reader.position, reader.byte()
    opcode = OPCODES.get(byte) or _read_prefixed(reader, byte, start)
    return start, opcode, _IMMEDIATES[opcode.immediate](reader, opcode.size)


def _read_prefixed(reader: Reader, prefix: int, start: int) -> Opcode:
    number, proposal = None, _PROPOSED.get(prefix)
    if prefix in _PROPOSED_RANGES:
        number = reader.u32()
        if number <= 0xFF and (opcode := OPCODES.get(prefix << 8 | number)):
            return opcode
        if number in _PROPOSED_RANGES[prefix][0]:
            proposal = _PROPOSED_RANGES[prefix][1]
    name = f"opcode 0x{prefix:02x}" + ("" if number is None else f" 0x{number:02x}")
    raise unsupported(name, proposal, start) if proposal else CompileError(f"invalid {name}", start)


def _block_type(reader: Reader, _: int) -> BlockType:
    start, byte = reader.position, reader.peek()
    if byte in _SHORT_BLOCK_TYPES:
        return _SHORT_BLOCK_TYPES[reader.byte()]
    if 0x40 < byte < 0x80:
        reader.value_type()  # It says what is wrong.
    if (index := reader.leb128(33, True)) < 0:
        raise CompileError("invalid block type", start)
    return index


def _heap_type(reader: Reader, _: int) -> ValueType:
    if not 0x40 <= reader.peek() < 0x80:
        raise unsupported("a null of a defined type", "typed function references", reader.position)
    return reader.reference_type()


def _catch(reader: Reader) -> Catch:
    if (kind := reader.byte()) > 3:
        raise CompileError(f"invalid kind of catch {kind}", reader.position - 1)
    return Catch(reader.u32() if kind < 2 else None, bool(kind & 1), reader.u32())


def _memory(reader: Reader, _: int) -> None:
    start = reader.position
    if index := reader.u32():
        raise unsupported(f"memory {index}", "multi-memory", start)


def _memories(reader: Reader, _: int) -> None:
    _memory(reader, 0)
    _memory(reader, 0)


def _access(reader: Reader, size: int) -> int:
    """The offset. The alignment is only a hint."""
    start, alignment = reader.position, reader.u32()
    if alignment >= size.bit_length():
        if _HAS_MEMORY_INDEX <= alignment < 2 * _HAS_MEMORY_INDEX:
            raise unsupported("an access that names its memory", "multi-memory", start)
        raise CompileError(f"an access of {size} bytes has the alignment 2**{alignment}", start)
    if (offset := reader.leb128(64, False)) >> 32:  # It may be padded as memory64's would be.
        raise CompileError(f"the offset {offset} is too large for 32 bits", start)
    return offset


def _lane(reader: Reader, size: int, vectors: int = 1) -> int:
    if (lane := reader.byte()) >= vectors * 16 // size:
        raise CompileError(f"invalid lane {lane}", reader.position - 1)
    return lane


_IMMEDIATES: Final[dict[str, Callable[[Reader, int], Any]]] = {
    "-": lambda reader, _: None,
    "index": lambda reader, _: reader.u32(),
    "indices": lambda reader, _: (reader.u32(), reader.u32()),
    "integer": lambda reader, size: reader.leb128(8 * size, True) % (1 << 8 * size),
    "bits": Reader.fixed,
    "block": _block_type,
    "heap": _heap_type,
    "types": lambda reader, _: reader.vector(Reader.value_type, 1, "types of a select"),
    "labels": lambda reader, _: [*reader.vector(Reader.u32, _MAX_LABELS, "labels"), reader.u32()],
    "catches": lambda reader, _: (
        _block_type(reader, 0),
        reader.vector(_catch, _MAX_CATCHES, "catches"),
    ),
    "memory": _memory,
    "memories": _memories,
    "access": _access,
    "lane": _lane,
    "lane_access": lambda reader, size: (_access(reader, size), _lane(reader, size)),
    "shuffle": lambda reader, _: bytes([_lane(reader, 1, vectors=2) for _ in range(16)]),
}


def _short_form(opcode: Opcode | None) -> tuple[Any, str]:
    form = opcode.immediate if opcode else "prefix"
    return opcode, sys.intern("number" if form in ("index", "integer") else form)


_SHORT_FORMS: Final = [_short_form(OPCODES.get(byte)) for byte in range(256)]
