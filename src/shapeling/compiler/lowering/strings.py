"""Templates that make strings, and those that decide when a rope is flattened."""

from __future__ import annotations

from shapeling.codegen.code import assign, literal, py, tuple_of, when
from shapeling.objects import feedback as seen
from shapeling.syntax import nodes

from ..analysis.inference import FLAT_STRING, ROPE, STR
from .operands import Operand, constant
from .state import Lowering, expression

__stops__ = "anywhere"


def flatten_for(g: Lowering, holder: Operand, name: str | None, hint: int) -> None:
    """Before a load of `name`, or of an index, put a rope's characters in its place.

    Later uses of the variable then find a `str`.
    """
    if name != "length" and hint & seen.ROPE and holder.type.may_be(ROPE):
        g.emit(when(py("type({}) is ConsString", holder), assign(holder, "{}.flatten()", holder)))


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
            pieces.append(value if value.type.only(STR) else g.compute("to_string({})", value))
    return g.compute("join_strings({})", tuple_of(pieces), known=FLAT_STRING)
