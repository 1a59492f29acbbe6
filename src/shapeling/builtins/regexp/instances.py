"""RegExp objects, and the operations that run their patterns."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from shapeling.limits.lazy import lazy_attribute
from shapeling.limits.quota import LARGE
from shapeling.numeric.parsing import integer_to_number
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.named import prototype_info_of
from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.properties import DONT_DELETE, DONT_ENUM, NONE, SlotAccessor
from shapeling.objects.values import String, Value, null, undefined
from shapeling.regexp.flags import RegExpSyntaxError
from shapeling.runtime.errors.exceptions import syntax_error, type_error
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_boolean, to_length, to_string
from shapeling.runtime.operations.objects import set_or_throw
from shapeling.unicode.utf16 import splits_pair

if TYPE_CHECKING:
    from shapeling.regexp.engines import Engine, Match
    from shapeling.regexp.program import Program
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

regexp_prototype = Intrinsic("RegExp.prototype")
regexp_constructor = Constructor("RegExp", length=2, instances=regexp_prototype)


class JSRegExp(JSObject):
    __slots__ = ("last_index", "legacy_realm", "program")
    class_name = "RegExp"
    initial_properties = (("lastIndex", DONT_ENUM | DONT_DELETE, SlotAccessor("last_index")),)

    last_index: Value
    legacy_realm: Realm | None  # Whose `compile` may change it. None for instances of subclasses.
    program: Program


class RegExpState:
    """What a realm keeps for regular expressions, in `realm.data[RegExpState]`.

    A regexp is *pristine* if its class is `regexp_class`, the `regexp` protector holds and its
    `lastIndex` is an `int`. Then no step of matching can run script code, and shortcuts are safe.
    """

    def __init__(self, realm: Realm, prototype: JSObject) -> None:
        # Imported here because String's methods need this module even if no regexp is ever made.
        from shapeling.regexp.program import program_for

        from .sliced import execute_on_slice
        from .stores import attach_store

        self._program_for = program_for
        self._attach_store = attach_store
        self.execute_on_slice = execute_on_slice
        self.realm = realm
        self.protectors = realm.protectors
        self.limits = realm.agent.limits
        self.regexp_class = instance_class(JSRegExp, prototype)
        # After a bulk operation, this is the pattern and subject whose last match it was.
        self.last_match: Match | tuple[re.Pattern[str], str] | None = None
        # `RegExp.input`, if it was assigned, and what `last_match` was then.
        self.assigned_input: tuple[str, object] = ("", None)

    @lazy_attribute
    def result_class(self) -> Any:
        """The class of what `exec` returns, whose fields are `index`, `input` and `groups`."""
        names = ("index", "input", "groups")
        info = prototype_info_of(self.realm.intrinsics["Array.prototype"])
        root = info.root_map(JSArray, len(names))
        return root.replay([(name, NONE, None) for name in names], True).instance_class()

    def compile(self, source: str, flags: str) -> Program:
        try:
            program = self._program_for(source, flags)
            if not program.is_checked:
                self._attach_store(program, is_literal=False)
                program.check()
        except RegExpSyntaxError as error:
            raise syntax_error(str(error)) from None
        return program

    def literal(self, source: str, flags: str) -> Callable[[], JSRegExp]:
        """What evaluates a literal. The script's parser has checked its pattern."""
        program: Program | None = None
        regexp_class, realm = self.regexp_class, self.realm

        def create() -> JSRegExp:
            nonlocal program
            if program is None:
                found = self._program_for(source, flags)
                if found.store is None and not found.is_checked:
                    self._attach_store(found, is_literal=True)
                program = found
            regexp = regexp_class()
            regexp.elements = ()
            regexp.last_index = 0
            regexp.legacy_realm = realm
            regexp.program = program
            return regexp

        return create

    def create(self, program: Program) -> JSRegExp:
        regexp = self.regexp_class()
        regexp.elements = ()
        regexp.last_index = 0
        regexp.legacy_realm = self.realm
        regexp.program = program
        return regexp


@regexp_prototype.setup
def _create_state(realm: Realm, prototype: JSObject) -> None:
    realm.data[RegExpState] = RegExpState(realm, prototype)


def regexp_state(realm: Realm) -> RegExpState:
    realm.intrinsics["RegExp.prototype"]  # Making it makes the state.
    return realm.data[RegExpState]  # type: ignore[no-any-return]


def pristine_state(realm: Realm, value: Any) -> RegExpState | None:
    """The realm's state, if the value is a pristine regexp."""
    state: RegExpState | None = realm.data.get(RegExpState)
    if state is None or type(value) is not state.regexp_class:
        return None
    return state if state.protectors.regexp and type(value.last_index) is int else None


def require_object(this: Value, method: str) -> JSObject:
    if isinstance(this, JSObject):
        return this
    raise incompatible_receiver(f"RegExp.prototype.{method}", this)


def is_regexp(value: Value) -> bool:
    """https://tc39.es/ecma262/#sec-isregexp"""
    if not isinstance(value, JSObject):
        return False
    matcher = value.get(symbols.match)
    return isinstance(value, JSRegExp) if matcher is undefined else to_boolean(matcher)


def is_unicode(flags: str) -> bool:
    return "u" in flags or "v" in flags


