"""https://tc39.es/ecma262/#sec-string-constructor"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.prototypes import ELEMENTS
from shapeling.objects.values import (
    ConsString,
    Oddball,
    String,
    Symbol,
    Value,
    index_key,
    undefined,
)
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.errors.messages import called_on_nullish, describe
from shapeling.runtime.exotics.wrappers import JSStringWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import (
    to_lazy_string,
    to_number,
    to_object,
    to_string,
    to_uint32,
)
from shapeling.runtime.operations.objects import (
    length_of_array_like,
    ordinary_create_from_constructor,
)
from shapeling.runtime.operations.operators import concat_all
from shapeling.unicode.utf16 import to_utf16

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

string_prototype = Intrinsic("String.prototype", instance_type=JSStringWrapper)
string_constructor = Constructor("String", length=1, instances=string_prototype)
string_prototype.protect("no_elements", ELEMENTS)
string_prototype.protect("string_wrapper_to_primitive", "valueOf", symbols.to_primitive)


@string_prototype.setup
def _wrap_empty_string(realm: Realm, prototype: JSStringWrapper) -> None:
    prototype.value = ""


def require_coercible(callee: Builtin, this: Value) -> None:
    if isinstance(this, Oddball):
        raise called_on_nullish(f"String.prototype.{callee.name}")


def this_string(callee: Builtin, this: Value) -> str:
    """The receiver of a generic method. Hot methods first test for a `str` themselves."""
    if type(this) is ConsString:
        return this.flatten()
    require_coercible(callee, this)
    return to_string(this)


def this_lazy_string(callee: Builtin, this: Value) -> String:
    """The same, for a method that can read a long rope or slice in place."""
    return (this.flat or this.settle()) if type(this) is ConsString else this_string(callee, this)


@string_constructor.call
def call_string(callee: Builtin, this: Value, value: Value = "", *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string-constructor-string-value"""
    if type(value) is str or type(value) is ConsString:
        return value
    return describe(value) if isinstance(value, Symbol) else to_lazy_string(value)


@string_constructor.construct
def construct_string(
    callee: Builtin, new_target: JSCallable, value: Value = "", *_: Value
) -> JSObject:
    text = to_string(value)
    wrapper = ordinary_create_from_constructor(JSStringWrapper, new_target, "String.prototype")
    wrapper.value = text
    if new_target is not callee:
        callee.realm.protectors.string_wrapper_to_primitive = False
        wrapper.map.heap.protectors.string_wrapper_to_primitive = False
    return wrapper


def _are_integers_below(values: tuple[Any, ...], limit: int) -> bool:
    return {*map(type, values)} == {int} and min(values) >= 0 and max(values) < limit


@string_constructor.method("fromCharCode", length=1)
def from_char_code(callee: Builtin, this: Value, *codes: Any) -> Value:
    """https://tc39.es/ecma262/#sec-string.fromcharcode"""
    if len(codes) == 1 and type(codes[0]) is int:
        return chr(codes[0] & 0xFFFF)
    if _are_integers_below(codes, 0x10000):
        return "".join(map(chr, codes))
    return "".join([chr(to_uint32(code) & 0xFFFF) for code in codes])


def _to_code_point(value: Value) -> int:
    number = to_number(value)
    if not (0 <= number <= 0x10FFFF and number == int(number)):
        raise range_error(f"Invalid code point {describe(value)}")
    return int(number)


def _characters(codes: Sequence[int]) -> str:
    return struct.pack(f"<{len(codes)}I", *codes).decode("utf-32-le", "surrogatepass")


@string_constructor.method("fromCodePoint", length=1)
def from_code_point(callee: Builtin, this: Value, *codes: Any) -> Value:
    """https://tc39.es/ecma262/#sec-string.fromcodepoint"""
    if len(codes) == 1 and type(codes[0]) is int and 0 <= codes[0] <= 0xFFFF:
        return chr(codes[0])
    checked = codes if _are_integers_below(codes, 0x110000) else [_to_code_point(c) for c in codes]
    return to_utf16(_characters(checked))


@string_constructor.method("raw", length=1)
def raw(callee: Builtin, this: Value, template: Value = undefined, *values: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.raw"""
    literals = to_object(callee.realm, to_object(callee.realm, template).get("raw"))
    pieces: list[String] = []
    for index in range(length_of_array_like(literals)):
        if 0 < index <= len(values):
            pieces.append(to_lazy_string(values[index - 1]))
        pieces.append(to_string(literals.get(index_key(index))))
    return concat_all(pieces)
