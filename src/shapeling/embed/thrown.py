"""What a script threw, as a Python exception."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value
from shapeling.runtime.errors.error_objects import create_error
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.errors.messages import constructor_name, describe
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


def describe_thrown(bridge: Bridge, value: Value) -> JSError:
    if not isinstance(value, JSObject):
        return JSError("", from_utf16(describe(value)), "", primitive_to_python(value))
    if (early := getattr(value, "parse_error", None)) is not None:  # A module did not parse.
        return _locate(bridge, early, value)
    name, message, stack = (_read_text(value, key) for key in ("name", "message", "stack"))
    if name is None and message is None:
        message = show_thrown(value)
    elif name is None:
        name = from_utf16(constructor_name(value))
    error = JSError(name or "", message or "", stack or "", bridge.to_python(value))
    error.__cause__ = _python_cause(value)
    return error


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


def _python_cause(value: object) -> BaseException | None:
    """The callback's exception that the error stands for, or that its chain of causes leads to."""
    seen = set()
    while isinstance(value, JSObject) and not value.exotic and value not in seen:
        if isinstance(value, CallbackError):
            return value.exception
        seen.add(value)
        found = value.find_own("cause")
        value = None if found is None else found.value
    return None


def _read_text(error: JSObject, key: str) -> str | None:
    """A string property of a thrown object, whose getter may throw in turn."""
    try:
        value = error.get(key)
    except ABRUPT:
        return None
    return from_utf16(to_string(value)) if isinstance(value, str | ConsString) else None
