"""What a script threw, as a Python exception."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from shapeling.limits.stops import stops
from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorPair
from shapeling.objects.values import ConsString, Key, Value
from shapeling.runtime.coroutines.promises import JSPromise
from shapeling.runtime.errors.error_objects import JSErrorObject, create_error, thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.errors.messages import constructor_name, describe
from shapeling.runtime.errors.stack_traces import CallSite, format_stack, throw_sites
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.operations.conversions import to_string
from shapeling.syntax.source import ParseError
from shapeling.unicode.utf16 import from_utf16

from .callbacks import CallbackError
from .console import show_thrown
from .errors import JSError, JSSyntaxError
from .primitives import primitive_to_python

if TYPE_CHECKING:
    from .bridge import Bridge

__stops__ = "anywhere"

# Of the errors inside one, through `cause` and `errors`.
_MAX_INNER: Final = 100
_MAX_NESTING: Final = 20


def describe_abrupt(bridge: Bridge, abrupt: BaseException) -> JSError:
    """For an exception in `ABRUPT`. Call it in the frame that caught the exception."""
    return describe_thrown(bridge, thrown_value(bridge.realm, abrupt), throw_sites(abrupt))


@stops("never")
def describe_stop(stop: BaseException) -> str:
    """The frames of the script that a `Termination` has come out of, each after a line break."""
    return from_utf16(format_stack("", throw_sites(stop)))


def describe_rejection(bridge: Bridge, promise: JSPromise) -> JSError:
    origin = promise.origin_for(promise.result)
    return describe_thrown(bridge, promise.result, origin.sites if origin else [])


def describe_thrown(bridge: Bridge, value: Value, thrown_at: list[CallSite]) -> JSError:
    """`thrown_at` is for a value that has no stack of its own."""
    error = _describe_one(bridge, value, thrown_at)
    # The list grows meanwhile. Each has the values that it is inside, itself included.
    described: list[tuple[JSError, tuple[Value, ...]]] = [(error, (value,))]
    for outer, path in described:
        errors = []
        for key, inner in _inner_values(path[-1]):
            if isinstance(inner, JSObject) and inner in path:
                continue
            if len(described) > _MAX_INNER or len(path) > _MAX_NESTING:
                error.add_note("It holds more errors than are shown. Its `value` has them all.")
                return error
            described.append((each := _describe_one(bridge, inner, []), (*path, inner)))
            if key == "cause":
                outer.cause = each
            else:
                errors.append(each)
                outer.errors = errors
    return error


def _describe_one(bridge: Bridge, value: Value, thrown_at: list[CallSite]) -> JSError:
    if not isinstance(value, JSObject):
        error = JSError("", from_utf16(describe(value)), "", primitive_to_python(value))
    elif (early := getattr(value, "parse_error", None)) is not None:  # A module did not parse.
        return _locate(bridge, early, value)
    else:
        name, message, stack = (_read_text(value, key) for key in ("name", "message", "stack"))
        if name is None and message is None:
            message = show_thrown(value)
        elif name is None:
            name = from_utf16(constructor_name(value))
        error = JSError(name or "", message or "", stack or "", bridge.to_python(value))
    error.__cause__ = _python_cause(value)
    if thrown_at and not error.stack:
        error.stack = error._header + from_utf16(format_stack("", thrown_at))
    made_at = value.call_sites if isinstance(value, JSErrorObject) else []
    for site in (*made_at, *thrown_at):
        if site.shared is None or site.shared.is_library:
            continue
        if place := site.original() or site.location():
            error.filename, error.line, error.column = from_utf16(place[0]), *place[1:]
            break
    return error


def _inner_values(value: Value) -> Iterator[tuple[str, Value]]:
    """Its cause, an AggregateError's errors, and a SuppressedError's two."""
    errors = _own_value(value, "errors")
    is_suppression = isinstance(value, JSErrorObject) and value.has_own_property("suppressed")
    for key in ("cause", "error", "suppressed") if is_suppression else ("cause",):
        if (inner := _own_value(value, key)) is not None:
            yield key, inner
    count = errors.length if isinstance(errors, JSArray) else 0
    for index in range(min(count, _MAX_INNER + 1)):
        if (inner := _own_value(errors, index)) is not None:
            yield "errors", inner


def _own_value(holder: Value | None, key: Key) -> Value | None:
    """No getter or trap runs."""
    found = holder.find_own(key) if isinstance(holder, JSObject) and not holder.exotic else None
    if found is None or isinstance(found.value, AccessorPair):
        return None
    return found.read(holder, holder)  # type: ignore[arg-type]


def describe_syntax_error(bridge: Bridge, early: ParseError) -> JSSyntaxError:
    value = create_error(bridge.realm, "SyntaxError", early.message)
    value.stack = _syntax_stack(early)
    return _locate(bridge, early, value)


def _syntax_stack(early: ParseError) -> str:
    return f"{early.excerpt()}\nSyntaxError: {early.message}"


def _locate(bridge: Bridge, early: ParseError, value: JSObject) -> JSSyntaxError:
    message, stack = from_utf16(early.message), from_utf16(_syntax_stack(early))
    error = JSSyntaxError("SyntaxError", message, stack, bridge.to_python(value))
    error.filename = from_utf16(early.source.filename)
    error.line, error.column = early.source.locate(early.offset)
    return error


def _python_cause(value: Value | None) -> BaseException | None:
    """The callback's exception that the error stands for, or that its chain of causes leads to."""
    seen = set()
    while isinstance(value, JSObject) and value not in seen:
        if isinstance(value, CallbackError):
            return value.exception
        seen.add(value)
        value = _own_value(value, "cause")
    return None


def _read_text(error: JSObject, key: str) -> str | None:
    """A string property of a thrown object, whose getter may throw in turn."""
    try:
        value = error.get(key)
    except ABRUPT:
        return None
    return from_utf16(to_string(value)) if isinstance(value, str | ConsString) else None
