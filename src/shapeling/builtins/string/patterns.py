"""String.prototype's methods that take a regexp, or any object with the matching symbol method."""

from __future__ import annotations

from typing import Any, Final

from shapeling.limits.quota import (
    LARGE,
    MAX_UNCHECKED,
    POINTER_SIZE,
    SIZABLE,
    STRING_SIZE,
    is_limited,
    reserve,
    reserve_list,
)
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import (
    MAX_STRING_LENGTH,
    ConsString,
    Oddball,
    String,
    Symbol,
    Value,
    undefined,
)
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import invalid_string_length
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_lazy_string, to_string
from shapeling.runtime.operations.long_strings import (
    require_string_length,
    string_index_of,
    substring,
)
from shapeling.runtime.operations.objects import call_with, get_method, invoke

from ..regexp import (
    NO_LIMIT,
    get_substitution,
    is_regexp,
    match_pristine,
    parse_template,
    pristine_state,
    regexp_create,
    replace_pristine,
    search_pristine,
    splice,
    split_limit,
    split_pristine,
)
from .constructor import require_coercible, string_prototype, this_lazy_string

__stops__ = "anywhere"

_STRINGS: Final = (str, ConsString)
_SHORT: Final = ConsString.MIN_SLICE_LENGTH
_FEW_PIECES: Final = 256


def _delegate(
    callee: Builtin, pattern: Value, symbol: Symbol, this: Value, *arguments: Value
) -> Value | None:
    """What the pattern's own method makes of the call, or None if it has no such method."""
    require_coercible(callee, this)
    if isinstance(pattern, JSObject) and (method := get_method(callee.realm, pattern, symbol)):
        return call_with(method, pattern, (this, *arguments))
    return None


def _match_as_regexp(
    callee: Builtin, this: Value, pattern: Value, symbol: Symbol, flags: str = ""
) -> Value:
    if (result := _delegate(callee, pattern, symbol, this)) is not None:
        return result
    text = to_string(this)
    return invoke(callee.realm, regexp_create(callee.realm, pattern, flags), symbol, text)


def _require_global(callee: Builtin, this: Value, pattern: Value) -> None:
    require_coercible(callee, this)
    if isinstance(pattern, JSObject) and is_regexp(pattern):
        flags = pattern.get("flags")
        if isinstance(flags, Oddball):
            raise type_error(
                f"The .flags property of the argument to String.prototype.{callee.name} "
                "cannot be null or undefined"
            )
        if "g" not in to_string(flags):
            raise type_error(
                f"String.prototype.{callee.name} called with a non-global RegExp argument"
            )


