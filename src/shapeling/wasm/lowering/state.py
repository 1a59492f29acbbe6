"""The function that is being lowered: its stack of operands, and the nodes written so far.

An operand stays an expression until something would change what it reads. Then it is spilled to a
temporary. A load may wait like that too, since every load traps in the same way.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeVar

from shapeling.codegen import bounds
from shapeling.codegen.code import (
    Code,
    assign,
    call,
    global_name,
    grouped,
    infix,
    literal,
    py,
    unpack,
)
from shapeling.codegen.emitter import Emitter

from ..binary.instructions import Instruction
from ..binary.module import Module
from ..binary.opcodes import Opcode
from ..binary.types import F32, FunctionType, ValueType
from ..flow.nodes import If, Nodes
from .names import local_variable
from .operands import GLOBALS, MEMORY, MODULUS, Operand, integer, unsigned

if TYPE_CHECKING:
    from .blocks import Frame

__stops__ = "anywhere"

H = TypeVar("H", bound=Callable[..., None])

HANDLERS: Final[dict[str, Callable[[Lowering, Opcode, Any], None]]] = {}

_ROUNDING: Final = py("{}[0]", global_name("single"))  # Storing a double here rounds it.
_MAX_WAITING: Final = 32  # Each store looks through the operands that are waiting.


def lowers(names: str, prefixes: str = "") -> Callable[[H], H]:
    """Registers `handler(g, opcode, immediate)` for these instructions, under each prefix."""

    def register(handler: H) -> H:
        for prefix in [f"{each}." for each in prefixes.split()] or [""]:
            HANDLERS.update({prefix + name: handler for name in names.split()})
        return handler

    return register


class Lowering:
    def __init__(self, module: Module, type: FunctionType, locals: Sequence[ValueType]) -> None:
        self.module = module
        self.locals = locals
        self.emitter = Emitter()
        self.position = 0
        self.following: Instruction | None = None
        self.nodes: Nodes = []  # Of all the open blocks. Each takes its own when it ends.
        self.frames: list[Frame] = []
        self.stack: list[Operand] = []
        self.settled = 0  # The operands below this height are constants or temporaries.
        self.is_reachable = True
        self.has_tail_calls = False
        self.known: dict[int, Operand] = {}  # What locals are known to hold, since paths last met.
        self.assigned = dict.fromkeys(range(len(type.params)))  # The locals that surely are.
        self.zeroed: set[int] = set()  # Those that may be read before that.

    # Lines

    def emit(self, code: Code) -> None:
        self.nodes.append((code, self.position))

    def cut(self, start: int) -> Nodes:
        """Take back the nodes from an index on."""
        nodes = self.nodes[start:]
        del self.nodes[start:]
        return nodes

    def emit_if(self, test: Code, then: Code, otherwise: Code | None = None) -> None:
        position = self.position
        rest: Nodes = [(otherwise, position)] if otherwise else []
        self.nodes.append(If(test, [(then, position)], rest, position))

    # The stack

    def push(self, operand: Operand) -> None:
        is_long = (operand.test or operand.code).size > bounds.MAX_VALUE_LENGTH
        self.stack.append(self.spill(operand) if is_long else operand)

    def pop(self) -> Operand:
        operand = self.stack.pop()
        if self.settled > len(self.stack):
            self.settled = len(self.stack)
        return operand

    def pop_many(self, count: int) -> list[Operand]:
        return self.pop_to(len(self.stack) - count) if count else []

    def pop_to(self, height: int) -> list[Operand]:
        operands = self.stack[height:]
        del self.stack[height:]
        self.settled = min(self.settled, height)
        return operands

    def pop_values(self, count: int) -> list[Code]:
        return [self.value(operand) for operand in self.pop_many(count)]

    def spill_readers(self, *names: str) -> None:
        stack = self.stack
        if len(stack) == self.settled:
            return
        if len(stack) - self.settled > _MAX_WAITING:
            self.settle()
        for height in range(self.settled, len(stack)):
            if any(map(stack[height].code.reads.__contains__, names)):
                stack[height] = self.spill(stack[height])

    def settle(self) -> None:
        """Make the whole stack safe from whatever comes next."""
        stack = self.stack
        for height in range(self.settled, len(stack)):
            code = stack[height].code
            if code.form != "literal" and not self.emitter.is_temporary(code):
                stack[height] = self.spill(stack[height])
        self.settled = len(stack)

    def before_effect(self) -> None:
        """For what may write anything but locals, or trap."""
        self.spill_readers(MEMORY, GLOBALS)

    def perform(self, function: Code, arguments: Sequence[Code], *results: ValueType) -> None:
        """Call something that may have any effect, and push its results."""
        code = call(function, *arguments)
        self.before_effect()
        if len(results) == 1:
            self.push_result(results[0], code)
        elif results:
            self.push_each(results, code)
        else:
            self.emit(code)

    def push_each(self, types: Sequence[ValueType], values: Code) -> None:
        """Push the items of a tuple."""
        operands = [Operand(type, self.emitter.temporary()) for type in types]
        self.emit(unpack([operand.code for operand in operands], values))
        self.stack += operands

    def push_result(self, type: ValueType, code: Code) -> None:
        """Evaluate it now: straight into a local, if the next instruction would put it there."""
        assert self.following is not None
        _, opcode, index = self.following
        if opcode.name in ("local.set", "local.tee"):
            target = local_variable(index)
            self.spill_readers(*target.reads)
        else:
            target = self.emitter.temporary()
        self.emit(assign(target, code))
        self.push(Operand(type, target))

    # Operands in the forms that their users need. These may write lines.

    def spill(self, operand: Operand) -> Operand:
        temporary = self.emitter.temporary()
        if operand.type in MODULUS:
            self.emit(assign(temporary, operand.code))
            return integer(operand.type, temporary, operand.low, operand.high, operand.is_index)
        self.store(temporary, operand)
        return Operand(operand.type, temporary)

    def atom(self, operand: Operand) -> Operand:
        """One whose code can be repeated."""
        return operand if operand.code.is_atom else self.spill(operand)

    def value(self, operand: Operand) -> Code:
        """As locals hold it."""
        if operand.type in MODULUS:
            return unsigned(operand).code
        is_exact = operand.is_rounded and operand.reload is None
        return (operand if is_exact else self.spill(operand)).code

    def store(self, target: Code, operand: Operand) -> None:
        """Assign its value to a local or a temporary."""
        if not operand.is_rounded:
            self.emit(assign(_ROUNDING, operand.code))
            self.emit(assign(target, _ROUNDING))
        elif operand.type == F32 and operand.reload and target.reads[0] not in operand.code.reads:
            # The processor makes a signalling NaN quiet as it widens it.
            self.emit(assign(target, operand.code))
            exactly = assign(target, call("f32_from_bits", operand.reload("U")))
            self.emit_if(infix(target, "!=", target), exactly)
        elif not target.is_local(operand.code):
            self.emit(assign(target, self.value(operand)))

    def number(self, operand: Operand) -> Code:
        """A float for arithmetic, to which one NaN is as good as another."""
        return (operand if operand.is_rounded else self.spill(operand)).code

    def signed(self, operand: Operand) -> Operand:
        if operand.is_signed:
            return operand
        modulus = MODULUS[operand.type]
        half = modulus >> 1
        if operand.code.integer is not None:
            return signed_constant(operand)
        if operand.reload:
            code = operand.reload("I")
        else:
            atom = self.atom(unsigned(operand)).code
            code = grouped("{0} if {0} < {1} else {0} - {2}", atom, half, modulus)
        return integer(operand.type, code, -half, half - 1)


def signed_constant(operand: Operand) -> Operand:
    """The operand itself, unless it is a constant with its top bit set."""
    if operand.code.integer is None or operand.is_signed:
        return operand
    number = operand.low - MODULUS[operand.type]
    negative = Operand(operand.type, literal(number))
    negative.low = negative.high = number
    return negative
