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
from shapeling.objects.values import BigInt, ConsString, Symbol, Value
from shapeling.runtime.errors.exceptions import PendingError
from shapeling.runtime.errors.messages import get_data_property
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_number, to_string
from shapeling.unicode.utf16 import from_utf16

from ..web.interfaces import PlatformObject
from . import inspect_value

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


def format_arguments(realm: Realm, arguments: Sequence[Value]) -> str:
    """The Python text that `console.log` prints."""
    rest = deque(arguments)
    words = []
    if len(rest) > 1 and isinstance(rest[0], str | ConsString):
        pieces = re.split("%([sdifjoOc%])", _plain(rest.popleft()))
        for index in range(1, len(pieces), 2):
            letter = pieces[index]
            if letter != "%":
                pieces[index] = _convert(realm, letter, rest.popleft()) if rest else f"%{letter}"
        reserve(sum(map(len, pieces)))
        words.append("".join(pieces))
    words += [_plain(value) for value in rest]
    reserve(sum(map(len, words)))
    return " ".join(words)


def _plain(value: Value, depth: int = 2) -> str:
    if isinstance(value, str | ConsString):
        return from_utf16(to_string(value))
    return inspect_value(value, depth, custom=True)


def _convert(realm: Realm, letter: str, value: Value) -> str:
    if letter == "s":
        return _plain(to_string(value) if _has_own_text(value) else value, depth=0)
    if letter == "j":
        return _json(realm, value)
    if letter == "o":
        return inspect_value(value, depth=4, show_hidden=True, custom=True)
    if letter == "O":
        return inspect_value(value, custom=True)
    if letter == "c":
        return ""
    if isinstance(value, Symbol):
        return "NaN"
    if letter == "f":
        return inspect_value(parse_float(to_string(value)))
    if isinstance(value, BigInt):
        return inspect_value(value)
    return inspect_value(to_number(value) if letter == "d" else parse_int(to_string(value)))


def _has_own_text(value: Value) -> bool:
    """Whether it is a function, or an object whose conversion to a string is its own."""
    if not isinstance(value, JSObject):
        return False
    if isinstance(value, PlatformObject) and value.has_stringifier:
        return True
    methods = [get_data_property(value, key) for key in ("toString", symbols.to_primitive)]
    return isinstance(value, JSCallable) or any(
        isinstance(method, JSCallable) and not isinstance(method, Builtin) for method in methods
    )


def _json(realm: Realm, value: Value) -> str:
    from shapeling.builtins.json import CIRCULAR_STRUCTURE, JsonStringifier

    try:
        return from_utf16(JsonStringifier(realm).stringify(value) or "undefined")
    except PendingError as error:
        if error.message.startswith(CIRCULAR_STRUCTURE):
            return "[Circular]"
        raise
