"""Which string map each built-in's result has in V8. Any that is not here makes sequential ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, TypeAlias

from shapeling.builtins.regexp.instances import JSRegExp
from shapeling.objects.function import CallBehavior, JSCallable
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.values import String, Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.realm import Realm

from .strings import StringMaps
from .wrapping import wrap_builtin

__stops__ = "anywhere"

# From the receiver, the arguments and the result, to the result that the script gets.
Rule: TypeAlias = Callable[[StringMaps, Any, Sequence[Any], Any], Any]

MAX_INTERNALIZED_JSON_VALUE: Final = 10


def follow_strings(realm: Realm) -> None:
    strings = StringMaps.of(realm)
    for rule, names in _RULES.items():
        for name in names:
            wrap_builtin(realm, name, partial(_followed, strings, rule))


def _followed(strings: StringMaps, rule: Rule, behavior: CallBehavior) -> CallBehavior:
    def follow(callee: Builtin, this: Value = undefined, *arguments: Value) -> Value:
        return rule(strings, this, arguments, behavior(callee, this, *arguments))  # type: ignore[no-any-return]

    return follow


def _strings_among(values: Sequence[object]) -> list[String]:
    return [each for each in values if isinstance(each, String)]


def _items(array: object) -> list[Any]:
    return array.elements if isinstance(array, JSObject) and type(array.elements) is list else []


def _substring(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    if not (isinstance(this, String) and isinstance(result, String)):
        return result
    if len(result) == len(this):
        return this
    strings.note_substring(result, this)
    return result


def _sum(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    strings.note_sum(result, _strings_among((this, *arguments)))
    return result


def _join(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    strings.note(result, "sequential", _strings_among((*_items(this), *arguments[:1])))
    return result


def _converted(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    if not isinstance(this, String):
        return result
    if result == this and strings.layout_of(this) in ("internalized", "sequential"):
        return this
    strings.note(result, "sequential", (this,))
    return result


def _pieces(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    """An array of substrings. A RegExp's own methods take the string as their argument."""
    for subject in _strings_among((this, *arguments[:1]))[:1]:
        items = _items(result)
        for index, item in enumerate(items):
            if isinstance(item, String) and len(item) == len(subject) and item == subject:
                items[index] = subject
            elif isinstance(item, String):
                strings.note_substring(item, subject)
    return result


def _split(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    if isinstance(this, String) and _strings_among(arguments[:1]):
        # The pieces of a literal are cached. Any two characters are looked up in the string table.
        is_cached = len(arguments) == 1 and strings.layout_of(this) == "internalized"
        items = _items(result)
        for index, item in enumerate(items):
            if type(item) is str and (is_cached or len(item) == 2):
                items[index] = strings.internalized(item)
    return _pieces(strings, this, arguments, result)


def _replaced(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    if not (isinstance(this, String) and isinstance(result, String) and len(arguments) > 1):
        return result
    pattern, replacement = arguments[:2]
    parts = _strings_among((this, replacement))
    is_computed = isinstance(replacement, JSCallable) or (
        type(replacement) is str and "$" in replacement
    )
    if result == this:
        return this
    if is_computed and isinstance(pattern, JSRegExp) and pattern.program.is_global:
        strings.note(result, "sequential", parts)
    elif replacement == "" and _is_one_end(result, this):
        strings.note_substring(result, this)
    else:
        strings.note_sum(result, parts)
    return result


def _is_one_end(part: String, whole: String) -> bool:
    return type(part) is type(whole) is str and (whole.startswith(part) or whole.endswith(part))


def _internalized(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    return strings.internalized(result) if type(result) is str else result


def _keys(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    items = _items(result)
    items[:] = [_internalized(strings, this, arguments, each) for each in items]
    return result


def _entries(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    for entry in _items(result):
        entry.elements[0] = _internalized(strings, this, arguments, entry.elements[0])
    return result


def _parsed(strings: StringMaps, this: Any, arguments: Sequence[Any], result: Any) -> Any:
    pending = [result] if len(arguments) < 2 else []  # A reviver may have made anything of it.
    while pending:
        value = pending.pop()
        if isinstance(value, JSObject):
            pending += [*_items(value), *(each.value for each in own_named(value).values())]
        elif type(value) is str and len(value) <= MAX_INTERNALIZED_JSON_VALUE:
            strings.note(value, "internalized")
    return result


def _methods(names: str) -> list[str]:
    return [f"String.prototype.{name}" for name in names.split()]


_RULES: Final[dict[Rule, list[str]]] = {
    _substring: _methods("slice substr substring trim trimEnd trimStart"),
    _sum: _methods("concat padEnd padStart repeat"),
    _converted: _methods("toLowerCase toUpperCase"),
    _replaced: _methods("replace replaceAll"),
    _split: _methods("split"),
    _pieces: [*_methods("match"), "RegExp.prototype.exec"],
    _join: ["Array.prototype.join"],
    _internalized: ["Object.prototype.toString"],
    _keys: ["Object.getOwnPropertyNames", "Object.keys", "Reflect.ownKeys"],
    _entries: ["Object.entries"],
    _parsed: ["JSON.parse"],
}
