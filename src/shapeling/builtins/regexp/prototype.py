"""https://tc39.es/ecma262/#sec-properties-of-the-regexp-prototype-object, but for its symbols."""

from __future__ import annotations

import re
from typing import Any, Final

from shapeling.objects import symbols
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, null, undefined
from shapeling.regexp.re_patterns import any_number_of
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe, incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_boolean, to_lazy_string, to_string
from shapeling.runtime.operations.operators import join_strings

from .constructor import regexp_initialize
from .instances import (
    JSRegExp,
    RegExpState,
    builtin_match,
    create_result,
    pristine_state,
    regexp_exec,
    regexp_prototype,
    require_object,
)

__stops__ = "anywhere"

_FLAGS: Final = {
    "hasIndices": "d",
    "global": "g",
    "ignoreCase": "i",
    "multiline": "m",
    "dotAll": "s",
    "unicode": "u",
    "unicodeSets": "v",
    "sticky": "y",
}
_LINE_TERMINATOR_ESCAPES: Final = {
    "\n": r"\n",
    "\r": r"\r",
    "\u2028": r"\u2028",
    "\u2029": r"\u2029",
}

regexp_prototype.protect("regexp", "constructor", "exec", "flags", *_FLAGS)
regexp_prototype.protect(
    "regexp", symbols.match, symbols.match_all, symbols.replace, symbols.search, symbols.split
)


@regexp_prototype.method("exec", length=1)
def exec_(callee: Builtin, this: Value, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-regexp.prototype.exec"""
    if not isinstance(this, JSRegExp):
        raise incompatible_receiver("RegExp.prototype.exec", this)
    state = callee.realm.data[RegExpState]
    match = builtin_match(state, this, string if type(string) is str else to_lazy_string(string))
    return null if match is None else create_result(state, this.program, match)


@regexp_prototype.method("test", length=1)
def test(callee: Builtin, this: Any, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-regexp.prototype.test"""
    if type(string) is not str:
        require_object(this, "test")
        string = to_lazy_string(string)
    state = callee.realm.data[RegExpState]
    if type(this) is state.regexp_class and state.protectors.regexp:
        return builtin_match(state, this, string) is not None
    return regexp_exec(callee.realm, require_object(this, "test"), string) is not None


def _require_getter_object(this: Value, name: str) -> JSObject:
    if isinstance(this, JSObject):
        return this
    raise type_error(f"RegExp.prototype.{name} getter called on non-object {describe(this)}")


def _require_prototype(callee: Builtin, this: Value, name: str) -> None:
    """RegExp.prototype is the one receiver besides regexps that the getters accept."""
    if _require_getter_object(this, name) is not callee.realm.intrinsics["RegExp.prototype"]:
        raise type_error(f"RegExp.prototype.{name} getter called on non-RegExp object")


def _declare_flag(name: str, letter: str) -> None:
    @regexp_prototype.getter(name)
    def has_flag(callee: Builtin, this: Value, *_: Value) -> Value:
        """https://tc39.es/ecma262/#sec-regexphasflag"""
        if isinstance(this, JSRegExp):
            return letter in this.program.flags
        _require_prototype(callee, this, name)
        return undefined


for _name, _letter in _FLAGS.items():
    _declare_flag(_name, _letter)


@regexp_prototype.getter("flags")
def flags(callee: Builtin, this: Any, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-regexp.prototype.flags"""
    if pristine_state(callee.realm, this):
        return "".join(sorted(this.program.flags))
    regexp = _require_getter_object(this, "flags")
    return "".join([letter for name, letter in _FLAGS.items() if to_boolean(regexp.get(name))])


def escape_pattern(source: str) -> str:
    """https://tc39.es/ecma262/#sec-escaperegexppattern"""
    # Bare slashes, which are those outside escapes and classes.
    if "/" in source:
        tokens = r"(?s)\\.|/|\[" + any_number_of(r"\\.|[^\\\]]++")
        source = re.sub(tokens, lambda token: r"\/" if token[0] == "/" else token[0], source)
    if not source.isprintable():
        source = re.sub(
            "(?s)\\\\.|[\n\r\u2028\u2029]",
            lambda token: _LINE_TERMINATOR_ESCAPES.get(token[0][-1], token[0]),
            source,
        )
    return source or "(?:)"


@regexp_prototype.getter("source")
def source(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-get-regexp.prototype.source"""
    if isinstance(this, JSRegExp):
        return escape_pattern(this.program.source)
    _require_prototype(callee, this, "source")
    return "(?:)"


@regexp_prototype.method("compile", length=2)
def compile_(
    callee: Builtin, this: Value, pattern: Value = undefined, flags: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-regexp.prototype.compile"""
    if not isinstance(this, JSRegExp) or this.legacy_realm is not callee.realm:
        raise incompatible_receiver("RegExp.prototype.compile", this)
    if isinstance(pattern, JSRegExp):
        if flags is not undefined:
            raise type_error("Cannot supply flags when constructing one RegExp from another")
        program = pattern.program
        pattern, flags = program.source, program.flags
    return regexp_initialize(callee.realm, this, pattern, flags)


@regexp_prototype.method("toString", length=0)
def to_string_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-regexp.prototype.tostring"""
    regexp = require_object(this, "toString")
    return join_strings(["/", to_string(regexp.get("source")), "/", to_string(regexp.get("flags"))])
