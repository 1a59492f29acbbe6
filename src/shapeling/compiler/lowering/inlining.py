"""Calls of well-known built-ins, done in place.

Each is guarded by the identity of the callee, so it stays right whatever a script replaces.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, NamedTuple

from shapeling.objects import feedback as seen
from shapeling.syntax import nodes

from .access import APPEND, UNDO_APPEND
from .state import Lowering, Operand, site_name

__stops__ = "anywhere"


class Inline(NamedTuple):
    """`{0}` is the receiver, `{1}` on are the arguments, and `{result}` takes the value."""

    intrinsic: str
    test: str
    body: str


_FINITE: Final = "type({1}) is float and 0.0 < {1} < 1e15"
_INTEGERS: Final = "type({1}) is int and type({2}) is int"
_IN_STRING: Final = "type({0}) is str and type({1}) is int and 0 <= {1} < len({0})"
_FAST_ARRAY: Final = "type({0}) is realm.array_class and type({0}.elements) is list"

# By the method's name and the number of arguments.
_INLINES: Final = {
    ("abs", 1): Inline("Math.abs", "type({1}) in NUMBER_TYPES", "{result} = abs({1})"),
    ("floor", 1): Inline("Math.floor", _FINITE, "{result} = trunc({1})"),
    ("sqrt", 1): Inline("Math.sqrt", _FINITE, "{result} = sqrt({1})"),
    ("max", 2): Inline("Math.max", _INTEGERS, "{result} = {1} if {1} > {2} else {2}"),
    ("min", 2): Inline("Math.min", _INTEGERS, "{result} = {1} if {1} < {2} else {2}"),
    ("imul", 2): Inline(
        "Math.imul", _INTEGERS, "{result} = ({1} * {2} + 2147483648 & 4294967295) - 2147483648"
    ),
    ("charAt", 1): Inline("String.prototype.charAt", _IN_STRING, "{result} = {0}[{1}]"),
    ("charCodeAt", 1): Inline(
        "String.prototype.charCodeAt", _IN_STRING, "{result} = ord({0}[{1}])"
    ),
    ("fromCharCode", 1): Inline(
        "String.fromCharCode", "type({1}) is int", "{result} = chr({1} & 65535)"
    ),
    ("isArray", 1): Inline("Array.isArray", "isinstance({1}, JSArray)", "{result} = True"),
    ("push", 1): Inline(
        "Array.prototype.push",
        f"{_FAST_ARRAY} and protectors.no_elements",
        f"try: {{result}} = {APPEND}\nexcept ABRUPT: {UNDO_APPEND}",
    ),
    ("pop", 0): Inline(
        "Array.prototype.pop",
        f"{_FAST_ARRAY} and {{0}}.length and {{0}}.elements[-1] is not None",
        "{result} = {0}.elements[-1]; del {0}.elements[-1]; {0}.length -= 1",
    ),
}


def _find(name: str, count: int) -> Inline | None:
    if name == "call" and count:
        arguments = "".join(f", {{{index}}}" for index in range(1, count + 1))
        body = f"{{result}} = {{0}}.call; {{result}} = {{result}}({{0}}{arguments})"
        return Inline("Function.prototype.call", "isinstance({0}, JSCallable)", body)
    return _INLINES.get((name, count))


def inline_call(
    g: Lowering,
    node: nodes.Call,
    items: list[Operand],
    ordinary: Callable[[list[Operand]], Operand],
) -> Operand:
    """`items` are the function, the receiver and the arguments."""
    hint = g.hints.get(site_name("call", node.end), 0)
    inline = None
    if isinstance(node.callee, nodes.Member) and (hint & seen.OTHER or (g.eager and not hint)):
        inline = _find(node.callee.name, len(node.arguments))
    if inline is None or any(isinstance(each, nodes.Spread) for each in node.arguments):
        return ordinary(items)
    items = [g.named(item) for item in items]
    function, *names = (item.code for item in items)
    result = g.temporary()
    test = f"{function} is {g.intrinsic(inline.intrinsic)} and {inline.test.format(*names)}"
    with g.suite(f"if {test}:"):
        for line in inline.body.split("\n"):
            g.emit(line.format(*names, result=result))
    with g.suite("else:"):
        g.emit(f"{result} = {ordinary(items).code}")
    return Operand(result)
