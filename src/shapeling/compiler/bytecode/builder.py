"""The state of one function's translation to bytecode. Every handler takes it first, as `b`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, TypeVar

from shapeling.runtime.interpreter.activations import Bytecode, Op
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Scope, Variable
from shapeling.syntax.source import Source

from ..analysis.frames import FrameLayout, context_name
from ..analysis.inferred_names import NameInferrer
from ..analysis.positions import first_evaluated
from ..handlers import registrar
from ..output import LinkedNodes

__stops__ = "anywhere"

N = TypeVar("N")

# The interpreter takes a Python frame for each level of a tree.
MAX_DEPTH: Final = 100

UNDEFINED: Final = ("undefined",)
HOLE: Final = ("constant", None)
REALM: Final = ("realm",)
CALLEE: Final = ("local", "callee")
THIS: Final = ("local", "this")
ARGUMENTS: Final = ("local", "arguments")  # A tuple, and not the `arguments` object.

_expressions: dict[type, Callable[[Builder, Any], Op]] = {}
_statements: dict[type, Callable[[Builder, Any], Op]] = {}
expression = registrar(_expressions)
statement = registrar(_statements)


class NeedsCompiling(Exception):
    """The function has something that the interpreter does not do."""


def constant(value: object) -> Op:
    return "constant", value


def sequence(ops: Sequence[Op]) -> Op:
    return ops[0] if len(ops) == 1 else ("sequence", tuple(ops))


def choice(test: Op, consequent: Op, alternate: Op | None = None) -> Op:
    """An `if` whose branches are too small to weigh."""
    return "if", test, consequent, 0, alternate, 0


class Builder:
    def __init__(self, node: nodes.Function | nodes.Program, source: Source, name: str) -> None:
        self.node = node
        self.source = source
        self.scope: Scope = node.scope
        self.position = node.start
        self.layout = FrameLayout(node)
        self.inferrer = NameInferrer(name)
        self.linked_nodes = LinkedNodes({}, {}, {})
        self.labels: dict[nodes.Node, tuple[str, ...]] = {}  # Of loops.
        self.handlers = 0  # How many `try` statements of this function are around us.
        # The offset of the variable that a statement reads first, and that of the statement.
        self.first_read = (-1, -1)
        self.places: dict[Variable, Op] = {}
        self.hole_checked: set[Variable] = set()
        self.accesses: list[Op] = []  # To variables, so far.
        self.size = 0  # How many nodes there have been.
        self.branches_size = 0  # How many of them were in a branch or a loop that is done.
        # Scripts and eval code keep the value of the last statement that had one.
        self.has_completion = isinstance(node, nodes.Program) and node.module is None
        self._depth = 0
        self._temporaries = 0
        self._site_kinds: list[str] = []
        self._site_offsets: list[int] = []

    def value(self, node: nodes.Expression) -> Op:
        self.size += 1
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise NeedsCompiling
        op = _expressions[type(node)](self, node)
        self._depth -= 1
        return op

    def values(self, items: Sequence[nodes.Expression]) -> tuple[Op, ...]:
        return tuple([self.value(item) for item in items]) if items else ()

    def statement(self, node: nodes.Statement) -> Op:
        self.position = node.start
        self.first_read = (first_evaluated(node), node.start)
        temporaries = self._temporaries
        op = self.nested(_statements[type(node)], node)
        self._temporaries = temporaries
        return op

    def nested(self, build: Callable[..., Op], *arguments: Any) -> Op:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise NeedsCompiling
        op = build(self, *arguments)
        self._depth -= 1
        return op

    def branch(self, build: Callable[[N], Op], node: N) -> tuple[Op, int]:
        """Code that may not run when what is around it does, and its weight."""
        before = self.size - self.branches_size
        op = build(node)
        weight = self.size - self.branches_size - before
        self.branches_size += weight
        return op, weight

    def save(self, op: Op) -> tuple[Op, Op]:
        """For a value that is used twice: what evaluates it and keeps it, and what reads it."""
        name = self.temporary()
        return ("set_local", name, op), ("local", name)

    def temporary(self) -> str:
        self._temporaries += 1
        return f".{self._temporaries}"

    def slot(self, kind: str, offset: int) -> int:
        """For the feedback of the site that `lowering` has here."""
        self._site_kinds.append(kind)
        self._site_offsets.append(offset)
        return len(self._site_kinds) - 1

    def runtime(self, helper: str, *operands: Op) -> Op:
        """A call of one of those in `runtime/helpers.py`."""
        return "call_runtime", helper, operands, self.position

    def invoke(self, receiver: Op, method: str, *operands: Op) -> Op:
        return "invoke", method, (receiver, *operands), self.position

    def set_attribute(self, holder: Op, name: str, value: Op) -> Op:
        return self.runtime("setattr", holder, constant(name), value)

    def finish(self, parts: tuple[Op, ...], parameters: Sequence[str] = ()) -> Bytecode:
        return Bytecode(
            parts,
            tuple(parameters),
            tuple(map(context_name, range(self.layout.closure_depth, 0, -1))),
            tuple(self._site_kinds),
            tuple(self._site_offsets),
            self.size,
            self.size - self.branches_size,
        )
