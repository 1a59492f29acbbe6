"""A valid module from a seed. Its exported functions take nothing, and note what they see."""

from __future__ import annotations

from random import Random
from typing import Final

from shapeling.wasm.binary.types import FUNCREF, I32, KINDS, FunctionType, Kind
from tools.wasm_binary import Section, Sections, leb, sized, vector

from .body import Body
from .instructions import const, op
from .observing import note, note_variables
from .plan import IMPORTS, Plan
from .statements import write_function

_ENTRY: Final = FunctionType(b"", b"")
_CALLS: Final = 4  # Of each function.
_BOUNDED: Final = b"\1"  # Limits that have a maximum.
_ACTIVE, _PASSIVE = b"\0", b"\1"


def generate(seed: int, can_try_table: bool = True, share_of_nests: float = 0.2) -> Sections:
    rng = Random(seed)
    plan = Plan(rng, can_try_table)
    nested = rng.choice(plan.own_functions) if rng.random() < share_of_nests else None
    bodies = [_function(plan, index, index == nested) for index in plan.own_functions]
    entries = [_caller(plan, index) for index in plan.own_functions for _ in range(_CALLS)]
    entries.append(_globals_reader(plan))
    types = [*plan.functions[len(IMPORTS) :], *[_ENTRY] * len(entries)]
    exports = [_export("memory", 0), *(_export("tag", each) for each in range(len(plan.tags)))]
    exports += [_export("function", len(plan.functions) + each) for each in range(len(entries))]
    elements = vector([leb(index) for index in plan.own_functions])
    start, count = const(I32, 0) + op("end"), len(plan.own_functions)
    sections = {
        Section.IMPORT: [
            sized(b"driver") + sized(name.encode()) + b"\0" + leb(plan.type_index(type))
            for name, type in IMPORTS.items()
        ],
        Section.FUNCTION: [leb(plan.type_index(type)) for type in types],
        Section.TABLE: [leb(FUNCREF) + _BOUNDED + leb(count + 2) + leb(count + 4)],
        Section.MEMORY: [_BOUNDED + leb(1) + leb(2)],
        Section.TAG: [b"\0" + leb(plan.type_index(FunctionType(tag, b""))) for tag in plan.tags],
        Section.GLOBAL: [
            bytes([type, is_mutable]) + const(type, plan.constant(type)) + op("end")
            for type, is_mutable in plan.globals
        ],
        Section.EXPORT: exports,
        Section.ELEMENT: [_ACTIVE + start + elements, _PASSIVE + b"\0" + elements],
        Section.DATA_COUNT: [b"", b""],
        Section.CODE: bodies + entries,
        Section.DATA: [_ACTIVE + start + sized(_data(plan)), _PASSIVE + sized(rng.randbytes(4))],
    }
    signatures = [b"\x60" + sized(params) + sized(results) for params, results in plan.types]
    return {Section.TYPE: signatures, **sections}


def _function(plan: Plan, index: int, has_nest: bool) -> bytes:
    b = Body(plan, plan.functions[index])
    write_function(b, has_nest)
    return b.finish()


def _caller(plan: Plan, index: int) -> bytes:
    b, (params, results) = Body(plan, _ENTRY), plan.functions[index]
    arguments = [const(type, plan.constant(type)) for type in params]
    b.emit(*arguments, op("call", index), pushes=results)
    while b.stack:
        note(b)
    return b.finish()


def _globals_reader(plan: Plan) -> bytes:
    b = Body(plan, _ENTRY)
    note_variables(b, "global.get", plan.value_types)
    return b.finish()


def _export(kind: Kind, index: int) -> bytes:
    return sized(f"{kind}{index}".encode()) + leb(KINDS.index(kind)) + leb(index)


def _data(plan: Plan) -> bytes:
    types = plan.rng.choices(plan.value_types, k=24)
    return b"".join((plan.constant(type) % 2**32).to_bytes(4, "little") for type in types)
