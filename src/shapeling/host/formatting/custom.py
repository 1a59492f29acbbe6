"""https://nodejs.org/api/util.html#custom-inspection-functions-on-objects"""

from __future__ import annotations

from typing import Final

from shapeling.objects.function import JSCallable
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.values import INFINITY, Symbol, Value, null, undefined
from shapeling.runtime.errors.messages import get_data_property
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_boolean, to_number, to_string
from shapeling.unicode.utf16 import to_utf16

from . import inspect_value
from .labels import prototypes_of
from .layout import BREAK_LENGTH

__stops__ = "anywhere"

_KEY: Final = "nodejs.util.inspect.custom"


def custom_view(value: Value, target: JSObject, depth: float) -> Value:
    """What an object would be shown as, which may be itself. `target` is it without proxies."""
    keys = (
        key
        for holder in (target, *prototypes_of(target))
        for key in own_named(holder)
        if type(key) is Symbol and key.registered and key.description == _KEY
    )
    key = next(keys, None)
    method = undefined if key is None else get_data_property(target, key)
    constructor = get_data_property(target, "constructor")
    if not isinstance(method, JSCallable) or (
        isinstance(constructor, JSObject) and get_data_property(constructor, "prototype") is target
    ):
        return value
    realm = method.function_realm()
    levels = null if depth == INFINITY else depth
    options = realm.create_literal(
        ("depth", "colors", "breakLength", "stylize"),
        (levels, False, BREAK_LENGTH, realm.create_function(_stylize, "stylize", 2)),
    )
    return method.call(
        method, value, levels, options, realm.create_function(_inspect, "inspect", 2)
    )


def inspect_with_options(value: Value, options: Value, custom: bool) -> str:
    """`util.inspect(value, options)`. `custom` is the default of `customInspect`."""
    if not isinstance(options, JSObject):
        return inspect_value(value, custom=custom)
    depth, wants_custom = options.get("depth"), options.get("customInspect")
    return inspect_value(
        value,
        2 if depth is undefined else INFINITY if depth is null else to_number(depth),
        to_boolean(options.get("showHidden")),
        custom if wants_custom is undefined else to_boolean(wants_custom),
    )


def _stylize(callee: Builtin, this: Value, text: Value = undefined, *_: Value) -> Value:
    return to_string(text)


def _inspect(
    callee: Builtin, this: Value, value: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    return to_utf16(inspect_with_options(value, options, True))
