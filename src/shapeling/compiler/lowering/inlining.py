"""Calls of well-known built-ins, done in place.

Each is guarded by the identity of the callee, so it stays right whatever a script replaces.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, NamedTuple

from shapeling.codegen.code import Code, assign, listed, py
from shapeling.objects import feedback as seen
from shapeling.objects.feedback import site_name
from shapeling.syntax import nodes

from .access import IS_PLAIN_ARRAY, append, is_index_of
from .operands import Operand
from .state import Lowering

__stops__ = "anywhere"


class Inline(NamedTuple):
    """A built-in's fast path. In a template, `{0}` is the receiver and `{1}` on the arguments."""

    intrinsic: str
    test: str | Callable[..., Code]  # A template, or `test(*operands)`.
    body: str | Callable[..., None]  # The result's template, or `body(g, result, *operands)`.


def _push(g: Lowering, result: Code, array: Operand, value: Operand) -> None:
    append(g, array, value, new_length=result)


def _pop(g: Lowering, result: Code, array: Operand) -> None:
    g.emit(
        "{1}; del {0}.elements[-1]; {0}.length -= 1",
        array,
        assign(result, "{}.elements[-1]", array),
    )


def _call(g: Lowering, result: Code, function: Operand, *arguments: Operand) -> None:
    call = assign(result, "{}({})", result, listed((function, *arguments)))
    g.emit("{}; {}", assign(result, "{}.call", function), call)


def _is_in_string(text: Operand, index: Operand) -> Code:
    return py("type({}) is str and {}", text, is_index_of(index, text))


_FINITE: Final = "type({1}) is float and 0.0 < {1} < 1e15"
_INTEGERS: Final = "type({1}) is int and type({2}) is int"
_CAN_PUSH: Final = IS_PLAIN_ARRAY + " and protectors.no_elements"
_CAN_POP: Final = IS_PLAIN_ARRAY + " and {0}.length and {0}.elements[-1] is not None"

# By the method's name and the number of arguments.
_INLINES: Final = {
    ("abs", 1): Inline("Math.abs", "type({1}) in NUMBER_TYPES", "abs({1})"),
    ("floor", 1): Inline("Math.floor", _FINITE, "trunc({1})"),
    ("sqrt", 1): Inline("Math.sqrt", _FINITE, "sqrt({1})"),
    ("max", 2): Inline("Math.max", _INTEGERS, "{1} if {1} > {2} else {2}"),
    ("min", 2): Inline("Math.min", _INTEGERS, "{1} if {1} < {2} else {2}"),
    ("imul", 2): Inline(
        "Math.imul", _INTEGERS, "({1} * {2} + 2147483648 & 4294967295) - 2147483648"
    ),
    ("charAt", 1): Inline("String.prototype.charAt", _is_in_string, "{0}[{1}]"),
    ("charCodeAt", 1): Inline("String.prototype.charCodeAt", _is_in_string, "ord({0}[{1}])"),
    ("fromCharCode", 1): Inline("String.fromCharCode", "type({1}) is int", "chr({1} & 65535)"),
    ("isArray", 1): Inline("Array.isArray", "isinstance({1}, JSArray)", "True"),
    ("push", 1): Inline("Array.prototype.push", _CAN_PUSH, _push),
    ("pop", 0): Inline("Array.prototype.pop", _CAN_POP, _pop),
}
_CALL: Final = Inline("Function.prototype.call", "isinstance({0}, JSCallable)", _call)


def _find(name: str, count: int) -> Inline | None:
    return _CALL if name == "call" and count else _INLINES.get((name, count))


def inline_call(
    g: Lowering,
    node: nodes.Call,
    items: list[Operand],
    ordinary: Callable[[list[Operand]], Operand],
) -> Operand:
    """A call, with a built-in's fast path in front of the `ordinary` one if there is any.

    `items` are the function, the receiver and the arguments.
    """
    hint = g.hints.get(site_name("call", node.end), 0)
    inline = None
    if isinstance(node.callee, nodes.Member) and (hint & seen.OTHER or (g.eager and not hint)):
        inline = _find(node.callee.name, len(node.arguments))
    if inline is None or any(isinstance(each, nodes.Spread) for each in node.arguments):
        return ordinary(items)
    items = [g.named(item) for item in items]
    function, *operands = items
    result = g.temporary()
    original = g.intrinsic(inline.intrinsic)
    test = py(inline.test, *operands) if isinstance(inline.test, str) else inline.test(*operands)
    with g.if_("{} is {} and {}", function, original, test):
        if isinstance(inline.body, str):
            g.assign(result, inline.body, *operands)
        else:
            inline.body(g, result, *operands)
    with g.else_():
        g.assign(result, ordinary(items))
    return Operand(result)
