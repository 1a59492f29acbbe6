"""The state of one function's translation, and the vocabulary that templates are written in.

A JavaScript expression becomes Python statements, which are emitted, and an `Operand`, which is
returned. Handlers for each kind of node register themselves with `expression` and `statement`.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeVar

from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Scope, Variable
from shapeling.syntax.source import Source

from ..output import Found, Lines, Link, Suite
from .inference import ANY, BOOLEAN, FLOAT, NULLISH, Flow, Type, type_of_constant

if TYPE_CHECKING:
    from .control import Jump, JumpTarget

__stops__ = "anywhere"

# CPython allows 20 nested blocks and 100 levels of indentation. Past these, which leave room for
# the deepest template, code moves to a function of its own.
MAX_BLOCKS: Final = 10
MAX_INDENT: Final = 70
MAX_INLINE_CODE: Final = 120

H = TypeVar("H", bound=Callable[..., Any])
T = TypeVar("T")


class Operand(NamedTuple):
    """A Python expression with no effects, that cannot fail."""

    code: str
    type: Type = ANY
    reads: tuple[Variable, ...] = ()  # The local variables that it is only as stable as.

    @property
    def is_atom(self) -> bool:
        return not self.code.startswith("(") or (self.code[1:2] == "-" and " " not in self.code)


UNDEFINED: Final = Operand("undefined", NULLISH)
NULL: Final = Operand("null", NULLISH)


def constant(value: str | int | float | bool) -> Operand:
    """Script text reaches generated code only through here, escaped, or through `python_name`."""
    code = ascii(value)
    if type(value) is float:
        code = code.replace("inf", "1e999").replace("nan", "NAN")
    return Operand(f"({code})" if code[0] == "-" else code, type_of_constant(value))


_expressions: dict[type, Callable[[Lowering, Any], Operand]] = {}
_conditions: dict[type, Callable[[Lowering, Any], str | None]] = {}
_statements: dict[type, Callable[[Lowering, Any], None]] = {}


def _registrar(table: dict[type, Any]) -> Callable[[type], Callable[[H], H]]:
    def for_node(kind: type) -> Callable[[H], H]:
        def register(handler: H) -> H:
            table[kind] = handler
            return handler

        return register

    return for_node


expression = _registrar(_expressions)
condition = _registrar(_conditions)
statement = _registrar(_statements)


@nodes.node
class Outlined(nodes.Statement):
    """A statement that is too deep to be lowered where it stands."""

    body: nodes.Statement


class Options(NamedTuple):
    hints: dict[str, int]  # The feedback, by site.
    eager: bool = False  # Use fast paths even at sites that have never run.
    may_speculate: bool = True
    replace_loops: bool = True  # Let a loop that runs long be compiled again on its own.


class Lowering:
    def __init__(
        self, node: nodes.Function | nodes.Program, source: Source, options: Options
    ) -> None:
        self.node = node
        self.source = source
        self.hints = options.hints
        self.eager = options.eager
        self.may_speculate = options.may_speculate
        self.replace_loops = options.replace_loops
        self.is_construct = False
        self.scope: Scope = node.scope
        self.position = node.start
        self.lines: Lines = []
        self.indent = 0
        self.blocks = 0
        self.flow: Flow = {}
        self.links: dict[str, Link] = {}
        self.found = Found({}, {}, {})
        self.locals: dict[str, None] = {}  # Every Python local but the temporaries.
        self.stored: dict[str, None] = {}  # Those assigned since the innermost loop began.
        self.temporaries = 0
        self.most_temporaries = 0
        self.parts: list[Lines] = []
        self.targets: list[JumpTarget] = []
        self.jump_numbers: dict[Jump, int] = {}
        self.handlers = 0  # How many `try` statements of this function are around us.
        self.labels: dict[nodes.Node, tuple[str, ...]] = {}  # Of loops.
        # A sloppy function's test that `this` is an object, and what to do if it is not.
        self.receiver_check: tuple[Lines, str] | None = None
        self.bases: dict[nodes.Expression, Operand] = {}  # Links of a chain, lowered ahead.
        self.disposal = ""  # The variable for the innermost `using` stack.
        self.scope_depths: dict[Scope, tuple[int, int]] = {}
        self.outer_contexts: set[int] = set()
        self.hole_checked: set[Variable] = set()
        self.loop_types: dict[nodes.Node, dict[Variable, Type]] = {}
        self.loop_attempts: dict[nodes.Node, int] = {}
        # Scripts and eval code keep the value of the last statement that had one.
        self.has_completion = isinstance(node, nodes.Program) and node.module is None

    @property
    def strict(self) -> bool:
        return self.scope.strict

    # Writing

    def emit(self, text: str) -> None:
        self.lines.append((text, self.position))

    def placeholder(self) -> Lines:
        """A place for lines that depend on what comes after it."""
        lines: Lines = []
        self.lines.append(lines)
        return lines

    @contextmanager
    def writing_to(self, lines: Lines, indent: int = 0, blocks: int = 0) -> Iterator[Lines]:
        """Divert output to `lines`, which will stand this much deeper."""
        outer, self.lines = self.lines, lines
        self.indent += indent
        self.blocks += blocks
        yield lines
        self.lines = outer
        self.indent -= indent
        self.blocks -= blocks

    def suite(self, header: str, lines: Lines | None = None) -> Any:
        """`with g.suite("if x:"):` indents what is emitted inside it, after any `lines`."""
        lines = [] if lines is None else lines
        self.lines += ((header, self.position), Suite(lines))
        return self.writing_to(lines, 1, header.startswith(("while", "try", "except")))

    def place(self, header: str, lines: Lines) -> None:
        self.lines += ((header, self.position), Suite(lines))

    def guard(self, fast: str | Sequence[str], errors: str, slow: str) -> None:
        """A fast path with its fallback beside it. The `try` costs nothing until it fails."""
        if isinstance(fast, str):
            self.emit(f"try: {fast}")
        else:
            self.place("try:", [(line, self.position) for line in fast])
        self.emit(f"except {errors}: {slow}")

    # Operands

    def temporary(self) -> str:
        self.temporaries += 1
        if self.temporaries > self.most_temporaries:
            self.most_temporaries = self.temporaries
        return f"t{self.temporaries}"

    def local(self, name: str) -> str:
        """A Python local that is about to be assigned, and outlives the statement."""
        self.locals[name] = self.stored[name] = None
        return name

    def compute(self, code: str, known: Type = ANY) -> Operand:
        """Evaluate `code` now."""
        name = self.temporary()
        self.emit(f"{name} = {code}")
        return Operand(name, known)

    def pure(self, code: str, known: Type, *parts: Operand) -> Operand:
        """An expression over `parts` that can be left for its user to evaluate."""
        if len(code) > MAX_INLINE_CODE:
            return self.compute(code, known)
        return Operand(f"({code})", known, tuple(v for part in parts for v in part.reads))

    def atom(self, operand: Operand) -> Operand:
        """The same value in a form that costs nothing to repeat."""
        return operand if operand.is_atom else self.compute(operand.code, operand.type)

    def named(self, operand: Operand) -> Operand:
        """The same value as an identifier: Python objects to `1 .x` and `"a" is x`."""
        if operand.code.isidentifier():
            return operand
        return self.compute(operand.code, operand.type)

    def hold(self, operand: Operand, start: int, end: int) -> Operand:
        """Keep a value safe from assignments in the source between `start` and `end`."""
        for variable in operand.reads:
            if is_written(variable, start, end):
                return self.compute(operand.code, operand.type)
        return operand

    def value(self, node: nodes.Expression) -> Operand:
        if self.is_too_deep():
            return self.outline_value(lambda: self.value(node))
        return _expressions[type(node)](self, node)

    def value_before(self, node: nodes.Expression, end: int) -> Operand:
        """A value that is not used until the source up to `end` has run."""
        operand = self.value(node)
        return self.hold(operand, node.end, end) if operand.reads else operand

    def values(self, items: Sequence[nodes.Expression]) -> list[Operand]:
        return [self.value_before(item, items[-1].end) for item in items]

    def condition(self, node: nodes.Expression) -> str:
        """A Python test for the truth of `node`, to be used at once and only once."""
        handler = _conditions.get(type(node))
        code = handler(self, node) if handler and self.indent <= MAX_INDENT else None
        return self.truthy(self.value(node)) if code is None else code

    def truthy(self, operand: Operand) -> str:
        if not operand.type.may_be(FLOAT):
            return operand.code
        name = self.atom(operand).code
        return f"({name} and {name} == {name})"  # NaN is true to Python.

    def break_unless(self, test: str) -> None:
        """Where a guard has just computed the test, it branches instead."""
        fast, slow = f"try: {test} = True if ", f"except TypeError: {test} = "
        last = [line[0] for line in self.lines[-2:] if isinstance(line, tuple)]
        if len(last) < 2 or not (last[0].startswith(fast) and last[1].startswith(slow)):
            self.emit(f"if not {test}: break")
            return
        del self.lines[-2:]
        comparison = last[0].removeprefix(fast).removesuffix(" else False")
        with self.suite("try:"):
            self.emit(f"if not ({comparison}): break")
        with self.suite("except TypeError:"):
            self.emit(f"if not {last[1].removeprefix(slow)}: break")

    def boolean(self, test: str) -> Operand:
        return self.compute(f"True if {test} else False", BOOLEAN)

    def statement(self, node: nodes.Statement) -> None:
        if self.indent > MAX_INDENT - 10 or self.blocks > MAX_BLOCKS:
            node = Outlined(node.start, node.end, node)
        temporaries = self.temporaries
        self.position = node.start
        _statements[type(node)](self, node)
        self.temporaries = temporaries

    # Outlining

    def is_too_deep(self, more: int = 0) -> bool:
        """Whether an expression has to be outlined, here or `more` blocks further in."""
        return self.indent + more > MAX_INDENT or self.blocks + more > MAX_BLOCKS + 3

    def outline(self, lower: Callable[[], T]) -> T:
        """Lower into a separate Python function that shares this one's locals, and call it."""
        lines: Lines = []
        self.parts.append(lines)
        name = f"part{len(self.parts)}"
        replace_loops, self.replace_loops = self.replace_loops, False
        with self.writing_to(lines, 1 - self.indent, -self.blocks):
            result = lower()
            if self.is_coroutine:
                self.emit("return; yield")
        self.replace_loops = replace_loops
        self.emit(f"yield from {name}()" if self.is_coroutine else f"{name}()")
        return result

    def outline_value(self, lower: Callable[[], Operand]) -> Operand:
        return self.outline(lambda: self.atom(lower()))

    @property
    def is_coroutine(self) -> bool:
        node = self.node
        if isinstance(node, nodes.Program):
            return node.module is not None or node.scope.is_async
        return node.is_async or node.is_generator

    # Linking

    def link(self, name: str, make: Callable[..., Any], *arguments: Any) -> str:
        self.links[name] = Link(make, arguments)
        return name

    def intrinsic(self, name: str) -> str:
        return self.link(name.replace(".", "_"), _intrinsic, name)

    def site(self, kind: str, offset: int, make: Callable[..., Any], *arguments: Any) -> Site:
        """A slot of the feedback vector. Its name is the same in every compilation."""
        name = self.link(site_name(kind, offset), make, *arguments)
        hint = self.hints.get(name, 0)
        return Site(name, hint, bool(hint) or self.eager)


def _intrinsic(shared: SharedFunctionInfo, name: str) -> object:
    return shared.realm.intrinsics[name]


class Site(NamedTuple):
    name: str
    hint: int
    speculate: bool  # If not, the site gets its slow path alone, which is quick to compile.


def site_name(kind: str, offset: int) -> str:
    """Unary operators give a negative offset, to keep clear of a binary one at the same place."""
    return f"{kind}{offset}" if offset >= 0 else f"{kind}_{-offset - 1}"


def is_written(variable: Variable, start: int, end: int) -> bool:
    writes = variable.writes
    index = bisect_left(writes, start)
    return index < len(writes) and writes[index] < end


def forget_written(flow: Flow, start: int, end: int) -> Flow:
    """What still holds at any point of the source between `start` and `end`."""
    if not flow:
        return flow
    return {each: known for each, known in flow.items() if not is_written(each, start, end)}
