"""One frame of a stack trace, and how V8 spells it.

https://v8.dev/docs/stack-trace-api#appendix%3A-stack-trace-format
"""

from __future__ import annotations

from types import CodeType, FrameType
from typing import TYPE_CHECKING, ClassVar, Final, NamedTuple, Protocol

from shapeling.objects.values import Oddball, Value, undefined
from shapeling.syntax.source import Source

from ..functions.function_objects import debug_name
from .receivers import method_name, type_name

if TYPE_CHECKING:
    from ..functions.closures import SharedFunctionInfo
    from ..interpreter.activations import Activation
    from ..realm import Realm
    from ..scripts import Script

__stops__ = "anywhere"

ANONYMOUS: Final = "<anonymous>"


class OriginalPlace(NamedTuple):
    file: str
    line: int
    column: int


class SourceMapper(Protocol):
    """Tells what generated code was made from. Each method gives None if no source map says."""

    def original(self, script: Script, offset: int) -> OriginalPlace | None: ...

    def original_name(self, shared: SharedFunctionInfo) -> str | None: ...

    def original_source(self, script: Script, offset: int) -> Source | None: ...


class CallSite:
    """V8's CallSiteInfo. Names and places are worked out only when they are asked for.

    `shared` is None in a built-in. With no `code`, `instruction` is an offset in the source.
    """

    __slots__ = ("code", "function", "instruction", "is_construct", "receiver", "shared")
    is_async: ClassVar[bool] = False

    def __init__(
        self,
        function: Value,
        receiver: Value,
        is_construct: bool = False,
        shared: SharedFunctionInfo | None = None,
        code: CodeType | None = None,
        instruction: int = 0,
    ) -> None:
        self.function = function
        self.receiver = receiver
        self.is_construct = is_construct
        self.shared = shared
        self.code = code
        self.instruction = instruction

    @classmethod
    def of_frame(cls, frame: FrameType, innermost: FrameType, instruction: int) -> CallSite:
        """The position is that in `innermost`: the frame itself, or a part outlined from it."""
        variables = frame.f_locals
        receiver = variables.get("this")
        return cls(
            variables["callee"],
            undefined if receiver is None else receiver,
            frame.f_code.co_varnames[1:2] == ("new_target",),
            frame.f_globals.get("__shared__"),
            innermost.f_code,
            instruction,
        )

    @classmethod
    def of_activation(cls, activation: Activation, loop: tuple[FrameType, int] | None) -> CallSite:
        """`loop` is where a compiled loop of the function has got to, if one is running."""
        variables = activation.locals
        return cls(
            variables["callee"],
            undefined if variables["this"] is None else variables["this"],
            "new_target" in variables,
            activation.routine.shared,
            *((None, activation.position) if loop is None else (loop[0].f_code, loop[1])),
        )

    @property
    def realm(self) -> Realm:
        return self.function.realm  # type: ignore[union-attr, no-any-return]

    def position(self) -> int:
        """The offset in the source."""
        if self.shared is None:
            return 0
        if self.code is None:
            return self.instruction or self.shared.literal.start
        return self.shared.source_offset(self.code, self.instruction)

    def location(self) -> tuple[str, int, int] | None:
        """File, line and column, for the host. The file is neither a URL nor a script's choice."""
        if self.shared is None:
            return None
        source = self.shared.script.source
        return (source.filename, *source.locate(self.position()))

    def url(self) -> str | None:
        """Of code that is neither a script's nor a built-in's."""
        return None

    def original(self) -> OriginalPlace | None:
        """The place before it was compiled or bundled, if the realm follows source maps."""
        if self.shared is None or (maps := self.shared.realm.source_maps) is None:
            return None
        return maps.original(self.shared.script, self.position())

    def is_eval(self) -> bool:
        return self.shared is not None and self.shared.script.eval_origin is not None

    def is_strict(self) -> bool:
        return self.shared is None or self.shared.literal.strict

    def this(self) -> Value:
        """Sloppy code leaves its `this` as it was given, unless it uses it."""
        is_global = isinstance(self.receiver, Oddball) and not self.is_strict()
        return self.realm.global_object if is_global else self.receiver

    def is_toplevel(self) -> bool:
        if self.is_construct:
            return self.shared is None
        return isinstance(self.receiver, Oddball) or self.receiver is self.realm.global_object

    def is_method_call(self) -> bool:
        return not self.is_construct and not self.is_toplevel()

    def function_name(self) -> str:
        if not self.is_eval():
            return debug_name(self.function)
        assert self.shared is not None
        return (self.shared.debug_name and debug_name(self.function)) or "eval"

    def type_name(self) -> str:
        return type_name(self.realm, self.receiver) if self.is_method_call() else ""

    def method_name(self) -> str:
        """The property of the receiver that has the function, if that can be told."""
        this = self.this()
        return "" if isinstance(this, Oddball) else method_name(self.realm, this, self.function)

    def __str__(self) -> str:
        name, place = self.function_name(), ANONYMOUS
        if (shared := self.shared) is not None:
            place = _place(shared.script, self.position())
            if (maps := shared.realm.source_maps) and (original := self.original()):
                name, place = maps.original_name(shared) or name, "{}:{}:{}".format(*original)
        if self.is_construct:
            name = f"new {name or ANONYMOUS}"
        elif self.is_method_call():
            name = _method_call(self.type_name(), name, self.method_name())
        return "async " * self.is_async + (f"{name} ({place})" if name else place)


class AsyncCallSite(CallSite):
    """A function that is waiting at an `await`."""

    __slots__ = ()
    is_async = True


class CombinatorCallSite(AsyncCallSite):
    """`Promise.all` or the like, which is waiting for the promise at `index`."""

    __slots__ = ("index",)

    def __init__(self, function: Value, receiver: Value, index: int) -> None:
        super().__init__(function, receiver)
        self.index = index

    def position(self) -> int:
        return self.index

    def is_strict(self) -> bool:
        return False

    def __str__(self) -> str:
        return f"async Promise.{self.function_name()} (index {self.index})"


def _method_call(owner: str, function: str, method: str) -> str:
    if not function:
        return f"{owner}.{method or ANONYMOUS}"
    is_qualified = function != owner and function.replace("$", "_").isidentifier()
    text = f"{owner}.{function}" if is_qualified else function
    if not method or function == method or function.endswith((f".{method}", f" {method}")):
        return text
    return f"{text} [as {method}]"


def locate(script: Script, offset: int) -> tuple[int, int]:
    """A line and a column. A script that names itself is part of no longer file."""
    return (
        Source.locate(script.source, offset) if script.source_url else script.source.locate(offset)
    )


def _place(script: Script, offset: int) -> str:
    name = script.source_url or script.name or ANONYMOUS
    if script.eval_origin is not None and not script.source_url:
        name = f"{format_eval_origin(script)}, {ANONYMOUS}"
    return "{}:{}:{}".format(name, *locate(script, offset))


def format_eval_origin(script: Script) -> str:
    """Where evaluated code came from, through each evaluation that led to it."""
    callers = []
    place = script.source_url
    while not place and (origin := script.eval_origin) is not None:
        if origin.shared is None:  # The host called `eval`, as a promise's handler say.
            place = f"eval at {ANONYMOUS}"
            break
        callers.append(f"eval at {origin.shared.debug_name or ANONYMOUS} (")
        script = origin.shared.script
        if script.eval_origin is None:
            place = "{}:{}:{}".format(script.name, *Source.locate(script.source, origin.position()))
        else:
            place = script.source_url
    return "".join(callers) + place + ")" * len(callers)
