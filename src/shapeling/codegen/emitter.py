"""Writes one Python function, line by line, and keeps it within CPython's bounds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final, TypeVar

from . import bounds
from .code import NONE, Code, Part, assign, assign_all, listed, local, prefixed, py, ungrouped
from .lines import Lines, Suite, Uses, render, uses

__stops__ = "anywhere"

T = TypeVar("T")

_ELSE: Final = py("else:")
_LOOP: Final = py("while True:")
_TRY: Final = py("try:")


@lru_cache(maxsize=64)
def _temporary(number: int) -> Code:
    return local(f"t{number}")


class Diversion:
    """Inside its `with`, an emitter writes to other lines, which stand this much deeper."""

    __slots__ = ("_blocks", "_emitter", "_indent", "_lines", "_outer")

    def __init__(self, emitter: Emitter, lines: Lines, indent: int, blocks: int) -> None:
        self._emitter, self._lines, self._indent, self._blocks = emitter, lines, indent, blocks

    def __enter__(self) -> Lines:
        emitter = self._emitter
        self._outer, emitter.lines = emitter.lines, self._lines
        emitter.indent += self._indent
        emitter.blocks += self._blocks
        return self._lines

    def __exit__(self, *_: object) -> None:
        emitter = self._emitter
        emitter.lines = self._outer
        emitter.indent -= self._indent
        emitter.blocks -= self._blocks


class Emitter:
    """The function that is being written. Its methods take a template and its parts, as `py` does.

    The names `t1`, `t2`... and `part1`, `part2`... are the emitter's own.
    """

    def __init__(self, position: int = 0, is_generator: bool = False) -> None:
        self.position = position  # In the source. Each line is marked with it.
        self.is_generator = is_generator
        self.lines: Lines = []
        self.indent = 0
        self.blocks = 0  # The loops and `try`s that are open.
        self.temporaries = 0  # How many are in use. Setting it back frees the later ones.
        self.parts: list[Lines] = []  # The bodies of what has been outlined.
        self.is_in_part = False
        self._temporary_names: set[str] = set()

    # Lines

    def emit(self, template: str | Code, *parts: Part) -> None:
        self.lines.append((py(template, *parts), self.position))

    def assign(self, target: Code, template: str | Code, *parts: Part) -> None:
        self.lines.append((assign(target, template, *parts), self.position))

    def guard(self, fast: Code | Sequence[Code], errors: str, slow: Code) -> None:
        """A fast path with its fallback beside it. The `try` costs nothing until it fails."""
        if isinstance(fast, Code):
            self.lines.append((prefixed("try: ", fast), self.position))
        else:
            self.try_([(code, self.position) for code in fast])
        self.lines.append((prefixed(f"except {errors}: ", slow), self.position))

    def placeholder(self) -> Lines:
        """A place for lines that depend on what comes after it."""
        lines: Lines = []
        self.lines.append(lines)
        return lines

    def writing_to(self, lines: Lines, indent: int = 0, blocks: int = 0) -> Diversion:
        return Diversion(self, lines, indent, blocks)

    # Compound statements. What is emitted inside a `with` of one is indented, after any `lines`.

    def if_(self, template: str | Code, *parts: Part, lines: Lines | None = None) -> Diversion:
        test = ungrouped(py(template, *parts))
        return self._suite(Code(f"if {test.text}:", test.reads, test.writes), lines, 0)

    def else_(self) -> Diversion:
        return self._suite(_ELSE, None, 0)

    def loop(self, lines: Lines | None = None) -> Diversion:
        """It runs until a `break`."""
        return self._suite(_LOOP, lines, 1)

    def try_(self, lines: Lines | None = None) -> Diversion:
        return self._suite(_TRY, lines, 1)

    def except_(self, errors: str) -> Diversion:
        return self._suite(py("except {}:", errors), None, 1)

    def _suite(self, header: Code, lines: Lines | None, blocks: int) -> Diversion:
        lines = [] if lines is None else lines
        self.lines += ((header, self.position), Suite(lines))
        return Diversion(self, lines, 1, blocks)

    # Locals

    def temporary(self) -> Code:
        self.temporaries += 1
        temporary = _temporary(self.temporaries)
        self._temporary_names.add(temporary.text)
        return temporary

    def is_temporary(self, code: Code) -> bool:
        return code.text in self._temporary_names

    def lasting_uses(self, lines: Lines) -> Uses:
        """The locals that the lines use, other than temporaries."""
        reads, writes = uses(lines)
        return Uses(reads - self._temporary_names, writes - self._temporary_names)

    # Outlining

    def is_too_deep(self, more: int = 0) -> bool:
        """Whether an expression has to be outlined, here or `more` blocks further in."""
        return self.indent + more > bounds.MAX_INDENT or self.blocks + more > bounds.MAX_BLOCKS

    def is_too_deep_for_statement(self) -> bool:
        return (
            self.indent + bounds.SPARE_INDENT > bounds.MAX_INDENT
            or self.blocks + bounds.SPARE_BLOCKS > bounds.MAX_BLOCKS
        )

    def outline(self, write: Callable[[], T]) -> T:
        """Write into a separate Python function that shares this one's locals, and call it."""
        lines: Lines = []
        self.parts.append(lines)
        number = len(self.parts)
        was_in_part, self.is_in_part = self.is_in_part, True
        with self.writing_to(lines, 1 - self.indent, -self.blocks):
            result = write()
            if self.is_generator:
                self.emit("return; yield")
        self.is_in_part = was_in_part
        self.emit("yield from part{}()" if self.is_generator else "part{}()", number)
        return result

    def _define_parts(self, parameters: Code) -> None:
        """Each part shares only the locals that it uses, so that the others stay out of cells."""
        shared = [uses(part).all for part in self.parts]
        if unbound := set().union(*shared).difference(parameters.writes):
            self.emit(assign_all([local(name) for name in sorted(unbound)], NONE))
        for number, (part, names) in enumerate(zip(self.parts, shared, strict=True), 1):
            with self._suite(py("def part{}():", number), None, 0):
                if names:
                    self.emit("nonlocal {}", ", ".join(sorted(names)))
                self.lines.append(part)

    def finish(self, name: str, parameters: Sequence[Code]) -> tuple[str, list[int]]:
        """The function's text, and the source position of each line of it."""
        body, self.lines, header = self.lines, [], listed(parameters)
        with self._suite(py("def {}({}):", name, header), None, 0):
            if self.parts:
                self._define_parts(header)
            self.lines.append(body)
        return render(self.lines)
