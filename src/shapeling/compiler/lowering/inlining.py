"""Calls of well-known built-ins, done in place.

Each is guarded by the identity of the callee, so it stays right whatever a script replaces.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, NamedTuple

from shapeling.codegen.code import NONE, Code, assign, listed, literal, py, when
from shapeling.codegen.emitter import Diversion
from shapeling.objects import feedback as seen
from shapeling.objects.feedback import site_name
from shapeling.syntax import nodes

from .access import ELEMENT_ERRORS, append, is_plain_array
from .operands import Operand
from .state import Lowering

__stops__ = "anywhere"


class Inline(NamedTuple):
    """A built-in's fast path. In a template, `{0}` is the receiver and `{1}` on the arguments."""

    intrinsic: str
    test: str | Callable[..., Code]  # A template, or `test(g, *operands)`.
    body: str | Callable[..., None]  # The result's template, or `body(g, result, *operands)`.
    errors: str = ""  # What the template raises where the test lets too much through.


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


def _is_not_negative(g: Lowering, text: Operand, index: Operand) -> Code:
    """No value but a `str` can be indexed, so that is all that Python would get wrong."""
    return py("{} >= 0", index) if index.type.low < 0 else literal(True)


def _can_push(g: Lowering, array: Operand, value: Operand) -> Code:
    return py("{} and protectors.no_elements", is_plain_array(g, array))


def _can_pop(g: Lowering, array: Operand) -> Code:
    return py(
        "{1} and {0}.length and {0}.elements[-1] is not None", array, is_plain_array(g, array)
    )


_FINITE: Final = "type({1}) is float and 0.0 < {1} < 1e15"
_INTEGERS: Final = "type({1}) is int and type({2}) is int"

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
    ("charAt", 1): Inline("String.prototype.charAt", _is_not_negative, "{0}[{1}]", ELEMENT_ERRORS),
    ("charCodeAt", 1): Inline(
        "String.prototype.charCodeAt", _is_not_negative, "ord({0}[{1}])", ELEMENT_ERRORS
    ),
    ("fromCharCode", 1): Inline("String.fromCharCode", "type({1}) is int", "chr({1} & 65535)"),
    ("isArray", 1): Inline("Array.isArray", "isinstance({1}, JSArray)", "True"),
    ("push", 1): Inline("Array.prototype.push", _can_push, _push),
    ("pop", 0): Inline("Array.prototype.pop", _can_pop, _pop),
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
    if type(items[1].constant) is bool:  # CPython would warn of `True[0]`.
        return ordinary(items)
    items = [g.named(item) for item in items]
    result = g.temporary()
    with _unless_inlined(g, inline, result, *items):
        g.assign(result, ordinary(items))
    return Operand(result)


def _unless_inlined(
    g: Lowering, inline: Inline, result: Code, function: Operand, *operands: Operand
) -> Diversion:
    """Emit the fast path, and open the branch for when it does not apply."""
    test = py("{} is {}", function, g.intrinsic(inline.intrinsic))
    rest = py(inline.test, *operands) if isinstance(inline.test, str) else inline.test(g, *operands)
    if rest.constant is not True:
        test = py("{} and {}", test, rest)
    if not isinstance(inline.body, str):
        with g.if_(test):
            inline.body(g, result, *operands)
        return g.else_()
    value = py(inline.body, *operands)
    if inline.errors:
        fast = assign(result, "{} if {} else None", value, test)
        g.guard(fast, inline.errors, assign(result, NONE))
        return g.if_("{} is None", result)
    g.emit(when(test, assign(result, value)))
    return g.else_()
