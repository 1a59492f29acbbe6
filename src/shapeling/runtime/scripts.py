"""Running source text: scripts, eval code, dynamic functions and the bodies of modules."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.syntax.nodes import ExpressionStatement, Function, Program
from shapeling.syntax.parse import parse_dynamic_function, parse_eval, parse_script
from shapeling.syntax.scopes import Scope
from shapeling.syntax.source import ParseError, Source

from .closures import SharedFunctionInfo
from .conversions import to_string
from .exceptions import syntax_error
from .operations import get_prototype_from_constructor

if TYPE_CHECKING:
    from .realm import Realm

# The variables of one scope that closures can see. Item 0 is the context around it.
Context: TypeAlias = list[Any]


class Script:
    """One source text as loaded into one realm."""

    __slots__ = ("module", "source")

    def __init__(self, source: Source, module: Any = None) -> None:
        self.source = source
        self.module = module


def _run(realm: Realm, program: Program, script: Script, context: Context, name: str = "") -> Any:
    function = SharedFunctionInfo(realm, script, program, name).instantiate(context)
    return function.shared.compile("call")(function, undefined)


def run_script(realm: Realm, program: Program) -> Value:
    return _run(realm, program, Script(program.source), [])  # type: ignore[no-any-return]


def evaluate_script(realm: Realm, source: Source) -> Value:
    return run_script(realm, parse_script(source))


def instantiate_module(realm: Realm, program: Program, script: Script) -> Generator[Any, Any, Any]:
    """The module's body. It first yields its context, and from then on what it awaits."""
    return _run(realm, program, script, [])  # type: ignore[no-any-return]


def _parse(parser: Callable[..., Program], *arguments: object) -> Program:
    try:
        return parser(*arguments)
    except ParseError as error:
        raise syntax_error(error.message) from None


def perform_eval(
    realm: Realm,
    text: Value,
    caller: SharedFunctionInfo | None = None,
    scope: Scope | None = None,
    context: Context | None = None,
) -> Value:
    """https://tc39.es/ecma262/#sec-performeval. A direct eval says where it stands."""
    if not isinstance(text, str | ConsString):
        return text
    # `import()` in eval code resolves against the caller's file.
    filename = "<anonymous>" if caller is None else caller.script.source.filename
    program = _parse(parse_eval, Source(to_string(text), filename), scope)
    return _run(realm, program, Script(program.source), context or [], "eval")  # type: ignore[no-any-return]


def create_dynamic_function(
    realm: Realm, prefix: str, arguments: Sequence[Value], new_target: JSCallable | None
) -> JSObject:
    """https://tc39.es/ecma262/#sec-createdynamicfunction"""
    *parameters, body = [to_string(argument) for argument in arguments] or [""]
    program = _parse(parse_dynamic_function, prefix, ",".join(parameters), body)
    statement = program.body[0]
    assert isinstance(statement, ExpressionStatement)
    node = statement.expression
    assert isinstance(node, Function)
    function = SharedFunctionInfo(realm, Script(program.source), node, node.name).instantiate([])
    if new_target is not None:
        default = "Async" * node.is_async + "Generator" * node.is_generator + "Function.prototype"
        function.set_prototype_of(get_prototype_from_constructor(new_target, default))
    return function
