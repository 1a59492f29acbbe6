"""https://tc39.es/ecma262/#sec-properties-of-the-string-prototype-object

Methods that take a pattern or a locale, and those that write HTML, have modules of their own.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Final

from shapeling.limits.quota import SIZABLE, counted, reserve_text
from shapeling.numeric.parsing import WHITESPACE
from shapeling.objects.values import (
    INFINITY,
    MAX_STRING_LENGTH,
    NAN,
    ConsString,
    String,
    Value,
    undefined,
)
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe, invalid_string_length
from shapeling.runtime.exotics.wrappers import JSStringWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import (
    clamp_integer,
    relative_index,
    to_integer_or_infinity,
    to_length,
    to_number,
    to_string,
)
from shapeling.runtime.operations.long_strings import convert_in_chunks, require_string_length
from shapeling.runtime.operations.operators import concat
from shapeling.unicode import utf16
from shapeling.unicode.case import to_lower, to_upper

from ..regexp import is_regexp
from .constructor import string_prototype, this_string

__stops__ = "anywhere"

_MAX_NAIVE_SEARCH: Final = 64
_LONE_SURROGATE: Final = "[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]"


@string_prototype.method("at", length=1)
def at(callee: Builtin, this: Value, index: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.at"""
    text = this if type(this) is str else this_string(callee, this)
    if type(index) is not int:
        index = clamp_integer(index, -len(text) - 1, len(text))
    return text[index] if -len(text) <= index < len(text) else undefined


