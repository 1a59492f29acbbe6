"""Errors that carry a `code`, as Node's do."""

from __future__ import annotations

from itertools import dropwhile
from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Oddball, Value, undefined
from shapeling.runtime.errors.error_objects import create_error
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.errors.messages import constructor_name, describe, get_data_property, type_of
from shapeling.runtime.errors.stack_traces import CallSite, format_stack
from shapeling.runtime.exotics.proxies import JSProxy
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.objects import get_v
from shapeling.unicode.utf16 import to_utf16

from .formatting import format_primitive, inspect_value

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_LONGEST_SHOWN_STRING = 28


class CodedError(Exception):
    """An error for a script, in Python text and data. Any thread may raise one.

    `kind` is such as "TypeError". A binding's caller gets it as a throw.
    """

    def __init__(self, kind: str, code: str, message: str, /, **properties: object) -> None:
        super().__init__(message)
        self.kind = kind
        self.code = code
        self.message = message
        self.properties = properties


def _to_string_with_code(callee: Builtin, this: Value = undefined, *_: Value) -> Value:
    name, code, message = (
        to_string(get_v(callee.realm, this, key)) for key in ("name", "code", "message")
    )
    return f"{name} [{code}]: {message}"


for _kind in ("Error", "TypeError", "RangeError", "SyntaxError", "URIError"):
    _prototype = Intrinsic(f"Coded{_kind}Prototype", f"{_kind}.prototype")
    _prototype.method("toString", length=0)(_to_string_with_code)


def coded_error(realm: Realm, kind: str, code: str, message: str, /, **properties: Value) -> Throw:
    error = create_error(realm, kind, message)
    error.call_sites = list(dropwhile(_is_support, error.call_sites))
    if code.startswith("ERR_"):
        error.set_prototype_of(realm.intrinsics[f"Coded{kind}Prototype"])
        error.stack = format_stack(f"{kind} [{code}]: {message}", error.call_sites)
    # Node lists a system error's number first.
    first = {"errno": properties["errno"]} if "errno" in properties else {}
    for name, value in {**first, "code": code, **properties}.items():
        error.create_data_property(name, value)
    return Throw(error)


def _is_support(site: CallSite) -> bool:
    """Whether it is in the library's code that checks arguments and makes errors."""
    shared = site.shared
    return shared is not None and shared.script.source.filename.startswith("node:internal/support/")


def invalid_argument(realm: Realm, name: str, expected: str, value: Value) -> Throw:
    """`expected` is such as "of type string" or "an instance of Uint8Array"."""
    message = f'The "{name}" argument must be {expected}. Received {describe_received(value)}'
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


def describe_received(value: Value) -> str:
    if isinstance(value, Oddball):
        return value.name
    if isinstance(value, JSCallable):
        return f"function {describe(get_data_property(value, 'name'))}"
    while isinstance(value, JSProxy) and value.target is not None:
        value = value.target
    if isinstance(value, JSObject):
        if value.map.prototype_info.prototype is None:
            return to_utf16(inspect_value(value, depth=-1))
        return f"an instance of {constructor_name(value)}"
    if isinstance(value, str | ConsString) and len(value) > _LONGEST_SHOWN_STRING:
        value = describe(value)[: _LONGEST_SHOWN_STRING - 3] + "..."
    return f"type {type_of(value)} ({format_primitive(value)})"
