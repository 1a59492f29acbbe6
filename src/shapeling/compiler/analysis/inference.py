"""What is known of a value before it is computed. Every fact here lets a guard be left out."""

from __future__ import annotations

from bisect import bisect_left
from typing import Final, NamedTuple, TypeAlias

from shapeling.objects.values import MAX_SAFE_INTEGER
from shapeling.syntax.scopes import Variable

__stops__ = "anywhere"

# The Python types that a value may have.
INT: Final = 1
FLOAT: Final = 2
BOOL: Final = 4
STR: Final = 8
ROPE: Final = 16
BIGINT: Final = 32
ODDBALL: Final = 64
OBJECT: Final = 128
SYMBOL: Final = 256

INT32_MIN: Final = -(2**31)
INT32_MAX: Final = 2**31 - 1
UINT32_MAX: Final = 2**32 - 1
# Small steps leave a bound of `COUNTER_LIMIT` as it is, so counters need no test for overflow.
# It stands for `COUNTER_REACH`, which is trillions of steps further.
COUNTER_LIMIT: Final = 2**47
COUNTER_REACH: Final = 2**48 - 1
MAX_COUNTER_STEP: Final = 16
MAX_TRACKED_VARIABLES: Final = 48


class Type(NamedTuple):
    """What is known of a value: a set of kinds. If it is an `int`, it lies within `bounds()`."""

    kinds: int
    low: int = -MAX_SAFE_INTEGER
    high: int = MAX_SAFE_INTEGER

    def only(self, kinds: int) -> bool:
        return not self.kinds & ~kinds

    def may_be(self, kinds: int) -> bool:
        return bool(self.kinds & kinds)

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high

    def admits(self, value: object) -> bool:
        """Whether it is a number of this type."""
        if type(value) is int:
            return self.may_be(INT) and self.low <= value <= self.high
        return type(value) is float and self.may_be(FLOAT)

    def bounds(self) -> tuple[int, int]:
        """`low` and `high`, with room for how far a counter may get."""
        return (
            -COUNTER_REACH if -COUNTER_REACH < self.low <= -COUNTER_LIMIT else self.low,
            COUNTER_REACH if COUNTER_LIMIT <= self.high < COUNTER_REACH else self.high,
        )

    def as_operand(self) -> Type:
        """With the range of what Python's arithmetic would see, to which a bool is 0 or 1."""
        if self.kinds & BOOL:
            return Type(self.kinds, min(self.low, 0), max(self.high, 1))
        return self

    def join(self, other: Type) -> Type:
        kinds = self.kinds | other.kinds
        if not self.kinds & INT:
            return Type(kinds, other.low, other.high)
        if not other.kinds & INT:
            return Type(kinds, self.low, self.high)
        return Type(kinds, min(self.low, other.low), max(self.high, other.high))

    def widen(self) -> Type:
        """The next of a few fixed ranges, so that a loop's types soon stop changing."""
        if not self.kinds & INT:
            return self
        low = 0 if self.low >= 0 else -_widen_bound(-self.low)
        return Type(self.kinds, low, _widen_bound(self.high))


def _widen_bound(bound: int) -> int:
    return COUNTER_LIMIT if bound <= COUNTER_LIMIT else MAX_SAFE_INTEGER


ANY: Final = Type(511)
BOOLEAN: Final = Type(BOOL, 0, 1)
DOUBLE: Final = Type(FLOAT)
FLAT_STRING: Final = Type(STR)
STRING: Final = Type(STR | ROPE)
NULLISH: Final = Type(ODDBALL)
AN_OBJECT: Final = Type(OBJECT)


def type_of_constant(value: object) -> Type:
    if type(value) is int:
        return Type(INT, value, value)
    return {float: DOUBLE, bool: BOOLEAN, str: FLAT_STRING}.get(type(value), ANY)


# The types of local variables at one point, or None if that point is never reached.
# A table is never changed once made, so branches share it freely.
Flow: TypeAlias = dict[Variable, Type] | None


def with_type(flow: Flow, variable: Variable, known: Type) -> Flow:
    if flow is None:
        return None
    if not known.may_be(ODDBALL | SYMBOL) and len(flow) < MAX_TRACKED_VARIABLES:
        return {**flow, variable: known}
    if variable in flow:
        return {other: kept for other, kept in flow.items() if other is not variable}
    return flow


def merge(a: Flow, b: Flow) -> Flow:
    if a is None or a is b:
        return b
    if b is None:
        return a
    return {
        variable: known if known is b[variable] else known.join(b[variable])
        for variable, known in a.items()
        if variable in b
    }


def is_written(variable: Variable, start: int, end: int) -> bool:
    """Whether the source between `start` and `end` assigns the variable."""
    writes = variable.writes
    index = bisect_left(writes, start)
    return index < len(writes) and writes[index] < end


def forget_written(flow: Flow, start: int, end: int) -> Flow:
    """What still holds at any point of the source between `start` and `end`."""
    if not flow:
        return flow
    return {each: known for each, known in flow.items() if not is_written(each, start, end)}


def forget_all(flow: Flow) -> Flow:
    """No type is known any more, but a point that is never reached stays so."""
    return None if flow is None else {}
