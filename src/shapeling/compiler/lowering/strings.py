"""Templates that make strings, and those that decide when a rope is flattened."""

from __future__ import annotations

from shapeling.codegen.code import assign, literal, py, tuple_of, when
from shapeling.objects import feedback as seen
from shapeling.syntax import nodes

from ..analysis.inference import ROPE, STR, STRING
from .operands import Operand, constant
from .state import Lowering, expression

__stops__ = "anywhere"


def flatten_for(g: Lowering, holder: Operand, name: str | None, hint: int) -> None:
    """Before a load of `name`, or of an index, put a rope's characters in its place.

    Later uses of the variable then find a `str`. A very long one stays as it is for a few reads.
    """
    if name != "length" and hint & seen.ROPE and holder.type.may_be(ROPE):
        settle = assign(holder, "{0}.flat or {0}.settle()", holder)
        g.emit(when(py("type({}) is ConsString", holder), settle))


@expression(nodes.TemplateLiteral)
def template_literal(g: Lowering, node: nodes.TemplateLiteral) -> Operand:
    if not node.expressions:
        return constant(node.cooked[0] or "")
    pieces = []
    for text, part in zip(node.cooked, [*node.expressions, None], strict=True):
        if text:
            pieces.append(literal(text))
        if part is not None:
            value = g.value_before(part, node.end)
            g.position = nodes.position_of(part)
            pieces.append(_to_string(g, value))
    concat_all = g.recorded("concat_all", node.start, node.end)
    return g.compute("{}({})", concat_all, tuple_of(pieces), known=STRING)


def _to_string(g: Lowering, value: Operand) -> Operand:
    if value.type.only(STR | ROPE):
        return value
    if (g.eager or g.hints) and value.type.may_be(STR):
        return g.compute("{0} if type({0}) is str else to_lazy_string({0})", g.atom(value))
    return g.compute("to_lazy_string({})", value)
