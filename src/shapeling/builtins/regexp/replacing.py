"""https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.replace%"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from shapeling.limits.quota import MAX_UNCHECKED
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import (
    MAX_STRING_LENGTH,
    ConsString,
    String,
    Value,
    index_key,
    undefined,
)
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.errors.messages import invalid_string_length
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import clamp_integer, to_object, to_string
from shapeling.runtime.operations.long_strings import substring
from shapeling.runtime.operations.objects import MAX_ARGUMENTS, call_with, length_of_array_like
from shapeling.runtime.operations.operators import concat_all, join_strings

from .instances import (
    JSRegExp,
    RegExpState,
    all_matches,
    all_results,
    builtin_match,
    create_groups,
    pristine_state,
    regexp_exec,
    regexp_prototype,
    require_object,
)
from .substitution import get_substitution, parse_template, template_formatter

if TYPE_CHECKING:
    from shapeling.regexp.engines import Match
    from shapeling.regexp.program import Program
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


def splice(subject: String, start: int, end: int, text: str) -> String:
    """The subject with a part replaced. The rest of a long one is not copied."""
    if type(subject) is str and len(subject) + len(text) < ConsString.MIN_SLICE_LENGTH:
        return f"{subject[:start]}{text}{subject[end:]}"
    return concat_all((substring(subject, 0, start), text, substring(subject, end, len(subject))))


def replace_pristine(
    state: RegExpState, regexp: JSRegExp, subject: String, replacement: str | JSCallable
) -> String:
    program = regexp.program
    if type(subject) is ConsString:
        subject = subject.flat or subject.settle()
    if not program.is_global:
        match = builtin_match(state, regexp, subject)
        if match is None:
            return subject
        start, end = match.span()
        if type(replacement) is not str or "$" in replacement:
            (replacement,) = _replacements(state.realm, program, subject, [match], replacement)
        return splice(subject, start, end, replacement)
    if type(subject) is not str:
        subject = to_string(subject)
    engine = program.ascii_engine if subject.isascii() else program.general_engine
    if engine is None or (state.limits.may_be_stopped and len(subject) > engine.safe_length):
        engine = program.engine(subject)
    native = engine.native
    if (
        type(replacement) is str
        and "$" not in replacement
        and native is not None
        and not program.sticky
        and len(subject) * len(replacement)
        <= (MAX_UNCHECKED if state.limits.is_set else MAX_STRING_LENGTH)
    ):
        regexp.last_index = 0
        result, count = native.subn(replacement.replace("\\", "\\\\"), subject)
        if count:
            state.last_match = (native, subject)
        return result
    matches = all_matches(state, regexp, subject, engine)
    if not matches:
        return subject
    texts = _replacements(state.realm, program, subject, matches, replacement)
    pieces: list[str] = []
    copied = 0
    for match, text in zip(matches, texts):  # noqa: B905 - a keyword makes the call slow
        start, end = match.span()
        pieces += subject[copied:start], text
        copied = end
    pieces.append(subject[copied:])
    return join_strings(pieces)


def _replacements(
    realm: Realm,
    program: Program,
    subject: String,
    matches: list[Match],
    replacement: str | JSCallable,
) -> list[str]:
    """The text to put in the place of each match."""
    count, has_names = program.group_count, bool(program.group_names)
    template = None
    if isinstance(replacement, str):
        if "$" not in replacement:
            return [replacement] * len(matches)
        is_small = len(matches) * len(replacement) * (len(subject) + 1) <= MAX_UNCHECKED
        if is_small and not has_names and (formatter := template_formatter(replacement, count)):
            return [formatter(match[0], *match.groups("")) for match in matches]
        template = parse_template(replacement, count, has_names)
    texts = []
    length = 0
    text: Value
    groups = None
    for match in matches:
        start = match.start()
        matched: Any = match[0]
        if has_names:
            groups = create_groups(realm, program, [undefined, *match.groups(undefined)])
        if template is not None:
            text = get_substitution(template, (matched, *match.groups("")), subject, start, groups)
        else:
            call = replacement.call  # type: ignore[union-attr]
            # The usual counts of arguments are spelled out to avoid a starred call.
            if count == 0:
                text = call(replacement, undefined, matched, start, subject)
            elif count == 1 and groups is None:
                (first,) = match.groups(undefined)
                text = call(replacement, undefined, matched, first, start, subject)
            elif count == 2 and groups is None:
                first, second = match.groups(undefined)
                text = call(replacement, undefined, matched, first, second, start, subject)
            else:
                tail = (start, subject) if groups is None else (start, subject, groups)
                text = call(replacement, undefined, matched, *match.groups(undefined), *tail)
            if type(text) is not str:
                text = to_string(text)
        if (length := length + len(text)) > MAX_STRING_LENGTH:
            raise invalid_string_length()
        texts.append(text)
    return texts


@regexp_prototype.method(symbols.replace, length=2)
def replace(
    callee: Builtin, this: Any, string: Value = undefined, value: Value = undefined, *_: Value
) -> Value:
    realm, regexp, subject = callee.realm, require_object(this, "@@replace"), to_string(string)
    replacement = value if isinstance(value, JSCallable) else to_string(value)
    if state := pristine_state(realm, this):
        return replace_pristine(state, this, subject, replacement)
    flags = to_string(regexp.get("flags"))
    if "g" in flags:
        results = [result for result, _ in all_results(realm, regexp, subject, flags)]
    else:
        only = regexp_exec(realm, regexp, subject)
        results = [] if only is None else [only]
    pieces: list[str] = []
    copied = 0
    for result in results:
        start, end, text = _replace_result(realm, result, subject, replacement)
        if start >= copied:
            pieces += subject[copied:start], text
            copied = end
    return join_strings([*pieces, subject[copied:]])


def _replace_result(
    realm: Realm, result: JSObject, subject: str, replacement: str | JSCallable
) -> tuple[int, int, str]:
    """The bounds of what a result of `exec` claims to have matched, and the text to put there."""
    length = length_of_array_like(result)
    if length > MAX_ARGUMENTS:
        raise range_error("Too many arguments in function call")
    matched = to_string(result.get(0))
    start = clamp_integer(result.get("index"), 0, len(subject))
    captures: list[Any] = [matched]
    for number in range(1, length):
        capture = result.get(index_key(number))
        captures.append(capture if capture is undefined else to_string(capture))
    names = result.get("groups")
    if isinstance(replacement, str):
        groups = None if names is undefined else to_object(realm, names)
        template = parse_template(replacement, len(captures) - 1, groups is not None)
        text = get_substitution(template, [each or "" for each in captures], subject, start, groups)
    else:
        tail = (start, subject) if names is undefined else (start, subject, names)
        text = to_string(call_with(replacement, undefined, [*captures, *tail]))
    return start, start + len(matched), text
