"""The slow paths of operators, literals and calls, which record what kinds of value they meet."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final

from shapeling.objects import feedback as seen
from shapeling.objects.feedback import MAX_SMALL_INTEGER, Site
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.object import JSObject
from shapeling.objects.values import BigInt, ConsString, Oddball, Symbol, Value

from .conversions import to_object
from .exceptions import type_error
from .functions import Builtin

if TYPE_CHECKING:
    from .closures import SharedFunctionInfo

__stops__ = "anywhere"

_KINDS: Final[dict[type, int]] = {
    float: seen.DOUBLE,
    str: seen.STRING,
    ConsString: seen.ROPE,
    bool: seen.BOOLEAN,
    Oddball: seen.OTHER,
    BigInt: seen.OTHER,
    Symbol: seen.OTHER,
}


def _kind(value: Value) -> int:
    if type(value) is int:
        small = -MAX_SMALL_INTEGER <= value <= MAX_SMALL_INTEGER
        return seen.SMALL_INTEGER if small else seen.WIDE_INTEGER
    return _KINDS.get(type(value), seen.OBJECT)


class BinarySite(Site):
    __slots__ = ("doubles", "operation")

    def __init__(self, shared: SharedFunctionInfo, operation: Callable[[Any, Any], Value]) -> None:
        super().__init__(shared.feedback)
        self.operation = operation
        self.doubles = 0

    def run(self, a: Value, b: Value) -> Value:
        result = self.operation(a, b)
        kinds = _kind(a) | _kind(b)
        if type(result) is float:
            self.doubles += 1
        elif type(result) is int:
            kinds |= _kind(result)
        self.record(kinds)
        return result

    def run_as_double(self, a: Value, b: Value) -> Value:
        """For code that counts on the result not being an `int`."""
        result = self.run(a, b)
        return float(result) if type(result) is int else result

    def hint(self) -> int:
        mostly_double = self.seen & seen.DOUBLE and self.doubles * 2 > self.count
        return self.seen | (seen.MOSTLY_DOUBLE if mostly_double else 0)


class ReceiverSite(Site):
    """The `this` of a sloppy function."""

    __slots__ = ("realm",)

    def __init__(self, shared: SharedFunctionInfo) -> None:
        super().__init__(shared.feedback)
        self.realm = shared.realm

    def coerce(self, this: Value) -> JSObject:
        self.record(seen.OBJECT if isinstance(this, JSObject) else seen.OTHER)
        if isinstance(this, Oddball):
            return self.realm.global_object
        return to_object(self.realm, this)


class LiteralSite(Site):
    __slots__ = ("names", "realm", "spare_slots")

    def __init__(self, shared: SharedFunctionInfo, names: tuple[str, ...], spare: int) -> None:
        super().__init__(shared.feedback)
        self.realm = shared.realm
        self.names = names
        self.spare_slots = spare

    def create(self, values: Sequence[Value]) -> JSObject:
        self.record(seen.OBJECT)
        return self.realm.create_literal(self.names, values, self.spare_slots)


class CallSite(Site):
    """It knows where the callee is in the source, to say what is not a function."""

    __slots__ = ("end", "source", "start")

    def __init__(self, shared: SharedFunctionInfo, start: int, end: int) -> None:
        super().__init__(shared.feedback)
        self.source = shared.script.source
        self.start = start
        self.end = end

    def call_behavior(self, callee: Value) -> Callable[..., Value]:
        if not isinstance(callee, JSCallable):
            raise type_error(f"{self._callee_text()} is not a function")
        self.record(seen.OTHER if isinstance(callee, Builtin) else seen.OBJECT)
        return callee.call

    def construct_behavior(self, callee: Value) -> Callable[..., JSObject]:
        if not is_constructor(callee):
            raise type_error(f"{self._callee_text()} is not a constructor")
        self.record(seen.OBJECT)
        return callee.construct

    def _callee_text(self) -> str:
        return shorten_source(self.source.text[self.start : self.end])


_INNERMOST_ARGUMENTS: Final = re.compile(r"\([^()]*\)")
MAX_QUOTED_SOURCE: Final = 200


def shorten_source(text: str) -> str:
    """An expression as V8 quotes it in an error: on one line, and with arguments left out."""
    if len(text) > 10 * MAX_QUOTED_SOURCE or text.startswith(("function", "class", "{", "(")):
        return "(intermediate value)"
    shorter = None
    while shorter != text:
        shorter, text = text, _INNERMOST_ARGUMENTS.sub("\0", text)
    text = re.sub(r"\s*\n\s*", "", text).replace("\0", "(...)")
    return text if len(text) <= MAX_QUOTED_SOURCE else "(intermediate value)"
