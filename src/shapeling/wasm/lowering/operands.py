"""A slot of the stack, as the Python expression that would give its value.

An integer in a local, a global or a call is unsigned. In between it may be any `int` that is the
same modulo 2**32 or 2**64, so a run of arithmetic is masked once, and not at all if its range shows
that it fits. A vector is an unsigned `int` too. An f32 is the `float` of the same value, and a null
reference is None.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from shapeling.codegen.code import Code, call, grouped, infix, literal

from ..binary.types import F32, F64, I32, I64, TYPE_NAMES, ValueType
from ..execution.numerics import f32_from_bits, f64_from_bits

__stops__ = "anywhere"

# Code "reads" these as it does locals, which tells when it has to be evaluated.
MEMORY: Final = "memory"
GLOBALS: Final = "globals"

BITS: Final = {I32: 32, I64: 64}
MODULUS: Final = {type: 1 << bits for type, bits in BITS.items()}
_HIGHEST: Final = {type: MODULUS.get(type, 1) - 1 for type in TYPE_NAMES}
_WRAPS: Final = {type: literal(modulus) for type, modulus in MODULUS.items()}
_MASKS: Final = {type: literal(modulus - 1) for type, modulus in MODULUS.items()}
OPERATORS: Final = dict(
    zip(
        ("add", "sub", "mul", "and", "or", "xor", "eq", "ne", "lt", "gt", "le", "ge"),
        ("+", "-", "*", "&", "|", "^", "==", "!=", "<", ">", "<=", ">="),
        strict=True,
    )
)


class Operand:
    """Once it is on the stack it never changes, so one may be shared."""

    is_index = False  # It looks like a count or an address, and so is likely to be small.
    test: Code | None = None  # If it is 1 or 0 by a condition.
    # A load of all its bits can as well be of another kind: signed, or an integer for an f32.
    reload: Callable[[str], Code] | None = None
    is_rounded = True  # An f32 may still have a double's precision.

    def __init__(self, type: ValueType, code: Code) -> None:
        self.type = type
        self.code = code
        self.low, self.high = 0, _HIGHEST[type]  # The range of an integer's code.

    @property
    def may_trap(self) -> bool:
        return MEMORY in self.code.reads

    def is_within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high

    @property
    def is_signed(self) -> bool:
        """Whether its code gives its signed value."""
        half = MODULUS[self.type] >> 1
        return -half <= self.low and self.high < half


class Condition(Operand):
    """Most are used only as tests, so the number is made when it is asked for."""

    test: Code

    def __init__(self, test: Code) -> None:
        self.type, self.test, self.low, self.high = I32, test, 0, 1

    @property
    def code(self) -> Code:  # type: ignore[override]
        return grouped("1 if {} else 0", self.test)


def integer(type: ValueType, code: Code, low: int, high: int, is_index: bool = False) -> Operand:
    if code.integer is not None:  # The others read a literal's value from its range.
        return constant(type, code.integer)
    if low == high and MEMORY not in code.reads:
        return constant(type, low)
    operand = Operand(type, code)
    operand.low, operand.high, operand.is_index = low, high, is_index
    return operand


@lru_cache(1024)
def constant(type: ValueType, bits: int) -> Operand:
    """Of any numeric or vector type."""
    if type in MODULUS:
        operand = Operand(type, literal(bits := bits % MODULUS[type]))
        operand.low = operand.high = bits
        return operand
    if type not in (F32, F64):
        return Operand(type, literal(bits))
    number = f32_from_bits(bits) if type == F32 else f64_from_bits(bits)
    return Operand(type, literal(number)) if number == number else from_bits(type, literal(bits))


def from_bits(type: ValueType, bits: Code) -> Operand:
    return Operand(type, call("f32_from_bits" if type == F32 else "f64_from_bits", bits))


def unsigned(operand: Operand, is_index: bool = False) -> Operand:
    """The remainder of a small number costs less than a mask, and of a large one more."""
    type = operand.type
    if operand.low >= 0 and operand.high <= _HIGHEST[type]:
        return operand
    if is_index or operand.is_index:
        return Operand(type, infix(operand.code, "%", _WRAPS[type]))
    return Operand(type, infix(operand.code, "&", _MASKS[type]))


def low_bits(operand: Operand, bits: int) -> Operand:
    mask = (1 << bits) - 1
    if operand.is_within(0, mask):
        return operand
    if bits == BITS[operand.type]:
        return unsigned(operand)
    if operand.code.integer is not None:
        return constant(operand.type, operand.low & mask)
    return integer(operand.type, infix(operand.code, "&", literal(mask)), 0, mask)


def sign_extended(operand: Operand, bits: int) -> Operand:
    sign = 1 << bits - 1
    if operand.is_within(-sign, sign - 1):
        return operand
    code = grouped("({0} ^ {1}) - {1}", low_bits(operand, bits).code, sign)
    return integer(operand.type, code, -sign, sign - 1)


def truth(operand: Operand) -> Code:
    """A condition that holds unless the integer is zero."""
    if operand.test is not None:
        return operand.test
    largest = MODULUS[operand.type] - 1
    return (operand if operand.is_within(-largest, largest) else unsigned(operand)).code
