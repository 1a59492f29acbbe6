"""The slow path of an operator, which records what kinds of value it meets."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from shapeling.objects import feedback as seen
from shapeling.objects.feedback import MAX_SMALL_INTEGER, Site
from shapeling.objects.values import BigInt, ConsString, Oddball, Symbol, Value, undefined

if TYPE_CHECKING:
    from ..functions.closures import SharedFunctionInfo

__stops__ = "anywhere"

_KINDS: Final[dict[type, int]] = {
    float: seen.DOUBLE,
    str: seen.STRING,
    ConsString: seen.ROPE,
    bool: seen.BOOLEAN,
    Oddball: seen.OTHER,
    BigInt: seen.OTHER,
    Symbol: seen.OTHER,
}


def classify_operation(a: Value, b: Value, result: Value) -> int:
    kinds = 0
    for value in (a, b, result) if type(result) is int else (a, b):
        if type(value) is not int:
            kinds |= seen.UNDEFINED if value is undefined else _KINDS.get(type(value), seen.OBJECT)
        elif -MAX_SMALL_INTEGER <= value <= MAX_SMALL_INTEGER:
            kinds |= seen.SMALL_INTEGER
        elif -(2**31) <= value < 2**31:
            kinds |= seen.WIDE_INTEGER
        else:
            kinds |= seen.WIDE_INTEGER | seen.BEYOND_INT32
    return kinds


class BinarySite(Site):
    """One use of an operator. A unary one is given a second operand, which it ignores."""

    __slots__ = ("doubles", "operation")

    def __init__(self, shared: SharedFunctionInfo, operation: Callable[[Any, Any], Value]) -> None:
        super().__init__(shared.feedback)
        self.operation = operation
        self.doubles = 0

    def run(self, a: Value, b: Value) -> Value:
        result = self.operation(a, b)
        if type(result) is float:
            self.doubles += 1
        self.record(classify_operation(a, b, result))
        return result

    def run_as_double(self, a: Value, b: Value) -> Value:
        """Like `run`, but a number comes out as a `float`.

        For code that counts on the result not being an `int`.
        """
        result = self.run(a, b)
        return float(result) if type(result) is int else result

    def hint(self) -> int:
        mostly_double = self.seen & seen.DOUBLE and self.doubles * 2 > self.count
        return self.seen | (seen.MOSTLY_DOUBLE if mostly_double else 0)
