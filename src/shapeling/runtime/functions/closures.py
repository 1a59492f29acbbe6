"""What all closures of one function literal share, and how they are made and first run."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Generator, Hashable
from itertools import groupby
from operator import itemgetter
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, Final, Literal, Protocol, TypeAlias

from shapeling.objects.feedback import FeedbackVector, Site
from shapeling.objects.function import JSCallable
from shapeling.objects.named import add_named
from shapeling.objects.object import JSObject, allocate, instance_class
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.updater import SLACK
from shapeling.objects.values import Value, undefined
from shapeling.syntax.nodes import Function, FunctionKind, Program
from shapeling.syntax.outlines import TOP_LEVEL, FunctionLiteral
from shapeling.syntax.source import Goal, Source

from ..errors.exceptions import type_error
from ..operations.objects import get_prototype_from_constructor
from .function_objects import JSFunction, JSFunctionWithPrototype, JSSloppyFunction

if TYPE_CHECKING:
    from ..interpreter.activations import Activation, Routine
    from ..realm import Realm
    from ..scripts import Context, Script
    from ..sites.loops import LoopSite

__stops__ = "anywhere"

# The name of a class's static initialiser, and of each static block that it runs.
STATIC_INITIALIZER: Final = "<static_initializer>"


# The ways into a function. Each is compiled on its own.
Entry: TypeAlias = Literal["call", "construct"]


class Compiler(Protocol):
    natives: bool  # Whether `%Name(...)` is allowed.
    cache: bool  # Whether it uses the code cache.

    def parse(self, source: Source, goal: Goal, *details: Hashable) -> Program:
        """Raises `ParseError`. A cached program has no body, and is good only for running."""

    def load(self, program: Program, script: Script) -> FunctionLiteral:
        """Get ready to compile the program's functions. Returns the one that runs first."""

    def save(self, program: Program) -> None:
        """The top level has run, so its code is worth keeping."""

    def tree(self, shared: SharedFunctionInfo) -> Function | Program: ...

    def prepare(self, shared: SharedFunctionInfo, entry: Entry) -> Routine | None:
        """What the interpreter needs to run the function. None if it is to be compiled at once."""

    def compile(self, shared: SharedFunctionInfo, entry: Entry) -> None:
        """Give `shared.entries[entry]` code that suits the feedback so far."""

    def compile_loop(self, site: LoopSite, frame: dict[str, Any]) -> Callable[..., Any]:
        """A function that finishes a loop whose function has the locals in `frame`."""