@string_prototype.method("match", length=1)
def match(callee: Builtin, this: Any, pattern: Any = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.match"""
    if type(this) in _STRINGS and (state := pristine_state(callee.realm, pattern)):
        return match_pristine(state, pattern, this)
    return _match_as_regexp(callee, this, pattern, symbols.match)


@string_prototype.method("matchAll", length=1)
def match_all(callee: Builtin, this: Value, pattern: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.matchall"""
    _require_global(callee, this, pattern)
    return _match_as_regexp(callee, this, pattern, symbols.match_all, "g")


@string_prototype.method("search", length=1)
def search(callee: Builtin, this: Any, pattern: Any = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.search"""
    if type(this) in _STRINGS and (state := pristine_state(callee.realm, pattern)):
        return search_pristine(state, pattern, this)
    return _match_as_regexp(callee, this, pattern, symbols.search)


@string_prototype.method("replace", length=2)
def replace(
    callee: Builtin, this: Any, pattern: Any = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.replace"""
    if type(this) in _STRINGS and (type(value) is str or isinstance(value, JSCallable)):
        if type(pattern) is str:
            return _replace_first(this, pattern, value)
        if state := pristine_state(callee.realm, pattern):
            return replace_pristine(state, pattern, this, value)
    return _replace(callee, this, pattern, value, every=False)


@string_prototype.method("replaceAll", length=2)
def replace_all(
    callee: Builtin, this: Value, pattern: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.replaceall"""
    if type(this) is str and type(pattern) is str and type(value) is str:
        return _replace_every(this, pattern, value)
    _require_global(callee, this, pattern)
    return _replace(callee, this, pattern, value, every=True)


def _replace(callee: Builtin, this: Value, pattern: Value, value: Value, every: bool) -> Value:
    if (result := _delegate(callee, pattern, symbols.replace, this, value)) is not None:
        return result
    text, search = to_lazy_string(this), to_string(pattern)
    replacement = value if isinstance(value, JSCallable) else to_string(value)
    if every:
        return _replace_every(to_string(text), search, replacement)
    return _replace_first(text, search, replacement)


def _replacement(text: String, search: str, position: int, replacement: str | JSCallable) -> str:
    if not isinstance(replacement, str):
        return to_string(replacement.call(replacement, undefined, search, position, text))
    return get_substitution(parse_template(replacement, 0, False), (search,), text, position)


def _replace_first(text: String, search: str, replacement: str | JSCallable) -> String:
    is_plain = type(replacement) is str and "$" not in replacement
    if is_plain and type(text) is str and len(text) + len(replacement) <= _SHORT:  # type: ignore[arg-type]
        return text.replace(search, replacement, 1)  # type: ignore[arg-type]
    if (position := string_index_of(text, search, 0)) < 0:
        return text
    piece = replacement if is_plain else _replacement(text, search, position, replacement)
    return splice(text, position, position + len(search), piece)  # type: ignore[arg-type]


def _replace_every(text: str, search: str, replacement: str | JSCallable) -> str:
    if type(replacement) is str and "$" not in replacement:
        if (len(text) + 1) * (len(replacement) + 1) > MAX_UNCHECKED:
            count = text.count(search)
            length = len(text) + count * (len(replacement) - len(search))
            require_string_length(length if count else 0, (text, replacement))
        return text.replace(search, replacement)
    pieces: list[str] = []
    copied = 0
    length = len(text)
    position = text.find(search)
    while position >= 0:
        piece = _replacement(text, search, position, replacement)
        length += len(piece) - len(search)
        if length > MAX_STRING_LENGTH:
            raise invalid_string_length()
        pieces += text[copied:position], piece
        copied = position + len(search)
        position = text.find(search, copied if search else copied + 1)
    pieces.append(text[copied:])
    if length > SIZABLE:
        require_string_length(length, pieces)
    return "".join(pieces)


@string_prototype.method("split", length=2)
def split(
    callee: Builtin, this: Value, separator: Any = undefined, limit: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype.split"""
    realm = callee.realm
    if type(this) is str and limit is undefined:
        if type(separator) is str and len(this) <= LARGE:
            return realm.create_array(this.split(separator) if separator else [*this])
        if state := pristine_state(realm, separator):
            return split_pristine(state, separator, this, NO_LIMIT)
    if (result := _delegate(callee, separator, symbols.split, this, limit)) is not None:
        return result
    whole, most, boundary = this_lazy_string(callee, this), split_limit(limit), to_string(separator)
    if separator is undefined:
        return realm.create_array([whole] if most else [])
    text = to_string(_first_pieces(whole, boundary, most) if most <= _FEW_PIECES else whole)
    if boundary:
        if len(text) > LARGE and is_limited():
            # Pieces of one character or none are shared, and at most a third can be longer.
            count = min(most, text.count(boundary) + 1)
            reserve(len(text) + count * POINTER_SIZE + min(count, len(text) // 3) * STRING_SIZE)
        pieces = text.split(boundary, min(most, len(text)))
    else:
        reserve_list(min(most, len(text)), 0 if text.isascii() else STRING_SIZE)
        pieces = [*text[:most]]
    del pieces[most:]
    return realm.create_array(pieces)


def _first_pieces(text: String, boundary: str, count: int) -> String:
    """As much of the text as the first pieces take, so that the rest is not copied."""
    end = 0 if boundary else count
    for _ in range(count if boundary else 0):
        if (found := string_index_of(text, boundary, end)) < 0:
            return text
        end = found + len(boundary)
    return substring(text, 0, end)
