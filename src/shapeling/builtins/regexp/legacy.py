"""`RegExp.$1` and its kin: https://github.com/tc39/proposal-regexp-legacy-features"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from shapeling.objects.values import String, Value, undefined
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.long_strings import substring

from .instances import RegExpState, regexp_constructor, regexp_state

if TYPE_CHECKING:
    from shapeling.regexp.engines import Match

__stops__ = "anywhere"


def _state(callee: Builtin, this: Value) -> RegExpState:
    """The state, with `last_match` worked out if it had been put off."""
    if this is not callee.realm.intrinsics["RegExp"]:
        raise incompatible_receiver(callee.name, this)
    state = regexp_state(callee.realm)
    if isinstance(state.last_match, tuple):
        native, subject = state.last_match
        state.last_match = deque(native.finditer(subject), maxlen=1)[0]
    return state


def get_input(callee: Builtin, this: Value, *_: Value) -> Value:
    state = _state(callee, this)
    assigned, match_then = state.assigned_input
    match = state.last_match
    assert not isinstance(match, tuple)
    return assigned if match is None or match is match_then else match.string


def set_input(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    _state(callee, this)
    text = to_string(value)
    state = _state(callee, this)
    state.assigned_input = (text, state.last_match)
    return undefined


def _declare(read: Callable[[Match], String | None], *names: str) -> None:
    def get(callee: Builtin, this: Value, *_: Value) -> Value:
        match = _state(callee, this).last_match
        assert not isinstance(match, tuple)
        return (match and read(match)) or ""

    for name in names:
        regexp_constructor.getter(name)(get)


def _group_reader(number: int) -> Callable[[Match], str | None]:
    return lambda match: match[number] if number < len(match.regs) else None


for _name in ("input", "$_"):
    regexp_constructor.getter(_name)(get_input)
    regexp_constructor.setter(_name)(set_input)
_declare(_group_reader(0), "lastMatch", "$&")
_declare(lambda match: ("", *match.groups(""))[-1], "lastParen", "$+")
_declare(lambda match: substring(match.string, 0, match.start()), "leftContext", "$`")
_declare(
    lambda match: substring(match.string, match.end(), len(match.string)), "rightContext", "$'"
)
for _number in range(1, 10):
    _declare(_group_reader(_number), f"${_number}")
