"""JavaScript stack traces, read off Python's own frames.

Every function, compiled or built in, has its function object as a first parameter named
`callee`. Nothing is recorded until an error is made.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, islice
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, TypeVar

from shapeling.limits.stops import SCRIPT_PATH
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Oddball, Value, null

from ..functions.function_objects import Builtin, JSFunction, JSSloppyFunction
from .messages import constructor_name, get_data_property

if TYPE_CHECKING:
    from ..functions.closures import SharedFunctionInfo
    from ..realm import Realm

__stops__ = "anywhere"

B = TypeVar("B", bound=Callable[..., Value])

_hidden_behaviors: set[object] = set()


def hidden_from_traces(behavior: B) -> B:
    """Marks a built-in that only forwards a call, and so has no line in a stack trace."""
    _hidden_behaviors.add(behavior)
    return behavior


class CallSite:
    """One frame. `shared` is None in a built-in."""

    __slots__ = ("code", "function", "instruction", "is_construct", "name", "receiver", "shared")

    def __init__(self, frame: FrameType, innermost: FrameType, instruction: int) -> None:
        variables = frame.f_locals
        self.shared: SharedFunctionInfo | None = frame.f_globals.get("__shared__")
        self.name: str = (self.shared or variables["callee"]).name
        self.function: Value | None = variables.get("callee")
        self.is_construct = frame.f_code.co_varnames[1:2] == ("new_target",)
        self.receiver: Value | None = variables.get("this")
        self.code: CodeType = innermost.f_code
        self.instruction = instruction

    def position(self) -> int:
        """The offset in the source."""
        return 0 if self.shared is None else self.shared.source_offset(self.code, self.instruction)

    def function_name(self) -> str:
        return self.name or (self.shared.inferred_name if self.shared else "")

    def location(self) -> tuple[str, int, int] | None:
        """File, line and column."""
        if self.shared is None:
            return None
        source = self.shared.script.source
        return (source.filename, *source.locate(self.position()))

    def type_name(self) -> str | None:
        receiver = self.receiver
        if receiver is None or isinstance(receiver, Oddball):
            return None
        if not isinstance(receiver, JSObject):
            return "String" if isinstance(receiver, str) else None
        if self.shared is not None and receiver is self.shared.realm.global_object:
            return None
        return constructor_name(receiver)

    def __str__(self) -> str:
        location = self.location()
        place = "<anonymous>" if location is None else "{}:{}:{}".format(*location)
        name = self.function_name()
        if self.is_construct:
            return f"new {name or '<anonymous>'} ({place})"
        type_name = self.type_name()
        if type_name is not None and not name.startswith((f"{type_name}.", "get ", "set ")):
            name = f"{type_name}.{name.rpartition('.')[2] or '<anonymous>'}"
        return f"{name} ({place})" if name else place


def _unwound_frames(exception: BaseException) -> list[tuple[FrameType, int]]:
    """The frames that an exception has left, innermost first, each where it first saw it."""
    frames: dict[FrameType, int] = {}
    traceback = exception.__traceback__
    while traceback is not None:
        frames[traceback.tb_frame] = traceback.tb_lasti
        traceback = traceback.tb_next
    return list(reversed(frames.items()))


def _python_frames(exception: BaseException | None) -> Iterator[tuple[FrameType, int]]:
    frame: FrameType | None = sys._getframe()
    if exception is not None and exception.__traceback__ is not None:
        yield from _unwound_frames(exception)
        frame = exception.__traceback__.tb_frame.f_back
    while frame is not None:
        yield frame, frame.f_lasti
        frame = frame.f_back


def _callee(frame: FrameType) -> Any:
    return frame.f_locals.get("callee") if frame.f_code.co_varnames[:1] == ("callee",) else None


def _is_listed(callee: object) -> bool:
    return (
        isinstance(callee, Builtin) and callee.name != "" and callee.call not in _hidden_behaviors
    )


def capture_stack(
    realm: Realm, above: JSCallable | None = None, exception: BaseException | None = None
) -> list[CallSite] | None:
    """The innermost frames, or None if `Error.stackTraceLimit` is not a number."""
    limit = get_data_property(realm.intrinsics["Error"], "stackTraceLimit")
    if type(limit) is not int and type(limit) is not float:
        return None
    return capture_sites(limit, above, exception)


def capture_sites(
    limit: float, above: JSCallable | None = None, exception: BaseException | None = None
) -> list[CallSite]:
    """At most `limit` of the innermost frames. Those from the call of `above` on are left out."""
    sites: list[CallSite] = []
    position = None
    last_builtin = None
    for frame, instruction in _python_frames(exception):
        if not len(sites) + 1 <= limit:
            break
        is_script = "__shared__" in frame.f_globals
        # Reading a frame's variables is slow, so a script's are left to its call site.
        callee = None if is_script and above is None else _callee(frame)
        if is_script:
            if not frame.f_code.co_filename.startswith(SCRIPT_PATH):
                continue  # The stub that compiles a function on its first call.
            # An outlined part gives the position, and the function around it the rest.
            position = position or (frame, instruction)
            if frame.f_code.co_varnames[:1] != ("callee",):
                continue
            last_builtin = None
        elif not _is_listed(callee) or callee is last_builtin:
            if callee is above:  # A class's default constructor, for one, has no code to show.
                above = None
            continue
        else:
            last_builtin = callee
        if above is None:
            sites.append(CallSite(frame, *(position or (frame, instruction))))
        elif callee is above:
            above, last_builtin = None, callee
        position = None
    return sites


def caller_of(function: JSFunction) -> Value:
    """The legacy `function.caller`. Only a sloppy function of the same realm is given away."""
    frames = (frame for frame, _ in _python_frames(None))
    callees = (_callee(each) for each in frames if each.f_code.co_filename.startswith(SCRIPT_PATH))
    above = dropwhile(lambda callee: callee is not function, filter(None, callees))
    caller = next(islice(above, 1, None), None)
    is_shown = isinstance(caller, JSSloppyFunction) and caller.shared.realm is function.shared.realm
    return caller if is_shown else null  # type: ignore[return-value]


def format_stack(header: str, sites: list[CallSite]) -> str:
    return "\n    at ".join([header, *map(str, sites)])


def _innermost_realm(frames: Iterable[tuple[FrameType, int]]) -> Realm | None:
    for frame, _ in frames:
        function = frame.f_globals.get("__shared__") or _callee(frame)
        realm: Realm | None = getattr(function, "realm", None)
        if realm is not None:
            return realm
    return None


def running_functions() -> Iterator[SharedFunctionInfo]:
    """The compiled functions on the stack, from the innermost out."""
    frames = (frame.f_globals for frame, _ in _python_frames(None))
    return (names["__shared__"] for names in frames if "__shared__" in names)


def running_realm() -> Realm | None:
    """The realm of the function that is running now."""
    return _innermost_realm(_python_frames(None))


def calling_realm() -> Realm | None:
    """The realm of the function that called the running one, which must be a script's."""
    frames = _python_frames(None)
    running = next(frame.f_globals for frame, _ in frames if "__shared__" in frame.f_globals)
    return _innermost_realm(each for each in frames if each[0].f_globals is not running)


def throwing_realm(exception: BaseException) -> Realm | None:
    """The realm of the function that was running when the exception was raised."""
    return _innermost_realm(_unwound_frames(exception))
