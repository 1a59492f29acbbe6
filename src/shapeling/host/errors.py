"""Errors that carry a `code`, as Node's do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Oddball, Value
from shapeling.runtime.errors.error_objects import create_error
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.errors.messages import constructor_name, describe, get_data_property, type_of
from shapeling.runtime.errors.stack_traces import format_stack

from .formatting import format_primitive

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_LONGEST_SHOWN_STRING = 28


def coded_error(realm: Realm, kind: str, code: str, message: str, **properties: Value) -> Throw:
    error = create_error(realm, kind, message)
    if code.startswith("ERR_"):
        error.stack = format_stack(f"{kind} [{code}]: {message}", error.call_sites)
    for name, value in {"code": code, **properties}.items():
        error.create_data_property(name, value)
    return Throw(error)


def invalid_argument(realm: Realm, name: str, expected: str, value: Value) -> Throw:
    """`expected` is such as "of type string" or "an instance of Uint8Array"."""
    message = f'The "{name}" argument must be {expected}. Received {_received(value)}'
    return coded_error(realm, "TypeError", "ERR_INVALID_ARG_TYPE", message)


def invalid_this(realm: Realm, interface: str) -> Throw:
    message = f'Value of "this" must be of type {interface}'
    return coded_error(realm, "TypeError", "ERR_INVALID_THIS", message)


def missing_arguments(realm: Realm, *names: str) -> Throw:
    listed = " and ".join(f'"{name}"' for name in names)
    message = f"The {listed} argument{'s' * (len(names) > 1)} must be specified"
    return coded_error(realm, "TypeError", "ERR_MISSING_ARGS", message)


def string_argument(realm: Realm, name: str, value: Value) -> str:
    if not isinstance(value, str | ConsString):
        raise invalid_argument(realm, name, "of type string", value)
    return describe(value)


def function_argument(realm: Realm, name: str, value: Value) -> JSCallable:
    if not isinstance(value, JSCallable):
        raise invalid_argument(realm, name, "of type function", value)
    return value


def _received(value: Value) -> str:
    if isinstance(value, Oddball):
        return value.name
    if isinstance(value, JSCallable):
        return f"function {describe(get_data_property(value, 'name'))}"
    if isinstance(value, JSObject):
        return f"an instance of {constructor_name(value)}"
    if isinstance(value, str | ConsString) and len(value) > _LONGEST_SHOWN_STRING:
        value = describe(value)[: _LONGEST_SHOWN_STRING - 3] + "..."
    return f"type {type_of(value)} ({format_primitive(value)})"
