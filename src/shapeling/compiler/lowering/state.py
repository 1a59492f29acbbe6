"""The state of one function's translation, and the vocabulary that templates are written in.

A JavaScript expression becomes Python statements, which are emitted, and an `Operand`, which is
returned. Handlers for each kind of node register themselves with `expression` and `statement`.
Every template takes the `Lowering` first, as `g`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeAlias

from shapeling.codegen import bounds
from shapeling.codegen.code import Code, Part, assign, grouped
from shapeling.codegen.emitter import Emitter
from shapeling.codegen.lines import Lines
from shapeling.objects.feedback import site_name
from shapeling.runtime.sites import links
from shapeling.syntax import nodes
from shapeling.syntax.records import record
from shapeling.syntax.scopes import Scope, Variable
from shapeling.syntax.source import Source

from ..analysis.frames import FrameLayout
from ..analysis.inference import ANY, BOOLEAN, FLOAT, Flow, Type, is_written
from ..analysis.inferred_names import NameInferrer
from ..analysis.positions import first_evaluated
from ..handlers import registrar
from ..output import Link, LinkedNodes
from .operands import Operand

if TYPE_CHECKING:
    from .control import Jump, JumpTarget

__stops__ = "anywhere"


class GuardedTest(NamedTuple):
    """A comparison with a fallback, which is not emitted until it is known what it is for."""

    fast: Code  # It raises TypeError if it does not apply.
    slow: Code
    result: Code  # A temporary, for when the answer has to be kept.


Test: TypeAlias = Code | GuardedTest

_expressions: dict[type, Callable[[Lowering, Any], Operand]] = {}
_conditions: dict[type, Callable[[Lowering, Any], Test | None]] = {}
_statements: dict[type, Callable[[Lowering, Any], None]] = {}


expression = registrar(_expressions)
condition = registrar(_conditions)
statement = registrar(_statements)


@record
class Outlined(nodes.Statement):
    """A statement that is too deep to be lowered where it stands."""

    body: nodes.Statement


@record
class Step(nodes.Statement):
    """The place before a statement, in a stepping compile."""


# These do nothing where they stand, but for the statements in them.
_NO_STEPS: Final = (nodes.Block, nodes.Empty, nodes.FunctionDeclaration, nodes.Try, Outlined)


class Options(NamedTuple):
    """How far one translation may count on what the code has done so far."""

    hints: dict[str, int]  # The feedback, by site.
    eager: bool = False  # Use fast paths even at sites that have never run.
    may_speculate: bool = True
    replace_loops: bool = True  # Let a loop that runs long be compiled again on its own.
    records: bool = False  # Give a slot to operations that otherwise have none.
    steps: bool = False  # Give one to each statement, too.


class LinkedSite(NamedTuple):
    """A slot of the feedback vector, as a template sees it."""

    name: str  # Of the global that holds its slow path.
    hint: int
    speculate: bool  # If not, the site gets its slow path alone, which is quick to compile.


class Lowering(Emitter):
    """An emitter that knows which JavaScript function it is writing, and where in it it is."""

    def __init__(
        self,
        node: nodes.Function | nodes.Program,
        source: Source,
        options: Options,
        is_construct: bool = False,
        name: str = "",
    ) -> None:
        super().__init__(node.start, _suspends(node))
        self.node = node
        self.source = source
        self.hints = options.hints
        self.eager = options.eager
        self.may_speculate = options.may_speculate
        self.replace_loops = options.replace_loops
        self.records = options.records
        self.steps = options.steps
        self.is_construct = is_construct
        self.scope: Scope = node.scope
        self.flow: Flow = {}
        self.links: dict[str, Link] = {}
        self.linked_nodes = LinkedNodes({}, {}, {})
        self.targets: list[JumpTarget] = []
        self.jump_numbers: dict[Jump, int] = {}
        self.handlers = 0  # How many `try` statements of this function are around us.
        self.labels: dict[nodes.Node, tuple[str, ...]] = {}  # Of loops.
        # A sloppy function's test that `this` is an object, and what to do if it is not.
        self.receiver_check: tuple[Lines, Code] | None = None
        # Where a constructor makes `this`, if nothing can see that before its first statement.
        self.allocation: Lines | None = None
        self.bases: dict[nodes.Expression, Operand] = {}  # Links of a chain, lowered ahead.
        self.function_name = name
        self.inferrer = NameInferrer(name)
        # The offset of the variable that a statement reads first, and that of the statement.
        self.first_read = (-1, -1)
        self.disposal: Code | None = None  # The innermost `using` stack.
        self.layout = FrameLayout(node)
        self.places: dict[Variable, Code] = {}
        self.outer_contexts: set[int] = set()
        self.hole_checked: set[Variable] = set()
        self.loop_types: dict[nodes.Node, dict[Variable, Type]] = {}
        self.loop_attempts: dict[nodes.Node, int] = {}
        # Scripts and eval code keep the value of the last statement that had one.
        self.has_completion = isinstance(node, nodes.Program) and node.module is None

    @property
    def strict(self) -> bool:
        return self.scope.strict

    # Operands

    def compute(self, template: str | Code, *parts: Part, known: Type = ANY) -> Operand:
        """Evaluate an expression now."""
        result = self.temporary()
        self.lines.append((assign(result, template, *parts), self.position))
        return Operand(result, known)

    def copy(self, operand: Operand) -> Operand:
        """The same value in a temporary of its own."""
        return self.compute(operand, known=operand.type)

    def pure(self, code: Code, known: Type, *operands: Operand) -> Operand:
        """An expression over `operands` that can be left for its user to evaluate."""
        whole = grouped(code)
        if whole.size > bounds.MAX_VALUE_LENGTH:
            return self.compute(code, known=known)
        return Operand(whole, known, tuple(v for each in operands for v in each.variables))

    def atom(self, operand: Operand) -> Operand:
        """The same value in a form that costs nothing to repeat."""
        return operand if operand.is_atom else self.copy(operand)

    def named(self, operand: Operand) -> Operand:
        """The same value as an identifier: Python objects to `1 .x` and `"a" is x`."""
        return operand if operand.is_name else self.copy(operand)

    def hold(self, operand: Operand, start: int, end: int) -> Operand:
        """Keep a value safe from assignments in the source between `start` and `end`."""
        for variable in operand.variables:
            if is_written(variable, start, end):
                return self.copy(operand)
        return operand

    # Nodes

    def value(self, node: nodes.Expression) -> Operand:
        if self.is_too_deep():
            return self.outline(lambda: self.atom(self.value(node)))
        return _expressions[type(node)](self, node)

    def value_before(self, node: nodes.Expression, end: int) -> Operand:
        """A value that is not used until the source up to `end` has run."""
        operand = self.value(node)
        return self.hold(operand, node.end, end) if operand.variables else operand

    def values(self, items: Sequence[nodes.Expression]) -> list[Operand]:
        return [self.value_before(item, items[-1].end) for item in items]

    def statement(self, node: nodes.Statement) -> None:
        if self.is_too_deep_for_statement():
            node = Outlined(node.start, node.end, node)
        temporaries = self.temporaries
        self.position = node.start
        self.first_read = (first_evaluated(node), node.start)
        if self.steps and not isinstance(node, _NO_STEPS):
            _statements[Step](self, Step(node.start, node.end))
        _statements[type(node)](self, node)
        self.temporaries = temporaries

    # Tests

    def condition(self, node: nodes.Expression) -> Code:
        """A Python test for the truth of `node`, to be used at once and only once."""
        handler = _conditions.get(type(node))
        test = handler(self, node) if handler and self.indent <= bounds.MAX_INDENT else None
        return self.truthy(self.value(node)) if test is None else self.settle(test)

    def settle(self, test: Test) -> Code:
        """The test as an expression. One that needs a guard is evaluated now."""
        if isinstance(test, Code):
            return test
        # CPython specialises a comparison only if a jump follows it.
        fast = assign(test.result, "True if {} else False", test.fast)
        self.guard(fast, "TypeError", assign(test.result, test.slow))
        return test.result

    def truthy(self, operand: Operand) -> Code:
        if not operand.type.may_be(FLOAT):
            return operand
        return grouped("{0} and {0} == {0}", self.atom(operand))  # NaN is true to Python.

    def boolean(self, test: Test) -> Operand:
        return self.compute("True if {} else False", self.settle(test), known=BOOLEAN)

    # Linking

    def link(self, name: str, make: Callable[..., Any], *arguments: Any) -> str:
        """Give the generated code a global, which each realm makes as `Link` says."""
        self.links[name] = Link(make, arguments)
        return name

    def intrinsic(self, name: str) -> str:
        return self.link(name.replace(".", "_"), links.intrinsic, name)

    def site(self, kind: str, offset: int, make: Callable[..., Any], *arguments: Any) -> LinkedSite:
        """A slot of the feedback vector. Its name is the same in every compilation."""
        name = self.link(site_name(kind, offset), make, *arguments)
        hint = self.hints.get(name, 0)
        return LinkedSite(name, hint, bool(hint) or self.eager)

    def recorded(self, helper: str, start: int, end: int, *details: Any) -> str:
        """What to call for a helper: itself, or a slot that records this part of the source."""
        if not self.records:
            return helper
        name = site_name(helper.replace(".", "_"), start)
        return self.link(name, links.recorder, helper, start, end, *details) + ".run"


def _suspends(node: nodes.Function | nodes.Program) -> bool:
    if isinstance(node, nodes.Program):
        return node.module is not None or node.scope.is_async
    return node.is_async or node.is_generator
