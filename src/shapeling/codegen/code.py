"""Pieces of Python, and the ways to put them together.

A template is always a literal of the engine's. Text from anywhere else goes in through `literal`.

    >>> when(py("{} is None", local("a")), assign(local("a"), literal("é")))
    <Code if a is None: a = '\\xe9'>
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Final, Literal, NoReturn, TypeAlias

__stops__ = "anywhere"

Form: TypeAlias = Literal[
    "local",
    "name",  # A global, or one of the keywords `None`, `True` and `False`.
    "literal",
    "primary",  # A call, a subscript or an attribute, which needs no parentheses.
    "grouped",  # Any other expression, if it is in parentheses.
    "bare",  # Any other expression, or a statement.
]
Constant: TypeAlias = str | bytes | int | float | bool


class Code:
    """An expression, or a statement that fits on a line, with what is known of it."""

    __slots__ = ("constant", "form", "reads", "text", "writes")

    def __init__(
        self,
        text: str,
        reads: tuple[str, ...] = (),
        writes: tuple[str, ...] = (),
        form: Form = "bare",
        constant: Constant | None = None,
    ) -> None:
        self.text = text
        self.reads = reads  # The locals that it may read.
        self.writes = writes  # Those that it may assign.
        self.form = form
        self.constant = constant  # Its value, if `literal` made it.

    @property
    def is_name(self) -> bool:
        return self.form in ("local", "name")

    @property
    def is_atom(self) -> bool:
        """Whether it costs nothing to repeat."""
        return self.form in ("local", "name", "literal")

    @property
    def integer(self) -> int | None:
        """Its value, if it is a literal `int`."""
        return self.constant if type(self.constant) is int else None

    @property
    def size(self) -> int:
        return len(self.text)

    def is_local(self, other: Code) -> bool:
        """Whether the two are one and the same local."""
        return self.form == other.form == "local" and self.reads == other.reads

    def __repr__(self) -> str:
        return f"<Code {self.text}>"

    def __format__(self, _: str) -> NoReturn:
        raise TypeError("an f-string would lose what the code reads and writes: use `py`")


# What fills a template. Anything but code has to be the engine's own, such as a helper's name.
Part: TypeAlias = Code | str | int


def py(template: str | Code, *parts: Part) -> Code:
    """Fill in a template as `str.format` would. Finished code is given back as it is."""
    if isinstance(template, Code):
        return template
    texts: list[str | int] = []
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    for part in parts:
        if isinstance(part, Code):
            reads += part.reads
            writes += part.writes
            part = part.text
        texts.append(part)
    return Code(template.format(*texts), reads, writes)


def prefixed(prefix: str, code: Code) -> Code:
    return Code(prefix + code.text, code.reads, code.writes)


def join(separator: str, pieces: Iterable[Code]) -> Code:
    texts: list[str] = []
    reads: list[str] = []
    writes: list[str] = []
    for piece in pieces:
        texts.append(piece.text)
        reads += piece.reads
        writes += piece.writes
    return Code(separator.join(texts), tuple(reads), tuple(writes))


# Expressions


def local(name: str) -> Code:
    return Code(name, (name,), (), "local")


def global_name(name: str) -> Code:
    return Code(name, (), (), "name")


NONE: Final = global_name("None")


def literal(value: Constant) -> Code:
    """A constant, escaped so that it can be nothing else."""
    if type(value) is int and value >= 0:
        return Code(str(value), (), (), "literal", value)
    if type(value) is bool:
        return Code(repr(value), (), (), "name", value)
    if isinstance(value, str | bytes):
        return Code(ascii(value), (), (), "literal", value)
    text = repr(value)
    if type(value) is float and not math.isfinite(value):  # Python has no literal for these.
        text = "(1e999 * 0)" if value != value else "1e999" if value > 0 else "(-1e999)"
    elif value < 0 or (not value and math.copysign(1, value) < 0):
        text = f"({text})"
    return Code(text, (), (), "literal", value)


def grouped(template: str | Code, *parts: Part) -> Code:
    """An expression that keeps its meaning beside any operator."""
    code = py(template, *parts)
    return code if code.form != "bare" else Code(f"({code.text})", code.reads, (), "grouped")


def infix(left: Code, operator: str, right: Code) -> Code:
    """Each side has to keep its meaning beside the operator."""
    return Code(f"({left.text} {operator} {right.text})", left.reads + right.reads, (), "grouped")


def attribute(holder: Code, name: str) -> Code:
    return Code(f"{holder.text}.{name}", holder.reads, (), "primary")


def subscript(holder: Code, index: Code) -> Code:
    text = index.text[1:-1] if index.form == "grouped" else index.text
    return Code(f"{holder.text}[{text}]", holder.reads + index.reads, (), "primary")


def call(function: Code | str, *arguments: Code) -> Code:
    """A `str` is the name of a helper."""
    name, reads = (function, ()) if isinstance(function, str) else (function.text, function.reads)
    texts = []
    for argument in arguments:
        texts.append(argument.text[1:-1] if argument.form == "grouped" else argument.text)
        reads += argument.reads
    return Code(f"{name}({', '.join(texts)})", reads, (), "primary")


class _Negation(Code):
    __slots__ = ("operand",)
    operand: Code


def negated(test: Code) -> Code:
    """For where only its truth counts, so that two `not`s cancel out."""
    if isinstance(test, _Negation):
        return test.operand
    negation = _Negation(f"not {test.text}", test.reads)
    negation.operand = test
    return negation


def ungrouped(code: Code) -> Code:
    """For where nothing is beside it. Parentheses are slow for CPython to parse."""
    return Code(code.text[1:-1], code.reads) if code.form == "grouped" else code


def all_of(tests: Sequence[Code]) -> Code:
    return join(" and ", tests) if tests else literal(True)


def any_of(tests: Sequence[Code]) -> Code:
    return join(" or ", tests) if tests else literal(False)


def listed(items: Iterable[Code]) -> Code:
    """Arguments, or what goes between a list's brackets."""
    return join(", ", items)


