"""Running source text: scripts, eval code, dynamic functions and the bodies of modules."""

from __future__ import annotations

from collections.abc import Generator, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.syntax.nodes import Program
from shapeling.syntax.scopes import Scope
from shapeling.syntax.source import Goal, ParseError, Source

from .errors.call_sites import ANONYMOUS, CallSite
from .errors.exceptions import PendingError, syntax_error
from .errors.stack_traces import running_site
from .functions.closures import SharedFunctionInfo, start_module
from .functions.function_objects import JSFunction
from .operations.conversions import to_string
from .operations.long_strings import require_string_length
from .operations.objects import get_prototype_from_constructor

if TYPE_CHECKING:
    from .environments.global_environment import GlobalEnvironment
    from .realm import Realm

__stops__ = "anywhere"

# The variables of one scope that closures can see. Item 0 is the context around it.
Context: TypeAlias = list[Any]


class Script:
    """One source text as loaded into one realm."""

    __slots__ = (
        "environment",
        "eval_origin",
        "module",
        "referrer_name",
        "scope",
        "source",
        "source_map",
        "source_url",
        "trees",
    )

    def __init__(
        self, program: Program, environment: GlobalEnvironment, module: Any = None
    ) -> None:
        self.environment = environment  # The realm's, unless it is part of the host's library.
        self.source = program.source
        self.source_url = program.source_url  # The script chooses it, so it is only ever shown.
        self.source_map: Any = None  # What the realm's `source_maps` has found out.
        self.referrer_name = program.source.filename  # What `import()` resolves against.
        self.eval_origin: CallSite | None = None  # Where it was made from a string, if it was.
        self.scope = program.scope
        self.module = module
        self.trees: Any = None  # The compiler's.

    @property
    def name(self) -> str:
        """The file that stack traces give."""
        return self.source.filename if self.module is None else self.module.url


def _instantiate(
    realm: Realm,
    program: Program,
    context: Context,
    name: str = "",
    module: Any = None,
    environment: GlobalEnvironment | None = None,
) -> JSFunction:
    script = Script(program, environment or realm.global_environment, module)
    literal = realm.compiler.load(program, script)
    return SharedFunctionInfo(realm, script, literal, name).instantiate(context)


def _run(function: JSFunction) -> Any:
    return function.call(function, undefined)


def run_script(realm: Realm, program: Program) -> Value:
    value: Value = _run(_instantiate(realm, program, []))
    realm.compiler.save(program)
    return value


def evaluate_script(realm: Realm, source: Source) -> Value:
    return run_script(realm, realm.compiler.parse(source, "script"))


def instantiate_module(realm: Realm, program: Program, module: Any) -> Generator[Any, Any, Any]:
    """The module's body. It first yields its context, and from then on what it awaits."""
    return start_module(_instantiate(realm, program, [], module=module))  # type: ignore[no-any-return]


def compile_commonjs(
    realm: Realm, source: Source, environment: GlobalEnvironment | None = None
) -> JSFunction:
    """The module as a function of `exports`, `require`, `module`, `__filename` and `__dirname`."""
    return _instantiate(
        realm, realm.compiler.parse(source, "commonjs"), [], environment=environment
    )


def _parse(realm: Realm, text: str, goal: Goal, detail: Hashable) -> Program:
    if not realm.can_compile_strings:
        raise PendingError("EvalError", "Code generation from strings disallowed for this context")
    try:
        return realm.compiler.parse(Source(text, ANONYMOUS), goal, detail)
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
    program = _parse(realm, to_string(text), "eval", scope)
    function = _instantiate(realm, program, context or [], "eval")
    function.shared.script.eval_origin = running_site()
    if caller is not None:
        function.shared.script.referrer_name = caller.script.referrer_name
    return _run(function)  # type: ignore[no-any-return]


def create_dynamic_function(
    realm: Realm, prefix: str, arguments: Sequence[Value], new_target: JSCallable | None
) -> JSObject:
    """https://tc39.es/ecma262/#sec-createdynamicfunction"""
    texts = [to_string(argument) for argument in arguments]
    require_string_length(sum(map(len, texts)), texts)
    *parameters, body = texts or [""]
    head = f"{prefix} anonymous({','.join(parameters)}\n) "
    program = _parse(realm, f"{head}{{\n{body}\n}}", "function", len(head))
    function = _instantiate(realm, program, [], "anonymous")
    function.shared.script.eval_origin = running_site()
    if new_target is not None:
        literal = function.shared.literal
        family = "Async" * literal.is_async + "Generator" * literal.is_generator + "Function"
        function.set_prototype_of(get_prototype_from_constructor(new_target, f"{family}.prototype"))
    return function
