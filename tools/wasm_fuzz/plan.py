"""What a module declares, and its temper.

Each module uses only some of the types and instructions, so that those meet each other often.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar

from shapeling.wasm.binary.opcodes import OPCODES, Opcode
from shapeling.wasm.binary.types import (
    EXNREF,
    F32,
    F64,
    FUNCREF,
    I32,
    I64,
    V128,
    FunctionType,
    GlobalType,
    ValueType,
)

from .constants import awkward

T = TypeVar("T")

# `driver.js` has them.
IMPORTS: Final = {
    "note": FunctionType(bytes([I64]), b""),
    "roll": FunctionType(b"", bytes([I32])),
    "isSpent": FunctionType(b"", bytes([I32])),
    "fail": FunctionType(b"", b""),
}
NOTE, ROLL, IS_SPENT, FAIL = range(len(IMPORTS))

_EXTRA_TYPES: Final = [(), (I64,), (I64,), (F32,), (F32, F64), (I64, F32, F64), (I64, FUNCREF)]
_EXTRA_TYPES_WITH_VECTORS: Final = [(V128,), (I64, F32, F64, V128)]
_PLAIN: Final = [each for each in OPCODES.values() if each.is_plain and each.operation != "const"]


class Plan:
    def __init__(self, rng: Random, can_try_table: bool) -> None:
        self.rng = rng
        self.has_try_table = rng.random() < 0.4 and can_try_table  # V8 refuses it beside `try`.
        self.risk = rng.choice((0.0, 0.0, 0.01, 0.05, 0.3))  # That an operand is left to trap.
        # Which NaN arithmetic gives is left open. It is replaced at once, so that the bits of all
        # other NaNs can be compared, or else only where its bits would show.
        self.keeps_nans = rng.random() < 0.4
        self.value_types = [I32, *rng.choice(_EXTRA_TYPES + _EXTRA_TYPES_WITH_VECTORS)]
        self.operations = self._operations()
        self._constants: defaultdict[ValueType, list[int]] = defaultdict(list)
        # So few lists of types that labels, tags and functions often agree.
        self.shapes = [b"", b"", *(self._shape(length) for length in (1, 1, 2, rng.randint(2, 4)))]
        self.tags = rng.choices(self.shapes, k=rng.randint(1, 3))
        if self.has_try_table:
            self.value_types.append(EXNREF)
            self.shapes += [each + bytes([EXNREF]) for each in (b"", self.tags[0])]
        self.globals = [GlobalType(type, True) for type in self.value_types]
        self.globals += [GlobalType(type, False) for type in self.some(self.value_types)]
        own = [FunctionType(*rng.choices(self.shapes, k=2)) for _ in range(rng.randint(1, 3))]
        self.functions = [*IMPORTS.values(), *own]
        self.own_functions = range(len(IMPORTS), len(self.functions))
        self.types: dict[FunctionType, int] = {}

    def some(self, items: Sequence[T]) -> list[T]:
        """One at least."""
        return self.rng.sample(items, self.rng.randint(1, len(items)))

    def constant(self, type: ValueType) -> int:
        """Often one that has been used, or its neighbour, so that comparisons are close."""
        rng, used = self.rng, self._constants[type]
        if used and rng.random() < 0.5:
            return rng.choice(used[:2]) + rng.choice((-1, 0, 0, 0, 0, 1))
        used.append(awkward(rng, type))
        return used[-1]

    def type_index(self, type: FunctionType) -> int:
        return self.types.setdefault(type, len(self.types))

    def _shape(self, length: int) -> bytes:
        return bytes(self.rng.choices(self.value_types, k=length))

    def _operations(self) -> list[Opcode]:
        types = set(self.value_types)
        usable = [each for each in _PLAIN if types.issuperset(each.params + each.results)]
        return self.rng.sample(usable, min(len(usable), self.rng.choice((8, 20, 60, 500))))
