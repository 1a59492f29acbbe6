"""Python callables as JavaScript functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from shapeling.objects.named import add_named
from shapeling.objects.object import allocate
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import Value
from shapeling.runtime.errors import JSErrorObject, record_stack
from shapeling.runtime.exceptions import Throw
from shapeling.runtime.functions import Builtin
from shapeling.unicode.utf16 import to_utf16

from .errors import JSError
from .handles import Handle

if TYPE_CHECKING:
    from .bridge import Bridge


class CallbackError(JSErrorObject):
    """The Error that a script sees for a Python exception, which it has no way to reach."""

    __slots__ = ("exception",)
    exception: Exception


def create_callback(bridge: Bridge, function: Callable[..., Any]) -> Builtin:
    """As in JavaScript, arguments beyond those that the function takes are dropped."""
    from inspect import iscoroutinefunction

    if iscoroutinefunction(function):
        raise TypeError("cannot pass a Python coroutine function to JavaScript")
    required, most = _count_parameters(function)

    def call_python(callee: Builtin, this: Value, *arguments: Value) -> Value:
        try:
            return bridge.from_python(function(*map(bridge.to_python, arguments[:most])))
        except (RecursionError, MemoryError):
            raise
        except Exception as exception:
            raise Throw(_thrown_value(bridge, exception)) from None

    name = getattr(function, "__name__", "")
    name = to_utf16(name) if type(name) is str and name != "<lambda>" else ""
    return bridge.realm.create_function(call_python, name, required)


def _count_parameters(function: Callable[..., Any]) -> tuple[int, int | None]:
    """How many positional arguments it needs, and how many it takes if there is a known limit."""
    from inspect import Parameter, signature

    try:
        parameters = signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):
        return 0, None
    positional = [each for each in parameters if each.kind < Parameter.VAR_POSITIONAL]
    required = sum(each.default is Parameter.empty for each in positional)
    is_variadic = any(each.kind is Parameter.VAR_POSITIONAL for each in parameters)
    return required, None if is_variadic else len(positional)


def _thrown_value(bridge: Bridge, exception: Exception) -> Value:
    """An object that this context threw through the callback goes on as itself."""
    value = exception.value if isinstance(exception, JSError) else None
    if isinstance(value, Handle) and value._bridge is bridge:
        return bridge.from_python(value)
    error = allocate(CallbackError, bridge.realm.intrinsics["Error.prototype"], 1)
    error.exception = exception
    message = f"{type(exception).__name__}: {exception}".removesuffix(": ")
    add_named(error, "message", to_utf16(message), DONT_ENUM)
    record_stack(bridge.realm, error)
    return error
