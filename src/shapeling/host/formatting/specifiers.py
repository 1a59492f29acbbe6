"""https://console.spec.whatwg.org/#formatter, with the conversions of Node's `util.format`."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from shapeling.limits.quota import reserve
from shapeling.numeric.parsing import parse_float, parse_int
from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import MAX_STRING_LENGTH, BigInt, ConsString, Symbol, Value
from shapeling.runtime.errors.exceptions import PendingError
from shapeling.runtime.errors.messages import get_data_property, invalid_string_length
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_number, to_string

from ..web.interfaces import PlatformObject
from . import inspect_with
from .labels import own_constructor, prototypes_of, without_proxies
from .options import Options

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


def format_arguments(realm: Realm, arguments: Sequence[Value], given: Value) -> str:
    """`util.formatWithOptions`, which gives UTF-16 code units."""
    if len(arguments) == 1 and isinstance(arguments[0], str | ConsString):
        return to_string(arguments[0])
    options = Options.of(realm, given)
    rest = deque(arguments)
    words = []
    if rest and isinstance(rest[0], str | ConsString):
        pieces = re.split("%([sdifjoOc%])", to_string(rest.popleft()))
        for index in range(1, len(pieces), 2):
            letter = pieces[index]
            if letter != "%":
                pieces[index] = (
                    _convert(realm, letter, rest.popleft(), options) if rest else f"%{letter}"
                )
        words.append(_join("", pieces))
    return _join(" ", words + [_plain(value, options) for value in rest])


def _join(separator: str, parts: list[str]) -> str:
    length = sum(map(len, parts)) + len(separator) * len(parts)
    if length > MAX_STRING_LENGTH:
        raise invalid_string_length()
    reserve(length)
    return separator.join(parts)


def _plain(value: Value, options: Options) -> str:
    return to_string(value) if isinstance(value, str | ConsString) else inspect_with(value, options)


def _convert(realm: Realm, letter: str, value: Value, options: Options) -> str:
    if letter == "j":
        return _json(realm, value)
    if letter == "o":
        return inspect_with(value, options.but(depth=4, show_hidden=True, show_proxy=True))
    if letter == "O":
        return inspect_with(value, options)
    if letter == "c":
        return ""
    options = options.but(colors=False, stylizer=None, compact=3, depth=0)
    if letter == "s":
        return _plain(to_string(value) if _has_own_text(value) else value, options)
    if isinstance(value, Symbol):
        return "NaN"
    if letter == "f":
        value = parse_float(to_string(value))
    elif not isinstance(value, BigInt):
        value = to_number(value) if letter == "d" else parse_int(to_string(value))
    return inspect_with(value, options)


def _has_own_text(value: Value) -> bool:
    """Whether it is a function, or an object whose conversion to a string is its own."""
    target = without_proxies(value)
    if not isinstance(target, JSObject):
        return False
    if isinstance(target, JSCallable) or (
        isinstance(target, PlatformObject) and target.has_stringifier
    ):
        return True
    for holder in (target, *prototypes_of(target)):
        for key in ("toString", symbols.to_primitive):
            if holder.find_own(key) and isinstance(get_data_property(holder, key), JSCallable):
                return holder is target or not isinstance(own_constructor(holder), Builtin)
    return False


def _json(realm: Realm, value: Value) -> str:
    from shapeling.builtins.json import CIRCULAR_STRUCTURE, JsonStringifier

    try:
        return JsonStringifier(realm).stringify(value) or "undefined"
    except PendingError as error:
        if error.message.startswith(CIRCULAR_STRUCTURE):
            return "[Circular]"
        raise
