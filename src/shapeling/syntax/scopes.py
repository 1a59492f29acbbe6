"""Scopes and variables, as scope analysis leaves them for the compiler.

Besides the program's own names, a function that is not an arrow declares these when its code,
its arrows or its direct evals may use them:

    this          the receiver; it has a dead zone in a derived constructor
    new.target
    .callee       the function itself, for `super`
    arguments     the arguments object

At the top of a script or module `this` resolves to no variable.
"""

from __future__ import annotations

import sys
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .nodes import FunctionDeclaration, FunctionKind, Identifier

__stops__ = "anywhere"

# The extremes of `Variable.initialized_at`.
ALWAYS = -1
UNKNOWN = sys.maxsize

_NO_NAMES: dict[str, Any] = {}  # Never written to.


class Mode(Enum):
    VAR = auto()  # Also functions at the top of a function, script or eval.
    PARAMETER = auto()
    LET = auto()  # Also classes, functions in blocks and modules, and catch parameters.
    CONST = auto()  # Also `using`, and a class's own name inside it.
    IMPORT = auto()
    FUNCTION_NAME = auto()  # A function expression's own name: sloppy stores are ignored.
    ARGUMENTS = auto()
    PRIVATE_NAME = auto()
    HIDDEN = auto()


class ScopeKind(Enum):
    SCRIPT = auto()
    MODULE = auto()
    EVAL = auto()
    FUNCTION = auto()
    FUNCTION_BODY = auto()
    BLOCK = auto()
    CATCH = auto()
    CLASS = auto()
    WITH = auto()


class Variable:
    __slots__ = ("initialized_at", "mode", "name", "scope", "slot", "uses", "writes")

    def __init__(self, name: str, mode: Mode, scope: Scope) -> None:
        self.name = name
        self.mode = mode
        self.scope = scope
        # Its index in the scope's context, or 0 for a Python local. A variable has a slot if
        # another function or a direct eval can see it, if it is a module's, or if it is a
        # parameter that a mapped arguments object aliases.
        self.slot = 0
        self.uses = 0  # How many `Identifier`s resolve to it.
        # Ascending offsets of the `Identifier`s that store to it, initialising ones included.
        # A plain parameter's own name and the name in a bare `var x` do not store.
        self.writes: list[int] = []
        # The offset at which its dead zone ends, or `ALWAYS` if it has none.
        self.initialized_at = ALWAYS


class Scope:
    __slots__ = (
        "body_start",
        "calls_eval",
        "children",
        "context_size",
        "depth",
        "extension",
        "forbids_arguments",
        "function_kind",
        "function_name",
        "functions",
        "global_functions_in_blocks",
        "global_lexicals",
        "has_parameter_expressions",
        "is_async",
        "is_heritage",
        "is_hoisted",
        "is_outline",
        "kind",
        "outer",
        "outer_functions",
        "outer_vars",
        "references",
        "start",
        "strict",
        "variables",
    )

    def __init__(self, kind: ScopeKind, outer: Scope | None, strict: bool, start: int = -1) -> None:
        self.kind = kind
        self.outer = outer
        self.strict = strict
        self.variables: dict[str, Variable] = {}
        # The declarations to instantiate on entry, in source order.
        self.functions: list[FunctionDeclaration] = []
        # 0 if no variable has a slot; otherwise their count plus one for the outer context.
        self.context_size = 0
        # A direct eval stands in this scope or in one inside it.
        self.calls_eval = False
        # Holds a `with` statement's object, or the variables that a sloppy direct eval adds.
        self.extension: Variable | None = None
        # A function expression's own name. Everything else in the function shadows it.
        self.function_name: Variable | None = None

        # A script's top-level names, and the `var`s and functions of a sloppy eval, are not
        # `variables`: they are declared at run time, in the global environment or the caller's.
        is_top = kind is ScopeKind.SCRIPT or kind is ScopeKind.EVAL
        self.outer_vars: dict[str, None] = {} if is_top else _NO_NAMES
        self.outer_functions: dict[str, None] = {} if is_top else _NO_NAMES  # Among those.
        self.global_lexicals: dict[str, Mode] = {} if is_top else _NO_NAMES
        # Annex B adds these to the `outer_vars` unless a global lexical has the name.
        self.global_functions_in_blocks: dict[str, None] = {} if is_top else _NO_NAMES

        # The rest serves scope analysis, of this code and of its direct evals.
        self.start = start
        self.body_start = -2  # The offset of the `{` of a function or a catch clause.
        self.depth = 0
        self.function_kind: FunctionKind | None = None
        self.is_async = False
        self.is_outline = False
        self.has_parameter_expressions = False
        self.forbids_arguments = False  # A class's initialiser or static block.
        self.is_heritage = False  # An empty scope that hides its class's private names.
        self.is_hoisted = False  # A declared function, callable before its text is reached.
        # Emptied once the references are resolved.
        self.references: list[Identifier] = []
        self.children: list[Scope] = []
