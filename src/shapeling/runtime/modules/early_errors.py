"""The errors that keep a module from running at all."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.object import allocate
from shapeling.objects.properties import DONT_ENUM
from shapeling.syntax.source import ParseError
from shapeling.unicode.utf16 import to_utf16

from ..errors.error_objects import JSErrorObject, error_header, record_stack
from ..errors.exceptions import Throw
from ..errors.stack_traces import format_stack

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


class JSEarlyError(JSErrorObject):
    """A SyntaxError that knows its place in a module."""

    __slots__ = ("parse_error",)
    parse_error: ParseError


def early_error(realm: Realm, cause: ParseError) -> Throw:
    error = allocate(JSEarlyError, realm.intrinsics["SyntaxError.prototype"], 1)
    error.add_property("message", cause.message, DONT_ENUM)
    error.parse_error = ParseError(cause.message, cause.source, cause.offset)  # No traceback.
    record_stack(realm, error)
    header = f"{to_utf16(cause.excerpt())}\n\n{error_header(error)}"
    error.stack = format_stack(header, error.call_sites)
    return Throw(error)
