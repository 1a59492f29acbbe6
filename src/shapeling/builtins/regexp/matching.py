"""RegExp.prototype's methods for `match`, `matchAll`, `search` and `split`.

Each has a shortcut for pristine regexps, which String.prototype's methods also call.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from shapeling.objects import symbols
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import same_value
from shapeling.objects.values import String, Value, index_key, null, undefined
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_length, to_string, to_uint32
from shapeling.runtime.operations.iteration import NativeIterator, native_next
from shapeling.runtime.operations.objects import (
    construct,
    length_of_array_like,
    set_or_throw,
    species_constructor,
)

from .instances import (
    JSRegExp,
    RegExpState,
    advance_string_index,
    all_matches,
    all_results,
    builtin_match,
    create_result,
    engine_for,
    is_unicode,
    pristine_state,
    regexp_exec,
    regexp_prototype,
    require_object,
    step_over_empty_match,
)

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

NO_LIMIT: Final = 2**32 - 1


def match_pristine(state: RegExpState, regexp: JSRegExp, subject: String) -> Value:
    if regexp.program.is_global:
        subject = to_string(subject)
        matches = all_matches(state, regexp, subject, engine_for(state, regexp.program, subject))
        return state.realm.create_array([match[0] for match in matches]) if matches else null
    match = builtin_match(state, regexp, subject)
    return null if match is None else create_result(state, regexp.program, match)


@regexp_prototype.method(symbols.match, length=1)
def match_(callee: Builtin, this: Any, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.match%"""
    realm, regexp, subject = callee.realm, require_object(this, "@@match"), to_string(string)
    if state := pristine_state(realm, this):
        return match_pristine(state, this, subject)
    flags = to_string(regexp.get("flags"))
    if "g" not in flags:
        return regexp_exec(realm, regexp, subject) or null
    texts = [matched for _, matched in all_results(realm, regexp, subject, flags)]
    return realm.create_array(texts) if texts else null


class JSRegExpStringIterator(NativeIterator):
    """https://tc39.es/ecma262/#sec-regexp-string-iterator-objects"""

    __slots__ = ("flags", "realm", "regexp", "subject")
    next_name = "RegExpStringIteratorPrototype.next"

    flags: str
    realm: Realm
    regexp: JSObject | None  # None once it is done.
    subject: str

    def step(self) -> Value | None:
        regexp = self.regexp
        if regexp is None:
            return None
        result = regexp_exec(self.realm, regexp, self.subject)
        if result is None or "g" not in self.flags:
            self.regexp = None
        elif not to_string(result.get(0)):
            step_over_empty_match(regexp, self.subject, is_unicode(self.flags))
        return result


iterator_prototype = Intrinsic("RegExpStringIteratorPrototype", "Iterator.prototype")


@iterator_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%regexpstringiteratorprototype%.next"""
    if not isinstance(this, JSRegExpStringIterator):
        raise incompatible_receiver("%RegExpStringIterator%.prototype.next", this)
    return native_next(callee, this)


iterator_prototype.to_string_tag("RegExp String Iterator")


@regexp_prototype.method(symbols.match_all, length=1)
def match_all(callee: Builtin, this: Any, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-regexp-prototype-%symbol.matchall%"""
    realm, regexp, subject = callee.realm, require_object(this, "@@matchAll"), to_string(string)
    matcher: JSObject
    if state := pristine_state(realm, this):
        flags = this.program.flags
        matcher = state.create(this.program)
        matcher.last_index = to_length(this.last_index)
    else:
        constructor = species_constructor(regexp, realm.intrinsics["RegExp"])
        flags = to_string(regexp.get("flags"))
        matcher = construct(constructor, regexp, flags)
        set_or_throw(matcher, "lastIndex", to_length(regexp.get("lastIndex")))
    iterator = allocate(JSRegExpStringIterator, realm.intrinsics[iterator_prototype.name])
    iterator.flags = flags
    iterator.realm = realm
    iterator.regexp = matcher
    iterator.subject = subject
    return iterator


def search_pristine(state: RegExpState, regexp: JSRegExp, subject: String) -> Value:
    if isinstance(subject, str):
        match = engine_for(state, regexp.program, subject).execute(subject, 0)
    else:
        match = state.execute_on_slice(regexp.program, subject, 0)
    if match is None:
        return -1
    state.last_match = match
    return match.start()


@regexp_prototype.method(symbols.search, length=1)
def search(callee: Builtin, this: Any, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.search%"""
    regexp, subject = require_object(this, "@@search"), to_string(string)
    if state := pristine_state(callee.realm, this):
        return search_pristine(state, this, subject)
    previous = regexp.get("lastIndex")
    if not same_value(previous, 0):
        set_or_throw(regexp, "lastIndex", 0)
    result = regexp_exec(callee.realm, regexp, subject)
    if not same_value(regexp.get("lastIndex"), previous):
        set_or_throw(regexp, "lastIndex", previous)
    return -1 if result is None else result.get("index")


def split_pristine(state: RegExpState, regexp: JSRegExp, subject: str, limit: int) -> Value:
    program = regexp.program
    engine = engine_for(state, program, subject)
    pieces: list[Any]
    if engine.native is not None and limit == NO_LIMIT:
        pieces = engine.native.split(subject)
        if len(pieces) > 1:
            state.last_match = (engine.native, subject)
        if program.group_count:
            pieces = [undefined if piece is None else piece for piece in pieces]
        return state.realm.create_array(pieces)
    if not subject and limit and (match := engine.search(subject, 0)):
        state.last_match = match
        return state.realm.create_array([])
    pieces = []
    start = position = 0
    while position < len(subject) and len(pieces) < limit:
        match = engine.search(subject, position)
        if match is None or match.start() == len(subject):
            break
        state.last_match = match
        if match.end() == start:
            position = advance_string_index(subject, position, program.unicode)
        else:
            pieces += subject[start : match.start()], *match.groups(undefined)
            start = position = match.end()
    if len(pieces) < limit:
        pieces.append(subject[start:])
    return state.realm.create_array(pieces[:limit])


@regexp_prototype.method(symbols.split, length=2)
def split(
    callee: Builtin, this: Any, string: Value = undefined, limit: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.split%"""
    realm, regexp, subject = callee.realm, require_object(this, "@@split"), to_string(string)
    if not isinstance(limit, JSObject) and (state := pristine_state(realm, this)):
        return split_pristine(state, this, subject, split_limit(limit))
    constructor = species_constructor(regexp, realm.intrinsics["RegExp"])
    flags = to_string(regexp.get("flags"))
    splitter = construct(constructor, regexp, flags if "y" in flags else flags + "y")
    most = split_limit(limit)
    if most == 0 or (not subject and regexp_exec(realm, splitter, subject) is not None):
        return realm.create_array([])
    pieces: list[Value] = []
    start = position = 0
    while position < len(subject):
        set_or_throw(splitter, "lastIndex", position)
        result = regexp_exec(realm, splitter, subject)
        end = start if result is None else min(to_length(splitter.get("lastIndex")), len(subject))
        if result is None or end == start:
            position = advance_string_index(subject, position, is_unicode(flags))
            continue
        pieces.append(subject[start:position])
        if len(pieces) < most:
            count = min(length_of_array_like(result) - 1, most - len(pieces))
            pieces += [result.get(index_key(number + 1)) for number in range(count)]
        if len(pieces) == most:
            return realm.create_array(pieces)
        start = position = end
    return realm.create_array([*pieces, subject[start:]])


def split_limit(limit: Value) -> int:
    return NO_LIMIT if limit is undefined else to_uint32(limit)