class SharedFunctionInfo:
    __slots__ = (
        "body",
        "call",
        "compiled",
        "construct",
        "entries",
        "expected_fields",
        "feedback",
        "function_class",
        "inferred_name",
        "length",
        "line_tables",
        "literal",
        "name",
        "namespace",
        "offsets",
        "realm",
        "routine",
        "script",
    )

    def __init__(
        self,
        realm: Realm,
        script: Script,
        literal: FunctionLiteral,
        name: str = "",
        inferred_name: str = "",
        expected_fields: int = 0,
    ) -> None:
        self.realm = realm
        self.script = script
        self.literal = literal
        self.name = name
        self.inferred_name = inferred_name  # For stack traces, if the function has no name.
        self.expected_fields = expected_fields
        self.routine: Routine | None = None
        self.feedback = FeedbackVector(self._recompile)
        # The generated code's globals: its sites, constants and helpers.
        self.namespace: dict[str, Any] = {
            "__builtins__": script.environment.cells,
            "__shared__": self,
            "__stops__": "anywhere",
        }
        # By the file name of a piece of generated code, the source offset of each of its lines.
        self.offsets: dict[str, list[int]] = {}
        self.line_tables: dict[tuple[str, int], list[tuple[int, int, int | None]]] = {}
        self.compiled: set[Entry] = set()
        # The Python functions stay the same for life. Compiling swaps their code.
        self.body = FunctionType(_call_stub.__code__, self.namespace)
        self.entries: dict[Entry, FunctionType] = {"call": self.body}
        self.call: Callable[..., Any] = self.body
        self.construct: Callable[..., Any] | None = None
        self.length = literal.length
        self.function_class: Any = None
        kind = literal.kind
        is_class = kind in (FunctionKind.BASE_CONSTRUCTOR, FunctionKind.DERIVED_CONSTRUCTOR)
        if literal.is_async or literal.is_generator:
            self.call = _coroutine_behavior(literal)
        elif is_class or kind is FunctionKind.NORMAL:
            self.construct = FunctionType(_construct_stub.__code__, self.namespace)
            self.entries["construct"] = self.construct
            if is_class:
                self.call = _refuse_class_call

    @property
    def node(self) -> Function | Program:
        """The syntax tree. For cached code that takes a parse."""
        return self.realm.compiler.tree(self)

    @property
    def debug_name(self) -> str:
        """Eval code and dynamic functions have none, whatever their `name` says."""
        return "" if self.literal.key == TOP_LEVEL else self.name or self.inferred_name

    @property
    def is_library(self) -> bool:
        """Whether it is one of the host's built-ins that are written in JavaScript."""
        return self.script.environment is not self.realm.global_environment

    def link(self, name: str, make: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Make one of the function's globals."""
        made = make(self, *arguments)
        if isinstance(made, Site):
            self.feedback.slots[name] = made
        self.namespace[name] = made
        return made

    def activate(
        self, entry: Entry, callee: JSFunction, this: Value | None, arguments: tuple[Value, ...]
    ) -> Activation | None:
        """A call for the interpreter to run. None once there is compiled code for it instead."""
        routine = self.routine = self.routine or self.realm.compiler.prepare(self, entry)
        activation = None if routine is None else routine.activate(callee, this, arguments)
        if activation is None:
            self.compile(entry)
        return activation

    def compile(self, entry: Entry) -> None:
        self.realm.compiler.compile(self, entry)
        self.compiled.add(entry)

    def _recompile(self) -> None:
        if self.routine is not None:
            self.routine.budget = 0  # One of its loops is not as it was compiled for.
        try:
            for entry in self.compiled:
                self.realm.compiler.compile(self, entry)
        except RecursionError:
            pass  # The code that there is still works, and its slow paths will ask again.

    def instantiate(self, context: Context) -> JSFunction:
        """https://tc39.es/ecma262/#sec-ordinaryfunctioncreate"""
        function = (self.function_class or self._find_class())()
        function.elements = ()
        function.call = self.call
        function.shared = self
        function.context = context
        if self.construct is not None:
            function.construct = self.construct
        return function

    def _find_class(self) -> type[JSFunction]:
        literal = self.literal
        family = "Async" * literal.is_async + "Generator" * literal.is_generator + "Function"
        instance_type = JSFunction
        if self.construct is not None and not literal.strict:
            instance_type = JSSloppyFunction
        elif self.construct is not None or literal.is_generator:
            instance_type = JSFunctionWithPrototype
        key = (family, instance_type)
        realm = self.realm
        if key not in realm.data:
            realm.data[key] = instance_class(instance_type, realm.intrinsics[f"{family}.prototype"])
        self.function_class = realm.data[key]
        return self.function_class  # type: ignore[no-any-return]

    def create_prototype(self, function: JSFunction) -> JSObject:
        if self.literal.is_generator:
            parent = self.realm.intrinsics["Async" * self.literal.is_async + "GeneratorPrototype"]
            return allocate(JSObject, parent)
        prototype = self.realm.create_prototype(self.realm.intrinsics["Object.prototype"])
        add_named(prototype, "constructor", function, DONT_ENUM)
        return prototype

    def source_text(self) -> str:
        return self.script.source.text[self.literal.start : self.literal.end]

    def source_offset(self, code: CodeType, instruction: int) -> int:
        key = (code.co_filename, code.co_firstlineno)  # Hashing a code object is slow.
        table = self.line_tables.get(key)
        if table is None:
            runs = groupby(code.co_lines(), itemgetter(2))  # 3.11 has an entry per instruction.
            table = self.line_tables[key] = [next(run) for _, run in runs]
        line = table[bisect_right(table, instruction, key=itemgetter(0)) - 1][2]
        return self.literal.start if line is None else self.offsets[code.co_filename][line - 1]


# These run with a function's own namespace for their globals, so they use no global name.
# A stack trace finds an interpreted call by their `activation`.


def _call_stub(callee: JSFunction, this: Value, *arguments: Value) -> Any:
    activation = callee.shared.activate("call", callee, this, arguments)
    if activation is None:
        return callee.shared.entries["call"](callee, this, *arguments)
    return activation.run()


def _construct_stub(callee: JSFunction, new_target: JSCallable, *arguments: Value) -> Any:
    activation = callee.shared.activate("construct", callee, None, arguments)
    if activation is None:
        return callee.shared.entries["construct"](callee, new_target, *arguments)
    return activation.construct(new_target)


def _module_stub(activation: Activation) -> Generator[Any, Any, Any]:
    yield activation.run(0)
    return activation.run(1)


def start_module(function: JSFunction) -> Any:
    """A generator for the module's body."""
    shared = function.shared
    activation = shared.activate("call", function, undefined, ())
    if activation is None:
        return shared.body(function, undefined)
    return FunctionType(_module_stub.__code__, shared.namespace)(activation)


def _refuse_class_call(callee: JSFunction, *_: Value) -> Value:
    name = callee.shared.name
    if not name:
        raise type_error("Class constructors cannot be invoked without 'new'")
    raise type_error(f"Class constructor {name} cannot be invoked without 'new'")


def _coroutine_behavior(literal: FunctionLiteral) -> Callable[..., Value]:
    # Imported here because many programs have none of these.
    if not literal.is_async:
        from ..coroutines.generators import call_generator

        return call_generator
    if not literal.is_generator:
        from ..coroutines.async_functions import call_async_function

        return call_async_function
    from ..coroutines.async_generators import call_async_generator

    return call_async_generator


def allocate_receiver(new_target: JSCallable) -> JSObject:
    """A constructor's `this`, until `new_target.instance_class` lets compiled code make it."""
    prototype = get_prototype_from_constructor(new_target, "Object.prototype")
    if not isinstance(new_target, JSFunctionWithPrototype):
        return allocate(JSObject, prototype, SLACK)
    return new_target.allocate_instance(JSObject, prototype)