def tuple_of(items: Sequence[Code]) -> Code:
    return py("({},)" if len(items) == 1 else "({})", listed(items))


# Statements. A local is written only by these, and never by an `=` in a template.


def assign(target: Code, template: str | Code, *parts: Part) -> Code:
    """`target = value`. The value may be another assignment, as in `a = b = 0`."""
    value = template if isinstance(template, Code) else py(template, *parts)
    text = f"{target.text} = {value.text[1:-1] if value.form == 'grouped' else value.text}"
    if target.form == "local":
        return Code(text, value.reads, target.reads + value.writes)
    return Code(text, target.reads + value.reads, value.writes)


def assign_all(targets: Sequence[Code], value: Code) -> Code:
    """Give one value to any number of locals."""
    chain = join(" = ", targets)
    return Code(f"{chain.text} = {value.text}", value.reads, chain.reads)


def unpack(targets: Sequence[Code], template: str | Code, *parts: Part) -> Code:
    """Give each of some locals one item of a sequence."""
    names, value = listed(targets), py(template, *parts)
    return Code(f"{names.text}, = {value.text}", value.reads, names.reads)


def add_to(target: Code, amount: int) -> Code:
    operator = "-=" if amount < 0 else "+="
    return Code(f"{target.text} {operator} {abs(amount)}", target.reads, target.reads)


def parameter(name: Code, template: str = "{}") -> Code:
    """A local in a function's header. The template may give it a default, or a star."""
    return Code(template.format(name.text), (), name.reads)


def when(test: Code, template: str | Code, *parts: Part) -> Code:
    """An `if` on one line."""
    body = py(template, *parts)
    test = ungrouped(test)
    return Code(f"if {test.text}: {body.text}", test.reads + body.reads, body.writes)


def otherwise(template: str | Code, *parts: Part) -> Code:
    """An `else` on one line."""
    return prefixed("else: ", py(template, *parts))
