"""https://html.spec.whatwg.org/multipage/webappapis.html#atob"""

from __future__ import annotations

import binascii
import re

from shapeling.limits.quota import reserve
from shapeling.objects.values import MAX_STRING_LENGTH, Value
from shapeling.runtime.errors.messages import invalid_string_length
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_string

from ..errors import missing_arguments
from .dom_exception import dom_exception

__stops__ = "anywhere"

functions = Intrinsic("Base64")


@functions.method("btoa", length=1)
def btoa(callee: Builtin, this: Value, data: Value | None = None, *_: Value) -> Value:
    if data is None:
        raise missing_arguments(callee.realm, "input")
    text = to_string(data)
    length = (len(text) + 2) // 3 * 4
    if length > MAX_STRING_LENGTH:
        raise invalid_string_length()
    reserve(length)
    try:
        return binascii.b2a_base64(text.encode("latin-1"), newline=False).decode()
    except UnicodeEncodeError:
        raise dom_exception(callee.realm, "InvalidCharacterError", "Invalid character") from None


@functions.method("atob", length=1)
def atob(callee: Builtin, this: Value, data: Value | None = None, *_: Value) -> Value:
    """https://infra.spec.whatwg.org/#forgiving-base64-decode"""
    if data is None:
        raise missing_arguments(callee.realm, "input")
    text = to_string(data)
    reserve(len(text))
    for space in "\t\n\f\r ":
        text = text.replace(space, "")
    if len(text) % 4 == 0:
        text = text.removesuffix("=").removesuffix("=")
    if re.search("[^A-Za-z0-9+/]", text):
        raise dom_exception(callee.realm, "InvalidCharacterError", "Invalid character")
    if len(text) % 4 == 1:
        message = "The string to be decoded is not correctly encoded."
        raise dom_exception(callee.realm, "InvalidCharacterError", message)
    return binascii.a2b_base64(text + "=" * (-len(text) % 4)).decode("latin-1")
