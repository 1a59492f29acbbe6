"""The syntax tree. Names follow ESTree wherever the compiler has no need of more.

`start` and `end` are offsets in UTF-16 code units, and exclude enclosing parentheses.
`position`, where a node has one, is the token that V8 points at in a stack trace.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeAlias,
)

from .records import record

if TYPE_CHECKING:
    from .scopes import Scope, Variable
    from .source import Source

__stops__ = "anywhere"


@record
class Node:
    if TYPE_CHECKING:
        FIELDS: ClassVar[tuple[str, ...]]

    start: int
    end: int


class Expression(Node):
    __slots__ = ()


class Statement(Node):
    __slots__ = ()


# Expressions


@record
class Identifier(Expression):
    """A binding or a reference; also `#name` and the hidden names that `scopes` lists."""

    name: str
    variable: Variable | None = None  # None: look in the global environment.
    # Holders of the `with` objects and eval variables to search first, innermost first.
    dynamic: tuple[Variable, ...] = ()
    needs_hole_check: bool = False  # It may run before the binding is initialised.
    parenthesized: bool = False  # `(f) = function () {}` leaves the function unnamed.


@record
class This(Expression):
    binding: Identifier


@record
class NewTarget(Expression):
    binding: Identifier


@record
class ImportMeta(Expression):
    pass


@record
class Constant(Expression):
    """A string, number, boolean or (as None) `null`. Whole, safe numbers are `int`."""

    value: str | int | float | bool | None


@record
class BigIntLiteral(Expression):
    value: int


@record
class RegExpLiteral(Expression):
    pattern: str
    flags: str


@record
class TemplateLiteral(Expression):
    cooked: list[str | None]  # None: an invalid escape, which only a tag allows.
    raw: list[str]
    expressions: list[Expression]


@record
class TaggedTemplate(Expression):
    tag: Expression
    template: TemplateLiteral


@record
class Spread(Expression):
    argument: Expression


@record
class ArrayLiteral(Expression):
    elements: list[Expression | None]


@record
class Property(Node):
    """A literal key is a string `Constant`: `{1.0: x}` has the key "1"."""

    kind: Literal["init", "method", "get", "set", "proto"]
    key: Expression
    computed: bool
    value: Expression


@record
class ObjectLiteral(Expression):
    properties: list[Property | Spread]


@record
class Unary(Expression):
    operator: str
    argument: Expression


@record
class Update(Expression):
    operator: str
    prefix: bool
    target: Expression


@record
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression
    position: int


@record
class Logical(Expression):
    operator: str
    left: Expression
    right: Expression


@record
class PrivateIn(Expression):
    name: Identifier
    object: Expression


@record
class Conditional(Expression):
    test: Expression
    consequent: Expression
    alternate: Expression


@record
class Assignment(Expression):
    operator: str
    target: Target
    value: Expression
    position: int


@record
class Sequence(Expression):
    expressions: list[Expression]


@record
class Member(Expression):
    """`object.name`, where the name ends the node."""

    object: Expression
    name: str
    position: int
    optional: bool = False


@record
class Index(Expression):
    """`object[key]`"""

    object: Expression
    key: Expression
    position: int
    optional: bool = False


@record
class PrivateMember(Expression):
    object: Expression
    name: Identifier
    position: int
    optional: bool = False


@record
class SuperMember(Expression):
    """`super[key]`, or `super.name` with a string `Constant` for its key."""

    key: Expression
    this: Identifier
    callee: Identifier


@record
class Call(Expression):
    callee: Expression
    arguments: list[Expression]
    position: int
    optional: bool = False
    eval_scope: Scope | None = None  # Where the call stands, if it may be a direct eval.


@record
class SuperCall(Expression):
    arguments: list[Expression]
    this: Identifier
    callee: Identifier
    new_target: Identifier


@record
class New(Expression):
    callee: Expression
    arguments: list[Expression]


@record
class OptionalChain(Expression):
    """The whole of `a?.b.c()`: how far an `optional` link inside it short-circuits."""

    expression: Expression


@record
class ImportCall(Expression):
    specifier: Expression
    options: Expression | None


@record
class Yield(Expression):
    argument: Expression | None
    delegate: bool


@record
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


@record
class Element(Node):
    """A parameter, a declarator or a part of a pattern, with its initialiser."""

    target: Target
    initializer: Expression | None


@record
class ArrayPattern(Node):
    elements: list[Element | None]
    rest: Target | None


@record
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


@record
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


@record
class Method(Node):
    kind: Literal["method", "get", "set"]
    key: Expression  # As in `Property`; a private name is an `Identifier`, not computed.
    computed: bool
    static: bool
    value: Function


@record
class Field(Statement):
    key: Expression  # As in `Method`. A computed key belongs to the class's scope.
    computed: bool
    static: bool
    value: Expression | None  # It belongs to the initialiser's scope.
    saved_key: Variable | None  # Keeps a computed key for the initialiser.


@record
class StaticBlock(Statement):
    function: Function  # A METHOD, written inside the static initialiser.


@record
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


@record
class VariableDeclaration(Statement):
    kind: DeclarationKind
    declarations: list[Element]


@record
class FunctionDeclaration(Statement):
    binding: Identifier
    function: Function
    # Annex B: the `var` that gets a block's function when the declaration is reached.
    hoisted_to: Identifier | None = None


@record
class ClassDeclaration(Statement):
    binding: Identifier
    value: Class


@record
class ExpressionStatement(Statement):
    expression: Expression


@record
class Empty(Statement):
    """Also stands for `debugger`."""


@record
class Block(Statement):
    body: list[Statement]
    scope: Scope | None  # Here and below, None is a scope that declares nothing.


@record
class If(Statement):
    test: Expression
    consequent: Statement
    alternate: Statement | None


@record
class While(Statement):
    test: Expression
    body: Statement


@record
class DoWhile(Statement):
    body: Statement
    test: Expression


@record
class For(Statement):
    init: VariableDeclaration | Expression | None
    test: Expression | None
    update: Expression | None
    body: Statement
    scope: Scope | None


@record
class ForEach(Statement):
    """`scope` covers `subject` too: it is entered once for that, then once per iteration."""

    kind: Literal["in", "of", "await of"]
    left: VariableDeclaration | Target
    subject: Expression
    body: Statement
    scope: Scope | None


@record
class Break(Statement):
    label: str | None


@record
class Continue(Statement):
    label: str | None


@record
class Return(Statement):
    argument: Expression | None


@record
class Throw(Statement):
    argument: Expression


@record
class Catch(Node):
    param: Target | None
    body: Block
    scope: Scope | None


@record
class Try(Statement):
    block: Block
    handler: Catch | None
    finalizer: Block | None


@record
class Case(Node):
    test: Expression | None
    body: list[Statement]


@record
class Switch(Statement):
    discriminant: Expression
    cases: list[Case]
    scope: Scope | None


@record
class Labelled(Statement):
    label: str
    body: Statement


@record
class With(Statement):
    object: Expression
    body: Statement
    scope: Scope


# Scripts and modules


class ModuleRequest(NamedTuple):
    specifier: str
    attributes: tuple[tuple[str, str], ...] = ()  # Sorted by key.


@record
class ImportEntry(Node):
    request: ModuleRequest
    import_name: str | None  # None: the namespace.
    variable: Variable


@record
class ModuleEntries:
    """https://tc39.es/ecma262/#sec-parsemodule"""

    requests: list[ModuleRequest]
    imports: list[ImportEntry]
    local_exports: dict[str, Variable]
    indirect_exports: dict[str, tuple[ModuleRequest, str | None]]  # None: the namespace.
    star_exports: list[ModuleRequest]
    has_top_level_await: bool


@record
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
