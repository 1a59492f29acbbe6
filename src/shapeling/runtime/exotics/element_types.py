"""https://tc39.es/ecma262/#table-the-typedarray-constructors: how a value becomes an item.

An item is what a memoryview holds: an `int` or a `float`. Not every Python has a memoryview of
half floats, so a Float16's item is its bit pattern.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from struct import Struct, calcsize
from typing import Any, Final

from shapeling.objects.values import INFINITY, BigInt, Number, Value

from ..operations.conversions import to_bigint, to_number, to_uint32

__stops__ = "anywhere"

_HALF: Final = Struct("e")
_HALF_BITS: Final = Struct("H")
_HALF_OVERFLOW: Final = 65520


class ElementType:
    """`encode` converts any value to an item, and so may run script code.

    `decode` is the way back. It is None where an item is already the value.
    """

    __slots__ = ("decode", "encode", "format", "is_bigint", "is_float", "name", "size")

    def __init__(
        self,
        name: str,
        format: str,
        encode: Callable[[Value], Number],
        decode: Callable[[Any], Value] | None = None,
    ) -> None:
        self.name = f"{name}Array"
        self.format: Any = format
        self.size = calcsize(format)
        self.encode = encode
        self.decode = decode
        self.is_bigint = decode is BigInt
        self.is_float = name.startswith("Float")

    def pack(self, items: Sequence[Any]) -> memoryview[Any]:
        return memoryview(array(self.format, items))

    def pack_plain(self, values: Sequence[Any]) -> memoryview[Any] | None:
        """The values as items, if each is one already."""
        try:
            return self.pack(values) if self.decode is None else None
        except (TypeError, OverflowError):
            return None

    def pack_values(self, values: Sequence[Value]) -> memoryview[Any]:
        encode = self.encode
        return self.pack_plain(values) or self.pack([encode(value) for value in values])


def _wrapping(bits: int, signed: bool) -> Callable[[Value], int]:
    mask = (1 << bits) - 1
    bias = 1 << (bits - 1) if signed else 0

    def encode_number(value: Value) -> int:
        if type(value) is not int:
            finite = type(value) is float and -INFINITY < value < INFINITY
            value = int(value) if finite else to_uint32(value)  # type: ignore[arg-type]
        return ((value + bias) & mask) - bias

    def encode_bigint(value: Value) -> int:
        integer = value.value if type(value) is BigInt else to_bigint(value)
        return ((integer + bias) & mask) - bias

    return encode_bigint if bits == 64 else encode_number


def to_uint8_clamp(value: Value) -> int:
    number = value if type(value) is int or type(value) is float else to_number(value)
    return 255 if number >= 255 else round(number) if number > 0 else 0


def _encode_half(value: Value) -> int:
    number = to_number(value)
    if abs(number) >= _HALF_OVERFLOW:
        number *= INFINITY
    bits: int = _HALF_BITS.unpack(_HALF.pack(number))[0]
    return bits


def _decode_half(bits: int) -> float:
    number: float = _HALF.unpack(_HALF_BITS.pack(bits))[0]
    return number


INT8: Final = ElementType("Int8", "b", _wrapping(8, True))
UINT8: Final = ElementType("Uint8", "B", _wrapping(8, False))
UINT8_CLAMPED: Final = ElementType("Uint8Clamped", "B", to_uint8_clamp)
INT16: Final = ElementType("Int16", "h", _wrapping(16, True))
UINT16: Final = ElementType("Uint16", "H", _wrapping(16, False))
INT32: Final = ElementType("Int32", "i", _wrapping(32, True))
UINT32: Final = ElementType("Uint32", "I", _wrapping(32, False))
FLOAT16: Final = ElementType("Float16", "H", _encode_half, _decode_half)
FLOAT32: Final = ElementType("Float32", "f", to_number)
FLOAT64: Final = ElementType("Float64", "d", to_number)
BIGINT64: Final = ElementType("BigInt64", "q", _wrapping(64, True), BigInt)
BIGUINT64: Final = ElementType("BigUint64", "Q", _wrapping(64, False), BigInt)

ELEMENT_TYPES: Final = tuple(each for each in list(globals().values()) if type(each) is ElementType)
