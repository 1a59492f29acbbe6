"""https://nodejs.org/api/util.html#custom-inspection-functions-on-objects"""

from __future__ import annotations

from typing import Final

from shapeling.objects.function import JSCallable
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.values import INFINITY, Symbol, Value, null, undefined
from shapeling.runtime.errors.messages import get_data_property
from shapeling.runtime.operations.objects import call

from ..registry import library_module
from .labels import prototypes_of
from .options import Options

__stops__ = "anywhere"

_KEY: Final = "nodejs.util.inspect.custom"


def custom_view(value: Value, target: JSObject, depth: float, options: Options) -> Value:
    """What an object would be shown as, which may be itself. `target` is it without proxies."""
    keys = (
        key
        for holder in (target, *prototypes_of(target))
        for key in own_named(holder)
        if type(key) is Symbol and key.registered and key.description == _KEY
    )
    key = next(keys, None)
    method = undefined if key is None else target.get(key)
    constructor = get_data_property(target, "constructor")
    if not isinstance(method, JSCallable) or (
        isinstance(constructor, JSObject) and get_data_property(constructor, "prototype") is target
    ):
        return value
    realm = method.function_realm()
    inspect = library_module(realm, "support/inspect").get("inspect")
    if method is inspect:
        return value
    levels = null if depth == INFINITY else depth
    return call(method, value, levels, options.for_script(realm), inspect)
