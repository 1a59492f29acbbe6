"""The nine rounding modes that Intl and Temporal share, on integers."""

from typing import Final

__stops__ = "anywhere"

ROUNDING_MODES: Final = (
    "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc",
    "halfEven",
)  # fmt: skip
_MIRRORED: Final = {
    "ceil": "floor",
    "floor": "ceil",
    "halfCeil": "halfFloor",
    "halfFloor": "halfCeil",
}


def negate_rounding_mode(mode: str) -> str:
    """The mode that does to -x what this one does to x."""
    return _MIRRORED.get(mode, mode)


def divide_as_if_positive(dividend: int, divisor: int, mode: str) -> int:
    """ApplyUnsignedRoundingMode: "trunc" goes down, whatever the sign."""
    quotient, rest = divmod(dividend, divisor)
    if not rest:
        return quotient
    if mode.startswith("half") and 2 * rest != divisor:
        return quotient + (2 * rest > divisor)
    if mode == "halfEven":
        return quotient + quotient % 2
    return quotient + (mode in ("ceil", "expand", "halfCeil", "halfExpand"))


def divide(dividend: int, divisor: int, mode: str) -> int:
    """For a positive divisor."""
    if dividend < 0:
        return -divide_as_if_positive(-dividend, divisor, negate_rounding_mode(mode))
    return divide_as_if_positive(dividend, divisor, mode)


def round_to_increment(value: int, increment: int, mode: str) -> int:
    """https://tc39.es/proposal-temporal/#sec-temporal-roundnumbertoincrement"""
    return divide(value, increment, mode) * increment
