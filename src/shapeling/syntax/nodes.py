"""The syntax tree. Names follow ESTree wherever the compiler has no need of more.

`start` and `end` are offsets in UTF-16 code units, and exclude enclosing parentheses.
`position`, where a node has one, is the token that V8 points at in a stack trace.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, dataclass_transform

if TYPE_CHECKING:
    from .scopes import Scope, Variable
    from .source import Source

__stops__ = "anywhere"

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def node(cls: type[T]) -> type[T]:
    return dataclass(slots=True, eq=False, repr=False)(cls)


@node
class Node:
    start: int
    end: int


class Expression(Node):
    __slots__ = ()


class Statement(Node):
    __slots__ = ()


# Expressions


@node
class Identifier(Expression):
    """A binding or a reference; also `#name` and the hidden names that `scopes` lists."""

    name: str
    variable: Variable | None = None  # None: look in the global environment.
    # Holders of the `with` objects and eval variables to search first, innermost first.
    dynamic: tuple[Variable, ...] = ()
    needs_hole_check: bool = False  # It may run before the binding is initialised.
    parenthesized: bool = False  # `(f) = function () {}` leaves the function unnamed.


@node
class This(Expression):
    binding: Identifier


@node
class NewTarget(Expression):
    binding: Identifier


@node
class ImportMeta(Expression):
    pass


@node
class Constant(Expression):
    """A string, number, boolean or (as None) `null`. Whole, safe numbers are `int`."""

    value: str | int | float | bool | None


@node
class BigIntLiteral(Expression):
    value: int


@node
class RegExpLiteral(Expression):
    pattern: str
    flags: str


@node
class TemplateLiteral(Expression):
    cooked: list[str | None]  # None: an invalid escape, which only a tag allows.
    raw: list[str]
    expressions: list[Expression]


@node
class TaggedTemplate(Expression):
    tag: Expression
    template: TemplateLiteral


@node
class Spread(Expression):
    argument: Expression


@node
class ArrayLiteral(Expression):
    elements: list[Expression | None]


@node
class Property(Node):
    """A literal key is a string `Constant`: `{1.0: x}` has the key "1"."""

    kind: Literal["init", "method", "get", "set", "proto"]
    key: Expression
    computed: bool
    value: Expression


@node
class ObjectLiteral(Expression):
    properties: list[Property | Spread]


@node
class Unary(Expression):
    operator: str
    argument: Expression


@node
class Update(Expression):
    operator: str
    prefix: bool
    target: Expression


@node
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression
    position: int


@node
class Logical(Expression):
    operator: str
    left: Expression
    right: Expression


@node
class PrivateIn(Expression):
    name: Identifier
    object: Expression


@node
class Conditional(Expression):
    test: Expression
    consequent: Expression
    alternate: Expression


@node
class Assignment(Expression):
    operator: str
    target: Target
    value: Expression
    position: int


@node
class Sequence(Expression):
    expressions: list[Expression]


@node
class Member(Expression):
    """`object.name`, where the name ends the node."""

    object: Expression
    name: str
    position: int
    optional: bool = False


@node
class Index(Expression):
    """`object[key]`"""

    object: Expression
    key: Expression
    position: int
    optional: bool = False


@node
class PrivateMember(Expression):
    object: Expression
    name: Identifier
    position: int
    optional: bool = False


@node
class SuperMember(Expression):
    """`super[key]`, or `super.name` with a string `Constant` for its key."""

    key: Expression
    this: Identifier
    callee: Identifier


@node
class Call(Expression):
    callee: Expression
    arguments: list[Expression]
    position: int
    optional: bool = False
    eval_scope: Scope | None = None  # Where the call stands, if it may be a direct eval.


@node
class SuperCall(Expression):
    arguments: list[Expression]
    this: Identifier
    callee: Identifier
    new_target: Identifier


@node
class New(Expression):
    callee: Expression
    arguments: list[Expression]


@node
class OptionalChain(Expression):
    """The whole of `a?.b.c()`: how far an `optional` link inside it short-circuits."""

    expression: Expression


@node
class ImportCall(Expression):
    specifier: Expression
    options: Expression | None


@node
class Yield(Expression):
    argument: Expression | None
    delegate: bool


@node
class Await(Expression):
    argument: Expression


def position_of(expression: Node) -> int:
    """Where V8 says that an expression is."""
    if isinstance(expression, TaggedTemplate):
        return expression.template.start
    if isinstance(expression, OptionalChain):
        expression = expression.expression
    return getattr(expression, "position", expression.start)


# Patterns, for both binding and assignment


@node
class Element(Node):
    """A parameter, a declarator or a part of a pattern, with its initialiser."""

    target: Target
    initializer: Expression | None


@node
class ArrayPattern(Node):
    elements: list[Element | None]
    rest: Target | None


@node
class ObjectPattern(Node):
    properties: list[tuple[Expression, Element]]  # Literal keys are as in `Property`.
    rest: Target | None


# An expression here is an identifier, a member of any kind or, in sloppy code, a call.
Target: TypeAlias = Expression | ArrayPattern | ObjectPattern


# Functions and classes


class FunctionKind(Enum):
    NORMAL = auto()
    ARROW = auto()
    METHOD = auto()  # Getters and setters too.
    BASE_CONSTRUCTOR = auto()
    DERIVED_CONSTRUCTOR = auto()
    CLASS_INITIALIZER = auto()  # A method made of `Field`s and `StaticBlock`s.


@node
class Function(Expression):
    """It spans the text that `toString` returns, which for a constructor is the class."""

    kind: FunctionKind
    name: str  # As written after `function`, or "".
    params: list[Element]
    rest: Target | None
    body: list[Statement]  # An arrow's expression is wrapped in a `Return`.
    is_async: bool
    is_generator: bool
    scope: Scope
    body_scope: Scope  # The same as `scope`, unless the parameters hold expressions.
    is_top_level: bool = False  # It is a whole CommonJS module.


@node
class Method(Node):
    kind: Literal["method", "get", "set"]
    key: Expression  # As in `Property`; a private name is an `Identifier`, not computed.
    computed: bool
    static: bool
    value: Function


@node
class Field(Statement):
    key: Expression  # As in `Method`. A computed key belongs to the class's scope.
    computed: bool
    static: bool
    value: Expression | None  # It belongs to the initialiser's scope.
    saved_key: Variable | None  # Keeps a computed key for the initialiser.


@node
class StaticBlock(Statement):
    function: Function  # A METHOD, written inside the static initialiser.


@node
class Class(Expression):
    name: str
    binding: Variable | None  # The constant that names the class inside itself.
    heritage: Expression | None
    constructor: Function  # A default one has no parameters and no body.
    has_default_constructor: bool
    members: list[Method | Field]  # In source order.
    instance_initializer: Function | None
    static_initializer: Function | None
    scope: Scope


# Statements

DeclarationKind: TypeAlias = Literal["var", "let", "const", "using", "await using"]


@node
class VariableDeclaration(Statement):
    kind: DeclarationKind
    declarations: list[Element]


@node
class FunctionDeclaration(Statement):
    binding: Identifier
    function: Function
    # Annex B: the `var` that gets a block's function when the declaration is reached.
    hoisted_to: Identifier | None = None


@node
class ClassDeclaration(Statement):
    binding: Identifier
    value: Class


@node
class ExpressionStatement(Statement):
    expression: Expression


@node
class Empty(Statement):
    """Also stands for `debugger`."""


@node
class Block(Statement):
    body: list[Statement]
    scope: Scope | None  # Here and below, None is a scope that declares nothing.


@node
class If(Statement):
    test: Expression
    consequent: Statement
    alternate: Statement | None


@node
class While(Statement):
    test: Expression
    body: Statement


@node
class DoWhile(Statement):
    body: Statement
    test: Expression


@node
class For(Statement):
    init: VariableDeclaration | Expression | None
    test: Expression | None
    update: Expression | None
    body: Statement
    scope: Scope | None


@node
class ForEach(Statement):
    """`scope` covers `subject` too: it is entered once for that, then once per iteration."""

    kind: Literal["in", "of", "await of"]
    left: VariableDeclaration | Target
    subject: Expression
    body: Statement
    scope: Scope | None


@node
class Break(Statement):
    label: str | None


@node
class Continue(Statement):
    label: str | None


@node
class Return(Statement):
    argument: Expression | None


@node
class Throw(Statement):
    argument: Expression


@node
class Catch(Node):
    param: Target | None
    body: Block
    scope: Scope | None


@node
class Try(Statement):
    block: Block
    handler: Catch | None
    finalizer: Block | None


@node
class Case(Node):
    test: Expression | None
    body: list[Statement]


@node
class Switch(Statement):
    discriminant: Expression
    cases: list[Case]
    scope: Scope | None


@node
class Labelled(Statement):
    label: str
    body: Statement


@node
class With(Statement):
    object: Expression
    body: Statement
    scope: Scope


# Scripts and modules


@dataclass(frozen=True, slots=True)
class ModuleRequest:
    specifier: str
    attributes: tuple[tuple[str, str], ...] = ()  # Sorted by key.


@node
class ImportEntry(Node):
    request: ModuleRequest
    import_name: str | None  # None: the namespace.
    variable: Variable


@node
class ModuleEntries:
    """https://tc39.es/ecma262/#sec-parsemodule"""

    requests: list[ModuleRequest]
    imports: list[ImportEntry]
    local_exports: dict[str, Variable]
    indirect_exports: dict[str, tuple[ModuleRequest, str | None]]  # None: the namespace.
    star_exports: list[ModuleRequest]
    has_top_level_await: bool


@node
class Program(Node):
    """A script, eval code or a module.

    A module's imports and exports are all in `module`, and its body keeps only their
    declarations. An unnamed default export declares `*default*`; for an expression, as a `const`.
    """

    body: list[Statement]
    scope: Scope
    source: Source
    module: ModuleEntries | None = None
    # The code cache's entry, if it has one. A program that came from there has no `body`.
    code: Any = None
    source_url: str = ""  # What its last `//# sourceURL=` comment says.
