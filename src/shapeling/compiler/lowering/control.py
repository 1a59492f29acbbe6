"""`break`, `continue` and `return`, given that Python can only leave the innermost loop.

A jump that has further to go sets `jump` to a number and leaves what it is in. After each
construct that some jump left, a test of `jump` sends it on its way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, Literal, NamedTuple, TypeAlias

from shapeling.codegen.code import NONE, Code, assign, literal
from shapeling.codegen.lines import Lines
from shapeling.syntax.scopes import Variable

from ..analysis.inference import Flow, Type, forget_all, merge
from .operands import JUMP, RESULT
from .state import Lowering, Outlined, statement

__stops__ = "anywhere"

TargetKind: TypeAlias = Literal["loop", "switch", "block", "cleanup", "part", "function", "outside"]


class Jump(NamedTuple):
    """A `break`, a `continue` or a `return`, with its label."""

    kind: Literal["break", "continue", "return"]
    label: str | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.label}" if self.label else self.kind


RETURN: Final = Jump("return")
END_JUMP: Final = assign(JUMP, literal(0))


class JumpTarget:
    """A construct that jumps go to or through. A "part" is a `def`, and the others are loops."""

    def __init__(
        self, kind: TargetKind, labels: tuple[str, ...] = (), intercepts_return: bool = False
    ) -> None:
        self.kind = kind
        self.labels = labels
        self.intercepts_return = intercepts_return or kind in ("cleanup", "part", "function")
        self.escapes: dict[Jump, int] = {}  # Those that leave it with `jump` set.
        self.passing: dict[Jump, None] = {}  # All that leave it, by any means.
        self.head_flow: dict[Variable, Type] = {}  # Of a loop.
        self.break_flow: Flow = None
        self.continue_flow: Flow = None
        self.is_continued = False
        self.on_arrival: Callable[[Jump], None] | None = None  # For "outside", which takes all.

    def accepts(self, jump: Jump) -> bool:
        if self.kind == "outside":
            return True
        if jump.kind == "return":
            return self.kind == "function"
        if jump.label is not None:
            return jump.label in self.labels
        return self.kind == "loop" or (self.kind == "switch" and jump.kind == "break")


def emit_jump(g: Lowering, jump: Jump, value: Code | None = None) -> None:
    flow = g.flow
    for target in reversed(g.targets):
        if target.accepts(jump):
            if jump.kind == "continue":
                target.is_continued = True
                target.continue_flow = merge(target.continue_flow, flow)
            else:
                target.break_flow = merge(target.break_flow, flow)
            break
        target.passing[jump] = None
        if target.kind == "cleanup":
            flow = forget_all(flow)  # A `finally` block may assign anything.
    if value is not None and _returns_directly(g):
        g.emit("return {}", value)
    else:
        if value is not None:
            g.assign(RESULT, value)
        if _has_arrived(g, jump):
            _arrive(g, jump)
        else:
            number = g.jump_numbers.setdefault(jump, len(g.jump_numbers) + 1)
            g.assign(JUMP, literal(number))
            _leave(g, {jump: number})
    g.flow = None


def _returns_directly(g: Lowering) -> bool:
    return not any(target.intercepts_return for target in g.targets)


def _has_arrived(g: Lowering, jump: Jump) -> bool:
    if jump == RETURN and _returns_directly(g):
        return True
    return g.targets[-1].accepts(jump)


def _arrive(g: Lowering, jump: Jump) -> None:
    if jump == RETURN and _returns_directly(g):
        g.emit("return {}", RESULT)
    elif g.targets[-1].on_arrival is not None:
        g.targets[-1].on_arrival(jump)
    else:
        g.emit("continue" if jump.kind == "continue" else "break")


def _leave(g: Lowering, jumps: dict[Jump, int]) -> None:
    innermost = g.targets[-1]
    innermost.escapes.update(jumps)
    g.emit("return" if innermost.kind == "part" else "break")


def dispatch(g: Lowering, left: JumpTarget) -> None:
    """Send on the jumps that have come out of `left`."""
    if not left.escapes:
        return
    onward = {}
    with g.if_(JUMP):
        for jump, number in left.escapes.items():
            if not _has_arrived(g, jump):
                onward[jump] = number
            elif len(left.escapes) == 1:
                g.emit(END_JUMP)
                _arrive(g, jump)
            else:
                with g.if_("{} == {}", JUMP, number):
                    g.emit(END_JUMP)
                    _arrive(g, jump)
        if onward:
            _leave(g, onward)


@contextmanager
def inside(g: Lowering, target: JumpTarget) -> Iterator[JumpTarget]:
    g.targets.append(target)
    yield target
    g.targets.pop()


@contextmanager
def breakable(g: Lowering, target: JumpTarget) -> Iterator[JumpTarget]:
    """Straight-line code that can be left early."""
    with g.loop(), inside(g, target):
        yield target
        g.emit("break")
    dispatch(g, target)
    g.flow = merge(g.flow, target.break_flow)


@contextmanager
def jump_suspended(g: Lowering, left: JumpTarget) -> Iterator[None]:
    """Set aside a jump out of `left` that is under way, for code that may override it."""
    pending = [JUMP] * bool(left.escapes) + [RESULT] * (RETURN in left.escapes)
    saved = [g.compute(each) for each in pending]
    if pending:
        g.emit(END_JUMP)
    yield
    for each, temporary in zip(pending, saved, strict=True):
        g.assign(each, temporary)


def catch_unwinding(g: Lowering, error: Code) -> None:
    """End a `try` by keeping whatever a `finally` would have run for."""
    g.emit("except UNWINDING as error: {}", assign(error, "error"))


def rethrow(g: Lowering, error: Code) -> None:
    g.emit("if {0} is not None: raise {0}", error)


def with_cleanup(
    g: Lowering, lower_body: Callable[[], None], lower_cleanup: Callable[[Code], None]
) -> None:
    """Run the cleanup however the body ends. It is given the exception's variable, or None's.

    Python's own `finally` would copy the cleanup to every exit, and would also run it for
    exceptions that scripts must not see.
    """
    error = g.compute(NONE)
    target = JumpTarget("cleanup")
    body: Lines = []
    g.handlers += 1
    with g.writing_to(body, 2, 2), inside(g, target):
        lower_body()
    g.handlers -= 1
    with g.try_():
        if target.escapes:
            with g.loop(body):
                g.emit("break")
        else:
            g.lines.append(body)
    catch_unwinding(g, error)
    completes = g.flow is not None
    g.flow = {}
    with jump_suspended(g, target):
        lower_cleanup(error)
    rethrow(g, error)
    dispatch(g, target)
    if not completes:
        g.flow = None


@statement(Outlined)
def outlined(g: Lowering, node: Outlined) -> None:
    with inside(g, JumpTarget("part")) as target:
        g.outline(lambda: g.statement(node.body))
    dispatch(g, target)
