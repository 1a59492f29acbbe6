"""SIMD's operations on lanes, by the names of their instructions, such as `i8x16_add_sat_s`.

A vector is an unsigned `int`. The commonest operations work on all of its lanes at once, with masks
that keep a carry from crossing. The others unpack it with `struct`.

https://webassembly.github.io/spec/core/exec/numerics.html#vector-operations
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from functools import partial
from struct import Struct, calcsize
from typing import Any, Final, TypeAlias

from . import numerics

__stops__ = "anywhere"

Operation: TypeAlias = Callable[..., int]
Named: TypeAlias = Iterator[tuple[str, Operation]]

_ALL: Final = (1 << 128) - 1
# The format of a signed lane. That of an unsigned one is its capital.
_INTEGER_SHAPES: Final = {"i8x16": "b", "i16x8": "h", "i32x4": "i", "i64x2": "q"}
_RELATIONS: Final = ("lt", "gt", "le", "ge")
_from_bytes: Final = int.from_bytes


def _full(lane: str) -> str:
    return f"{16 // calcsize(f'<{lane}')}{lane}"


def _half(lane: str, which: str = "low") -> str:
    lanes = f"{8 // calcsize(f'<{lane}')}{lane}"
    return f"{lanes}8x" if which == "low" else f"8x{lanes}"


def _mapping(source: str, target: str, function: Callable[..., Any]) -> Operation:
    """`function` takes a lane of each operand. The formats are of whole vectors."""
    unpack, pack = Struct(f"<{source}").unpack, Struct(f"<{target}").pack

    def operation(a: int, b: int | None = None) -> int:
        first = unpack(a.to_bytes(16, "little"))
        if b is None:
            return _from_bytes(pack(*map(function, first)), "little")
        return _from_bytes(pack(*map(function, first, unpack(b.to_bytes(16, "little")))), "little")

    return operation


def _comparing(lane: str, relation: Callable[[Any, Any], bool]) -> Operation:
    bits = 8 * calcsize(f"<{lane}")
    ones = _mapping(_full(lane), _full({8: "B", 16: "H", 32: "I", 64: "Q"}[bits]), relation)
    return lambda a, b: ones(a, b) * ((1 << bits) - 1)


def _range(lane: str) -> tuple[int, int]:
    count = 1 << 8 * calcsize(f"<{lane}")
    return (0, count - 1) if lane.isupper() else (-count // 2, count // 2 - 1)


def _clamping(lane: str, function: Callable[..., int]) -> Callable[..., int]:
    low, high = _range(lane)

    def clamped(*lanes: int) -> int:
        result = function(*lanes)
        return low if result < low else high if result > high else result

    return clamped


def v128_bitselect(a: int, b: int, mask: int) -> int:
    return (a ^ b) & mask ^ b


def i8x16_shuffle(a: int, b: int, lanes: bytes) -> int:
    return _from_bytes(lanes.translate((a | b << 128).to_bytes(256, "little")), "little")


def i8x16_swizzle(a: int, lanes: int) -> int:
    return i8x16_shuffle(a, 0, lanes.to_bytes(16, "little"))


def _at_once(bits: int) -> Named:
    """What can be done to all the integer lanes of a width together."""
    full = (1 << bits) - 1
    ones = _ALL // full
    signs, rest = ones << bits - 1, ones * (full >> 1)
    kept = [ones * (full >> count) for count in range(bits)]

    def sub(a: int, b: int) -> int:
        return (a | signs) - (b & rest) ^ ~(a ^ b) & signs

    def nonzero(a: int) -> int:
        return ((a & rest) + rest | a) & signs

    def spread(chosen: int) -> int:
        """From the sign bit of a lane to all of it."""
        return (chosen >> bits - 1) * full

    def shr_s(a: int, count: int) -> int:
        return a >> count % bits & kept[count % bits] | spread(a & signs) & ~kept[count % bits]

    def bitmask(a: int) -> int:
        return int(f"{a:0128b}"[::bits], 2)

    yield "add", lambda a, b: (a & rest) + (b & rest) ^ (a ^ b) & signs
    yield "sub", sub
    yield "neg", partial(sub, 0)
    yield "abs", lambda a: sub(a ^ spread(a & signs), spread(a & signs))
    yield "avgr_u", lambda a, b: (a | b) - ((a ^ b) >> 1 & rest)
    yield "shl", lambda a, count: (a & kept[count % bits]) << count % bits
    yield "shr_u", lambda a, count: a >> count % bits & kept[count % bits]
    yield "shr_s", shr_s
    yield "eq", lambda a, b: spread(nonzero(a ^ b) ^ signs)
    yield "ne", lambda a, b: spread(nonzero(a ^ b))
    yield "all_true", lambda a: int(nonzero(a) == signs)
    yield "bitmask", bitmask


def _by_sign(lane: str) -> Named:
    """What comes both signed and unsigned."""
    lanes = _full(lane)
    for relation in _RELATIONS:
        yield relation, _comparing(lane, getattr(operator, relation))
    yield "min", _mapping(lanes, lanes, min)
    yield "max", _mapping(lanes, lanes, max)
    yield "add_sat", _mapping(lanes, lanes, _clamping(lane, operator.add))
    yield "sub_sat", _mapping(lanes, lanes, _clamping(lane, operator.sub))


def _pairwise(narrow: str, wide: str) -> Operation:
    """The sums of neighbouring lanes, or with two operands of their products."""
    add = _OPERATIONS[f"i{16 * calcsize(narrow)}x{8 // calcsize(narrow)}_add"]
    gap, count = "x" * calcsize(narrow), 8 // calcsize(narrow)
    even, odd = (
        _mapping(pair * count, _full(wide), lambda a, b=1: a * b)
        for pair in (narrow + gap, gap + narrow)
    )
    return lambda *operands: add(even(*operands), odd(*operands))


def _narrowing(narrow: str, wide: str) -> Operation:
    half = _mapping(_full(wide), _half(narrow), _clamping(narrow, int))
    return lambda a, b: half(a) | half(b) << 64


def _between_widths(narrow_shape: str, wide_shape: str) -> Named:
    for sign, case in (("s", str.lower), ("u", str.upper)):
        narrow, wide = case(_INTEGER_SHAPES[narrow_shape]), case(_INTEGER_SHAPES[wide_shape])
        for which in ("low", "high"):
            source, suffix = _half(narrow, which), f"{which}_{narrow_shape}_{sign}"
            yield f"{wide_shape}_extend_{suffix}", _mapping(source, _full(wide), int)
            yield f"{wide_shape}_extmul_{suffix}", _mapping(source, _full(wide), operator.mul)
        yield f"{wide_shape}_extadd_pairwise_{narrow_shape}_{sign}", _pairwise(narrow, wide)
        yield f"{narrow_shape}_narrow_{wide_shape}_{sign}", _narrowing(narrow, wide.lower())


def _rounded(function: Callable[..., float]) -> Callable[..., float]:
    """For an f32, which `struct` refuses to round to infinity."""
    return lambda *lanes: numerics.to_f32(function(*lanes))


def _floats(lane: str, sign: int) -> Named:
    lanes, less = _full(lane), _comparing(lane, operator.lt)
    signs = _ALL // (2 * sign - 1) * sign
    for name in ("add", "sub", "mul", "div"):
        function = getattr(operator, name, numerics.fdiv)
        yield name, _mapping(lanes, lanes, _rounded(function) if lane == "f" else function)
    for name in ("sqrt", "ceil", "floor", "trunc", "nearest", "min", "max"):
        yield name, _mapping(lanes, lanes, getattr(numerics, f"f{name}"))
    for relation in ("eq", "ne", *_RELATIONS):
        yield relation, _comparing(lane, getattr(operator, relation))
    yield "abs", lambda a: a & ~signs
    yield "neg", lambda a: a ^ signs
    yield "pmin", lambda a, b: v128_bitselect(b, a, less(b, a))
    yield "pmax", lambda a, b: v128_bitselect(b, a, less(a, b))


def _conversions() -> Named:
    for sign, lane in (("s", "i"), ("u", "I")):
        low, high = _range(lane)
        saturate = partial(numerics.saturate, low=low, high=high)
        yield f"i32x4_trunc_sat_f32x4_{sign}", _mapping("4f", _full(lane), saturate)
        yield f"i32x4_trunc_sat_f64x2_{sign}_zero", _mapping("2d", _half(lane), saturate)
        yield f"f32x4_convert_i32x4_{sign}", _mapping(_full(lane), "4f", float)
        yield f"f64x2_convert_low_i32x4_{sign}", _mapping(_half(lane), "2d", float)
    yield "f32x4_demote_f64x2_zero", _mapping("2d", _half("f"), _rounded(lambda a: a * 1.0))
    yield "f64x2_promote_low_f32x4", _mapping(_half("f"), "2d", lambda a: a * 1.0)


def _integers() -> Named:
    for shape, lane in _INTEGER_SHAPES.items():
        lanes, bits = _full(lane.upper()), 8 * calcsize(f"<{lane}")
        yield from ((f"{shape}_{name}", each) for name, each in _at_once(bits))
        yield from ((f"{shape}_{name}_s", each) for name, each in _by_sign(lane))
        yield from ((f"{shape}_{name}_u", each) for name, each in _by_sign(lane.upper()))
        yield (
            f"{shape}_mul",
            _mapping(lanes, lanes, lambda a, b, full=(1 << bits) - 1: a * b & full),
        )
    yield "i8x16_popcnt", _mapping("16B", "16B", int.bit_count)
    rounded_product = _clamping("h", lambda a, b: a * b + (1 << 14) >> 15)
    yield "i16x8_q15mulr_sat_s", _mapping("8h", "8h", rounded_product)


_OPERATIONS: Final = dict(_integers())
_OPERATIONS.update(
    {
        **dict(_between_widths("i8x16", "i16x8")),
        **dict(_between_widths("i16x8", "i32x4")),
        **dict(_between_widths("i32x4", "i64x2")),
        **{f"f32x4_{name}": each for name, each in _floats("f", 1 << 31)},
        **{f"f64x2_{name}": each for name, each in _floats("d", 1 << 63)},
        **dict(_conversions()),
        **{each.__name__: each for each in (v128_bitselect, i8x16_shuffle, i8x16_swizzle)},
        "i32x4_dot_i16x8_s": _pairwise("h", "i"),
    }
)


def operation(name: str) -> Operation:
    return _OPERATIONS[name]
