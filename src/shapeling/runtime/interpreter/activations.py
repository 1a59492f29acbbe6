"""A function's bytecode, what a realm has learnt by running it, and one call of it."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

from shapeling.limits.cpython.entry import FULL_DEPTH
from shapeling.objects import feedback as seen
from shapeling.objects.feedback import site_name
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.syntax.nodes import FunctionKind

from ..functions.closures import SharedFunctionInfo, allocate_receiver
from ..functions.function_objects import JSFunction

__stops__ = "anywhere"

# An instruction's name and its operands. Running it gives a value, or else a `Jump`.
Op: TypeAlias = tuple[Any, ...]
# `("return", value)`, or such as `("break",)` and `("continue label",)`. No value is a tuple.
Jump: TypeAlias = tuple[Any, ...]
Instruction = TypeVar("Instruction", bound=Callable[[Op, "Activation"], Any])

# Compiling an instruction costs as much as interpreting it some 70 times. But what has run this
# often tends to run far more, and the next process gets its code for nothing.
RUNS_BEFORE_COMPILING: Final = 15
# What compiling anything at all costs, and what a call does, in instructions.
COMPILING_OVERHEAD: Final = 50
CALL_OVERHEAD: Final = 10
# An interpreted call takes about eight Python frames, and a compiled one takes one. Past this many,
# functions are compiled, so that recursion gets as deep as ever.
MAX_ACTIVATIONS: Final = FULL_DEPTH // 115

RUN: Final[dict[str, Callable[[Op, Activation], Any]]] = {}


def instruction(run: Instruction) -> Instruction:
    RUN[run.__name__.rstrip("_")] = run
    return run


def budget_for(size: int) -> int:
    """The work, in instructions, after which code of this size is worth compiling."""
    return (size + COMPILING_OVERHEAD) * RUNS_BEFORE_COMPILING


class Bytecode(NamedTuple):
    """One function. It is plain data, which `marshal` takes."""

    parts: tuple[Op, ...]  # Its body. A module has another first, which makes its context.
    parameters: tuple[str, ...]
    contexts: tuple[str, ...]  # Those around it, from the innermost out.
    # For each slot of its feedback, the kind of site and its offset.
    site_kinds: tuple[str, ...]
    site_offsets: tuple[int, ...]
    size: int  # In instructions.
    weight: int  # Of those, the ones that are in no branch or loop.


class Routine:
    """A function that a realm interprets."""

    __slots__ = (
        "budget",
        "bytecode",
        "cells",
        "doubles",
        "early_runs",
        "hot_loops",
        "initial",
        "is_library",
        "seen",
        "shared",
        "work",
    )

    def __init__(
        self, shared: SharedFunctionInfo, bytecode: Bytecode, hot_loops: Container[int]
    ) -> None:
        self.shared = shared
        self.bytecode = bytecode
        self.hot_loops = hot_loops  # The offsets of those that have been compiled.
        self.cells: dict[str, Any] = shared.script.environment.cells
        self.is_library = shared.is_library
        self.initial: dict[str, Any] = dict.fromkeys(bytecode.parameters, undefined)
        self.seen = [0] * len(bytecode.site_kinds)
        self.doubles = self.seen[:]  # How many more of an operator's results were floats than not.
        self.early_runs: dict[int, int] = {}
        self.work = 0
        self.budget = budget_for(bytecode.size)

    def activate(
        self, callee: JSFunction, this: Value | None, arguments: tuple[Value, ...]
    ) -> Activation | None:
        """None if the function had better be compiled."""
        if self.work > self.budget or self.shared.realm.activations > MAX_ACTIVATIONS:
            return None
        return Activation(self, callee, this, arguments)

    def count_run(self, slot: int) -> int:
        """How often a slot has met a prototype that is still being set up."""
        runs = self.early_runs[slot] = self.early_runs.get(slot, 0) + 1
        return runs

    def hints(self) -> dict[str, int]:
        """The feedback so far, as compiled code's sites would give it."""
        code = self.bytecode
        slots = zip(code.site_kinds, code.site_offsets, self.seen, self.doubles, strict=True)
        return {
            site_name(kind, offset): bits
            | (seen.MOSTLY_DOUBLE if doubles > 0 and bits & seen.DOUBLE else 0)
            for kind, offset, bits, doubles in slots
            if bits
        }


class Activation:
    """One call. Every instruction takes it second, as `frame`."""

    __slots__ = ("locals", "position", "realm", "routine", "seen")

    def __init__(
        self, routine: Routine, callee: JSFunction, this: Value | None, arguments: tuple[Value, ...]
    ) -> None:
        self.routine = routine
        self.realm = routine.shared.realm
        self.seen = routine.seen
        self.position = routine.shared.literal.start  # In the source, for stack traces.
        self.locals = locals = routine.initial.copy()
        locals["callee"], locals["this"], locals["arguments"] = callee, this, arguments
        code = routine.bytecode
        if arguments:
            locals.update(zip(code.parameters, arguments))  # noqa: B905 (either may be longer)
        context = callee.context
        for name in code.contexts:
            locals[name], context = context, context[0]
        routine.work += code.weight + CALL_OVERHEAD

    def run(self, part: int = 0) -> Any:
        body, realm = self.routine.bytecode.parts[part], self.realm
        try:
            realm.activations += 1
            outcome = RUN[body[0]](body, self)
        finally:
            realm.activations -= 1
        return outcome[1] if type(outcome) is tuple else undefined

    def construct(self, new_target: JSCallable) -> Any:
        self.locals["new_target"] = new_target
        if self.routine.shared.literal.kind is FunctionKind.DERIVED_CONSTRUCTOR:
            return self.run()
        self.locals["this"] = this = allocate_receiver(new_target)
        result = self.run()
        return result if isinstance(result, JSObject) else this

    def link(self, name: str, make: Callable[..., Any], *arguments: Any) -> Any:
        """One of the function's globals, which its compiled code will find there too."""
        shared = self.routine.shared
        return shared.namespace.get(name) or shared.link(name, make, arguments)

    def evaluate_all(self, operands: tuple[Op, ...]) -> list[Any]:
        values = []
        for operand in operands:  # A comprehension would be one more call.
            values.append(RUN[operand[0]](operand, self))
        return values
