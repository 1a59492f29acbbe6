"""https://webidl.spec.whatwg.org/#idl-DOMException"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_DELETE, DONT_ENUM, READ_ONLY
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.error_objects import JSErrorObject, record_stack
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string

from .interfaces import Interface

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

# The constant of each legacy code from 1 up, and the name of the error that has it.
_LEGACY: Final = (
    ("INDEX_SIZE", "IndexSizeError"),
    ("DOMSTRING_SIZE", None),
    ("HIERARCHY_REQUEST", "HierarchyRequestError"),
    ("WRONG_DOCUMENT", "WrongDocumentError"),
    ("INVALID_CHARACTER", "InvalidCharacterError"),
    ("NO_DATA_ALLOWED", None),
    ("NO_MODIFICATION_ALLOWED", "NoModificationAllowedError"),
    ("NOT_FOUND", "NotFoundError"),
    ("NOT_SUPPORTED", "NotSupportedError"),
    ("INUSE_ATTRIBUTE", "InUseAttributeError"),
    ("INVALID_STATE", "InvalidStateError"),
    ("SYNTAX", "SyntaxError"),
    ("INVALID_MODIFICATION", "InvalidModificationError"),
    ("NAMESPACE", "NamespaceError"),
    ("INVALID_ACCESS", "InvalidAccessError"),
    ("VALIDATION", None),
    ("TYPE_MISMATCH", "TypeMismatchError"),
    ("SECURITY", "SecurityError"),
    ("NETWORK", "NetworkError"),
    ("ABORT", "AbortError"),
    ("URL_MISMATCH", "URLMismatchError"),
    ("QUOTA_EXCEEDED", "QuotaExceededError"),
    ("TIMEOUT", "TimeoutError"),
    ("INVALID_NODE_TYPE", "InvalidNodeTypeError"),
    ("DATA_CLONE", "DataCloneError"),
)
_CODES: Final = {name: code for code, (_, name) in enumerate(_LEGACY, 1)}


class JSDOMException(JSErrorObject):
    __slots__ = ("message", "name")
    message: str
    name: str


interface = Interface("DOMException", 0, JSDOMException, "Error.prototype")
interface.attribute("name", lambda error: error.name)
interface.attribute("message", lambda error: error.message)
interface.attribute("code", lambda error: _CODES.get(error.name, 0))
for _code, (_constant, _) in enumerate(_LEGACY, 1):
    for _holder in (interface, interface.constructor):
        _holder.value(f"{_constant}_ERR", _code, READ_ONLY | DONT_DELETE)


@interface.constructor.construct
def construct_dom_exception(
    callee: Builtin,
    new_target: JSCallable,
    message: Value = undefined,
    name: Value = undefined,
    *_: Value,
) -> JSObject:
    error = interface.new(new_target)
    error.message = "" if message is undefined else to_string(message)
    if isinstance(name, JSObject):
        options, name = name, name.get("name")
        if options.has_property("cause"):
            error.add_property("cause", options.get("cause"), DONT_ENUM)
    error.name = "Error" if name is undefined else to_string(name)
    record_stack(callee.realm, error, above=new_target)
    return error


def create_dom_exception(realm: Realm, name: str, message: str) -> JSDOMException:
    error = interface.new(realm)
    error.name, error.message = name, message
    record_stack(realm, error)
    return error


def dom_exception(realm: Realm, name: str, message: str) -> Throw:
    return Throw(create_dom_exception(realm, name, message))