@string_prototype.method("charAt", length=1)
def char_at(callee: Builtin, this: Value, index: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.charat"""
    text = this if type(this) is str else this_string(callee, this)
    if type(index) is not int:
        index = clamp_integer(index, -1, len(text))
    return text[index] if index >= 0 and index < len(text) else ""


@string_prototype.method("charCodeAt", length=1)
def char_code_at(callee: Builtin, this: Value, index: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.charcodeat"""
    text = this if type(this) is str else this_string(callee, this)
    if type(index) is not int:
        index = clamp_integer(index, -1, len(text))
    return ord(text[index]) if index >= 0 and index < len(text) else NAN


@string_prototype.method("codePointAt", length=1)
def code_point_at(callee: Builtin, this: Value, index: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.codepointat"""
    text = this if type(this) is str else this_string(callee, this)
    if type(index) is not int:
        index = clamp_integer(index, -1, len(text))
    if index < 0 or index >= len(text):
        return undefined
    unit = ord(text[index])
    return unit if unit < 0xD800 else utf16.code_point_at(text, index)


@string_prototype.method("concat", length=1)
def concat_(callee: Builtin, this: Value, *values: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.concat"""
    result: String
    result = this if type(this) is str or type(this) is ConsString else this_string(callee, this)
    for value in values:
        is_string = type(value) is str or type(value) is ConsString
        result = concat(result, value if is_string else to_string(value))  # type: ignore[arg-type]
    return result


def _search_string(callee: Builtin, value: Value) -> str:
    if is_regexp(value):
        raise type_error(
            f"First argument to String.prototype.{callee.name} must not be a regular expression"
        )
    return to_string(value)


@string_prototype.method("endsWith", length=1)
def ends_with(
    callee: Builtin, this: Value, search: Value = undefined, end: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.endswith"""
    text = this if type(this) is str else this_string(callee, this)
    if type(search) is not str:
        search = _search_string(callee, search)
    if end is undefined:
        return text.endswith(search)
    return text.endswith(search, 0, clamp_integer(end, 0, len(text)))


@string_prototype.method("includes", length=1)
def includes(
    callee: Builtin, this: Value, search: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.includes"""
    text = this if type(this) is str else this_string(callee, this)
    if type(search) is not str:
        search = _search_string(callee, search)
    if start is undefined:
        return search in text
    return text.find(search, clamp_integer(start, 0, len(text))) >= 0


@string_prototype.method("indexOf", length=1)
def index_of(
    callee: Builtin, this: Value, search: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.indexof"""
    text = this if type(this) is str else this_string(callee, this)
    if type(search) is not str:
        search = to_string(search)
    if start is undefined:
        return text.find(search)
    if type(start) is not int or not 0 <= start <= len(text):
        start = clamp_integer(start, 0, len(text))
    return text.find(search, start)


@string_prototype.method("isWellFormed", length=0)
def is_well_formed(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.iswellformed"""
    text = this_string(callee, this)
    return text.isascii() or re.search(_LONE_SURROGATE, text) is None


@string_prototype.method("lastIndexOf", length=1)
def last_index_of(
    callee: Builtin, this: Value, search: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.lastindexof"""
    text = this if type(this) is str else this_string(callee, this)
    if type(search) is not str:
        search = to_string(search)
    end = len(text)
    if start is not undefined and (start := to_number(start)) == start:
        end = min(end, clamp_integer(start, 0, end) + len(search))
    if len(search) <= _MAX_NAIVE_SEARCH:
        return text.rfind(search, 0, end)
    # CPython searches forwards in linear time, but backwards in quadratic.
    reserve_text(end + len(search), (text, search))
    distance = text[end - 1 :: -1].find(search[::-1]) if end else -1
    return distance if distance < 0 else end - distance - len(search)


@string_prototype.method("normalize", length=0)
def normalize(callee: Builtin, this: Value, form: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.normalize

    The data is Python's, so characters newer than its version of Unicode stay as they are.
    """
    from shapeling.unicode.normalization import normalize_units

    text = this_string(callee, this)
    name = "NFC" if form is undefined else to_string(form)
    if name not in ("NFC", "NFD", "NFKC", "NFKD"):
        raise range_error("The normalization form should be one of NFC, NFD, NFKC, NFKD.")
    return _checked(normalize_units(name, text))  # type: ignore[arg-type]


def _checked(text: str) -> str:
    """For results that can be only a few times longer than the receiver."""
    if len(text) > MAX_STRING_LENGTH:
        raise invalid_string_length()
    return text if len(text) <= SIZABLE else counted(text)


def _padding(text: str, max_length: Value, fill: Value) -> str:
    """https://tc39.es/ecma262/#sec-stringpaddingbuiltinsimpl"""
    missing = to_length(max_length) - len(text)
    if missing <= 0 or not (filler := " " if fill is undefined else to_string(fill)):
        return ""
    if len(text) + missing > SIZABLE:
        require_string_length(len(text) + missing, (text, filler))
    return (filler * -(-missing // len(filler)))[:missing]


@string_prototype.method("padEnd", length=1)
def pad_end(
    callee: Builtin, this: Value, max_length: Value = 0, fill: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.padend"""
    text = this if type(this) is str else this_string(callee, this)
    return text + _padding(text, max_length, fill)


@string_prototype.method("padStart", length=1)
def pad_start(
    callee: Builtin, this: Value, max_length: Value = 0, fill: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.padstart"""
    text = this if type(this) is str else this_string(callee, this)
    return _padding(text, max_length, fill) + text


@string_prototype.method("repeat", length=1)
def repeat(callee: Builtin, this: Value, count: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.repeat"""
    text = this if type(this) is str else this_string(callee, this)
    times = count if type(count) is int else to_integer_or_infinity(count)
    if not 0 <= times < INFINITY:
        raise range_error(f"Invalid count value: {describe(count)}")
    if len(text) * times > SIZABLE:
        require_string_length(len(text) * int(times), (text,))
    return text and text * int(times)


@string_prototype.method("slice", length=2)
def slice_(
    callee: Builtin, this: Value, start: Value = 0, end: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.slice"""
    text = this if type(this) is str else this_string(callee, this)
    if type(start) is not int:
        start = relative_index(start, len(text))
    if end is undefined:
        part = text[start:]
    else:
        part = text[start : end if type(end) is int else relative_index(end, len(text))]
    return part if len(part) <= SIZABLE else counted(part)


@string_prototype.method("startsWith", length=1)
def starts_with(
    callee: Builtin, this: Value, search: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.startswith"""
    text = this if type(this) is str else this_string(callee, this)
    if type(search) is not str:
        search = _search_string(callee, search)
    if start is undefined:
        return text.startswith(search)
    return text.startswith(search, clamp_integer(start, 0, len(text)))


@string_prototype.method("substr", length=2)
def substr(
    callee: Builtin, this: Value, start: Value = 0, length: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.substr"""
    text = this if type(this) is str else this_string(callee, this)
    if type(start) is not int or start < 0:
        start = relative_index(start, len(text))
    if length is undefined:
        length = len(text)
    elif type(length) is not int or length < 0:
        length = clamp_integer(length, 0, len(text))
    part = text[start : start + length]
    return part if len(part) <= SIZABLE else counted(part)


@string_prototype.method("substring", length=2)
def substring(
    callee: Builtin, this: Value, start: Value = 0, end: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.substring"""
    text = this if type(this) is str else this_string(callee, this)
    if type(start) is not int or start < 0:
        start = clamp_integer(start, 0, len(text))
    if end is undefined:
        end = len(text)
    elif type(end) is not int or end < 0:
        end = clamp_integer(end, 0, len(text))
    part = text[start:end] if start <= end else text[end:start]
    return part if len(part) <= SIZABLE else counted(part)


@string_prototype.method("toLowerCase", length=0)
def to_lower_case(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.tolowercase"""
    text = this if type(this) is str else this_string(callee, this)
    return text.lower() if text.isascii() and len(text) <= SIZABLE else _checked(to_lower(text))


@string_prototype.method("toUpperCase", length=0)
def to_upper_case(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.touppercase"""
    text = this if type(this) is str else this_string(callee, this)
    return text.upper() if text.isascii() and len(text) <= SIZABLE else _checked(to_upper(text))


@string_prototype.method("toString", length=0)
@string_prototype.method("valueOf", length=0)
def this_string_value(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-thisstringvalue"""
    if type(this) is str or type(this) is ConsString:
        return this
    if isinstance(this, JSStringWrapper):
        return this.value
    raise type_error(f"String.prototype.{callee.name} requires that 'this' be a String")


@string_prototype.method("toWellFormed", length=0)
def to_well_formed(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.towellformed"""
    text = this_string(callee, this)
    if text.isascii():
        return text
    return convert_in_chunks(lambda part: re.sub(_LONE_SURROGATE, "\ufffd", part), text)


def _declare_trim(name: str, strip: Callable[[str, str], str]) -> None:
    @string_prototype.method(name, length=0)
    def trim(callee: Builtin, this: Value, *_: Value) -> Value:
        """https://tc39.es/ecma262/#sec-trimstring"""
        part = strip(this if type(this) is str else this_string(callee, this), WHITESPACE)
        return part if len(part) <= SIZABLE else counted(part)


_declare_trim("trim", str.strip)
_declare_trim("trimStart", str.lstrip)
_declare_trim("trimEnd", str.rstrip)
string_prototype.reference("trimLeft", "String.prototype.trimStart")
string_prototype.reference("trimRight", "String.prototype.trimEnd")
