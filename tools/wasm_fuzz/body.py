"""A function that is being written, with the types that validation will see on its stack."""

from __future__ import annotations

from dataclasses import dataclass, field

from shapeling.wasm.binary.types import FunctionType, ValueType
from tools.wasm_binary import vector

from .instructions import op
from .plan import Plan


@dataclass
class Frame:
    kind: str  # The instruction that began it, or its latest clause.
    type: FunctionType
    stack: bytearray = field(default_factory=bytearray)
    is_unreachable: bool = False

    @property
    def label(self) -> bytes:
        return self.type.params if self.kind == "loop" else self.type.results


class Body:
    def __init__(self, plan: Plan, type: FunctionType) -> None:
        self.plan = plan
        self.rng = plan.rng
        self.type = type
        self.locals = [*type.params, *plan.value_types, *plan.some(plan.value_types)]
        self.frames = [Frame("function", type)]
        self._scratch_types: list[ValueType] = []
        self._code = bytearray()

    @property
    def stack(self) -> bytearray:
        return self.frames[-1].stack

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def emit(self, *code: bytes, pops: int = 0, pushes: bytes | ValueType = b"") -> None:
        self._code += b"".join(code)
        if pops:
            del self.stack[-pops:]
        self.stack.extend([pushes] if isinstance(pushes, int) else pushes)

    def local(self, type: ValueType) -> int:
        return self.rng.choice([index for index, each in enumerate(self.locals) if each == type])

    def scratch(self, type: ValueType) -> int:
        """A local that random code leaves alone."""
        if type not in self._scratch_types:
            self._scratch_types.append(type)
        return len(self.locals) + self._scratch_types.index(type)

    def finish(self) -> bytes:
        declared = self.locals[len(self.type.params) :] + self._scratch_types
        return vector([bytes([1, type]) for type in declared]) + self._code + op("end")
