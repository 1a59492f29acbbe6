"""The CallSite objects that `Error.prepareStackTrace` is given.

https://v8.dev/docs/stack-trace-api#customizing-stack-traces
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from shapeling.objects.object import JSObject
from shapeling.objects.properties import CONSTANT
from shapeling.objects.values import Value, null, undefined
from shapeling.runtime.errors.call_sites import (
    CallSite,
    CombinatorCallSite,
    format_eval_origin,
    locate,
)
from shapeling.runtime.errors.error_objects import JSCallSite
from shapeling.runtime.errors.exceptions import PendingError, type_error
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_object
from shapeling.syntax.nodes import FunctionKind
from shapeling.unicode.utf16 import from_utf16

__stops__ = "anywhere"

call_site_prototype = Intrinsic("CallSitePrototype")
call_site_constructor = Constructor("CallSite", 0, call_site_prototype)


@call_site_constructor.call
@call_site_constructor.construct
def construct_call_site(callee: Builtin, *_: Value) -> NoReturn:
    raise PendingError("Error", "Not supported")


def _coordinate(axis: int, offset_of: Callable[[CallSite], int]) -> Callable[[CallSite], Value]:
    def read(site: CallSite) -> Value:
        if site.shared is not None:
            return locate(site.shared.script, offset_of(site))[axis]
        return (1, site.position() + 1)[axis] if site.url() else null

    return read


def _function_start(site: CallSite) -> int:
    """A constructor's text is its whole class, but V8 gives the place of the word."""
    assert site.shared is not None
    literal = site.shared.literal
    if literal.kind not in (FunctionKind.BASE_CONSTRUCTOR, FunctionKind.DERIVED_CONSTRUCTOR):
        return literal.start
    text = site.shared.script.source.text
    return max(literal.start, text.rfind("constructor", literal.start, literal.scope_start))


def _eval_origin(site: CallSite) -> Value:
    return format_eval_origin(site.shared.script) if site.shared and site.is_eval() else undefined


def _file_name(site: CallSite) -> Value:
    if site.shared is None:
        return site.url() or null
    return undefined if site.is_eval() else site.shared.script.name


def _script_name_or_source_url(site: CallSite) -> Value:
    return (site.shared and site.shared.script.source_url) or _file_name(site)


def _script_hash(site: CallSite) -> Value:
    from hashlib import sha256

    if site.shared is None:
        return ""
    return sha256(
        from_utf16(site.shared.script.source.text).encode(errors="surrogatepass")
    ).hexdigest()


def _function(site: CallSite) -> Value:
    is_program = site.shared is not None and site.shared.literal.kind is None
    return undefined if is_program else site.function


def _this(site: CallSite) -> Value:
    return to_object(site.realm, site.this())


def _is_promise_all(site: CallSite) -> bool:
    return isinstance(site, CombinatorCallSite) and site.function_name() == "all"


_QUERIES: dict[str, Callable[[CallSite], Value]] = {
    "getColumnNumber": _coordinate(1, CallSite.position),
    "getEnclosingColumnNumber": _coordinate(1, _function_start),
    "getEnclosingLineNumber": _coordinate(0, _function_start),
    "getEvalOrigin": _eval_origin,
    "getFileName": _file_name,
    "getFunction": _function,
    "getFunctionName": lambda site: site.function_name() or null,
    "getLineNumber": _coordinate(0, CallSite.position),
    "getMethodName": lambda site: site.method_name() or null,
    "getPosition": lambda site: site.position(),
    "getPromiseIndex": lambda site: site.index if isinstance(site, CombinatorCallSite) else null,
    "getScriptNameOrSourceURL": _script_name_or_source_url,
    "getScriptHash": _script_hash,
    "getThis": _this,
    "getTypeName": lambda site: site.type_name() or null,
    "isAsync": lambda site: site.is_async,
    "isConstructor": lambda site: site.is_construct,
    "isEval": CallSite.is_eval,
    "isNative": lambda _: False,
    "isPromiseAll": _is_promise_all,
    "isToplevel": CallSite.is_toplevel,
    "toString": str,
}


def _declare(name: str, query: Callable[[CallSite], Value]) -> None:
    @call_site_prototype.method(name, length=0, attributes=CONSTANT)
    def method(callee: Builtin, this: Value, *_: Value) -> Value:
        if not isinstance(this, JSObject):
            raise incompatible_receiver(name, this)
        if not isinstance(this, JSCallSite):
            raise type_error(f"CallSite method {name} expects CallSite as receiver")
        return undefined if this.is_strict and query in (_function, _this) else query(this.site)


for _name, _query in _QUERIES.items():
    _declare(_name, _query)
