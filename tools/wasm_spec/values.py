"""The suite's values, in the notation of the driver.

That is JavaScript's own (`-0`, `Infinity`, `12n`, `null`), with `extern 3` for an object of the
host's and `function` for any function. Through an adapter, a float is the integer that has its
bits, and a vector is two BigInts, the low half first.
"""

from __future__ import annotations

import math
import struct
from typing import Any, Final, NamedTuple

# As wast2json writes it: a `type`, and a `value` that has the bits as an unsigned decimal. A vector
# has a list of those, and a `lane_type`. There is no `value` where only the type is known.
Value = dict[str, Any]

_WIDTHS: Final = {"i8": 8, "i16": 16, "i32": 32, "i64": 64, "f32": 32, "f64": 64}
_FLOAT_FORMATS: Final = {"f32": "<f", "f64": "<d"}
_CANONICAL_NANS: Final = {"f32": 0x7FC0_0000, "f64": 0x7FF8_0000_0000_0000}


class Pattern(NamedTuple):
    """One JavaScript value, or a class of NaNs."""

    text: str
    free_bits: int = 0  # Those of an integer that may be either way.

    def matches(self, found: str) -> bool:
        if found == self.text:
            return True
        try:
            if not self.free_bits:  # Python and JavaScript spell some numbers differently.
                return float(found).hex() == float(self.text).hex()
            difference = int(found.removesuffix("n")) ^ int(self.text.removesuffix("n"))
        except ValueError:
            return False
        return found.endswith("n") == self.text.endswith("n") and not difference & ~self.free_bits


def needs_adapter(value: Value) -> bool:
    """The JavaScript API refuses a vector, and may change the bits of a NaN."""
    kind = value["type"]
    if kind in _FLOAT_FORMATS and "value" in value:
        return math.isnan(_float(kind, value["value"]))
    return bool(kind == "v128")


def to_patterns(value: Value, is_adapted: bool) -> list[Pattern]:
    kind, text = value["type"], value["value"]
    if kind == "v128":
        bits, free = _vector_bits(value["lane_type"], text)
        return [_integer(64, bits, free), _integer(64, bits >> 64, free >> 64)]
    if kind in _FLOAT_FORMATS and not is_adapted:
        return [Pattern(repr(_float(kind, text)).replace("inf", "Infinity"))]
    if kind in _WIDTHS:
        return [_integer(_WIDTHS[kind], *_bits(kind, text))]
    if text == "null":
        return [Pattern("null")]
    return [Pattern("function" if kind == "funcref" else f"extern {text}")]


def in_hexadecimal(text: str) -> str:
    """An integer as its bits, for a message. Anything else is left as it is."""
    width = 64 if text.endswith("n") else 32
    try:
        return f"0x{int(text.removesuffix('n')) % (1 << width):0{width // 4}x}"
    except ValueError:
        return text


def _bits(kind: str, text: str) -> tuple[int, int]:
    """Its bits, and a mask of those that are free.

    https://webassembly.github.io/spec/core/syntax/values.html#floating-point
    """
    if not text.startswith("nan:"):
        return int(text), 0
    nan, width = _CANONICAL_NANS[kind], _WIDTHS[kind]
    sign, all_bits = 1 << width - 1, (1 << width) - 1
    return nan, sign if text == "nan:canonical" else all_bits ^ nan


def _vector_bits(kind: str, lanes: list[str]) -> tuple[int, int]:
    width, bits, free = _WIDTHS[kind], 0, 0
    for lane in reversed(lanes):
        lane_bits, lane_free = _bits(kind, lane)
        bits, free = bits << width | lane_bits, free << width | lane_free
    return bits, free


def _float(kind: str, text: str) -> float:
    data = _bits(kind, text)[0].to_bytes(_WIDTHS[kind] // 8, "little")
    return float(struct.unpack(_FLOAT_FORMATS[kind], data)[0])


def _integer(width: int, bits: int, free: int) -> Pattern:
    return Pattern(f"{_signed(width, bits)}{'n' * (width == 64)}", _signed(width, free))


def _signed(width: int, bits: int) -> int:
    half = 1 << width - 1
    return (bits + half) % (1 << width) - half
