"""https://webassembly.github.io/spec/core/binary/modules.html

All but the functions' bodies is validated as it is read. The limits are those of the JavaScript
API: https://webassembly.github.io/spec/js-api/#limits
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from ..errors import CompileError, unsupported
from .instructions import read_instruction
from .module import (
    Constant,
    CustomSection,
    DataSegment,
    ElementSegment,
    Export,
    Import,
    Module,
    lookup,
)
from .reader import Reader
from .types import (
    FUNCREF,
    I32,
    KINDS,
    MAX_PAGES,
    MAX_TABLE_SIZE,
    TYPE_NAMES,
    ExternalType,
    FunctionType,
    GlobalType,
    Kind,
    Limits,
    TableType,
    ValueType,
)

__stops__ = "anywhere"

MAGIC: Final = b"\0asm"
_MAX_MODULE_SIZE: Final = 1 << 30
_MAX_BODY_SIZE: Final = 7_654_321
_MAX_DEFINITIONS: Final = 1_000_000
_MAX_SEGMENTS: Final = 100_000  # And as many tables.
_MAX_ARITY: Final = 1000
_GC_TYPE_FORMS: Final = (0x4E, 0x4F, 0x50, 0x5E, 0x5F)
_PROPOSED_LIMITS: Final = {2: "threads", 4: "memory64", 8: "custom page sizes"}  # By flag.
_PASSIVE, _EXPLICIT, _EXPRESSIONS = 1, 2, 4  # The flags of a segment.


def decode(data: bytes) -> Module:
    """Raises `CompileError`."""
    if len(data) > _MAX_MODULE_SIZE:
        raise CompileError(f"the module is larger than the limit of {_MAX_MODULE_SIZE} bytes")
    if not data.startswith(MAGIC):
        found = data[:4].hex(" ") or "no bytes"
        raise CompileError(f"expected magic word {MAGIC.hex(' ')}, found {found}")
    reader = Reader(data, len(MAGIC), len(data))
    if (version := reader.fixed(4)) != 1:
        if version >> 16 == 1:
            raise unsupported("a component", "component model", len(MAGIC))
        raise CompileError(f"expected version 1, found {version}", len(MAGIC))
    decoder = _Decoder(Module(data))
    decoder.sections(reader)
    return decoder.module


def _read_index(reader: Reader, space: Sequence[object], kind: str) -> int:
    start, index = reader.position, reader.u32()
    lookup(space, index, kind, start)
    return index


def _read_kind(reader: Reader) -> Kind:
    return lookup(KINDS, reader.byte(), "kind of import or export", reader.position - 1)


def _read_function_type(reader: Reader) -> FunctionType:
    start, form = reader.position, reader.byte()
    if form in _GC_TYPE_FORMS:
        raise unsupported(f"type form 0x{form:02x}", "GC", start)
    if form != 0x60:
        raise CompileError(f"invalid type form 0x{form:02x}", start)
    return FunctionType(
        bytes(reader.vector(Reader.value_type, _MAX_ARITY, "parameters")),
        bytes(reader.vector(Reader.value_type, _MAX_ARITY, "results")),
    )


def _read_limits(reader: Reader, most: int, unit: str) -> Limits:
    start, flags = reader.position, reader.byte()
    if flags > 0x0F:
        raise CompileError(f"invalid flags 0x{flags:02x} for limits", start)
    for flag, proposal in _PROPOSED_LIMITS.items():
        if flags & flag:
            raise unsupported(f"flag {flag} of a memory or a table", proposal, start)
    minimum = reader.at_most(most, unit)
    maximum = reader.at_most(most, unit) if flags else None
    if maximum is not None and maximum < minimum:
        raise CompileError(f"the maximum of {maximum} {unit} is below the minimum", start)
    return Limits(minimum, maximum)


def _read_table_type(reader: Reader) -> TableType:
    if reader.peek() == 0x40:
        raise unsupported("a table's initial value", "typed function references", reader.position)
    return TableType(reader.reference_type(), _read_limits(reader, 2**32 - 1, "elements"))


def _read_global_type(reader: Reader) -> GlobalType:
    type, mutability = reader.value_type(), reader.byte()
    if mutability > 1:
        raise CompileError(f"invalid mutability {mutability}", reader.position - 1)
    return GlobalType(type, bool(mutability))


class _Decoder:
    """Each public method reads one entry of a section, and adds it to the module."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self._first_own_function = 0

    def sections(self, reader: Reader) -> None:
        module, order, next_rank = self.module, list(_SECTIONS), 0
        while not reader.is_at_end:
            start, code = reader.position, reader.byte()
            if code and code not in _SECTIONS:
                raise CompileError(f"invalid section {code}", start)
            section = reader.sized_part()
            if not code:
                name = section.name()
                module.custom_sections.append(CustomSection(name, section.position, section.end))
                continue
            name, read, limit = _SECTIONS[code]
            if order.index(code) < next_rank:
                raise CompileError(f"the {name} section is repeated or out of order", start)
            next_rank = order.index(code) + 1
            if limit is None:
                read(self, section)
            else:
                section.vector(partial(read, self), limit, f"entries of the {name} section")
            section.expect_end(f"the {name} section")
        if missing := len(module.functions) - self._first_own_function - len(module.bodies):
            raise CompileError(f"{missing} functions have no body", reader.end)
        if module.data_count not in (None, len(module.data_segments)):
            raise CompileError(f"expected {module.data_count} data segments", reader.end)

    def type(self, reader: Reader) -> None:
        self.module.types.append(_read_function_type(reader))

    def import_(self, reader: Reader) -> None:
        module, name, kind = reader.name(), reader.name(), _read_kind(reader)
        self.module.imports.append(Import(module, name, kind, self._declare(reader, kind)))
        self._first_own_function = len(self.module.functions)

    def function(self, reader: Reader) -> None:
        self.module.functions.append(self._type_use(reader))

    def table(self, reader: Reader) -> None:
        self._declare(reader, "table")

    def memory(self, reader: Reader) -> None:
        self._declare(reader, "memory")

    def tag(self, reader: Reader) -> None:
        self._declare(reader, "tag")

    def global_(self, reader: Reader) -> None:
        module, type = self.module, _read_global_type(reader)
        module.initial_values[len(module.globals)] = self._constant(reader, type.value)
        module.globals.append(type)

    def export(self, reader: Reader) -> None:
        module, start = self.module, reader.position
        name, kind = reader.name(), _read_kind(reader)
        if name in module.exports:
            raise CompileError(f"{name[:100]!r} is exported twice", start)
        export = module.exports[name] = Export(kind, _read_index(reader, module.space(kind), kind))
        if kind == "function":
            module.references.add(export.number)

    def start(self, reader: Reader) -> None:
        module, start = self.module, reader.position
        module.start = _read_index(reader, module.functions, "function")
        if any(type := module.functions[module.start]):
            raise CompileError(f"the start function has the type {type}", start)

    def element_segment(self, reader: Reader) -> None:
        module, start, flags = self.module, reader.position, reader.u32()
        if flags > _PASSIVE | _EXPLICIT | _EXPRESSIONS:
            raise CompileError(f"invalid flags {flags} for an element segment", start)
        mode, type = flags & ~_EXPRESSIONS, FUNCREF
        table = reader.u32() if mode == _EXPLICIT else 0
        offset = None if mode & _PASSIVE else self._constant(reader, I32)
        if mode and flags & _EXPRESSIONS:
            type = reader.reference_type()
        elif mode and reader.byte():
            raise CompileError("invalid kind of element", reader.position - 1)
        if offset and lookup(module.tables, table, "table", start).element != type:
            raise CompileError(f"table {table} cannot hold {TYPE_NAMES[type]}", start)
        read = self._constant if flags & _EXPRESSIONS else self._function_reference
        items = reader.vector(lambda reader: read(reader, type), MAX_TABLE_SIZE, "elements")
        is_declaration = mode == _PASSIVE | _EXPLICIT  # It is dropped before anything can use it.
        segment = ElementSegment(type, [] if is_declaration else items, table, offset)
        module.element_segments.append(segment)

    def data_count(self, reader: Reader) -> None:
        self.module.data_count = reader.at_most(_MAX_SEGMENTS, "data segments")

    def body(self, reader: Reader) -> None:
        module, start = self.module, reader.position
        index = self._first_own_function + len(module.bodies)
        if index >= len(module.functions):
            raise CompileError("there are more bodies than functions", start)
        body = reader.part(reader.at_most(_MAX_BODY_SIZE, "bytes of code"))
        module.bodies[index] = body.position, body.end

    def data_segment(self, reader: Reader) -> None:
        start, flags, offset = reader.position, reader.u32(), None
        if flags > _EXPLICIT:
            raise CompileError(f"invalid flags {flags} for a data segment", start)
        if flags != _PASSIVE:
            lookup(self.module.memories, reader.u32() if flags else 0, "memory", start)
            offset = self._constant(reader, I32)
        contents = reader.sized_part()
        self.module.data_segments.append(DataSegment(contents.position, contents.end, offset))

    def _type_use(self, reader: Reader) -> FunctionType:
        return self.module.types[_read_index(reader, self.module.types, "type")]

    def _declare(self, reader: Reader, kind: Kind) -> ExternalType:
        start = reader.position
        type: ExternalType
        match kind:
            case "function":
                type = self._type_use(reader)
            case "table":
                type = _read_table_type(reader)
            case "global":
                type = _read_global_type(reader)
            case "memory":
                type = _read_limits(reader, MAX_PAGES, "pages")
                if self.module.memories:
                    raise unsupported("a second memory", "multi-memory", start)
            case "tag":
                if reader.byte():
                    raise CompileError("invalid attribute of a tag", start)
                if (type := self._type_use(reader)).results:
                    raise CompileError("the type of a tag has results", start)
        self.module.space(kind).append(type)
        return type

    def _function_reference(self, reader: Reader, _: ValueType) -> Constant:
        index = _read_index(reader, self.module.functions, "function")
        self.module.references.add(index)
        return Constant("ref.func", index)

    def _constant(self, reader: Reader, expected: ValueType) -> Constant:
        """https://webassembly.github.io/spec/core/valid/instructions.html#constant-expressions"""
        module = self.module
        start, opcode, immediate = read_instruction(reader)
        if opcode.operation == "const":
            type = opcode.type
        elif opcode.name == "ref.null":
            type = immediate
        elif opcode.name == "ref.func":
            lookup(module.functions, immediate, "function", start)
            module.references.add(immediate)
            type = FUNCREF
        elif opcode.name == "global.get":
            type, is_mutable = lookup(module.globals, immediate, "global", start)
            if is_mutable:
                raise CompileError(f"a constant expression reads mutable global {immediate}", start)
        else:
            raise CompileError(f"{opcode.name} cannot start a constant expression", start)
        position, following, _ = read_instruction(reader)
        if following.name != "end":
            what = "a constant expression of several instructions"
            raise unsupported(what, "extended constant expressions", position)
        if type != expected:
            found = TYPE_NAMES[type]
            raise CompileError(f"expected a constant {TYPE_NAMES[expected]}, found {found}", start)
        return Constant(opcode.name, immediate)


# In their order, with the most entries that each may have, if it is a vector.
_SECTIONS: Final[dict[int, tuple[str, Callable[[_Decoder, Reader], None], int | None]]] = {
    1: ("type", _Decoder.type, _MAX_DEFINITIONS),
    2: ("import", _Decoder.import_, _MAX_DEFINITIONS),
    3: ("function", _Decoder.function, _MAX_DEFINITIONS),
    4: ("table", _Decoder.table, _MAX_SEGMENTS),
    5: ("memory", _Decoder.memory, _MAX_SEGMENTS),
    13: ("tag", _Decoder.tag, _MAX_DEFINITIONS),
    6: ("global", _Decoder.global_, _MAX_DEFINITIONS),
    7: ("export", _Decoder.export, _MAX_DEFINITIONS),
    8: ("start", _Decoder.start, None),
    9: ("element", _Decoder.element_segment, MAX_TABLE_SIZE),
    12: ("data count", _Decoder.data_count, None),
    10: ("code", _Decoder.body, _MAX_DEFINITIONS),
    11: ("data", _Decoder.data_segment, _MAX_SEGMENTS),
}
