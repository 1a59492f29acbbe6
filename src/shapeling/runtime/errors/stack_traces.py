"""JavaScript stack traces, read off Python's own frames.

Every function, compiled or built in, has its function object as a first parameter named
`callee`. Nothing is recorded until an error is made.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import dropwhile, islice
from types import FrameType
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeGuard, TypeVar

from shapeling.limits.stops import SCRIPT_PATH
from shapeling.objects.function import JSCallable
from shapeling.objects.values import Value, null, undefined
from shapeling.syntax.nodes import FunctionKind

from ..agent import Agent
from ..functions.closures import STATIC_INITIALIZER, SharedFunctionInfo
from ..functions.function_objects import Builtin, JSFunction, JSSloppyFunction
from .async_frames import async_sites
from .call_sites import CallSite as CallSite
from .messages import get_data_property

if TYPE_CHECKING:
    from ..interpreter.activations import Activation
    from ..realm import Realm

__stops__ = "anywhere"

F = TypeVar("F", bound=Callable[..., Any])
SiteMaker: TypeAlias = Callable[[Mapping[str, Any]], CallSite | None]

# The globals of code that is not JavaScript's have a function of this name, which makes a site
# from a code object and an instruction.
FOREIGN_SITE: Final = "__call_site__"
_MAX_THROW_SITES: Final = 10
_RUN_JOBS: Final = Agent.run_jobs.__code__

_hidden_behaviors: set[object] = set()
_site_makers: dict[int, SiteMaker] = {}  # By the `id` of a code object: hashing one is slow.


def hidden_from_traces(behavior: F) -> F:
    """Marks a built-in that has no line in a stack trace, such as one that forwards a call."""
    _hidden_behaviors.add(behavior)
    return behavior


def traced_as(make_site: SiteMaker) -> Callable[[F], F]:
    """Marks a function that does the work of a call. `make_site` gets its local variables."""

    def mark(function: F) -> F:
        _site_makers[id(function.__code__)] = make_site
        return function

    return mark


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


def _activation(frame: FrameType) -> Activation | None:
    """The interpreted call, if this is the frame of the stub that runs it."""
    is_stub = "__shared__" in frame.f_globals and "activation" in frame.f_code.co_varnames
    return frame.f_locals.get("activation") if is_stub else None


def _is_script(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(SCRIPT_PATH) or _activation(frame) is not None


def _callee(frame: FrameType) -> Any:
    if frame.f_code.co_varnames[:1] != ("callee",):
        return None
    is_forwarding = "__shared__" in frame.f_globals and not _is_script(frame)
    return None if is_forwarding else frame.f_locals.get("callee")


def is_listed(callee: object) -> TypeGuard[Builtin]:
    """Whether it is a built-in that has a line in a stack trace."""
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
    frames = _python_frames(exception)
    if not limit >= 1 or not (above is None or any(_callee(each) is above for each, _ in frames)):
        return []
    return list(islice(_call_sites(frames, above), int(min(limit, sys.maxsize))))


def throw_sites(exception: BaseException | None) -> list[CallSite]:
    """For what has no stack of its own: where `exception` was raised, or else the script is."""
    return capture_sites(_MAX_THROW_SITES, exception=exception)


def _call_sites(frames: Iterator[tuple[FrameType, int]], last: object) -> Iterator[CallSite]:
    """The synchronous frames and then the async ones. `last` is the function before them."""
    part: tuple[FrameType, int] | None = None
    inner = job = None
    for frame, instruction in frames:
        code = frame.f_code
        if "__shared__" in frame.f_globals:
            site = None
            if code.co_filename.startswith(SCRIPT_PATH):
                # An outlined part gives the position, and the function around it the rest.
                part = part or (frame, instruction)
                if code.co_varnames[:1] == ("callee",):
                    site = CallSite.of_frame(frame, *part)
            elif (activation := _activation(frame)) is not None:
                site = CallSite.of_activation(activation, part)
            if site is not None:
                if not _is_static_block(last):
                    yield site
                last, part = site.function, None
        elif FOREIGN_SITE in frame.f_globals:
            yield frame.f_globals[FOREIGN_SITE](code, instruction)
            last = None
        elif code is _RUN_JOBS:
            job = job or inner
        elif code.co_varnames[:1] == ("callee",) or id(code) in _site_makers:
            if (native := _native_site(frame, last)) is not None:
                yield native
                last = native.function
        inner = frame
    if job is not None:
        yield from async_sites(job.f_locals.get("self"))


def _is_static_block(function: Any) -> bool:
    """V8 runs a static block as a part of its caller, the class's static initialiser."""
    return (
        isinstance(function, JSFunction)
        and function.shared.name == STATIC_INITIALIZER
        and function.shared.literal.kind is FunctionKind.METHOD
        and function.shared.literal.is_class_part
    )


def _native_site(frame: FrameType, last: object) -> CallSite | None:
    """A built-in may hand its `callee` on to helpers, and so have several frames in a row."""
    if (make_site := _site_makers.get(id(frame.f_code))) is not None:
        site = make_site(frame.f_locals)
        return None if site is None or site.function is last else site
    callee = _callee(frame)
    if callee is last or not is_listed(callee):
        return None
    while (outer := frame.f_back) and "__shared__" not in outer.f_globals:
        if _callee(outer) is not callee:
            break
        frame = outer
    return CallSite.of_frame(frame, frame, 0)


def running_site() -> CallSite:
    """The place of the innermost script code, which keeps none of its values alive."""
    for frame, instruction in _python_frames(None):
        if frame.f_code.co_filename.startswith(SCRIPT_PATH):
            shared = frame.f_globals["__shared__"]
            return CallSite(undefined, undefined, False, shared, frame.f_code, instruction)
        if (activation := _activation(frame)) is not None:
            shared = activation.routine.shared
            return CallSite(undefined, undefined, False, shared, None, activation.position)
    return CallSite(undefined, undefined)


def caller_of(function: JSFunction) -> Value:
    """The legacy `function.caller`. Only a sloppy function of the same realm is given away."""
    frames = (frame for frame, _ in _python_frames(None))
    callees = (_callee(each) for each in frames if _is_script(each))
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
