"""Python callables as JavaScript functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from shapeling.limits.cpython.signals import is_from_signal_handler
from shapeling.objects.named import add_named
from shapeling.objects.object import allocate
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import Value
from shapeling.runtime.errors.error_objects import JSErrorObject, record_stack
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.unicode.utf16 import to_utf16

from .arguments import count_parameters
from .errors import JSError, LimitError
from .handles import Handle
from .tracebacks import trim

if TYPE_CHECKING:
    from .bridge import Bridge

__stops__ = "anywhere"

T = TypeVar("T")


class CallbackError(JSErrorObject):
    """The Error that a script sees for a Python exception, which it has no way to reach."""

    __slots__ = ("exception",)
    exception: BaseException


def call_python(bridge: Bridge, function: Callable[[], T]) -> T:
    """Run the host's code in the middle of a script, for which its exception is a throw."""
    try:
        return bridge.call_host(function, bridge.realm.agent.caller)
    except (RecursionError, MemoryError, LimitError):
        raise
    except Exception as exception:
        if is_from_signal_handler(exception):
            raise
        raise Throw(error_from_exception(bridge, exception)) from None


def guard_hook(bridge: Bridge, hook: Callable[..., Any] | None) -> Callable[..., Any] | None:
    """A hook that takes Python values, but whose exceptions are a callback's."""
    if hook is None:
        return None
    return lambda *arguments: call_python(bridge, lambda: hook(*arguments))


def create_callback(
    bridge: Bridge,
    function: Callable[..., Any],
    convert_result: Callable[[object, str], Value] | None = None,
) -> Builtin:
    """As in JavaScript, arguments beyond those that the function takes are dropped."""
    required, most = count_parameters(function)
    subject = callback_subject(function)
    convert = convert_result or bridge.from_python

    def callback(callee: Builtin, this: Value, *arguments: Value) -> Value:
        values = [bridge.to_python(argument) for argument in arguments[:most]]
        return call_python(bridge, lambda: convert(function(*values), subject))

    return bridge.realm.create_function(callback, to_utf16(_name_of(function)), required)


def callback_subject(function: object) -> str:
    """What a refusal calls its result."""
    return f"{_name_of(function) or 'callback'}(...)"


def _name_of(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if type(name) is str and name != "<lambda>" else ""


def error_from_exception(bridge: Bridge, exception: BaseException) -> Value:
    """An object that this context threw through the callback goes on as itself."""
    value = exception.value if isinstance(exception, JSError) else None
    if isinstance(value, Handle) and value._bridge is bridge:
        return bridge.from_python(value)
    error = allocate(CallbackError, bridge.realm.intrinsics["Error.prototype"], 1)
    trim(exception)
    error.exception = exception
    message = f"{type(exception).__name__}: {exception}".removesuffix(": ")
    add_named(error, "message", to_utf16(message), DONT_ENUM)
    record_stack(bridge.realm, error)
    return error
