"""https://tc39.es/ecma262/#sec-regexp-constructor"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from shapeling.numeric.parsing import WHITESPACE
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.objects import ordinary_create_from_constructor, set_or_throw
from shapeling.runtime.operations.operators import join_strings
from shapeling.unicode.utf16 import from_utf16, to_utf16

from .instances import JSRegExp, is_regexp, regexp_constructor, regexp_state

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

regexp_constructor.species()
regexp_constructor.protect("regexp", symbols.species)


def _text(value: Value) -> str:
    return "" if value is undefined else to_string(value)


def regexp_create(realm: Realm, pattern: Value, flags: str = "") -> JSRegExp:
    """https://tc39.es/ecma262/#sec-regexpcreate"""
    state = regexp_state(realm)
    return state.create(state.compile(_text(pattern), flags))


def regexp_initialize(realm: Realm, regexp: JSRegExp, pattern: Value, flags: Value) -> JSRegExp:
    """https://tc39.es/ecma262/#sec-regexpinitialize"""
    regexp.program = regexp_state(realm).compile(_text(pattern), _text(flags))
    set_or_throw(regexp, "lastIndex", 0)
    return regexp


@regexp_constructor.call
def call_regexp(
    callee: Builtin, this: Value, pattern: Value = undefined, flags: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-regexp-pattern-flags"""
    like = pattern if is_regexp(pattern) and isinstance(pattern, JSObject) else None
    if like is not None and flags is undefined and like.get("constructor") is callee:
        return like
    return _construct(callee, callee, pattern, flags, like)


@regexp_constructor.construct
def construct_regexp(
    callee: Builtin,
    new_target: JSCallable,
    pattern: Value = undefined,
    flags: Value = undefined,
    *_: Value,
) -> JSObject:
    """https://tc39.es/ecma262/#sec-regexp-pattern-flags"""
    like = pattern if isinstance(pattern, JSObject) and is_regexp(pattern) else None
    return _construct(callee, new_target, pattern, flags, like)


def _construct(
    callee: Builtin, new_target: JSCallable, pattern: Value, flags: Value, like: JSObject | None
) -> JSRegExp:
    """`like` is the pattern, if it passed IsRegExp."""
    if isinstance(pattern, JSRegExp):
        program = pattern.program
        if new_target is callee and (flags is undefined or flags == program.flags):
            return regexp_state(callee.realm).create(program)
        pattern, flags = program.source, program.flags if flags is undefined else flags
    elif like is not None:
        pattern, flags = like.get("source"), like.get("flags") if flags is undefined else flags
    if new_target is callee:
        state = regexp_state(callee.realm)
        return state.create(state.compile(_text(pattern), _text(flags)))
    regexp = ordinary_create_from_constructor(JSRegExp, new_target, "RegExp.prototype")
    regexp.last_index = 0
    regexp.legacy_realm = None
    return regexp_initialize(callee.realm, regexp, pattern, flags)


_CONTROL_ESCAPES: Final = {"\t": "t", "\n": "n", "\v": "v", "\f": "f", "\r": "r"}
_ESCAPED_BY_NUMBER: Final = ",-=<>#&!%:;@~'`\"" + WHITESPACE


def _encode_for_escape(char: str, is_first: bool) -> str:
    """https://tc39.es/ecma262/#sec-encodeforregexpescape"""
    if char in "^$\\.*+?()[]{}|/" or char in _CONTROL_ESCAPES:
        return "\\" + _CONTROL_ESCAPES.get(char, char)
    if (
        char in _ESCAPED_BY_NUMBER
        or "\ud800" <= char <= "\udfff"
        or (is_first and char.isascii() and char.isalnum())
    ):
        return f"\\x{ord(char):02x}" if char <= "\xff" else f"\\u{ord(char):04x}"
    return char


@regexp_constructor.method("escape", length=1)
def escape(callee: Builtin, this: Value, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-regexp.escape"""
    if not isinstance(string, str | ConsString):
        raise type_error("Input argument must be a string")
    text = from_utf16(to_string(string))
    return to_utf16(join_strings([_encode_for_escape(c, not i) for i, c in enumerate(text)]))
