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
    to_lazy_string,
    to_length,
    to_number,
    to_string,
)
from shapeling.runtime.operations.long_strings import (
    convert_in_chunks,
    require_string_length,
    string_index_of,
    substring,
)
from shapeling.runtime.operations.operators import concat
from shapeling.unicode import utf16
from shapeling.unicode.case import to_lower, to_upper

from ..regexp import is_regexp
from .constructor import string_prototype, this_lazy_string, this_string

__stops__ = "anywhere"

_MAX_NAIVE_SEARCH: Final = 64
_TRIM_REACH: Final = 16
_LONE_SURROGATE: Final = "[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]"


def _unit_at(text: String, index: Value) -> str:
    """The code unit at an index, or "" if there is none."""
    position = clamp_integer(index, -1, len(text))
    if position < 0:
        return ""
    return (
        text[position : position + 1]
        if isinstance(text, str)
        else text.read(position, position + 1)
    )


@string_prototype.method("at", length=1)
def at(callee: Builtin, this: Value, index: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.at"""
    if type(this) is str and type(index) is int:
        return this[index] if -len(this) <= index < len(this) else undefined
    text = this_lazy_string(callee, this)
    position = clamp_integer(index, -len(text) - 1, len(text))
    return _unit_at(text, position + len(text) if position < 0 else position) or undefined


@string_prototype.method("charAt", length=1)
def char_at(callee: Builtin, this: Value, index: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.charat"""
    if type(this) is str and type(index) is int:
        return this[index] if index >= 0 and index < len(this) else ""
    return _unit_at(this_lazy_string(callee, this), index)


@string_prototype.method("charCodeAt", length=1)
def char_code_at(callee: Builtin, this: Value, index: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.charcodeat"""
    if type(this) is str and type(index) is int:
        return ord(this[index]) if index >= 0 and index < len(this) else NAN
    unit = _unit_at(this_lazy_string(callee, this), index)
    return ord(unit) if unit else NAN


@string_prototype.method("codePointAt", length=1)
def code_point_at(callee: Builtin, this: Value, index: Value = 0, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.codepointat"""
    text = this if type(this) is str else this_lazy_string(callee, this)
    if type(index) is not int:
        index = clamp_integer(index, -1, len(text))
    if index < 0 or index >= len(text):
        return undefined
    if type(text) is not str:
        text, index = text.read(index, index + 2), 0  # type: ignore[union-attr]
    unit = ord(text[index])
    return unit if unit < 0xD800 else utf16.code_point_at(text, index)


@string_prototype.method("concat", length=1)
def concat_(callee: Builtin, this: Value, *values: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.concat"""
    result: String
    result = this if type(this) is str or type(this) is ConsString else this_string(callee, this)
    for value in values:
        result = concat(result, value if type(value) is str else to_lazy_string(value))
    return result


def _search_string(callee: Builtin, value: Value) -> str:
    if is_regexp(value):
        raise type_error(
            f"First argument to String.prototype.{callee.name} must not be a regular expression"
        )
    return to_string(value)


def _is_at(text: String, search: str, start: int) -> bool:
    if isinstance(text, str):
        return start >= 0 and text.startswith(search, start)
    return start >= 0 and text.read(start, start + len(search)) == search


@string_prototype.method("endsWith", length=1)
def ends_with(
    callee: Builtin, this: Value, search: Value = undefined, end: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.endswith"""
    if type(this) is str and type(search) is str and end is undefined:
        return this.endswith(search)
    text, suffix = this_lazy_string(callee, this), _search_string(callee, search)
    stop = len(text) if end is undefined else clamp_integer(end, 0, len(text))
    return _is_at(text, suffix, stop - len(suffix))


@string_prototype.method("includes", length=1)
def includes(
    callee: Builtin, this: Value, search: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.includes"""
    if type(this) is str and type(search) is str and start is undefined:
        return search in this
    text, part = this_lazy_string(callee, this), _search_string(callee, search)
    return string_index_of(text, part, clamp_integer(start, 0, len(text))) >= 0


@string_prototype.method("indexOf", length=1)
def index_of(
    callee: Builtin, this: Value, search: Value = undefined, start: Value = 0, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.indexof"""
    if type(this) is str and type(search) is str and type(start) is int and start >= 0 and search:
        return this.find(search, start)
    text, part = this_lazy_string(callee, this), to_string(search)
    return string_index_of(text, part, clamp_integer(start, 0, len(text)))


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
    text = this if type(this) is str else this_lazy_string(callee, this)
    if type(search) is not str:
        search = to_string(search)
    end = len(text)
    if start is not undefined and (start := to_number(start)) == start:
        end = min(end, clamp_integer(start, 0, end) + len(search))
    flat, offset = (text, 0) if isinstance(text, str) else text.view()
    find_last = str.rfind if len(search) <= _MAX_NAIVE_SEARCH else _find_last
    found = find_last(flat, search, offset, offset + end)
    return found if found < 0 else found - offset


def _find_last(text: str, search: str, start: int, end: int) -> int:
    """CPython searches forwards in linear time, but backwards in quadratic. So reverse the text."""
    reach = 2 * len(search)
    while True:
        part = text[max(start, end - reach) : end]
        reserve_text(len(part) + len(search), (text, search))
        if (distance := part[::-1].find(search[::-1])) >= 0:
            return end - distance - len(search)
        if end - reach <= start:
            return -1
        reach *= 4


@string_prototype.method("normalize", length=0)
def normalize(callee: Builtin, this: Value, form: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.normalize"""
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


def _padding(length: int, max_length: Value, fill: Value) -> str:
    """https://tc39.es/ecma262/#sec-stringpaddingbuiltinsimpl"""
    missing = to_length(max_length) - length
    if missing <= 0 or not (filler := " " if fill is undefined else to_string(fill)):
        return ""
    if length + missing > MAX_STRING_LENGTH:
        raise invalid_string_length()
    if missing > SIZABLE:
        reserve_text(missing, (filler,))
    return (filler * -(-missing // len(filler)))[:missing]


@string_prototype.method("padEnd", length=1)
def pad_end(
    callee: Builtin, this: Value, max_length: Value = 0, fill: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.padend"""
    text = this if type(this) is str else this_lazy_string(callee, this)
    return concat(text, _padding(len(text), max_length, fill))


@string_prototype.method("padStart", length=1)
def pad_start(
    callee: Builtin, this: Value, max_length: Value = 0, fill: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.padstart"""
    text = this if type(this) is str else this_lazy_string(callee, this)
    return concat(_padding(len(text), max_length, fill), text)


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
    if type(this) is str and type(start) is int:
        if len(this) <= SIZABLE:
            if end is undefined:
                return this[start:]
            if type(end) is int:
                return this[start:end]
        elif type(end) is int and start >= 0 and end >= start and end - start <= SIZABLE:
            return this[start:end]
    text = this if type(this) is str else this_lazy_string(callee, this)
    length = len(text)
    if type(start) is not int or start < 0:
        start = relative_index(start, length)
    return substring(text, start, length if end is undefined else relative_index(end, length))


@string_prototype.method("startsWith", length=1)
def starts_with(
    callee: Builtin, this: Value, search: Value = undefined, start: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.startswith"""
    if type(this) is str and type(search) is str:
        if start is undefined:
            return this.startswith(search)
        if type(start) is int and start >= 0 and search:
            return this.startswith(search, start)
    text, prefix = this_lazy_string(callee, this), _search_string(callee, search)
    return _is_at(text, prefix, clamp_integer(start, 0, len(text)))


@string_prototype.method("substr", length=2)
def substr(
    callee: Builtin, this: Value, start: Value = 0, length: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.substr"""
    text = this if type(this) is str else this_lazy_string(callee, this)
    if type(start) is not int or start < 0:
        start = relative_index(start, len(text))
    if length is undefined:
        length = len(text)
    elif type(length) is not int or length < 0:
        length = clamp_integer(length, 0, len(text))
    if length <= SIZABLE and type(text) is str:
        return text[start : start + length]
    return substring(text, start, start + length)


@string_prototype.method("substring", length=2)
def substring_(
    callee: Builtin, this: Value, start: Value = 0, end: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.substring"""
    text = this if type(this) is str else this_lazy_string(callee, this)
    if type(start) is not int or start < 0:
        start = clamp_integer(start, 0, len(text))
    if end is undefined:
        end = len(text)
    elif type(end) is not int or end < 0:
        end = clamp_integer(end, 0, len(text))
    if start > end:
        start, end = end, start
    if end - start <= SIZABLE and type(text) is str:
        return text[start:end]
    return substring(text, start, end)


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


def _trim_long(text: String, at_start: bool, at_end: bool) -> String:
    """It reads the white space, in growing pieces, and little else."""
    start, end, reach = 0, len(text), _TRIM_REACH
    while start < end and (at_start or at_end):
        if at_start:
            piece = to_string(substring(text, start, min(start + reach, end)))
            kept = len(piece.lstrip(WHITESPACE))
            start, at_start = start + len(piece) - kept, not kept
        else:
            piece = to_string(substring(text, max(end - reach, start), end))
            kept = len(piece.rstrip(WHITESPACE))
            end, at_end = end - len(piece) + kept, not kept
        reach = min(2 * reach, ConsString.MIN_SLICE_LENGTH // 2)
    return substring(text, start, end)


def _declare_trim(name: str, strip: Callable[[str, str], str]) -> None:
    @string_prototype.method(name, length=0)
    def trim(callee: Builtin, this: Value, *_: Value) -> Value:
        """https://tc39.es/ecma262/#sec-trimstring"""
        text = this if type(this) is str else this_lazy_string(callee, this)
        if type(text) is not str or len(text) >= ConsString.MIN_SLICE_LENGTH:
            return _trim_long(text, strip is not str.rstrip, strip is not str.lstrip)
        part = strip(text, WHITESPACE)
        return part if len(part) <= SIZABLE else counted(part)


_declare_trim("trim", str.strip)
_declare_trim("trimStart", str.lstrip)
_declare_trim("trimEnd", str.rstrip)
string_prototype.reference("trimLeft", "String.prototype.trimStart")
string_prototype.reference("trimRight", "String.prototype.trimEnd")
