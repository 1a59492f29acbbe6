"""The CallSite objects that `Error.prepareStackTrace` is given.

https://v8.dev/docs/stack-trace-api#customizing-stack-traces
"""

from __future__ import annotations

from collections.abc import Callable

from shapeling.objects.properties import CONSTANT
from shapeling.objects.values import Value, null, undefined
from shapeling.runtime.errors.error_objects import JSCallSite
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.stack_traces import CallSite
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic

__stops__ = "anywhere"

call_site_prototype = Intrinsic("CallSitePrototype")


def _location_part(part: int) -> Callable[[CallSite], Value]:
    def read(site: CallSite) -> Value:
        location = site.location()
        return null if location is None else location[part]

    return read


def _method_name(site: CallSite) -> Value:
    is_method = site.type_name() is not None and not site.is_construct
    return (is_method and site.function_name().rpartition(".")[2]) or null


def _sloppy_only(site: CallSite, value: Value | None) -> Value:
    return (
        undefined if value is None or site.shared is None or site.shared.literal.strict else value
    )


_QUERIES: dict[str, Callable[[CallSite], Value]] = {
    "getColumnNumber": _location_part(2),
    "getEvalOrigin": lambda _: undefined,
    "getFileName": _location_part(0),
    "getFunction": lambda site: _sloppy_only(site, site.function),
    "getFunctionName": lambda site: site.function_name() or null,
    "getLineNumber": _location_part(1),
    "getMethodName": _method_name,
    "getPosition": lambda site: site.position(),
    "getPromiseIndex": lambda _: null,
    "getScriptNameOrSourceURL": _location_part(0),
    "getThis": lambda site: _sloppy_only(site, site.receiver),
    "getTypeName": lambda site: site.type_name() or null,
    # Traces hold the synchronous stack only, and eval code is a script like any other.
    "isAsync": lambda _: False,
    "isConstructor": lambda site: site.is_construct,
    "isEval": lambda _: False,
    "isNative": lambda _: False,
    "isPromiseAll": lambda _: False,
    "isToplevel": lambda site: not site.is_construct and site.type_name() is None,
    "toString": str,
}


def _declare(name: str, query: Callable[[CallSite], Value]) -> None:
    @call_site_prototype.method(name, length=0, attributes=CONSTANT)
    def method(callee: Builtin, this: Value, *_: Value) -> Value:
        if not isinstance(this, JSCallSite):
            raise type_error(f"CallSite method {name} expects CallSite as receiver")
        return query(this.site)


for _name, _query in _QUERIES.items():
    _declare(_name, _query)
