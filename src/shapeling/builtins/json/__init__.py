"""https://tc39.es/ecma262/#sec-json-object"""

from shapeling.objects.function import JSCallable
from shapeling.objects.named import change_prototype
from shapeling.objects.object import allocate
from shapeling.objects.properties import FROZEN
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import syntax_error
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_string

from .reading import parse_json, revive_json
from .stringifier import CIRCULAR_STRUCTURE, JsonStringifier, JSRawJson

__stops__ = "anywhere"

__all__ = ["CIRCULAR_STRUCTURE", "JsonStringifier"]


json_object = Intrinsic("JSON")
json_object.to_string_tag("JSON")


@json_object.method("parse", length=2)
def parse(
    callee: Builtin, this: Value, text: Value = undefined, reviver: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-json.parse"""
    if isinstance(reviver, JSCallable):
        return revive_json(callee.realm, to_string(text), reviver)
    return parse_json(callee.realm, to_string(text))


@json_object.method("stringify", length=3)
def stringify(
    callee: Builtin,
    this: Value,
    value: Value = undefined,
    replacer: Value = undefined,
    space: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-json.stringify"""
    return JsonStringifier(callee.realm, replacer, space).stringify(value) or undefined


@json_object.method("rawJSON", length=1)
def raw_json(callee: Builtin, this: Value, text: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-json.rawjson"""
    from .parser import WHITESPACE, JsonParser

    source = to_string(text)
    if not source or source[0] in "[{" + WHITESPACE or source[-1] in WHITESPACE:
        raise syntax_error("Invalid value for JSON.rawJSON")
    JsonParser(callee.realm, source).parse()
    raw = allocate(JSRawJson, callee.realm.intrinsics["Object.prototype"], 1)
    change_prototype(raw, None)
    raw.text = source
    raw.add_property("rawJSON", source)
    raw.close(FROZEN)
    return raw


@json_object.method("isRawJSON", length=1)
def is_raw_json(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-json.israwjson"""
    return isinstance(value, JSRawJson)
