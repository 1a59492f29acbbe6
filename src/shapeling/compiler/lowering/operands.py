"""JavaScript values as generated code has them, and the locals that have a fixed meaning there."""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import Code, Constant, global_name, literal, local
from shapeling.syntax.scopes import Variable

from ..analysis.inference import ANY, NULLISH, Type, type_of_constant

__stops__ = "anywhere"


class Operand(Code):
    """A Python expression for a JavaScript value. It has no effects, and cannot fail."""

    __slots__ = ("type", "variables")

    def __init__(self, code: Code, known: Type = ANY, variables: tuple[Variable, ...] = ()) -> None:
        self.text, self.reads, self.writes = code.text, code.reads, ()
        self.form, self.constant = code.form, code.constant
        self.type = known
        self.variables = variables  # Those in locals that it is only as stable as.

    def known_as(self, known: Type) -> Operand:
        return Operand(self, known, self.variables)


def constant(value: Constant) -> Operand:
    """A number, a string or a boolean as an operand.

    Script text reaches generated code only through `literal`, or through `python_name`.
    """
    return Operand(literal(value) if value == value else _NAN, type_of_constant(value))


_NAN: Final = global_name("NAN")
UNDEFINED: Final = Operand(global_name("undefined"), NULLISH)
NULL: Final = Operand(global_name("null"), NULLISH)

CALLEE: Final = Operand(local("callee"))
THIS: Final = Operand(local("this"))
NEW_TARGET: Final = Operand(local("new_target"))
ARGUMENTS: Final = local("arguments")  # A tuple, and not the `arguments` object.
COMPLETION: Final = local("completion")  # The value of a script's last statement that had one.
JUMP: Final = local("jump")  # The number of the jump that is under way, or 0.
RESULT: Final = local("result")  # The value of a `return` that is under way.
FUEL_LEFT: Final = local("fuel")  # Iterations, until a loop is replaced.
