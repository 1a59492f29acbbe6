"""Writes modules that call a function with values that cannot cross the JavaScript API.

An adapter imports the function as `test.function`, and exports `adapted`, which has an integer with
the same bits in the place of each float, and two i64 in the place of each v128.

https://webassembly.github.io/spec/core/binary/modules.html
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from tools.wasm_binary import Section, assemble, leb, sized, vector

_TYPE_CODES: Final = {
    "i32": b"\x7f",
    "i64": b"\x7e",
    "f32": b"\x7d",
    "f64": b"\x7c",
    "v128": b"\x7b",
    "funcref": b"\x70",
    "externref": b"\x6f",
}
_CARRIERS: Final = {"f32": ["i32"], "f64": ["i64"], "v128": ["i64", "i64"]}

_FUNCTION_TYPE, _FUNCTION_KIND = b"\x60", b"\x00"
_END, _CALL, _LOCAL_GET, _LOCAL_SET = b"\x0b", b"\x10", b"\x20", b"\x21"
_SPLAT, _EXTRACT_LANE, _REPLACE_LANE = b"\xfd\x12", b"\xfd\x1d", b"\xfd\x1e"  # Those of i64x2.
# The `reinterpret` instructions.
_FROM_BITS: Final = {"f32": b"\xbe", "f64": b"\xbf"}
_TO_BITS: Final = {"f32": b"\xbc", "f64": b"\xbd"}


def adapter_module(parameters: Sequence[str], results: Sequence[str]) -> bytes:
    """Type and function 0 are those of the import, and 1 those of the export."""
    types = [_signature(parameters, results), _signature(_carry(parameters), _carry(results))]
    imported = sized(b"test") + sized(b"function") + _FUNCTION_KIND + leb(0)
    exported = sized(b"adapted") + _FUNCTION_KIND + leb(1)
    sections = {
        Section.TYPE: types,
        Section.IMPORT: [imported],
        Section.FUNCTION: [leb(1)],
        Section.EXPORT: [exported],
        Section.CODE: [_body(parameters, results)],
    }
    return assemble(sections)


def _body(parameters: Sequence[str], results: Sequence[str]) -> bytes:
    code = vector([leb(1) + _TYPE_CODES[kind] for kind in results])  # A local for each result.
    local = 0
    for kind in parameters:
        code += _join(kind, local)
        local += len(_carry([kind]))
    code += _CALL + leb(0)
    for index in reversed(range(len(results))):
        code += _LOCAL_SET + leb(local + index)
    for index, kind in enumerate(results):
        code += _split(kind, local + index)
    return code + _END


def _join(kind: str, local: int) -> bytes:
    """Pushes the value whose carriers start at the local."""
    if kind == "v128":
        return _get(local) + _SPLAT + _get(local + 1) + _REPLACE_LANE + b"\1"
    return _get(local) + _FROM_BITS.get(kind, b"")


def _split(kind: str, local: int) -> bytes:
    """Pushes the carriers of the value in the local."""
    if kind == "v128":
        return _get(local) + _EXTRACT_LANE + b"\0" + _get(local) + _EXTRACT_LANE + b"\1"
    return _get(local) + _TO_BITS.get(kind, b"")


def _carry(kinds: Iterable[str]) -> list[str]:
    return [carrier for kind in kinds for carrier in _CARRIERS.get(kind, [kind])]


def _signature(parameters: Iterable[str], results: Iterable[str]) -> bytes:
    lists = (vector([_TYPE_CODES[kind] for kind in kinds]) for kinds in (parameters, results))
    return _FUNCTION_TYPE + b"".join(lists)


def _get(local: int) -> bytes:
    return _LOCAL_GET + leb(local)