def advance_string_index(subject: str, index: int, unicode: bool) -> int:
    """https://tc39.es/ecma262/#sec-advancestringindex"""
    return index + 2 if unicode and splits_pair(subject, index + 1) else index + 1


def step_over_empty_match(regexp: JSObject, subject: str, unicode: bool) -> None:
    index = advance_string_index(subject, to_length(regexp.get("lastIndex")), unicode)
    set_or_throw(regexp, "lastIndex", integer_to_number(index))


def engine_for(state: RegExpState, program: Program, subject: str) -> Engine:
    """`program.engine`, which has less to ask if nothing can stop the script."""
    engine = program.ascii_engine if subject.isascii() else program.general_engine
    if engine is None or (state.limits.may_be_stopped and len(subject) > engine.safe_length):
        return program.engine(subject)
    return engine


def builtin_match(state: RegExpState, regexp: JSRegExp, subject: Any) -> Match | None:
    """https://tc39.es/ecma262/#sec-regexpbuiltinexec, up to where it makes the result."""
    position = regexp.last_index
    if type(position) is not int or position < 0:
        position = to_length(position)
    program = regexp.program
    if type(subject) is str or type(subject := subject.flat or subject.settle()) is str:
        # This is `engine_for`, without the call.
        engine = program.ascii_engine if subject.isascii() else program.general_engine
        if engine is None or (state.limits.may_be_stopped and len(subject) > engine.safe_length):
            engine = program.engine(subject)
        execute = engine.execute
    else:
        execute = partial(state.execute_on_slice, program)
    if not program.uses_last_index:
        match = execute(subject, 0)
    else:
        match = execute(subject, position) if position <= len(subject) else None
        if type(regexp) is state.regexp_class:
            regexp.last_index = 0 if match is None else match.end()
        else:
            set_or_throw(regexp, "lastIndex", 0 if match is None else match.end())
    if match is not None:
        state.last_match = match
    return match


def _is_too_long(state: RegExpState, subject: str) -> bool:
    """For all of its matches to be made in one step."""
    return state.limits.is_set and len(subject) > LARGE


def all_matches(state: RegExpState, regexp: JSRegExp, subject: str, engine: Engine) -> list[Match]:
    """Every match of a pristine global regexp."""
    program = regexp.program
    matches: list[Match]
    if engine.native is not None and not program.sticky and not _is_too_long(state, subject):
        matches = [*engine.native.finditer(subject)]
    else:
        matches = []
        execute = engine.execute
        position = 0
        while position <= len(subject) and (match := execute(subject, position)) is not None:
            matches.append(match)
            start, position = match.span()
            if start == position:
                position = advance_string_index(subject, position, program.unicode)
    regexp.last_index = 0
    if matches:
        state.last_match = matches[-1]
    return matches


def create_result(state: RegExpState, program: Program, match: Match) -> JSObject:
    """The array that `exec` returns."""
    result = state.result_class()
    result.elements = captures = [match[0], *match.groups(undefined)]
    result.length = len(captures)
    result.f0 = match.start()
    result.f1 = match.string
    result.f2 = create_groups(state.realm, program, captures) if program.group_names else undefined
    if program.has_indices:
        result.create_data_property("indices", _create_indices(state.realm, program, match))
    return result  # type: ignore[no-any-return]


def create_groups(realm: Realm, program: Program, values: list[Any]) -> JSObject:
    """The values of the named groups. Of groups that share a name, at most one has a value."""
    groups = realm.object_create(None)
    for name, numbers in program.group_names.items():
        value = undefined
        for number in numbers:
            if value is undefined:
                value = values[number]
        groups.add_property(name, value)
    return groups


def _create_indices(realm: Realm, program: Program, match: Match) -> JSObject:
    """https://tc39.es/ecma262/#sec-makematchindicesindexpairarray"""
    pairs = [undefined if span[0] < 0 else realm.create_array([*span]) for span in match.regs]
    indices = realm.create_array(pairs)
    groups = create_groups(realm, program, pairs) if program.group_names else undefined
    indices.create_data_property("groups", groups)
    return indices


def regexp_exec(realm: Realm, regexp: JSObject, subject: String) -> JSObject | None:
    """https://tc39.es/ecma262/#sec-regexpexec"""
    state = realm.data[RegExpState]
    if type(regexp) is not state.regexp_class or not realm.protectors.regexp:
        method = regexp.get("exec")
        if isinstance(method, JSCallable):
            result = method.call(method, regexp, subject)
            if result is null:
                return None
            if isinstance(result, JSObject):
                return result
            raise type_error("RegExp exec method returned something other than an Object or null")
    if not isinstance(regexp, JSRegExp):
        raise incompatible_receiver("RegExp.prototype.exec", regexp)
    match = builtin_match(state, regexp, subject)
    return None if match is None else create_result(state, regexp.program, match)


def all_results(
    realm: Realm, regexp: JSObject, subject: str, flags: str
) -> list[tuple[JSObject, str]]:
    """The result and matched text of every `exec` of a global regexp that may not be pristine."""
    set_or_throw(regexp, "lastIndex", 0)
    results = []
    while (result := regexp_exec(realm, regexp, subject)) is not None:
        matched = to_string(result.get(0))
        results.append((result, matched))
        if not matched:
            step_over_empty_match(regexp, subject, is_unicode(flags))
    return results
